import copy
import pickle
from string import Formatter

import pytest

from scanner.model.notes import FLAGS, Mismatch, Note, NoteKind, Skip, phrases_in, worded
from scanner.web.views import CONTROLS


def example(kind, cells):
    """A note with a value for every fact that its sentences name."""
    templates = [kind.value] if isinstance(kind.value, str) else kind.value
    names = {name for each in templates for _, name, _, _ in Formatter().parse(each) if name}
    facts = {name: [Note(NoteKind.CORRECT_IT)] for name in names - vars(FLAGS).keys()}
    return Note(
        kind,
        **facts
        | {
            "cells": cells,
            "corridor": "rooms",
            "places": ["r1c1"],
            "place": "page 5",
            "mismatch": Mismatch.SYMBOLS,
            "largest": 8,
        },
    )


@pytest.mark.parametrize("kind", [*NoteKind, *Skip], ids=str)
def test_every_kind_is_worded_for_the_page_without_the_flags_that_it_lacks(kind):
    for cells in ([(0, 1)], [(0, 1), (2, 3)]):
        if kind in (NoteKind.REPAIRED, NoteKind.REPAIRED_LINE):
            note = Note(kind, place="r1c2", seen=7, used=1)
        elif kind in (NoteKind.RATING, NoteKind.RATING_OF_REST):
            note = Note(kind, rating="easy")
        else:
            note = example(kind, cells)
        assert worded(note, FLAGS) == note
        assert "--" not in worded(note, CONTROLS).replace("--timeout", "")


@pytest.mark.parametrize(
    "kind", [NoteKind.NO_GRID, *(kind for kind in Skip if kind != Skip.REJECTED)], ids=str
)
def test_a_missed_or_skipped_grid_names_a_way_past(kind):
    assert {"choose_genre", "adjust_grid", "place_grid"} & {*phrases_in(example(kind, []))}


def test_the_facts_choose_and_fill_the_sentence():
    one, two = (Note(NoteKind.HIDDEN_CELLS, cells=cells) for cells in ([(0, 1)], [(0, 1), (2, 3)]))
    assert one == "A cell is hidden, and may hold a number: give it with --set r1c2=2 or --set r1c2=none."
    assert worded(two, CONTROLS).startswith("2 cells are hidden")


def test_a_stored_sentence_is_left_as_it_is():
    stored = "Give {it} with --set r1c1=2."
    assert worded(Note(NoteKind.LINES, lines=[stored]), CONTROLS) == worded(stored, CONTROLS) == stored


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda note: pickle.loads(pickle.dumps(note))])
def test_a_copy_keeps_its_kind_and_facts(duplicate):
    note = Note(NoteKind.OTHER_CORRIDOR, corridor="rooms")
    assert (duplicate(note), vars(duplicate(note))) == (note, vars(note))
