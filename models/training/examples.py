"""Simulated scenes, reduced to what each network learns from."""

import pickle
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from samples import camera, fonts, scenes
from samples.page import Printed, Scene
from samples.sheet import OPERATORS, random_sheet
from samples.style import random_style
from scanner.model.lattice import Lattice
from scanner.model.reading import Kind, Mark
from scanner.read.flatten import flatten

SCENES_A_SHARD = 500
CAPTURE_SHARES = (0.26, 0.22, 0.13, 0.14, 0.06, 0.19)
UNKNOWN = -1
INK_FLOOR, INK_STEP = -0.25, 1.75 / 255  # how ink is kept in a byte
MARKS = {"kept": Mark.KEPT, "shaded": Mark.SHADED, "solid": Mark.SOLID}


@dataclass(frozen=True)
class SearchExample:
    """A reduced picture, with rows of (x, y, cell size) for its crossings and for the middles of its cells."""

    grey: np.ndarray
    crossings: np.ndarray
    middles: np.ndarray


@dataclass(frozen=True)
class FlatExample:
    """A grid flattened through a slightly wrong lattice.

    `places` has a row and a column for every half cell, from one cell outside the lattice: 1 or 0 at an edge
    for a wall, and at a cell for being part of the grid. `offsets` leads from each crossing to the true one,
    in cells. `cells` holds rows of (row, col, kind, number, mark).
    """

    ink: np.ndarray
    places: np.ndarray
    offsets: np.ndarray
    cells: np.ndarray


def random_scene(families: fonts.Families, rng: np.random.Generator) -> Scene:
    """A picture of one grid, sometimes with a neighbour, and sometimes cut off."""
    rows, cols = (int(n) for n in rng.integers(6, 11, 2))
    sheets = [random_sheet(rows, cols, rng)]
    if rng.random() < 0.16:
        sheets.append(random_sheet(rows, 3, rng))
    style = random_style(families, any(sheet.rooms.any() for sheet in sheets), rng)
    capture = str(rng.choice(scenes.CAPTURES, p=CAPTURE_SHARES))
    if any(text[-1] in OPERATORS for text in sheets[0].texts.values()):
        style = replace(style, corner=rng.uniform(0.05, 0.12), digit_height=rng.uniform(0.15, 0.3))
    if capture == "screen" and rng.random() < 0.7:
        sheets = [replace(sheet, marks={}, blots={}) for sheet in sheets]
    if "shaded" in sheets[0].marks.values() and not style.corner:
        style = replace(style, digit_height=max(style.digit_height, 0.4))
    smallest = 14 if capture == "screen" else min(55, max(22, 11 / style.digit_height))
    scene = scenes.picture(sheets, style, capture, rng.uniform(smallest, 56), rng)
    if rng.random() < 0.15:
        box = np.array([0, 0, *scene.pixels.shape[::-1]])
        side = rng.integers(4)
        box[side] += rng.uniform(0.05, 0.4) * box[2 + side % 2] * (1 if side < 2 else -1)
        scene = camera.crop(scene, tuple(box.tolist()))
    return scene


def search_example(scene: Scene, rng: np.random.Generator) -> SearchExample:
    """The scene at one of the sizes at which the search may meet it."""
    wanted = rng.uniform(52, 110) if rng.random() < 0.06 else np.exp(rng.uniform(np.log(10), np.log(52)))
    zoom = wanted / Lattice(scene.grids[0].crossings).cell_size
    scene = camera.resize(scene, zoom) if zoom < 0.9 or wanted > 52 else scene
    crossings: list[tuple[float, float, float]] = []
    middles: list[tuple[float, float, float]] = []
    for grid in scene.grids:
        lattice = Lattice(grid.crossings)
        centres = lattice.at(*(np.mgrid[: lattice.rows, : lattice.cols] + 0.5))
        for found, points in ((crossings, grid.crossings), (middles, centres)):
            found += [(x, y, lattice.cell_size) for x, y in points.reshape(-1, 2)]
    return SearchExample(scene.pixels, np.array(crossings, np.float32), np.array(middles, np.float32))


def _cell_labels(grid: Printed, seen: np.ndarray) -> list[tuple[int, int, int, int, int]]:
    labels = []
    for r, c in np.argwhere(seen).tolist():
        text, mark = (
            grid.sheet.texts.get((r, c), ""),
            int(MARKS.get(grid.sheet.marks.get((r, c), ""), Mark.NONE)),
        )
        kind = Kind.NUMBER if text.isdigit() else Kind.SYMBOL if text else Kind.BLANK
        if (r, c) in grid.hidden:
            kind = Kind.HIDDEN
            mark = UNKNOWN if mark and (r, c) in grid.sheet.blots else mark
        labels.append((r, c, int(kind), int(text) if kind == Kind.NUMBER else UNKNOWN, mark))
    return labels


