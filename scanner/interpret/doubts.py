"""Says where the chosen draft differs from what was seen, where it may be wrong, and what would help."""

import numpy as np

from scanner.fitted import fitted
from scanner.interpret.draft import BLANK, HIDDEN, SYMBOL, CellOrEdge, Draft, Interpreter, content_odds
from scanner.interpret.weigh import Candidate, Weighing
from scanner.model.finding import Doubt
from scanner.model.notes import Note, NoteKind
from scanner.model.reading import Reading
from solver.model import Cell, Edge

NOTABLE = 0.1  # a rival is pointed out if it has this share of the likeliest rival's probability
WORDS: dict[int, str | None] = {BLANK: None, SYMBOL: "symbol", HIDDEN: "?"}


def describe(reading: Reading, draft: Draft, sites: set[CellOrEdge]) -> tuple[Doubt, ...]:
    """What was seen at each site, and what the draft uses."""
    contents, walls = content_odds(reading), reading.wall_odds()
    doubts = []
    for site in sorted(sites, key=lambda each: (len(each), each)):
        used = draft.at(site)
        if len(site) == 2:
            seen, odds = int(contents[site].argmax()), float(contents[site][used])
            doubts.append(Doubt(site, None, WORDS.get(seen, seen), WORDS.get(used, used), round(odds, 4)))
        else:
            p, names = walls[site], ("none", "wall")
            doubts.append(Doubt(None, site, names[p > 0.5], names[used], round(p if used else 1 - p, 4)))
    return tuple(doubts)


def _differences(one: Draft, other: Draft) -> set[CellOrEdge]:
    return {*(one.walls ^ other.walls), *(cell for cell, _ in one.contents.items() ^ other.contents.items())}


def repaired_sites(reading: Reading, genre: Interpreter, draft: Draft) -> set[CellOrEdge]:
    """Where the draft is not what the picture alone makes likeliest."""
    likeliest = content_odds(reading).argmax(axis=2)
    contents = {(r, c): int(likeliest[r, c]) for r, c in np.argwhere(likeliest != BLANK).tolist()}
    walls = frozenset(edge for edge, p in reading.wall_odds().items() if p > 0.5 and genre.has_walls)
    return _differences(Draft(contents, walls), draft)


def unsettled_sites(best: Candidate, settled: set[Cell | Edge]) -> set[CellOrEdge]:
    """Where a candidate has a hidden clue or breaks its genre's form. A wall that the user has `settled` may dangle."""
    return {site for site in best.proposal.flaws if len(site) == 2 or site not in settled}


def rival_sites(weighing: Weighing) -> set[CellOrEdge]:
    """Where the notable rivals differ from the best candidate."""
    rivals, sites = weighing.rivals, set[CellOrEdge]()
    for rival, share in rivals:
        if share >= NOTABLE * min(rivals[0][1], fitted().most_doubt):
            hidden = {site for site in rival.proposal.flaws if rival.draft.at(site) == HIDDEN}
            sites |= _differences(weighing.candidates[0].draft, rival.draft) | hidden
    return sites


def advice(reading: Reading, doubts: tuple[Doubt, ...]) -> list[Note]:
    """What would settle these doubts."""
    hidden = [doubt.cell for doubt in doubts if "?" in (doubt.seen, doubt.used)]
    notes = [Note(NoteKind.HIDDEN_CELLS, cells=hidden)] if hidden else []
    if len(hidden) < len(doubts):
        notes.append(Note(NoteKind.CHECK_DOUBTS, remedies=reading.advice))
    return notes
