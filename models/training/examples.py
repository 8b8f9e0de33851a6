"""Simulated scenes, reduced to what the networks learn from."""

import math
from dataclasses import dataclass, replace

import numpy as np

from models.training.pencil import RealPencil
from samples import camera, scenes
from samples.legibility import legibility
from samples.page import Printed, Scene, page_without_a_grid
from samples.settings import random_setting
from samples.sheet import random_sheet
from scanner.locate.contrast import local_contrast
from scanner.locate.heat import STRIDE
from scanner.model.lattice import Lattice
from scanner.model.reading import LETTERS, Kind, Mark
from scanner.read.cells import NOTE
from scanner.read.flatten import flatten

Arrays = dict[str, np.ndarray]

UNKNOWN = -1
BYTE = 127  # an input from -1 to 1 is kept in a signed byte
WINDOW = 224  # pixels a side shown to the crossing network
#: Pixels a cell: under the first the search should look closer, and over the second not.
TOO_FINE = (10.0, 14.0)
FINEST = 7.0  # pixels a cell, under which no crossing is asked for
#: Shares of the scenes: photos of real pencil, and simulated pages with it.
REAL_SCENES, REAL_DIGITS = 0.03, 0.2
MARKS = {"kept": Mark.KEPT, "shaded": Mark.SHADED, "solid": Mark.SOLID}


@dataclass(frozen=True)
class Attempt:
    """A scene, and a lattice that the search might grow on its first grid: too long, too short, or skipping a line.

    `lines` holds, for rows and for columns, the true line on which each line of the lattice lies.
    """

    scene: Scene
    lines: tuple[np.ndarray, np.ndarray]
    real: bool  # false where the page has no grid
    gap: float | None  # cells to a neighbour on the right
    steps: tuple[float, float] = (1, 1)  # true cells in one of the lattice: a half, where it grew too fine
    photo: bool = False  # a real one, which may show other grids that its truth lacks


def _lines(side: int, runs_on: bool, rng: np.random.Generator) -> tuple[np.ndarray, int]:
    """The true lines of a lattice of `side` cells, and the true number of cells."""
    while True:
        before, after = rng.choice([-2, -1, 0, 1, 2, 3], 2, p=[0.012, 0.04, 0.828, 0.07, 0.03, 0.02])
        after = rng.integers(1, 5) if runs_on else after
        skips = int(rng.random() < 0.05)
        if (cells := side - before - after + skips) >= 3 + skips:
            break
    lines = np.arange(-before, cells + after + 1)
    skipped = rng.choice([1, cells - 1, rng.integers(1, cells)]) if skips else np.nan
    lines = lines[lines != skipped]
    return lines[: side + 1], int(cells)


def _too_fine(side: int, held_out: bool, rng: np.random.Generator) -> Attempt:
    """A lattice with a line through the middle of each row or column, as show-through or squared paper suggests."""
    down, across = ((0.5, 1.0), (1.0, 0.5), (0.5, 0.5))[rng.integers(3)]
    sheet = random_sheet(math.ceil(side * down), math.ceil(side * across), rng)
    scene = random_setting(sheet, held_out, 70, rng).picture([sheet], rng, upright=True)
    return Attempt(scene, (np.arange(side + 1), np.arange(side + 1)), True, None, (down, across))


def _on_a_photo(side: int, scene: Scene, rng: np.random.Generator) -> Attempt:
    """A lattice on a part of a real photo's grid, which is seen smaller or less sharply. It teaches only cells."""
    grid = scene.grids[0]
    r, c = rng.integers(np.subtract(grid.sheet.shape, side) + 1)
    scene = camera.blur(camera.resize(scene, rng.uniform(0.4, 1)), rng.uniform(0, 1.1), 0, rng)
    scene = camera.record(scene, rng.uniform(0, 0.015), int(rng.integers(50, 101)), rng)
    return Attempt(scene, (r + np.arange(side + 1), c + np.arange(side + 1)), True, None, photo=True)


