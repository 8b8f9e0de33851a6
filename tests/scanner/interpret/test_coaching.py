from dataclasses import replace

import pytest

from scanner import Doubt, Finding, check, hint
from scanner.interpret import interpret
from scanner.model.options import Options
from scanner.model.reading import Risks
from solver import Status


@pytest.fixture
def finding(examples):
    return Finding(1, Status.SOLVED, examples.hitori, solution=examples.solution(examples.hitori))


def cells(finding, sign):
    return [(r, c) for r, row in enumerate(finding.solution) for c, each in enumerate(row) if each == sign]


def shading(finding, shaded):
    return replace(finding, marks=tuple("".join(".#"[(r, c) in shaded] for c in range(5)) for r in range(5)))


def hiding(finding, hidden):
    clues = [
        ["?" if (r, c) in hidden else clue for c, clue in enumerate(row)]
        for r, row in enumerate(finding.puzzle.clues)
    ]
    doubts = tuple(Doubt(cell, None, "?", "?", 1) for cell in hidden)
    return replace(
        finding, status=Status.UNCERTAIN, puzzle=replace(finding.puzzle, clues=clues), doubts=doubts
    )


def test_an_unclear_mark_is_never_a_mistake(finding):
    wrong = cells(finding, ".")[0]
    marked = shading(finding, [wrong])
    assert check(marked).mistakes == (wrong,)
    assert hint(marked).steps[0].technique == "mistake"
    unclear = replace(marked, unsure_marks=(wrong,))
    assert (check(unclear).mistakes, check(unclear).ok, check(unclear).to_json()["all_clear"]) == (
        (),
        False,
        False,
    )
    assert "no mistakes" not in check(unclear).text and "--mark" in hint(unclear).text
    assert "unclear" in check(unclear).text and "--mark" in check(unclear).text
    assert hint(unclear).steps[0].technique != "mistake"


def test_a_faint_mark_that_completes_the_solution_counts(finding):
    finished = replace(shading(finding, cells(finding, "#")), unsure_marks=(cells(finding, "#")[0],))
    assert check(finished).finished
    assert not check(finished).ok
    assert hint(finished).steps == ()


def test_the_all_clear_needs_marks_to_have_been_seen(finding):
    assert check(shading(finding, cells(finding, "#")[:1])).to_json()["all_clear"]
    assert not check(shading(finding, [])).ok
    assert "No marks were seen" in check(shading(finding, [])).text


@pytest.mark.parametrize(
    ("truly", "odds", "asked"),
    [
        (".", (0.9, 0, 0.1, 0), True),
        (".", (0.6, 0.4, 0, 0), False),
        ("#", (0.6, 0, 0.4, 0), False),
        ("#", (0.9, 0.1, 0, 0), True),
        (".", (0.995, 0, 0.005, 0), False),
        (".", (0.015, 0, 0.985, 0), True),
        ("#", (0.015, 0, 0.985, 0), False),
    ],
)
def test_an_unsure_mark_is_asked_about_where_it_could_be_a_mistake(eye, finding, truly, odds, asked):
    reading, cell = (
        eye(finding.puzzle, marks=shading(finding, cells(finding, "#")[:1]).marks),
        cells(finding, truly)[-1],
    )
    reading.marks[cell] = odds
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.finding.unsure_marks, verdict.ok, verdict.mistakes) == ((cell,) * asked, not asked, ())


def test_a_hidden_number_is_asked_for(finding):
    hidden = cells(finding, "#")[:1]
    verdict = check(hiding(shading(finding, hidden), hidden))
    assert not verdict.certain and not verdict.mistakes
    assert "uncertain" in verdict.text and "--set" in verdict.text


def test_a_finished_hitori_is_checked_against_the_rules(finding):
    shaded = cells(finding, "#")
    verdict = check(hiding(shading(finding, shaded), shaded))
    assert verdict.finished and "--set" not in verdict.text
    r, c = shaded[0]
    touching = [*shaded, (r + 1, c)]
    assert (r + 1, c) in check(hiding(shading(finding, touching), touching)).mistakes


def test_a_reading_that_may_be_wrong_accuses_nobody(finding):
    marked = shading(finding, cells(finding, ".")[:1])
    for doubts in ((), (Doubt(None, (0, 0, 0, 1), "wall", "none", 0.5),)):
        verdict = check(replace(marked, status=Status.UNCERTAIN, doubts=doubts))
        assert not verdict.mistakes and not verdict.ok
        assert "not checked" in verdict.text


def test_no_hint_is_made_up(finding):
    answer = hint(hiding(finding, [(r, c) for r in range(5) for c in range(5)]))
    assert answer.failed and not answer.steps
    assert "several solutions" in answer.text


@pytest.mark.parametrize(("others", "accused"), [(1e-9, True), (0.3, False)])
def test_among_unclear_marks_a_mistake_must_be_plainer(eye, finding, others, accused):
    reading, wrong = eye(finding.puzzle), cells(finding, ".")[0]
    for cell in cells(finding, "#"):
        reading.marks[cell] = (others, 0, 1 - others, 0)
    reading.marks[wrong] = (0.003, 0, 0.997, 0)
    verdict = check(interpret(reading, Options(shading_is_work=True)))
    assert (verdict.ok, wrong in verdict.mistakes) == (False, accused)


def test_an_uncertain_reading_that_no_doubted_clue_can_mend_accuses_nobody(finding):
    broken = replace(finding.puzzle, clues=[[1] * 5, *finding.puzzle.clues[1:]])
    marked = replace(finding, puzzle=broken, solution=None, marks=("oo...", *["....."] * 4))
    verdict = check(hiding(marked, [(4, 4)]))
    assert not verdict.mistakes and not verdict.ok
    assert check(replace(marked, status=Status.UNSOLVABLE)).mistakes


def test_an_uncertain_reading_accuses_no_sooner_than_a_sure_one(eye, finding):
    reading, cell = eye(finding.puzzle, risks=Risks(wrong_pose=0.4)), cells(finding, ".")[-1]
    reading.marks[cell] = (0.015, 0, 0.985, 0)
    found = interpret(reading, Options(shading_is_work=True))
    assert (found.status, found.unsure_marks) == ("uncertain", (cell,))
