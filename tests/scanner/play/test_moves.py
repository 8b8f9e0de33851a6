"""Games, through the requests that the page makes."""

import json
from dataclasses import replace

import pytest

import solver
from scanner import Finding, UsageError
from scanner.model.options import Options
from scanner.play.moves import Opening, position_after
from scanner.play.view import position_view
from scanner.web.requests import reply_to
from scanner.web.scans import no_scan, typed_scan

HITORI = "3 2 3 4\n3 4 3 2\n2 1 4 3\n3 3 3 4"  # Its solution is #..# ..#. .... #.#.
WINNING = "mark #r1c1 #r1c4 #r2c3 #r4c1 #r4c3"


def ask(name, text=HITORI, **body):
    reply = reply_to(name, typed_scan(text, Options()), {"grid": 0, **body})
    return reply if name == "drawn" else json.loads(json.dumps(reply))


def play(*moves, text=HITORI):
    opening = ask("view", text, mode="play")["opening"]
    return reply_to("play", no_scan(Options()), {"opening": opening, "moves": list(moves)})


def hint_move(cells, **body):
    return f"hint {Opening.from_json(ask('view', mode='play', **body)['opening']).tag} {cells}"


def test_a_game_starts_from_the_pencil_and_later_moves_win():
    pencilled = f"{HITORI}\nmarks\n#o..\n....\n....\n...o"
    position = play("mark .r1c2 #r2c2", "asked", "mark or2c2", "reveal r4c1", text=pencilled)
    assert position["marks"] == ("#...", ".o..", "....", "#..o")


def test_an_unclear_mark_is_left_out_until_a_move_settles_it():
    marks = ("##..", "....", "....", "....")
    opening = Opening.of(Finding(1, "solved", solver.parse(HITORI), marks=marks, unsure_marks=((0, 1),)))
    assert position_after(opening, [])[:2] == (("#...", *marks[1:]), ((0, 1),))
    assert position_after(opening, ["mark .r1c2"]).unclear == ()


def test_a_correction_sets_the_hints_aside_and_keeps_the_moves():
    moves = [hint_move("#r4c1 #r4c3"), "mark or3c2"]
    assert ask("view", mode="hint", moves=moves)["position"]["marks"][2:] == [".o..", "#.#."]
    corrected = ask("view", mode="hint", moves=moves, corrections={"clues": {"r3c2": 3}})["position"]
    assert (corrected["marks"][2:], corrected["hints"]) == ([".o..", "...."], 0)


def test_moves_change_no_finding():
    before, after = (ask("view", mode="check", moves=moves) for moves in ([], ["mark #r1c2 #r1c3"]))
    for key in ("status", "puzzle", "solution", "doubts"):
        assert before["found"][key] == after["found"][key]
    assert before["opening"] == after["opening"]


def test_a_wrong_move_that_breaks_no_rule_is_not_given_away():
    assert play("mark #r3c2")["verdict"] == play()["verdict"]
    assert [each["rule"] for each in play("mark #r3c2 #r3c3")["broken"]] == ["adjacent"]


def test_the_game_is_over_when_the_shading_is_done_with_or_without_dots():
    assert play(WINNING)["finished"] and play(WINNING)["verdict"]["tone"] == "good"
    assert not play(WINNING, "mark .r1c1")["finished"]


def test_an_uncertain_reading_is_not_called_solved_without_a_word():
    opening = replace(Opening.from_json(ask("view", mode="play")["opening"]), status="uncertain")
    verdict = position_view(opening, [WINNING])["verdict"]
    assert verdict["tone"] == "warn" and "uncertain" in verdict["lines"][0]


@pytest.mark.parametrize("mode", ["hint", "check"])
@pytest.mark.parametrize(
    ("moves", "done"),
    [
        (["mark #r1c1"], None),
        (["mark #r3c2"], 0),
        (["mark #r1c1", "mark #r3c2", "mark #r4c1"], 1),
        (["mark #r1c1", "mark #r3c2", "mark .r3c2", "mark #r4c1", "mark or4c3"], 4),
        (["mark #r1c1", "mark #r3c2", "mark or4c3", "mark .r3c2"], 1),
    ],
)
def test_the_last_position_that_was_right(mode, moves, done):
    assert ask("view", mode=mode, moves=moves)["last_right"] == done


def test_no_position_was_right_if_the_pencil_is_wrong():
    view = ask("view", f"{HITORI}\nmarks\n.#..\n....\n....\n....", mode="check", moves=["mark #r4c1"])
    assert view["found"]["mistakes"] == [[0, 1]] and view["last_right"] is None


def test_a_hint_goes_on_from_the_game():
    (step,) = ask("view", mode="hint", moves=["mark #r4c1 #r4c3"])["found"]["steps"]
    assert step["shade"] == [[0, 3]]


def test_the_page_can_forbid_hints_from_uniqueness():
    views = (ask("view", mode="hint", near=["r2c2"], **{"no-uniqueness": off}) for off in (False, True))
    assert [view["found"]["steps"][0]["technique"] for view in views] == ["no-twin-left", "between-twins"]


def test_the_picture_of_a_game_has_its_marks_and_no_more():
    empty, marked = (ask("drawn", mode="play", moves=moves).shapes for moves in ([], ["mark #r1c1 or2c2"]))
    assert len(marked) == len(empty) + 2


@pytest.mark.parametrize(
    "moves", [None, "mark #r1c1", [3], ["mark r1c1"], ["mark #r0c1"], ["jump"], ["asked"] * 50_001]
)
def test_anything_else_is_no_list_of_moves(moves):
    with pytest.raises(UsageError):
        reply_to("play", no_scan(Options()), {"opening": ask("view", mode="play")["opening"], "moves": moves})


@pytest.mark.parametrize(
    "change",
    [
        {"file": 3},
        {"file": []},
        {"marks": ["."]},
        {"status": "x"},
        {"unclear": [1]},
        {"corridor": 1},
        {"more": 1},
    ],
)
def test_a_broken_opening_is_refused(change):
    with pytest.raises(UsageError):
        reply_to(
            "play", no_scan(Options()), {"opening": ask("view", mode="play")["opening"] | change, "moves": []}
        )