def random_attempt(side: int, held_out: bool, pencil: RealPencil, rng: np.random.Generator) -> Attempt:
    """A lattice of side x side cells, on a grid that may have a neighbour, be cut off, or be no grid at all."""
    if pencil.scenes and side <= pencil.scenes[0].grids[0].sheet.shape[0] and rng.random() < REAL_SCENES:
        return _on_a_photo(side, pencil.scenes[rng.integers(len(pencil.scenes))], rng)
    if rng.random() < 0.03:
        return _too_fine(side, held_out, rng)
    beside = rng.random() < 0.13
    (down, rows), (across, cols) = _lines(side, False, rng), _lines(side, beside and rng.random() < 0.6, rng)
    lines, size, cuts = [down, across], [rows, cols], []
    for axis in (0, 1):
        if (
            rng.random() < 0.07 and not beside and lines[axis][-1] == size[axis]
        ):  # The rest is beyond the picture.
            size[axis] += int(rng.integers(1, 3))
            depth = rng.uniform(-0.12, 0.15) if rng.random() < 0.65 else rng.uniform(-0.4, 1)
            cuts.append((axis, int(lines[axis][-1]), depth))
        elif rng.random() < 0.05 and not beside:  # All of it is in the picture, but only just.
            cuts.append((axis, size[axis], rng.uniform(0, 0.2)))
    sheets = [random_sheet(size[0], size[1], rng)] + [random_sheet(size[0], 4, rng) for _ in range(beside)]
    setting = random_setting(sheets[0], held_out, 52, rng)
    if rng.random() < REAL_DIGITS:
        writer = replace(setting.hand.writer, cuttings=pencil.cuttings)
        setting = replace(setting, hand=replace(setting.hand, writer=writer))
    if beside and setting.gap < 0.8:
        setting = replace(setting, style=replace(setting.style, labels="", box=0))
    if cuts and rng.random() < 0.5 and setting.capture != "screen":
        setting = replace(setting, capture="scan")
    if cuts and not setting.style.frame and rng.random() < 0.85:
        # Nothing shows that a grid without a frame is cut along a line, and nearly all such pictures are whole.
        setting = replace(setting, style=replace(setting.style, frame=max(setting.style.wall, 0.05)))
    real = rng.random() > 0.06
    if real:
        scene = setting.picture(sheets, rng, upright=True)
    else:
        page = page_without_a_grid((size[0], size[1]), setting.style, 40, rng)
        scene = scenes.captured(
            page, setting.capture.replace("one-bit", "scan"), setting.cell / 40, rng, True
        )
    for cut in cuts:
        scene = camera.cut(scene, *cut)
    gap = setting.gap + 2 * setting.style.reach if beside and real else None
    return Attempt(scene, (lines[0], lines[1]), real, gap)


def _bumps(points: np.ndarray, cell: float, spread: float) -> tuple[np.ndarray, np.ndarray]:
    """A bump at each point, `spread` cells wide, and the (x, y) step from each place to its nearest point."""
    side = WINDOW // STRIDE
    points = points[np.abs(points - WINDOW / 2).max(axis=1) < WINDOW / 2 + spread * 2 * cell].astype(
        np.float32
    )
    if not len(points):
        return np.zeros((1, side, side), np.float32), np.zeros((2, side, side), np.float32)
    dx, dy = ((points[:, axis, None] - 1.5) / STRIDE - np.arange(side, dtype=np.float32) for axis in (0, 1))
    nearest = (dy[:, :, None] ** 2 + dx[:, None, :] ** 2).argmin(axis=0)
    steps = np.stack([dx[nearest, np.arange(side)], dy[nearest, np.arange(side)[:, None]]])
    return np.exp(
        -(steps**2).sum(axis=0, keepdims=True) / (2 * max(spread * cell / STRIDE, 0.75) ** 2)
    ), steps


def search_example(attempt: Attempt, rng: np.random.Generator) -> Arrays:
    """A window of the scene at one of the sizes at which the search may meet it."""
    low, high = rng.choice([(3.5, 10), (10, 48), (48, 100)], p=[0.09, 0.86, 0.05])
    scene, wanted = attempt.scene, np.exp(rng.uniform(np.log(low), np.log(high)))
    zoom = wanted / Lattice(scene.grids[0].crossings).cell_size
    size, reach = np.array(scene.pixels.shape[1::-1]) * zoom, WINDOW / 2 + 12
    middle = np.clip(
        rng.uniform(0, size), np.minimum(reach - 24, size / 2), np.maximum(size - reach + 24, size / 2)
    )
    x0, y0, x1, y1 = (
        np.concatenate([(middle - reach) / zoom, (middle + reach) / zoom + 1]).astype(int).tolist()
    )
    scene = camera.resize(camera.crop(scene, (x0, y0, x1, y1)), zoom)
    size = np.array(scene.pixels.shape[1::-1])
    origin = np.round(middle - np.maximum((x0, y0), 0) * zoom - WINDOW / 2).astype(int)
    (left, top), (x, y) = np.maximum(origin, 0), np.maximum(-origin, 0)
    part = local_contrast(scene.pixels)[:, top : origin[1] + WINDOW, left : origin[0] + WINDOW]
    window = np.zeros((3, WINDOW, WINDOW), np.int8)
    window[:, y : y + part.shape[1], x : x + part.shape[2]] = np.round(part * BYTE)

    def shown(points: list[np.ndarray]) -> np.ndarray:
        every = np.concatenate([each.reshape(-1, 2) for each in points])[: None if attempt.real else 0]
        return np.asarray(every[np.maximum(-every, every - size).max(axis=1) < 4] - origin)

    lattices = [Lattice(grid.crossings) for grid in scene.grids]
    centres = shown([each.at(*(np.mgrid[: each.rows, : each.cols] + 0.5)) for each in lattices])
    heat, steps = _bumps(shown([each.crossings for each in lattices]), wanted, 0.07)
    middles, _ = _bumps(centres, wanted, 0.2)
    fine = (_bumps(centres, wanted, 0.7)[0] > 0.5) * np.interp(wanted, TOO_FINE, (1, 0))
    targets = np.concatenate([heat * (wanted > FINEST), middles * (wanted > FINEST), fine, steps])
    return {"window": window, "heat": targets.astype(np.float16)}


