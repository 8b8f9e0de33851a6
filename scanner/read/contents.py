"""What each cell holds: the cell network, a close look and the grid's own twins, each with its fitted weight."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from scanner import nets
from scanner.fitted import Evidence, fitted
from scanner.model.reading import Kind, Mark
from scanner.read.cells import HEADS, NOTE, Look
from scanner.read.closeups import SIDE
from scanner.read.handwriting import written_shares
from scanner.read.twins import copy_ranks, twin_evidence

PLAIN = 0.998  # the probability of a cell's text, beyond which it needs no close look
SAMPLES = 2  # copies of each text that get one all the same: as twins, and in case the whole font is misread
FAINTEST_TEXT = 0.02  # the probability of a text, under which a cell gets none
NOTABLE_SYMBOL = 0.02  # the probability of a symbol, under which no letters are kept
#: The answers to two questions, as the kinds that each stands for: what is in a cell, and what its text is.
FILLINGS = ((Kind.BLANK,), (Kind.NUMBER, Kind.SYMBOL, NOTE), (Kind.HIDDEN,))
SYMBOLS = ((Kind.NUMBER, NOTE), (Kind.SYMBOL,))
WEIGHED_AS = {"letter": "number"}  # Letters are too rare for weights of their own.

Heads = list[np.ndarray]  # logits: whether a text is a symbol, which number it is, and which letter


class Cells(NamedTuple):
    """Probabilities by (row, col), as in a Reading."""

    kinds: np.ndarray
    numbers: np.ndarray
    marks: np.ndarray
    letters: np.ndarray | None
    written: np.ndarray  # whether the cell holds handwriting, and no print


def _grouped(logits: np.ndarray, groups: tuple[tuple[int, ...], ...]) -> np.ndarray:
    return np.stack([np.logaddexp.reduce(logits[..., each], axis=-1) for each in groups], axis=-1)


def _text_odds(heads: Heads) -> np.ndarray:
    """The probability of each number and then of each letter."""
    symbol, numbers, letters = map(nets.softmax, heads)
    return np.concatenate([numbers * symbol[..., :1], letters * symbol[..., 1:]], axis=-1)


def _close_looks(flat: np.ndarray, seen: Look, far: Heads) -> tuple[np.ndarray, Heads, np.ndarray]:
    """A mask of the cells that are worth a close look, its logits where those are, and their close-ups."""
    odds, printed = _text_odds(far), nets.softmax(seen.kinds)[..., [Kind.NUMBER, Kind.SYMBOL]].sum(axis=2)
    texts, sure, wanted = odds.argmax(axis=2), odds.max(axis=2), printed > FAINTEST_TEXT
    clearest = copy_ranks(texts[wanted], (seen.shaded - sure)[wanted]) < SAMPLES
    wanted[wanted] = (sure[wanted] < PLAIN) | clearest
    near, chosen = [np.zeros_like(head) for head in far], np.zeros_like(wanted)
    shown = np.zeros((*wanted.shape, 3, SIDE, SIDE), np.float32)
    while wanted.any():
        found = seen.closely(flat, wanted)
        for each, part in zip((*near, shown), (*found[:3], found.closeups), strict=True):
            each[wanted] = part
        chosen |= wanted
        # Where the two disagree on a text, its other copies are looked at too.
        disputed = texts[wanted][_text_odds([*found[:3]]).argmax(axis=1) != texts[wanted]]
        wanted = seen.printed & ~chosen & (texts[..., None] == disputed).any(axis=2)
    return chosen, near, shown[chosen]


def _clear(logits: np.ndarray, telling: np.ndarray) -> np.ndarray:
    """The logits once more, as far as the `telling` ones show the grid to be clear."""
    return np.asarray(logits * nets.clarity(nets.softmax(telling).max(axis=-1)))


def cell_evidence(flat: np.ndarray, seen: Look) -> dict[str, Evidence]:
    """For each question about the cells of an upright grid, the logits by (row, col, answer)."""
    fillings, far = _grouped(seen.kinds, FILLINGS), [_grouped(seen.kinds, SYMBOLS), seen.values, seen.letters]
    chosen, near, shown = _close_looks(flat, seen, far)
    evidence = {"filling": {"alone": fillings, "clear grid": _clear(fillings, fillings)}}
    asked = {"symbol": seen.printed, "number": seen.numbered, "letter": seen.printed & ~seen.numbered}
    for (question, cells), logits, close in zip(asked.items(), far, near, strict=True):
        evidence[question] = {
            "alone": logits * ~chosen[..., None],
            "with a close look": logits * chosen[..., None],
            "clear grid": _clear(logits, logits[cells]),
            "close look": close,
        }
    odds = _text_odds([(one + other)[chosen] / 2 for one, other in zip(far, near, strict=True)])
    for name, nats in twin_evidence(shown, odds, seen.shaded[chosen]).items():
        for question, part in zip(("number", "letter"), np.split(nats, [HEADS[1]], axis=1), strict=True):
            evidence[question][name] = np.zeros((*chosen.shape, part.shape[1]))
            evidence[question][name][chosen] = part
    marked = _grouped(seen.marks, ((Mark.NONE,), (Mark.KEPT,), (Mark.SHADED, Mark.SOLID)))
    return {**evidence, "mark": {"alone": seen.marks, "clear grid": _clear(seen.marks, marked)}}


def cell_odds(seen: Look, evidence: Mapping[str, Evidence]) -> list[np.ndarray]:
    """The probabilities of the cell network's kinds, and of the numbers, letters and marks."""
    filling, symbol, *others = (
        nets.softmax(fitted().logits(WEIGHED_AS.get(question, question), each))
        for question, each in evidence.items()
    )
    kinds = np.empty(seen.kinds.shape)
    kinds[..., [Kind.BLANK, Kind.HIDDEN]], texts = filling[..., ::2], filling[..., 1:2] * symbol
    kinds[..., Kind.SYMBOL] = texts[..., 1]
    kinds[..., SYMBOLS[0]] = texts[..., :1] * nets.softmax(seen.kinds[..., SYMBOLS[0]])
    return [kinds, *others]


def read_cells(flat: np.ndarray, seen: Look) -> Cells:
    """The cells of an upright grid."""
    kinds, numbers, letters, marks = cell_odds(seen, cell_evidence(flat, seen))
    unmarked = marks[..., Mark.NONE] > 0.5
    written = written_shares(
        flat, kinds[..., Kind.NUMBER], kinds[..., NOTE], unmarked, numbers.argmax(axis=2)
    )
    either = kinds[..., Kind.NUMBER] + kinds[..., NOTE]
    kinds[..., Kind.NUMBER] = either * (1 - written)
    kinds[..., Kind.BLANK] += either * written
    lettered = kinds[..., Kind.SYMBOL].max() > NOTABLE_SYMBOL
    return Cells(
        kinds[..., :NOTE],
        numbers,
        marks,
        letters[..., :-1].astype(np.float32) if lettered else None,
        either * written > 0.5,
    )