def flat_example(scene: Scene, rng: np.random.Generator) -> FlatExample:
    """The scene's first grid, as the reader would sample it if the search were a little off."""
    grid = scene.grids[0]
    true, rooms = Lattice(grid.crossings), grid.sheet.rooms
    top, left, bottom, right = rng.choice(4, 4, p=[0.78, 0.1, 0.07, 0.05])  # rows and columns too many
    at = np.mgrid[-top : true.rows + bottom + 1, -left : true.cols + right + 1].astype(float)
    error = rng.normal(0, rng.choice([0.008, 0.02, 0.035, 0.06], p=[0.45, 0.38, 0.13, 0.04]), at.shape)
    error += rng.normal(0, 0.015, (2, 1, 1)) + (rng.random(at.shape[1:]) < 0.01) * rng.normal(
        0, 0.1, at.shape
    )
    if rng.random() < 0.2:  # growth has gone astray towards a corner or along a side
        corner = np.array([rng.choice([0, true.rows]), rng.choice([0, true.cols])])[:, None, None]
        reach = rng.permutation([rng.uniform(0.7, 1.5), rng.uniform(1, 8)])[:, None, None]
        error += rng.uniform(-0.38, 0.38, (2, 1, 1)) * np.exp(-(((at - corner) / reach) ** 2).sum(axis=0))
    ink, _ = flatten(scene.pixels, Lattice(true.at(*(at + error))))

    def within(step: float, slack: float, pad: int = 0) -> np.ndarray:
        points = true.at(*np.mgrid[-pad : true.rows + pad + 0.1 : step, -pad : true.cols + pad + 0.1 : step])
        beyond = np.maximum(-points, points - scene.pixels.shape[::-1]).max(axis=-1)
        return np.asarray(beyond < slack * true.cell_size)

    places = np.full((2 * true.rows + 1, 2 * true.cols + 1), UNKNOWN, np.int8)
    places[1::2, 2:-1:2], places[2:-1:2, 1::2] = rooms[:, 1:] != rooms[:, :-1], rooms[1:] != rooms[:-1]
    places[~within(0.5, 0)] = UNKNOWN
    places[1::2, 1::2] = np.where(within(0.5, 0.7)[1::2, 1::2], 1, UNKNOWN)
    around = ((2 + 2 * top, 2 + 2 * bottom), (2 + 2 * left, 2 + 2 * right))
    outside = np.pad(np.zeros(places.shape, bool), around, constant_values=True)
    places = np.pad(places, around, constant_values=UNKNOWN)
    places[1::2, 1::2][outside[1::2, 1::2]] = 0
    middles = true.at(*np.mgrid[-top - 1 : true.rows + bottom + 1, -left - 1 : true.cols + right + 1] + 0.5)
    for neighbour in scene.grids[1:]:
        theirs = Lattice(neighbour.crossings).holds(middles.reshape(-1, 2)).reshape(middles.shape[:2])
        places[1::2, 1::2][theirs] = UNKNOWN

    offsets = np.full((2, at.shape[1] + 2, at.shape[2] + 2), np.nan, np.float32)
    real = np.s_[:, top : top + true.rows + 1, left : left + true.cols + 1]
    offsets[:, 1:-1, 1:-1][real] = np.where(within(1, 0), -error[real], np.nan)
    drift = np.abs(error[real][:, 1:, 1:] + error[real][:, :-1, :-1]).max(axis=0) / 2
    cells = np.array(_cell_labels(grid, within(0.5, -0.4)[1::2, 1::2] & (drift < 0.12)), np.int16).reshape(
        -1, 5
    )
    cells[:, :2] += (top, left)
    return FlatExample(np.round((ink - INK_FLOOR) / INK_STEP).astype(np.uint8), places, offsets, cells)


def make_shard(folder: Path, seed: int) -> None:
    """Write one shard of both kinds of example, unless it is there. Shard 0 has the held-out fonts."""
    if (folder / f"flat-{seed}.pickle").exists():
        return
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    families = fonts.installed(held_out=seed == 0)
    search, flat = [], []
    for _ in range(SCENES_A_SHARD):
        scene = random_scene(families, rng)
        search.append(search_example(scene, rng))
        flat.append(flat_example(scene, rng))
    for name, examples in (("search", search), ("flat", flat)):
        partial = folder / f"{name}-{seed}.partial"
        partial.write_bytes(pickle.dumps(examples))
        partial.replace(partial.with_suffix(".pickle"))
