"""The page's sentences are the command line's, with its own controls in place of flags."""

from dataclasses import replace

import pytest

from scanner.interpret import coaching
from scanner.model.finding import Doubt, Finding
from scanner.web.views import grid_view, in_page_words
from solver import Status


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Give it, as in --set r1c2=2 or --set r1c2=none.", "Give it under “Correct the reading”."),
        ("Say so with --mark r1c2=shaded, =kept or =none.", "Say so under “Correct the reading”."),
        ("Check (--set, --wall and --no-wall correct them).", "Check under “Correct the reading”."),
        ("Mend it with --set, --wall or --no-wall, or not.", "Mend it under “Correct the reading”, or not."),
        ("Cut off (--genre reads it anyway).", "Cut off (choosing its genre reads it anyway)."),
        ("Allow longer with --timeout.", "Allow longer with --timeout."),
        ("no mistakes so far, 3 cells to go", "No mistakes so far, 3 cells to go."),
        ("r1c2 stays white.", "r1c2 stays white."),
    ],
)
def test_sentences(sentence, expected):
    assert in_page_words(sentence) == expected


@pytest.mark.parametrize("answer", [coaching.hint, coaching.check])
def test_the_advice_on_an_uncertain_reading_names_no_flag(heyawake, answer):
    clues = [list(row) for row in heyawake.puzzle.clues]
    clues[2][0] = "?"
    finding = Finding(
        1,
        Status.UNCERTAIN,
        replace(heyawake.puzzle, clues=clues),
        doubts=(Doubt((2, 0), None, "?", "?", 1.0),),
        marks=("o" + "." * 9, *["." * 10] * 9),
        unsure_marks=((0, 0),),
    )
    view = grid_view(answer(finding))
    text = " ".join(view["lines"])
    assert view["tone"] != "good"
    assert "Correct the reading" in text
    assert "--" not in text
