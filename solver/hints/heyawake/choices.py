"""What Heyawake's patterns are made of: the fillings of a room, and the cells that can stop a run."""

from collections.abc import Iterator, Sequence
from functools import partial

from solver.hints import shading
from solver.hints.board import Board, each, union
from solver.hints.deduction import Choice, Deduction, PatternWords, Reason, broken
from solver.hints.heyawake.rooms import Room, Rooms
from solver.hints.parts import MaskedPart
from solver.hints.places import Area, along
from solver.hints.words import listed, names, span, ways

MOST_FILLINGS = 24
"""A room with more ways to place its shaded cells apart waits until more of it is settled."""
MOST_FILLINGS_IN_CHAINS = 12
"""The same under a supposition, where the reader has to hold them in mind."""
MOST_LEGAL_IN_CHAINS = 4
"""Of those, the ones that break no rule. They are all spelled out."""
MOST_STOPS = 3
"""The open cells of a run that is taken as a choice."""

ROOM, RUN = "room", "run"


def choices(grid: Rooms, board: Board) -> Iterator[Choice]:
    open_cells = grid.open(board)
    for room in grid.rooms:
        area, wanted = room.cells & open_cells, room.wanted(board)
        if wanted and (fillings := grid.fillings.of(area, wanted, MOST_FILLINGS)):
            cases = tuple(Board(filling, area & ~filling) for filling in fillings)
            yield Choice(ROOM, room.cells, cases)
    stops = {run & open_cells: run for run in grid.all_runs if not run & board.shaded}
    for cells, run in stops.items():
        if cells.bit_count() <= MOST_STOPS:
            yield Choice(RUN, run, tuple(map(Board, each(cells))))


def label(grid: Rooms, board: Board, chosen: Sequence[Choice]) -> PatternWords:
    cells = [choice.cells for choice in chosen if choice.kind == ROOM]
    rooms = [room for room in grid.rooms if room.cells in cells]
    runs = [choice.cells for choice in chosen if choice.kind == RUN]
    lines = listed([f"from {span(grid, run)}" for run in runs])
    if runs[1:]:
        demand = f"the lines {lines} each run {grid.too_far} and need a shaded cell"
        return PatternWords("two-lines", demand, along(grid, *runs), "stop both")
    demands = [grid.needs(board, room) for room in rooms]
    demands += [f"the line {lines} runs {grid.too_far} and needs a shaded cell"] * len(runs)
    demand = " while ".join(demands)
    if not rooms:
        return PatternWords("line-stops", demand, along(grid, *runs))
    words = f"in and around {listed([grid.title(room) for room in rooms])}"
    area = union(cells) | grid.beside(union(cells))
    if runs:
        line = along(grid, *runs)
        return PatternWords(
            "room-and-line", demand, Area(f"{words}, and {line.words}", area | line.cells), "do both"
        )
    if rooms[1:]:
        return PatternWords("two-rooms", demand, Area(words, area), "fill both")
    task = "place them" if rooms[0].wanted(board) > 1 else ""
    return PatternWords("room-fillings", demand, Area(words, area), task, _shape(grid, board, rooms[0]))


def room_fillings(grid: Rooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """Under a supposition: the cells of a room on which its few legal fillings agree."""
    open_cells, beside_shaded = grid.open(board), grid.beside(board.shaded)
    stirred = fresh | grid.diagonal(fresh & board.shaded) & open_cells
    for room in grid.rooms_near(fresh):
        if not (area := room.cells & open_cells) or area & beside_shaded:
            continue
        runs, wanted = room.runs_to_stop(board), room.wanted(board)
        if (
            not (room.cells & stirred or any(run & fresh for run in runs))
            or not 0 < wanted < area.bit_count()
        ):
            continue
        if (fillings := grid.fillings.of(area, wanted, MOST_FILLINGS_IN_CHAINS)) is None:
            continue
        legal = grid.fillings.legal(area, fillings, board.shaded, runs)
        if len(legal) <= MOST_LEGAL_IN_CHAINS:
            shade, keep = area & ~union(~filling for filling in legal), area & ~union(legal)
            # A cell that cuts the white area on its own gets a line of its own first.
            if (shade or keep) and not shading.cutting(grid, board, board.shaded) & area:
                why = partial(_why_fillings, grid, board, room, fillings, legal)
                yield Deduction(shade, keep, why) if legal else broken(why)


def _shape(grid: Rooms, board: Board, room: Room) -> str:
    """The name by which solvers know the pattern, if what is left of the room is a rectangle."""
    area, wanted = room.cells & grid.open(board), room.wanted(board)
    short, long = sorted(grid.box(area))
    if short * long != area.bit_count():
        return ""
    where = " in a corner" if area & grid.corners else " on the edge" if area & grid.rim else ""
    return f"{wanted} in a {short}x{long}{where if short > 1 else ''}"


def _why_fillings(grid: Rooms, board: Board, room: Room, fillings: list[int], legal: list[int]) -> Reason:
    premises, cuts = room.cells, []
    rules = [shading.TOUCHING.without] if room.wanted(board) > 1 else []
    for filling in fillings:
        if run := next((run for run in room.runs_to_stop(board) if not run & filling), 0):
            premises |= run
            rules.append(f"leaving a white line from {span(grid, run)}")
        elif shading.fences(grid, board.shaded | filling):
            fence = shading.describe_cut(grid, board.shaded, filling).premises
            premises |= fence
            cuts.append(fence & filling)
    aside = None
    if cuts:
        cut = shading.describe_cut(grid, board.shaded, cuts[0])
        example = ", for example," if len(set(cuts)) > 1 else ""
        words = f"In {grid.title(room)}, shading {names(grid, cuts[0])}{example} would {cut.clause}."
        aside = MaskedPart(words, because=cut.premises, tried=cuts[0], cut_off=cut.cut_off)
        rules.append(shading.CUT_OFF.without)
    there = ("is", "is only", "are only")[min(len(legal), 2)]
    clause = f"{grid.needs(board, room)}, and there {there} {ways(len(legal))} to do that"
    if rules:
        clause += f" without {listed(list(dict.fromkeys(rules)), 'or')}"
    if legal[1:]:
        clause += (
            f": {'; or '.join(names(grid, filling) for filling in legal)}. What they all share is certain"
        )
    return Reason(premises & board.settled, clause, room.cells, aside=aside)
