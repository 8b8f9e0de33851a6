"""The page words each note with its own controls in place of flags."""

from dataclasses import replace

import pytest

from scanner.interpret import coaching
from scanner.model.finding import Doubt, Finding
from scanner.web.views import grid_view
from solver import Status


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


def test_a_verdict_is_a_whole_sentence(examples):
    (line,) = grid_view(coaching.check(Finding(1, Status.SOLVED, examples.hitori)))["lines"]
    assert line[0].isupper() and line.endswith(".")
