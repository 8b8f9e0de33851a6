"""A genre's constraints as clauses."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from solver.search.constraints import Clause, Constraints, Count
from solver.search.engine import Engine

# Minicard's own at-most constraint is free to build, but the search learns nothing from it about part of a
# room, so a large dense room takes minutes. With a counter made of clauses, it takes milliseconds.
SMALL_ROOM = 16  # cells
COUNTER_BUDGET = 40_000  # variables, for all the counters of a puzzle
# Each clause that Minicard learns from an at-most constraint can be as long as the constraint, and it keeps
# tens of thousands of them. A count that is longer than this, and too big for a counter, is added in binary.
LONGEST_AT_MOST = 400  # literals


def encode(engine: Engine, constraints: Constraints, switches: Mapping[int, int] | None = None) -> None:
    """Give the engine a genre's rules.

    ``switches`` has a variable for each clue cell, and the clue then holds only while that is true.
    """
    engine.add(constraints.runs)
    for rivals in constraints.rivals:
        showing = [-cell for cell in rivals]
        if switches:
            showing = [_switched(engine, -cell, switches[cell]) for cell in rivals]
        engine.add_at_most(showing, 1)
    budget = COUNTER_BUDGET
    for count in constraints.counts:
        budget -= encode_count(engine, count, switches[count.clue] if switches else None, budget)


def encode_count(
    engine: Engine, count: Count, switch: int | None = None, budget: int = COUNTER_BUDGET
) -> int:
    """Add one count, and return how many variables of the ``budget`` its counter took."""
    is_large = len(count.cells) > SMALL_ROOM
    terms = _dominoes(engine, count.cells) if is_large else count.cells
    spare = len(terms) - count.shaded
    if spare < 0:
        engine.add([(-(switch or engine.true),)])
        return 0
    if switch:
        terms = [_switched(engine, term, switch) for term in terms]
    if is_large and 0 < count.shaded * spare <= budget:
        engine.add(_sequential_counter(terms, count.shaded, engine.fresh, engine.true))
        return count.shaded * spare
    if len(terms) > LONGEST_AT_MOST and count.shaded and spare:
        engine.add(_binary_adder(terms, count.shaded, engine.fresh, engine.true))
        return 0
    engine.add_at_most(terms, count.shaded)
    engine.add_at_most([-term for term in terms], spare)
    return 0


def _switched(engine: Engine, literal: int, switch: int) -> int:
    """A new variable that equals ``literal`` while the switch is on, and is free otherwise."""
    copy = next(engine.fresh)
    engine.add([(-switch, -literal, copy), (-switch, literal, -copy)])
    return copy


def _dominoes(engine: Engine, cells: Sequence[int]) -> list[int]:
    """Fewer literals with the same sum: two cells side by side hold one shaded cell at most."""
    terms = []
    unpaired = set(cells)
    cols = engine.board.cols
    for cell in sorted(cells):
        if cell not in unpaired:
            continue
        if cell % cols and cell + 1 in unpaired:
            partner = cell + 1
        elif cell + cols in unpaired:
            partner = cell + cols
        else:
            terms.append(cell)
            continue
        unpaired.remove(partner)
        terms.append(either := next(engine.fresh))
        engine.add([(-cell, either), (-partner, either), (-either, cell, partner)])
    return terms


def _sequential_counter(terms: Sequence[int], total: int, fresh: Iterator[int], true: int) -> list[Clause]:
    """Clauses that hold when exactly ``total`` of the terms do: a sequential counter, in both directions.

    A new variable stands for each "at least j of the first i terms" that the total leaves open.
    """
    clauses: list[Clause] = []
    before = [true] + [-true] * (total + 1)
    for seen, term in enumerate(terms, 1):
        least, most = max(0, total - (len(terms) - seen)), min(seen, total)
        after = [true] * (least + 1) + [next(fresh) for _ in range(most - least)]
        after += [-true] * (total + 1 - most)
        for j in range(max(least, 1), most + 2):
            now, was, was_one_short = after[j], before[j], before[j - 1]
            clauses += (-was, now), (-was_one_short, -term, now), (-now, was_one_short), (-now, was, term)
        before = after
    return clauses


def _binary_adder(terms: Sequence[int], total: int, fresh: Iterator[int], true: int) -> Iterator[Clause]:
    """Clauses that hold when exactly ``total`` of the terms do, for a total of at most their number.

    As in written addition, the bits of one column are added three at a time, and carry into the next column.
    """
    column = deque(terms)
    while column:
        carries: deque[int] = deque()
        while len(column) > 1:
            a, b, c = column.popleft(), column.popleft(), column.popleft() if column else -true
            column.append(odd := next(fresh))
            carries.append(carry := next(fresh))
            for x, y, z in product((1, -1), repeat=3):
                yield -x * a, -y * b, -z * c, x * y * z * odd
            for one, other in ((a, b), (a, c), (b, c)):
                yield from ((-one, -other, carry), (one, other, -carry))
        total, bit = divmod(total, 2)
        yield (column[0] if bit else -column[0],)
        column = carries
