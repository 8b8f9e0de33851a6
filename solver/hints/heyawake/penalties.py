"""Penalty theory: the cells that are settled because a dense room has few loops to spare. See `loops`."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from solver.hints import shading
from solver.hints.board import Board, each, first, spread, union
from solver.hints.deduction import Deduction, Reason, broken
from solver.hints.heyawake.loops import DenseRooms, Region
from solver.hints.places import Place
from solver.hints.words import agree, counted, listed, names, span

MOST_SPARE = 4
"""With more to spare than this, no single cell costs too much."""


class Duty(NamedTuple):
    """Cells that must be shaded to avoid a penalty."""

    words: str
    shade: int
    scene: int


def nothing_to_spare(grid: DenseRooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """With no penalty to spare, every loop must be broken and the edges must be full."""
    for region in grid.regions:
        if grid.count(board, region).spare == 0:
            for words, alike in groupby(_duties(grid, board, region), lambda duty: duty.words):
                _, shades, scenes = zip(*alike, strict=True)
                duty = Duty(words, union(shades), union(scenes))
                yield Deduction(duty.shade, 0, partial(_why_duty, grid, board, region, duty, _full_sum))


def overspent(grid: DenseRooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """Under a supposition: the same one cell at a time, and a broken rule where less than nothing is to spare."""
    for region in grid.regions:
        if region.cells & fresh and region.cells & ~board.settled:
            spare = grid.count(board, region).spare
            if spare < 0:
                yield broken(partial(_why_overspent, grid, board, region))
            for duty in () if spare else _duties(grid, board, region):
                yield Deduction(duty.shade, 0, partial(_why_duty, grid, board, region, duty, _short_sum))


def too_costly(grid: DenseRooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """A cell is settled if the other way would cost more penalties than there are to spare."""
    for region in grid.regions:
        area = region.cells & ~board.settled
        if not area or grid.count(board, region).spare > MOST_SPARE:
            continue
        for cell in each(area):
            shaded = board.plus(cell, grid.beside(cell))
            for tried in (board.plus(0, cell), shaded, shaded.plus(0, shading.cutting(grid, shaded, cell))):
                if grid.count(tried, region).spare < 0:
                    why = partial(_why_too_costly, grid, board, region, cell, tried)
                    yield Deduction(cell & tried.kept, cell & tried.shaded, why)
                    break


def _duties(grid: DenseRooms, board: Board, region: Region) -> Iterator[Duty]:
    area = region.cells & ~board.settled
    for side, shift in grid.sides:
        rest = area & side
        while rest:
            stretch = spread(grid.beside, first(rest), rest)
            rest ^= stretch
            if stretch.bit_count() % 2:  # An even stretch can be filled in more than one way.
                words = "each stretch of the edge must hold as many shaded cells as fit"
                yield Duty(words, grid.packed(stretch, shift), stretch | grid.beside(stretch) & side)
    below = area >> grid.stride
    one_open = (area ^ area >> 1 ^ below ^ below >> 1) & ~(area & area >> 1 | below & below >> 1)
    for corner in each(one_open & grid.white_blocks(board.shaded)):
        block = grid.block(corner)
        yield Duty("every 2x2 block that can get a shaded cell must get one", block & area, block)
    for island in grid.islands(board.shaded):
        if (exits := grid.ring(island) & area).bit_count() == 1:
            yield Duty("white cells may not close a loop around shaded ones", exits, grid.ring(island))


def _title(grid: DenseRooms, board: Board, region: Region) -> str:
    """The rooms that are not finished."""
    rooms = [room for room in region.rooms if room.cells & ~board.settled]
    clues = [f"the {room.number} at {names(grid, room.clue)}" for room in rooms]
    return f"the room{'s' * (len(clues) > 1)} with {listed(clues)}"


def _full_sum(grid: DenseRooms, board: Board, region: Region) -> str:
    """The count with its arithmetic, for a step of its own."""
    count = grid.count(board, region)
    saving = (
        f", less 1 for each edge that one touches (at most {count.on_edges} in all)" if count.on_edges else ""
    )
    return (
        f"count the loops of unshaded cells that shading in {_title(grid, board, region)} can still break "
        f"(each 2x2 block, and each ring around shaded cells): there {'is' if count.loops == 1 else 'are'} "
        f"{count.loops}. The {counted(count.wanted, 'cell')} still to shade there must break 3 each{saving}, "
        f"which makes {count.needed}"
    )


def _short_sum(grid: DenseRooms, board: Board, region: Region) -> str:
    count = grid.count(board, region)
    return (
        f"the {counted(count.wanted, 'cell')} still to shade in {_title(grid, board, region)} must break at least "
        f"{counted(count.needed, 'loop')} of unshaded cells, and there {'is' if count.loops == 1 else 'are'} "
        f"{'only ' * (count.spare < 0)}{count.loops} to break"
    )


def _premises(grid: DenseRooms, board: Board, region: Region) -> int:
    """The region's shaded cells, all that they could join, and the white cells that change the count."""
    shaded = spread(grid.ring, grid.ring(region.cells) & board.shaded, board.shaded)
    count, kept = grid.count(board, region), region.cells & board.kept
    for cell in each(kept):
        if grid.count(Board(board.shaded, kept ^ cell), region) == count:
            kept ^= cell
    finished = union(room.cells for room in region.rooms if not room.cells & ~board.settled)
    return shaded | kept | finished


def _place(grid: DenseRooms, board: Board, region: Region) -> Place:
    return Place(f"at how tightly {_title(grid, board, region)} must be packed", region.cells)


def _why_overspent(grid: DenseRooms, board: Board, region: Region) -> Reason:
    return Reason(
        _premises(grid, board, region), _short_sum(grid, board, region), region.cells & ~board.settled
    )


def _why_duty(
    grid: DenseRooms,
    board: Board,
    region: Region,
    duty: Duty,
    tell_sum: Callable[[DenseRooms, Board, Region], str],
) -> Reason:
    return Reason(
        _premises(grid, board, region) | duty.scene & region.cells & board.settled,
        f"{tell_sum(grid, board, region)}. With none to spare, {duty.words}",
        duty.scene,
        _place(grid, board, region),
    )


def _why_too_costly(grid: DenseRooms, board: Board, region: Region, cell: int, tried: Board) -> Reason:
    spare = grid.count(board, region).spare
    before, after = (one.shaded | region.cells & ~one.kept for one in (board, tried))
    blocks = grid.white_blocks(after) & ~grid.white_blocks(before)
    rings = len(grid.islands(after)) - len(grid.islands(before))
    waste = spare - grid.count(tried, region).spare
    gaps = waste - blocks.bit_count() - rings
    costs = []
    if blocks:
        spans = listed([f"from {span(grid, grid.block(corner))}" for corner in each(blocks)])
        costs.append(f"the 2x2 {agree(blocks, 'block', 'blocks')} {spans} would be all white")
    if rings > 0:
        costs.append(f"white cells would close {counted(rings, 'ring')} around shaded ones")
    if gaps > 0:
        costs.append(f"the edges could hold {gaps} fewer")
    doing = f"Shading {names(grid, cell)}" if cell & tried.shaded else f"Leaving {names(grid, cell)} white"
    return Reason(
        _premises(grid, board, region) | _premises(grid, tried, region) & board.settled,
        f"{_full_sum(grid, board, region)} and leaves {spare or 'none'} to spare. "
        f"{doing} would waste {waste}, as {listed(costs)}",
        grid.block(blocks) | tried.settled & ~board.settled,
        _place(grid, board, region),
    )
