import pytest

from solver.hints import walk


def named(cells):
    return " ".join(f"r{r + 1}c{c + 1}" for r, c in cells)


def blank(rows, clues):
    """Rows of clues, from the first few."""
    first = clues.split()
    return " ".join(first + ["." * len(first[0])] * (rows - len(first)))


def test_a_2_in_a_2x2_on_the_edge_is_told_once_with_both_its_cells(make, pattern):
    step = pattern(make(blank(4, "..2..."), "aabbaa aabbaa aaaaaa aaaaaa"), "...... ...... ...... ......")
    assert (step.technique, step.name) == ("room-fillings", "2 in a 2x2 on the edge")
    assert (step.shade, named(step.keep)) == ((), "r1c2 r1c5")
    assert [named(case.shade) for case in step.cases] == ["r1c3 r2c4", "r1c4 r2c3"]
    assert all(set(step.keep) <= set(case.keep) for case in step.cases)
    assert step.text.splitlines() == [
        "The room with the 2 at r1c3 needs 2 shaded cells, and there are only two ways to place them.",
        "(A) Try shading r1c3 and r2c4. Next to them, r1c2 stays white. Shading r1c5 would, together with the "
        "shaded r1c3 and r2c4, cut r1c4 off from the other white cells, so r1c5 stays white.",
        "(B) Try shading r1c4 and r2c3. Next to them, r1c5 stays white. Shading r1c2 would, together with the "
        "shaded r1c4 and r2c3, cut r1c3 off from the other white cells, so r1c2 stays white.",
        "Either way, r1c2 and r1c5 stay white.",
    ]
    assert [(named(part.tried), named(part.cut_off)) for part in step.parts[1:3]] == [
        ("r1c5", "r1c4"),
        ("r1c2", "r1c3"),
    ]


def test_a_3_in_a_2x3_with_its_short_side_on_the_edge(make, pattern):
    step = pattern(make(blank(5, "..3..."), "aabbaa aabbaa aabbaa aaaaaa aaaaaa"))
    assert (step.name, named(step.keep)) == ("3 in a 2x3 on the edge", "r1c2 r1c5 r2c2 r2c5")


def test_a_case_that_breaks_a_rule_is_shown_with_its_fault(make, pattern):
    step = pattern(make("2.. ... ...", "aab aab bbb"))
    assert (step.name, named(step.shade)) == ("2 in a 2x2 in a corner", "r1c1 r2c2")
    assert [named(case.contradiction) for case in step.cases] == ["", "r1c2 r2c1"]
    assert "cut r1c1 off from the other white cells, so case B is out.\nOnly case A is left" in step.text


def test_two_rooms_together(make, pattern):
    clues, rooms = "...... .2.... ...... .2.... ...... ......", "aaaaaa abbaaa abbaaa accaaa accaaa aaaaaa"
    step = pattern(make(clues, rooms))
    assert (step.technique, named(step.keep), len(step.cases)) == ("two-rooms", "r3c1 r3c4 r4c1 r4c4", 2)


def test_the_cells_that_can_stop_a_line(make, pattern):
    step = pattern(make(blank(4, "....."), "aaaaa abbcc aaaaa aaaaa"), "..o#o o..o. ..... .....")
    assert (step.technique, step.look) == ("line-stops", "Look along row 2.")
    assert (
        "(A) Try shading r2c2. Next to it, r1c2 stays white.\n(B) Try shading r2c3. Shading r1c2" in step.text
    )


def test_what_every_filling_forces_on_a_long_line_is_told_in_the_same_step(make, pattern):
    puzzle = make(blank(6, ".3...."), "abbccc abbccc abbeee ffghhh fffhhh fffhhh")
    step = pattern(puzzle, "...... ...... ...... ..o... ...... ......")
    assert (step.technique, named(step.shade)) == ("room-fillings", "r4c4")
    assert "as they would from r4c2 to r4c4, so r4c4 must be shaded.\n(B)" in step.text
    assert "as they would from r2c4 to r4c4, so r4c4 must be shaded.\nEither way" in step.text


@pytest.mark.parametrize(
    ("clues", "name", "shade", "keep"),
    [
        ("112 113 234", "Square in a corner", "r1c1 r2c2", "r1c2 r2c1"),
        ("113 224 345", "Two pairs in a corner", "r1c1 r2c2", "r1c2 r2c1"),
        ("112 345 678", "Pair in a corner", "", "r2c1"),
        ("112 134 567", "Three in a corner", "r1c1", ""),
        ("?11?? ?22?? ????? ?????", "Two pairs side by side", "", "r1c1 r1c4 r2c1"),
        ("??????? ??????? ?1???1? ?2??2?? ??????? ???????", "Offset pairs", "", "r3c5 r4c6"),
        ("????????? ????????? ?2332??2? ????????? ?????????", "Flanked pair", "r3c8", ""),
    ],
)
def test_the_patterns_that_hitori_solvers_name(make, pattern, clues, name, shade, keep):
    step = pattern(make(clues))
    assert (step.name, named(step.shade), named(step.keep)) == (name, shade, keep)


def test_twins_that_would_close_off_a_cell(make, pattern):
    step = pattern(make("?1?1??1 ??????? ??????? ???????"), "..o.... .o#o... ..o.... .......")
    assert (step.technique, named(step.shade)) == ("closing-twins", "r1c7")
    assert "(B) Try shading r1c2 and r1c4. That would cut r1c3 off from the other white cells" in step.text


def test_every_pattern_has_a_few_cases_and_a_part_for_each(harder):
    steps = [step for puzzle in harder for step in walk(puzzle)[1:] if step.cases]
    assert len(steps) > 10
    for step in steps:
        assert len(step.cases) <= min(6, len(step.parts)) and not step.chain
        possible = [case for case in step.cases if not case.contradiction]
        assert all(
            set(step.shade) <= set(case.shade) and set(step.keep) <= set(case.keep) for case in possible
        )
