import pytest

from solver import UsageError
from solver.hints import Step, rate
from solver.hints.steps import Supposed


def steps(**counts):
    return [
        Step(name.replace("_", "-"), (), (), (), "") for name, count in counts.items() for _ in range(count)
    ]


@pytest.mark.parametrize("wrong", [None, "easy", [1]])
def test_only_steps_are_rated(wrong):
    with pytest.raises(UsageError):
        rate(wrong)


@pytest.mark.parametrize(
    ("walk", "rating"),
    [
        ([], "easy"),
        (steps(mistake=1, neighbours=300, long_run=200), "easy"),
        (steps(room_fillings=3, connectivity=5), "easy"),
        (steps(room_fillings=10, connectivity=5), "medium"),
        (steps(room_fillings=20, connectivity=5), "hard"),
        (steps(long_run=1, suppose=1), "medium"),
        (steps(long_run=1, suppose=14), "expert"),
        (steps(search=1), "expert"),
        (steps(twins=50, connectivity=2), "easy"),
        (steps(twins=50, either_twin=4), "hard"),
    ],
)
def test_the_whole_walk_sets_the_rating(walk, rating):
    assert rate(iter(walk)) == rating


def test_a_long_chain_counts_for_more_than_a_short_one():
    def supposing(lines):
        chain = tuple(Supposed((0, number), True, number) for number in range(1, lines + 1))
        return [*steps(twins=1), Step("suppose", (), (), (), "", chain=chain)]

    assert [rate(supposing(lines)) for lines in (3, 8, 20)] == ["medium", "hard", "expert"]


def test_size_alone_does_not_make_a_puzzle_expert():
    def settling(cells):
        return [Step("full-room", (), tuple((0, n) for n in range(cells)), (), "")]

    patterns = steps(room_fillings=30)
    assert [rate(patterns + settling(cells)) for cells in (36, 100, 336)] == ["expert", "expert", "hard"]
    assert rate(steps(search=1) + settling(1395)) == "expert"
