"""Check a solver's marks, and give nothing else away."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.checker import violations
from solver.hints.board import SHADED, Board, Geometry, union
from solver.hints.logic import Logic
from solver.hints.words import agree, counted, hidden_numbers, names
from solver.model import Cell, Corridor, Puzzle, Result, Status
from solver.solving import solve

MOST_CLASHES_TOLD = 3


@dataclass(frozen=True)
class Check:
    """The verdict on a solver's marks."""

    mistakes: tuple[Cell, ...]
    """Wrong marks. Unless `certain`, also marks that break a rule together, of which some may be right."""
    remaining: int
    """Cells with no mark and no shaded neighbour, or 0 once finished. It tells nothing of the solution."""
    finished: bool
    """The shading is a solution, whether or not the white cells are dotted."""
    certain: bool
    """The puzzle has one solution, so every wrong mark is in `mistakes`, and no other."""
    text: str
    """A phrase with no capital or full stop, such as "no mistakes so far, 31 cells to go"."""


def check(
    puzzle: Puzzle,
    marks: Sequence[str],
    corridor: Corridor = "borders",
    timeout: float = 10.0,
    count_only: bool = False,
) -> Check:
    """Find the mistakes in `marks`: rows of '#' shaded, 'o' kept and '.' untouched.

    Without a single solution to compare with, marks are held against what all solutions share, and the rules.
    With `count_only`, the text says how many mistakes there are, but not where.
    """
    logic = Logic(puzzle, corridor)
    grid, board = logic.grid, logic.board(marks)
    result = solve(puzzle, corridor=corridor, timeout=timeout)
    known = _known(logic, result)
    wrong = board.shaded & known.kept | board.kept & known.shaded
    clashes = _clashes(logic, Board(board.shaded & ~wrong, board.kept & ~wrong), known)
    finished = not violations(puzzle, marks, corridor=corridor)
    remaining = 0 if finished else (grid.open(board) & ~grid.beside(board.shaded)).bit_count()
    certain = result.status == Status.SOLVED

    parts = _how_many(wrong, clashes) if count_only else _where(grid, wrong, clashes)
    if not parts:
        parts.append(_all_well(finished, certain, remaining))
    if not certain:
        parts.append(_caveat(puzzle, result.status))
    return Check(grid.cells(wrong | union(clashes)), remaining, finished, certain, "; ".join(parts))


def _where(grid: Geometry, wrong: int, clashes: dict[int, str]) -> list[str]:
    parts = [f"{counted(wrong.bit_count(), 'mistake')}: {names(grid, wrong)}"] if wrong else []
    for cells, rule in list(clashes.items())[:MOST_CLASHES_TOLD]:
        which = agree(cells, "the mark", "at least one of the marks")
        parts.append(f"{which} at {names(grid, cells)} is wrong, as {rule}")
    if len(clashes) > MOST_CLASHES_TOLD:
        parts.append(f"rules are broken in {counted(len(clashes) - MOST_CLASHES_TOLD, 'more place')}")
    return parts


def _how_many(wrong: int, clashes: dict[int, str]) -> list[str]:
    parts = [counted(wrong.bit_count(), "mistake")] if wrong else []
    if clashes:
        parts.append(f"rules are broken in {counted(len(clashes), 'more place' if wrong else 'place')}")
    return parts


def _known(logic: Logic, result: Result) -> Board:
    """What every solution shares."""
    if result.status == Status.SOLVED and result.solution:
        shaded = logic.grid.where(result.solution, SHADED)
        return Board(shaded, logic.grid.all & ~shaded)
    return logic.board(result.forced)


def _clashes(logic: Logic, board: Board, known: Board) -> dict[int, str]:
    """Each set of marks, not known to be right, that breaks a rule, and that rule in words.

    The neighbours of a shaded cell count as white, dotted or not, and the shaded cell answers for them.
    """
    grid = logic.grid
    implied = grid.beside(board.shaded) & grid.open(board)
    clashes: dict[int, str] = {}
    for _, breach in logic.breaches(Board(board.shaded, board.kept | implied), grid.all):
        premises, clause, *_ = breach.why()
        culprits = premises & board.settled | grid.beside(premises & implied) & board.shaded
        culprits &= ~known.settled
        explained = premises & implied and any(culprits & cells for cells in clashes)
        if culprits and not explained:
            clashes.setdefault(culprits, clause)
    return clashes


def _all_well(finished: bool, certain: bool, remaining: int) -> str:
    if finished:
        return "finished, with no mistakes" if certain else "finished, and no rule is broken"
    return f"no mistakes {'so far' if certain else 'found'}, {counted(remaining, 'cell')} to go"


def _caveat(puzzle: Puzzle, status: Status) -> str:
    if status == Status.TIMEOUT:
        return "the search ran out of time, so the marks were checked only against the rules"
    if status == Status.UNSOLVABLE:
        return "the puzzle as given has no solution, so the marks were checked only against the rules"
    cause = f"with {hidden}, " if (hidden := hidden_numbers(puzzle)) else ""
    return f"{cause}the puzzle has several solutions, so a wrong mark may have gone unnoticed"
