"""Penalty theory: the cells that are settled because a dense room has few loops to spare. See `loops`."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from solver.hints import shading
from solver.hints.board import Board, each, first, spread, union
from solver.hints.deduction import Deduction, Reason, broken
from solver.hints.heyawake.loops import DenseRooms, Region
from solver.hints.heyawake.primer import LOOPS
from solver.hints.parts import MaskedPart
from solver.hints.places import Area
from solver.hints.words import agree, conclusion, counted, listed, names, sentence, span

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
                yield Deduction(duty.shade, 0, partial(_why_duty, grid, board, region, duty))


def overspent(grid: DenseRooms, board: Board, fresh: int) -> Iterator[Deduction]:
    """Under a supposition: the same one cell at a time, and a broken rule where less than nothing is to spare."""
    for region in grid.regions:
        if region.cells & fresh and region.cells & ~board.settled:
            spare = grid.count(board, region).spare
            if spare < 0:
                yield broken(partial(_why_overspent, grid, board, region))
            for duty in () if spare else _duties(grid, board, region):
                yield Deduction(duty.shade, 0, partial(_why_duty_in_chain, grid, board, region, duty))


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
                words = "each stretch of the grid's edge must hold as many shaded cells as fit"
                yield Duty(words, grid.packed(stretch, shift), stretch | grid.beside(stretch) & side)
    below = area >> grid.stride
    one_open = (area ^ area >> 1 ^ below ^ below >> 1) & ~(area & area >> 1 | below & below >> 1)
    for corner in each(one_open & grid.white_blocks(board.shaded)):
        block = grid.block(corner)
        yield Duty("no 2x2 block may be left all white", block & area, block)
    for island in grid.islands(board.shaded):
        if (exits := grid.ring(island) & area).bit_count() == 1:
            yield Duty("no loop may be left round shaded cells", exits, grid.ring(island))


def _title(grid: DenseRooms, board: Board, region: Region) -> str:
    """The rooms that are not finished."""
    rooms = [room for room in region.rooms if room.cells & ~board.settled]
    clues = [f"the {room.number} at {names(grid, room.clue)}" for room in rooms]
    return f"the room{'s' * (len(clues) > 1)} with {listed(clues)}"


def _blocks(grid: DenseRooms, board: Board, region: Region) -> int:
    """The top left cell of each unshaded 2x2 block that has an open cell of the region."""
    return grid.white_blocks(board.shaded) & ~grid.white_blocks(board.shaded | region.cells & ~board.settled)


def _budget(grid: DenseRooms, board: Board, region: Region) -> list[MaskedPart]:
    """The count with its arithmetic: the loops that there are, and then those that are needed."""
    count, blocks = grid.count(board, region), _blocks(grid, board, region)
    area, rings = region.cells & ~board.settled, count.loops - blocks.bit_count()
    supply = (
        f"count the loops that shading in {_title(grid, board, region)} can still use up. "
        f"It can reach {counted(blocks.bit_count(), 'unshaded 2x2 block')}"
    )
    if rings > 0:
        supply += f", and {counted(rings, 'loop')} round shaded cells: {count.loops} in all"
    elif rings < 0:
        supply += f", but it must leave {counted(-rings, 'loop')} round itself: that makes {count.loops}"
    need = (
        f"the {counted(count.wanted, 'cell')} still to shade there would use up 3 each, or {3 * count.wanted}"
    )
    if count.on_edges:
        need += (
            ". Each that is on the edge of the grid saves 1, or 2 in a corner. Packed as tightly as they fit, "
            f"they save at most {count.on_edges}, so they need at least {count.needed}"
        )
    need += f". Of the {count.loops} loops, that leaves {count.spare or 'none'} to spare"
    edge = area & grid.rim
    return [
        MaskedPart(sentence(supply), because=area, loops=blocks),
        MaskedPart(sentence(need), because=edge or area),
    ]


def _short_sum(grid: DenseRooms, board: Board, region: Region) -> str:
    count = grid.count(board, region)
    return (
        f"the {counted(count.wanted, 'cell')} still to shade in {_title(grid, board, region)} must use up at least "
        f"{counted(count.needed, 'loop')}, and there {'is' if count.loops == 1 else 'are'} "
        f"{'only ' * (count.spare < 0)}{count.loops} in reach"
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


def _place(grid: DenseRooms, board: Board, region: Region) -> Area:
    return Area(f"at how tightly {_title(grid, board, region)} must be packed", region.cells)


def _why_overspent(grid: DenseRooms, board: Board, region: Region) -> Reason:
    return Reason(
        _premises(grid, board, region),
        _short_sum(grid, board, region),
        region.cells & ~board.settled,
        loops=_blocks(grid, board, region),
        primer=LOOPS,
    )


def _why_duty_in_chain(grid: DenseRooms, board: Board, region: Region, duty: Duty) -> Reason:
    count = _why_overspent(grid, board, region)
    return count._replace(
        premises=count.premises | duty.scene & region.cells & board.settled,
        clause=f"{count.clause}. With none to spare, {duty.words}",
        scene=duty.scene,
    )


def _why_duty(grid: DenseRooms, board: Board, region: Region, duty: Duty) -> Reason:
    clause = f"with no loop to spare, {duty.words}, so {conclusion(grid, duty.shade, 0)}"
    parts = (*_budget(grid, board, region), MaskedPart(sentence(clause), duty.shade, because=duty.scene))
    return _why_duty_in_chain(grid, board, region, duty)._replace(
        place=_place(grid, board, region), parts=parts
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
        costs.append(f"{counted(rings, 'loop')} would be left round shaded cells")
    if gaps > 0:
        costs.append(f"{counted(gaps, 'shaded cell')} fewer would fit on the edge of the grid")
    shaded, white = cell & tried.shaded, tried.kept & ~board.settled
    supposing = f"Try shading {names(grid, cell)}" if shaded else f"Try leaving {names(grid, cell)} white"
    if shaded and (beside := white & grid.beside(cell)):
        supposing += f", which keeps {names(grid, beside)} white"
    if shaded and (cutting := white & ~grid.beside(cell)):
        supposing += f". {names(grid, cutting)} must be white too, or white cells would be cut off"
    trial = f"{supposing}. Then {listed(costs)}. That wastes {counted(waste, 'loop')}"
    verdict = f"there {'are' if spare > 1 else 'is'} {f'only {spare}' if spare else 'none'} to spare"
    shade, keep = cell & ~shaded, shaded
    return Reason(
        _premises(grid, board, region) | _premises(grid, tried, region) & board.settled,
        verdict,
        grid.block(blocks) | tried.settled & ~board.settled,
        _place(grid, board, region),
        parts=(
            *_budget(grid, board, region),
            MaskedPart(sentence(trial), if_shaded=shaded, if_white=white, loops=blocks),
            MaskedPart(sentence(f"{verdict}, so {conclusion(grid, shade, keep)}"), shade, keep),
        ),
        primer=LOOPS,
    )
