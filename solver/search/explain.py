"""Why a puzzle is not solved: what all its solutions share, or which clues clash."""

from solver.search.board import variables_of
from solver.search.constraints import Constraints
from solver.search.encoding import encode
from solver.search.engine import Engine, OutOfTime


def forced_cells(engine: Engine, solution: int, other: int) -> tuple[int, bool]:
    """The cells on which all solutions agree, given two, and whether there was time to prove them all."""
    undecided = engine.board.everything & ~(solution ^ other)
    forced = 0
    engine.prefer(_opposites(solution, undecided))
    try:
        while undecided:
            cell = undecided & -undecided
            literal = cell.bit_length() if solution & cell else -cell.bit_length()
            rival = engine.find([-literal])
            if rival is None:
                engine.add([(literal,)])
                forced |= cell
                undecided ^= cell
            else:
                undecided &= ~(solution ^ rival)
                engine.prefer(
                    [-variable for variable in variables_of(rival)] + _opposites(solution, undecided)
                )
    except OutOfTime:
        return forced, False
    return forced, True


def _opposites(solution: int, cells: int) -> list[int]:
    """Literals that differ from the solution in these cells. Trying them first shows many cells to be free."""
    return variables_of(cells & ~solution) + [-variable for variable in variables_of(cells & solution)]


def clashing_clues(engine: Engine, constraints: Constraints) -> tuple[list[int], bool]:
    """Clue cells that have no solution together, and whether there was time to drop all that are not needed.

    ``engine`` is new, and the constraints have no solution. Each clue in turn is switched off for good if
    the rest still clash, along with all those that the proof of that did not use.
    """
    clues = sorted(constraints.clue_cells())
    switches = {clue: next(engine.fresh) for clue in clues}
    encode(engine, constraints, switches)
    needed: list[int] = []
    try:
        while clues:
            clue, rest = clues[0], clues[1:]
            if engine.find([switches[other] for other in rest]) is None:
                used = engine.core()
                engine.add((-switches[other],) for other in clues if switches[other] not in used)
                clues = [other for other in rest if switches[other] in used]
            else:
                engine.add([(switches[clue],)])
                needed.append(clue)
                clues = rest
    except OutOfTime:
        return needed + clues, False
    return needed, True