def _errors(at: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """How far each crossing of a grown lattice lies from its place, in cells."""
    error = rng.normal(0, rng.choice([0.008, 0.02, 0.035, 0.06], p=[0.45, 0.38, 0.13, 0.04]), at.shape)
    error += rng.normal(0, 0.015, (2, 1, 1)) + (rng.random(at.shape[1:]) < 0.01) * rng.normal(
        0, 0.1, at.shape
    )
    if rng.random() < 0.17:  # Growth has gone astray towards a corner or along a side.
        corner = at[:, rng.choice([0, -1]), rng.choice([0, -1])][:, None, None]
        reach = rng.permutation([rng.uniform(0.7, 1.5), rng.uniform(1, 8)])[:, None, None]
        error += rng.uniform(-0.4, 0.4, (2, 1, 1)) * np.exp(-(((at - corner) / reach) ** 2).sum(axis=0))
    if rng.random() < 0.06:  # Its last line lies on a box, a neighbour's frame or the picture's edge.
        error[1, :, -1] += rng.uniform(-0.3, 0.45)
    return error


def _spread(lines: np.ndarray, cells: int, rng: np.random.Generator) -> np.ndarray:
    """How far each line slides towards one that is skipped, as where two cells are laid over three faint ones."""
    slides = np.zeros(len(lines))
    for gap in np.flatnonzero(np.diff(lines) == 2):
        after = int(rng.integers(2))
        if 0 < lines[gap + after] < cells and rng.random() < 0.6:
            slides[gap + after] = rng.uniform(0.15, 0.5) * (1 - 2 * after)
    return slides


def _edge_labels(grid: Printed, down: np.ndarray, across: np.ndarray, upright: bool) -> np.ndarray:
    """(3, lines, spans): whether each level edge is a wall, the border, and two cells long.

    For the `upright` edges, give `down` and `across` the other way round. A covered edge is half a wall.
    """
    rooms = grid.sheet.rooms.T if upright else grid.sheet.rooms
    rows, cols = rooms.shape
    walls = (rooms[1:] != rooms[:-1]).astype(np.float16)
    for r, c, r2, c2 in grid.hidden_edges:
        if (c2 > c) == upright and (c2 if upright else r2) < rows:
            walls[(c, r) if upright else (r, c)] = 0.5
    line, start, length = down[:, None], across[:-1], np.diff(across)
    within = (start >= 0) & (across[1:] <= cols)
    inner = within & (line > 0) & (line < rows) & (length == 1)
    return np.stack(
        [
            np.where(inner, walls[np.clip(line - 1, 0, rows - 2), np.clip(start, 0, cols - 1)], UNKNOWN),
            np.where(within, (line == 0) | (line == rows), UNKNOWN),
            np.where(within & (line >= 0) & (line <= rows), length == 2, UNKNOWN),
        ]
    )


def cell_labels(grid: Printed, r: int, c: int) -> tuple[int, int, int, int]:
    """The kind, number, letter and mark."""
    text, mark = grid.sheet.texts.get((r, c), ""), MARKS.get(grid.sheet.marks.get((r, c), ""), Mark.NONE)
    if (r, c) in grid.hidden:
        return Kind.HIDDEN, UNKNOWN, UNKNOWN, mark
    if text.isdigit():
        return Kind.NUMBER, int(text), UNKNOWN, mark
    if not text and grid.sheet.notes.get((r, c), "").isdigit():
        return NOTE, UNKNOWN, UNKNOWN, mark
    if text:
        return Kind.SYMBOL, UNKNOWN, LETTERS.index(text) if text.isalpha() else len(LETTERS), mark
    return Kind.BLANK, UNKNOWN, UNKNOWN, mark


def flat_example(attempt: Attempt, rng: np.random.Generator) -> Arrays:
    """The flat picture through a slightly wrong lattice, with its labels.

    `places` has a row and a column for every half cell, from one cell outside the lattice. Its planes hold the
    three labels of each edge, and the first also whether each cell is in the grid. `offsets` leads from each
    crossing to the true one, in cells. `cells` holds the kind, number, letter, mark, legibility and box.
    """
    scene, grid = attempt.scene, attempt.scene.grids[0]
    true = Lattice(grid.crossings)
    down, across = (np.concatenate([lines[:1] - 1, lines, lines[-1:] + 1]) for lines in attempt.lines)
    joined = attempt.gap is not None and attempt.gap < 0.8 and attempt.lines[1][-1] > true.cols
    pushed = (across > true.cols) + (across == true.cols) * rng.random()  # towards the neighbour's lines
    at = np.stack(np.meshgrid(down, across + joined * pushed * (attempt.gap or 0), indexing="ij")).astype(
        float
    )
    at *= np.reshape(attempt.steps, (2, 1, 1))
    error = _errors(at[:, 1:-1, 1:-1], rng)
    error[0] += _spread(attempt.lines[0], true.rows, rng)[:, None]
    error[1] += _spread(attempt.lines[1], true.cols, rng)
    flat, _ = flatten(scene.pixels, Lattice(true.at(*(at[:, 1:-1, 1:-1] + error))))

    points = Lattice(true.at(*at)).at(*np.mgrid[: 2 * len(down) - 1, : 2 * len(across) - 1] / 2)
    beyond = np.maximum(-points, points - scene.pixels.shape[1::-1]).max(axis=-1) / true.cell_size
    places = np.full((3, *beyond.shape), UNKNOWN, np.float16)
    places[:, ::2, 1::2] = _edge_labels(grid, down, across, False)
    places[:, 1::2, ::2] = _edge_labels(grid, across, down, True).swapaxes(1, 2)
    inside = np.outer(
        (down[:-1] >= 0) & (down[1:] <= true.rows), (across[:-1] >= 0) & (across[1:] <= true.cols)
    )
    places[0, 1::2, 1::2] = inside
    places[0, beyond > 0], places[1:, beyond > 0.7] = UNKNOWN, UNKNOWN
    if attempt.gap is not None:
        theirs = Lattice(scene.grids[1].crossings).holds(points[len(points) // 2] + (0.2 * true.cell_size, 0))
        places[:, :, theirs & (np.arange(len(theirs)) > 2 * np.searchsorted(across, true.cols))] = UNKNOWN

    placed = np.outer((down >= 0) & (down <= true.rows), (across >= 0) & (across <= true.cols - joined))
    steps = -np.pad(error, ((0, 0), (1, 1), (1, 1)), constant_values=np.nan)
    offsets = np.where(placed & (beyond[::2, ::2] < 0.1), steps, np.nan).astype(np.float16)

    drift = np.abs(error[:, 1:, 1:] + error[:, :-1, :-1]).max(axis=0) / 2
    single = np.outer(np.diff(down) == 1, np.abs(np.diff(at[1, 0]) - 1) < 0.15)
    cells, legible = np.full((8, *drift.shape), UNKNOWN, np.int8), legibility(scene.pixels, grid)
    for i, j in np.argwhere((inside & single & (beyond[1::2, 1::2] < -0.38))[1:-1, 1:-1] & (drift < 0.13)):
        cell = int(down[i + 1]), int(across[j + 1])
        cells[:5, i, j] = *cell_labels(grid, *cell), round(BYTE * legible.get(cell, 1))
        if cell in grid.glyphs:
            aside = error[:, i : i + 2, j : j + 2].mean(axis=(1, 2))
            cells[5:, i, j] = np.rint(BYTE * (grid.box(cell) - [*aside, 0]))
    if attempt.photo:
        places[:], offsets[:] = UNKNOWN, np.nan
    if not attempt.real or min(attempt.steps) < 1:
        places[:], offsets[:], cells[:] = UNKNOWN, np.nan, UNKNOWN
        places[0, 1::2, 1::2] = 0
    return {
        "flat": np.rint(flat * np.float32(BYTE)).astype(np.int8),
        "places": places,
        "offsets": offsets,
        "cells": cells,
    }
