"""Whole pictures: sheets printed in a style and captured by one of the ways that people capture them."""

from dataclasses import replace

import cv2
import numpy as np

from samples import camera, colours
from samples.colours import WHITE, grey
from samples.page import Scene, print_page
from samples.pencil import Hand
from samples.sheet import Sheet
from samples.style import Style

CAPTURES = ("photo", "hard", "blurred", "crumpled", "scan", "one-bit", "screen", "monitor", "gutter")
#: How often each of those is met, for each look.
CAPTURE_SHARES = {
    "print": (0.25, 0.17, 0.08, 0.04, 0.15, 0.04, 0.12, 0.07, 0.08),
    "colour": (0.36, 0.12, 0.06, 0.03, 0.12, 0, 0.22, 0.05, 0.04),
    "app": (0.1, 0.02, 0.02, 0, 0, 0, 0.74, 0.12, 0),
    "copy": (0.68, 0.12, 0.03, 0.05, 0.12, 0, 0, 0, 0),
}
SEVERITY = {"photo": 0.55, "hard": 1.0, "blurred": 0.4, "crumpled": 0.45, "monitor": 0.45, "gutter": 0.35}
FINEST_LINE = 1.15  # pixels that a thin line needs to survive a one-bit scan


def picture(
    sheets: list[Sheet],
    style: Style,
    capture: str,
    cell: float,
    rng: np.random.Generator,
    upright: bool = False,
    hand: Hand | None = None,
    gap: float | None = None,
) -> Scene:
    """A picture in which a cell is about `cell` pixels across."""
    if style.look == "print" and any("shaded" in sheet.marks.values() for sheet in sheets):
        # Pale, hairline print would vanish under pencil, and the truth would no longer hold.
        ink, digit_ink = (
            each if colours.brightness(each) < 0.33 else grey(0.25) for each in (style.ink, style.digit_ink)
        )
        style = replace(
            style, ink=ink, digit_ink=digit_ink, weight=max(style.weight, int(rng.random() < 0.4))
        )
    if capture in ("screen", "one-bit"):
        style = replace(style, dots=style.dots and max(style.dots, 1.1 / cell))
        least = FINEST_LINE if capture == "one-bit" else rng.uniform(0.7, 1)
        wider = max(1, least / cell / (style.thin or 1))
        wall = style.wall and max(
            style.wall, least / cell, min(style.wall / (style.thin or 1), 2.2) * style.thin * wider
        )
        style = replace(
            style, thin=style.thin * wider, wall=wall, frame=style.frame and max(wall, style.frame)
        )
    if capture == "one-bit":
        # A threshold would lose what is grey or blacken it, and the truth would no longer hold.
        wall = max(style.wall, 2.2 * style.thin)
        style = replace(
            style, wall=wall, frame=style.frame and wall, ink=grey(0.05), digit_ink=grey(0.05), weight=2
        )
        style = replace(
            style, thin_ink=grey(0.2), ground=WHITE, fills="", solid=style.solid.replace("grey", "hatched")
        )
    pitch, furnished = round(max(40, cell * 1.05)), True
    if capture == "screen":
        style = replace(style, digit_height=max(style.digit_height, 6.5 / cell))
        style = replace(style, hinted=rng.random() < 0.35 and style.digit_height * cell > 7)
        pitch, furnished = round(cell) if cell > 30 or style.hinted else 2 * round(cell), rng.random() < 0.3
    page = print_page(sheets, style, pitch, rng, furnished, hand, gap)
    legible = style.digit_height * (0.6 if any(sheet.marks for sheet in sheets) else 1)
    scene = captured(page, capture, cell / pitch, rng, upright, legible)
    colourless = style.look == "print" and (hand is None or hand.pen.kind != "highlighter")
    return camera.in_grey(scene) if colourless and rng.random() < 0.2 else scene


