"""Whole pictures: sheets printed in a style and captured by one of the ways that people capture them."""

from dataclasses import replace

import numpy as np

from samples import camera
from samples.page import Scene, print_page
from samples.sheet import Sheet
from samples.style import Style

CAPTURES = ("photo", "hard", "blurred", "scan", "one-bit", "screen")
FINEST_LINE = 1.15  # pixels that a thin line needs to survive a one-bit scan


def picture(
    sheets: list[Sheet],
    style: Style,
    capture: str,
    cell: float,
    rng: np.random.Generator,
    upright: bool = False,
) -> Scene:
    """An 8-bit grey picture in which a cell is about `cell` pixels across."""
    if any("shaded" in sheet.marks.values() for sheet in sheets):
        # Pale, hairline print would vanish under pencil, and the truth would no longer hold.
        style = replace(style, ink=min(style.ink, 0.2), digit_tone=min(style.digit_tone, style.ink, 0.12))
        style = replace(style, weight=max(style.weight, 1))
    if capture == "screen":
        return _screenshot(sheets, style, cell, rng)
    if capture == "one-bit":
        thin = max(style.thin, FINEST_LINE / cell)
        wall = max(style.wall, 2.2 * thin)
        style = replace(style, thin=thin, wall=wall, frame=style.frame and wall, ink=0.05, digit_tone=0.05)
        style = replace(style, thin_tone=min(style.thin_tone, 0.3), tint=1, solid="opaque", weight=2)
        # A threshold would lose grey marks or blacken them, and the truth would no longer hold.
        sheets = [
            replace(s, marks={c: m for c, m in s.marks.items() if m == "solid"}, tints=frozenset())
            for s in sheets
        ]
    pitch = round(max(40, cell * 1.1))
    page = print_page(sheets, style, pitch, rng)
    flat = capture in ("scan", "one-bit")
    severity = {"photo": 0.55, "hard": 1.0, "blurred": 0.4}.get(capture, 0.0)
    pose = camera.random_pose(severity, rng)
    if flat:
        pose = camera.Pose(roll=rng.integers(4) * np.pi / 2 + rng.normal(0, 0.02))
    if upright:
        pose = replace(pose, roll=(pose.roll + np.pi / 4) % (np.pi / 2) - np.pi / 4)
    scene = camera.pose_page(page, pose, cell / pitch, cell * rng.uniform(0.5, 3.6), rng)
    if flat:
        return _scanned(scene, cell, capture == "one-bit", rng)
    focus = rng.uniform(0.03, 0.07) if capture == "blurred" else rng.uniform(0.005, 0.028)
    shake = rng.uniform(0, 0.11) if rng.random() < 0.5 * severity else 0
    legible = style.digit_height * (0.6 if any(sheet.marks for sheet in sheets) else 1)
    scene = camera.light(scene, severity, rng)
    scene = camera.blur(scene, cell * min(focus, 0.125 * legible), cell * min(shake, 0.25 * legible), rng)
    return camera.record(scene, rng.uniform(0.002, 0.02), int(rng.integers(45, 96)), rng)


def _scanned(scene: Scene, cell: float, one_bit: bool, rng: np.random.Generator) -> Scene:
    if rng.random() < 0.6:
        scene = camera.add_dust(scene, cell, rng)
    scene = camera.blur(scene, rng.uniform(0.3, 0.5 if one_bit else 0.9), 0, rng)
    scene = replace(scene, pixels=scene.pixels * (1 if one_bit else rng.uniform(0.88, 1.1)))
    scene = camera.record(scene, rng.uniform(0, 0.02), 100 if one_bit else int(rng.integers(55, 101)), rng)
    if one_bit:
        return replace(scene, pixels=(scene.pixels > rng.uniform(140, 200)).astype(np.uint8) * 255)
    return scene


def _screenshot(sheets: list[Sheet], style: Style, cell: float, rng: np.random.Generator) -> Scene:
    """A clean rendering with lines of a pixel or more, often cropped to the frame, sometimes in dark mode."""
    thin = max(style.thin, rng.uniform(0.7, 1) / cell)
    wall = max(style.wall, 1.9 * thin)
    style = replace(style, thin=thin, wall=wall, frame=style.frame and max(wall, style.frame))
    style = replace(style, digit_height=max(style.digit_height, 6.5 / cell))
    style = replace(style, hinted=rng.random() < 0.4 and style.digit_height * cell > 8)
    pitch = round(cell) if cell > 30 or style.hinted else 2 * round(cell)
    page = print_page(sheets, style, pitch, rng, furniture=rng.random() < 0.25)
    scene = camera.resize(page, cell / pitch) if abs(cell - pitch) > 1 else page
    every = np.concatenate([grid.crossings.reshape(-1, 2) for grid in scene.grids])
    tight = rng.random() < 0.55
    out = cell * (rng.uniform(-0.03, 0.15, 4) if tight else rng.uniform(0.05, 2, 4))
    (x0, y0), (x1, y1) = every.min(axis=0) - out[:2], every.max(axis=0) + 1 + out[2:]
    pixels = scene.pixels * rng.choice([1, rng.uniform(0.75, 1)])
    if rng.random() < 0.25:  # a window or a coloured page around the grid
        left, top = np.round(every.min(axis=0) - cell * rng.uniform(0.05, 0.5, 2)).astype(int)
        right, bottom = np.round(every.max(axis=0) + cell * rng.uniform(0.05, 0.5, 2)).astype(int)
        around = np.full_like(pixels, rng.uniform(0.1, 1))
        around[top:bottom, left:right] = pixels[top:bottom, left:right]
        pixels = around
    if rng.random() < 0.22:
        pixels = 1 - pixels * rng.uniform(0.8, 1)
    scene = camera.crop(replace(scene, pixels=pixels), (round(x0), round(y0), round(x1), round(y1)))
    if rng.random() < 0.25:
        scene = camera.blur(scene, cell * rng.uniform(0.01, 0.025), 0, rng)
    return camera.record(scene, 0, int(rng.choice([100, 100, int(rng.integers(40, 95))])), rng)
