import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from samples.puzzles import heyawake, hitori
from solver import Puzzle, UsageError, other_corridor_solves, parse, solve, violations
from solver.search import engine


def one_room(side, clue):
    return Puzzle.from_walls("heyawake", [[clue] + [None] * (side - 1)] + [[None] * side] * (side - 1), [])


TOO_HARD = one_room(30, 330)


def test_published_puzzles_come_out_as_published(published):
    for puzzle, solution in published:
        result = solve(puzzle)
        assert result.status == "solved"
        assert solution is None or list(result.solution) == solution


def test_a_dense_room_is_settled():
    def framed(clue):
        """A 7x7 room, which holds 21 shaded cells at most, inside a free room."""
        return parse(
            "\n".join(["a " * 9, f"a b{clue} " + "b " * 6 + "a", *["a " + "b " * 7 + "a"] * 6, "a " * 9])
        )

    assert not violations(framed(21), solve(framed(21), "rooms").solution, "rooms")
    assert solve(framed(22), "rooms").conflict == ((1, 1),)


def test_a_huge_room_is_counted_right():
    puzzle = one_room(40, 100)
    result = solve(puzzle, timeout=60, explain=False)
    assert result.status == "multiple" and not violations(puzzle, result.solution)


def test_a_clue_too_large_for_its_room_is_the_whole_conflict():
    assert solve(parse("a1 a b9\na a b")).conflict == ((0, 2),)


def test_the_conflict_is_empty_when_the_walls_alone_clash():
    result = solve(parse("a1 b c d e"))
    assert (result.status, result.conflict) == ("unsolvable", ())


def test_one_of_several_hitori_solutions_shades_only_duplicates():
    result = solve(parse("1 1 2 3\n4 5 6 7\n8 9 10 11"))
    assert result.status == "multiple"
    assert result.solution in [("#...", "....", "...."), (".#..", "....", "....")]


def test_the_other_corridor_reading():
    there_and_back = parse("a0 b0 a\na a a")
    assert [solve(there_and_back, way).status for way in ("borders", "rooms")] == ["unsolvable", "solved"]
    assert other_corridor_solves(there_and_back, "borders")
    assert not other_corridor_solves(there_and_back, "rooms")
    assert not other_corridor_solves(parse("a0 b1 a\na a a"))  # both readings solve it
    assert not other_corridor_solves(hitori(4, 4, 0))
    with pytest.raises(UsageError, match="corridor"):
        solve(there_and_back, "walls")


def test_the_search_stops_at_its_time_limit():
    assert solve(TOO_HARD, timeout=0.05).status == solve(hitori(4, 4, 0), timeout=0).status == "timeout"


@pytest.mark.parametrize("text", ["a1 a b0\na a b\nc c b", "1 1 1 2\n1 1 3 3\n2 3 4 4"])
def test_an_explanation_cut_short_is_still_true(monkeypatch, text):
    puzzle = parse(text)
    whole = solve(puzzle)
    cut = []
    for looks in range(30):
        ticks = count()
        clock = SimpleNamespace(monotonic=lambda ticks=ticks, looks=looks: 0 if next(ticks) < looks else 1e99)
        monkeypatch.setattr(engine, "time", clock)
        cut += [result for result in [solve(puzzle)] if result.cut_short]
    assert cut
    for result in cut:
        assert result.status == whole.status
        assert set(result.conflict or ()) >= set(whole.conflict or ())
        signs = zip("".join(result.forced or ()), "".join(whole.forced or ()), strict=True)
        assert all(sign in (".", proved) for sign, proved in signs)


def test_ctrl_c_stops_the_search_and_keeps_its_handler():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for _ in range(2):
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            with pytest.raises(KeyboardInterrupt):
                solve(TOO_HARD)
    finally:
        signal.signal(signal.SIGINT, previous)


def test_threads_get_the_same_results():
    puzzles = [generate(7, 7, seed) for generate in (heyawake, hitori) for seed in range(4)] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, puzzles)) == list(map(solve, puzzles))