def captured(
    page: Scene,
    capture: str,
    zoom: float,
    rng: np.random.Generator,
    upright: bool = False,
    legible: float = 0.5,
) -> Scene:
    """A picture of the page, `zoom` times its size, and sharp enough for print that is `legible` cells tall."""
    pitch = round(float(np.diff(page.grids[0].crossings[0, :2, 0])[0]))
    cell = pitch * zoom
    if capture == "screen":
        return _screenshot(page, zoom, cell, rng)
    if capture == "crumpled":
        page = camera.crumple(page, pitch, rng.uniform(0.3, 1), rng)
    if capture == "gutter":
        page = camera.into_gutter(page, pitch, rng)
    severity = SEVERITY.get(capture, 0.0)
    pose = camera.random_pose(severity, rng)
    if capture in ("monitor", "gutter"):
        pose = replace(pose, curl=0, bow=0, wave=0)
    if not severity:
        pose = camera.Pose(roll=rng.integers(4) * np.pi / 2 + rng.normal(0, rng.choice([0.003, 0.02])))
    if upright:
        pose = replace(pose, roll=(pose.roll + np.pi / 4) % (np.pi / 2) - np.pi / 4)
    scene = camera.pose_page(page, pose, zoom, cell * rng.uniform(0.5, 3), rng)
    if not severity:
        return _scanned(scene, cell, capture == "one-bit", rng)
    focus = rng.uniform(0.03, 0.075) if capture == "blurred" else rng.uniform(0.005, 0.028)
    shake = rng.uniform(0, 0.11) if rng.random() < 0.5 * severity else 0
    scene = camera.light(scene, severity, rng)
    scene = camera.blur(scene, cell * min(focus, 0.135 * legible), cell * min(shake, 0.25 * legible), rng)
    if capture == "monitor":
        scene = camera.add_moire(scene, cell, rng)
    return camera.record(scene, rng.uniform(0.002, 0.02), int(rng.integers(45, 96)), rng)


def _scanned(scene: Scene, cell: float, one_bit: bool, rng: np.random.Generator) -> Scene:
    if rng.random() < 0.6:
        scene = camera.add_dust(scene, cell, rng)
    scene = camera.blur(scene, rng.uniform(0.3, 0.5 if one_bit else 0.9), 0, rng)
    if one_bit:
        return camera.in_grey(camera.record(scene, rng.uniform(0, 0.02), 100, rng), rng.uniform(150, 185))
    depth = rng.uniform(0.15, 0.5) if rng.random() < 0.08 else 1  # of the print, in a scan that is too light
    pixels = cv2.convertScaleAbs(scene.pixels, alpha=depth * rng.uniform(0.85, 1.08), beta=250 * (1 - depth))
    return camera.record(
        replace(scene, pixels=pixels), depth * rng.uniform(0, 0.02), int(rng.integers(55, 101)), rng
    )


def _screenshot(page: Scene, zoom: float, cell: float, rng: np.random.Generator) -> Scene:
    """A clean rendering, often cropped to the frame, sometimes in a window, stretched, or with its colours inverted."""
    stretch = rng.uniform(0.75, 1.33) if rng.random() < 0.12 else 1.0
    scene = camera.resize(page, zoom, stretch) if abs(zoom - 1) > 0.03 or stretch != 1 else page
    every = np.concatenate([grid.crossings.reshape(-1, 2) for grid in scene.grids])
    tight = rng.random(4) < rng.choice([0, 0.35, 1], p=[0.5, 0.2, 0.3])
    out = cell * np.where(tight, rng.uniform(-0.01, rng.choice([0.04, 0.15]), 4), rng.uniform(0.05, 3, 4))
    (x0, y0), (x1, y1) = every.min(axis=0) - out[:2], every.max(axis=0) + 1 + out[2:]
    pixels = scene.pixels
    if rng.random() < 0.25:  # a window or a coloured page around the grid
        left, top = np.round(every.min(axis=0) - cell * rng.uniform(0.05, 0.5, 2)).astype(int)
        right, bottom = np.round(every.max(axis=0) + cell * rng.uniform(0.05, 0.5, 2)).astype(int)
        around = np.full_like(pixels, np.multiply(colours.any_hue((0, 0.5), (0.1, 1), rng), 255))
        around[top:bottom, left:right] = pixels[top:bottom, left:right]
        pixels = around
    pixels = cv2.convertScaleAbs(pixels, alpha=rng.choice([1, rng.uniform(0.75, 1)]))
    pixels = 255 - pixels if rng.random() < 0.1 else pixels
    scene = camera.crop(replace(scene, pixels=pixels), (round(x0), round(y0), round(x1), round(y1)))
    if rng.random() < 0.25:
        scene = camera.blur(scene, cell * rng.uniform(0.01, 0.025), 0, rng)
    return camera.record(scene, 0, int(rng.choice([100, 100, int(rng.integers(40, 95))])), rng)
