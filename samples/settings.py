"""Chooses all that a picture needs beside its sheets: the look, the hand, the capture and the size."""

from dataclasses import dataclass, replace

import numpy as np

from samples import fonts, scenes
from samples.colours import brightness
from samples.handwriting import random_writer
from samples.page import Scene
from samples.pencil import Hand, random_hand
from samples.sheet import OPERATORS, Sheet
from samples.style import LOOKS, Style, random_style

LOOK_SHARES = (0.6, 0.17, 0.15, 0.08)


@dataclass(frozen=True)
class Setting:
    style: Style
    hand: Hand
    capture: str
    cell: float  # pixels
    gap: float  # cells between two grids

    def picture(self, sheets: list[Sheet], rng: np.random.Generator, upright: bool = False) -> Scene:
        """The picture of these sheets, without what cannot be in this setting, such as pencil on a screen."""
        return scenes.picture(
            [*map(self._possible, sheets)],
            self.style,
            self.capture,
            self.cell,
            rng,
            upright,
            self.hand,
            self.gap,
        )

    @property
    def can_be_written_on(self) -> bool:
        light = min(map(brightness, (self.style.ground, *self.style.palette))) > 0.45
        return light and self.style.look != "app" and self.capture not in ("screen", "one-bit")

    def _possible(self, sheet: Sheet) -> Sheet:
        if not self.can_be_written_on:
            solid = {cell: mark for cell, mark in sheet.marks.items() if mark == "solid"}
            return replace(
                sheet, marks=solid, notes={}, blots={} if self.capture == "screen" else sheet.blots
            )
        if self.hand.pen.kind == "highlighter":
            sheet = replace(sheet, marks={cell: mark for cell, mark in sheet.marks.items() if mark != "kept"})
        return replace(sheet, notes={}) if self.style.look == "copy" else sheet


def random_setting(sheet: Sheet, held_out: bool, largest: float, rng: np.random.Generator) -> Setting:
    """Any setting, with cells of up to `largest` pixels, in the fonts and hands of training or in those `held_out`."""
    families = fonts.installed(held_out, False) + ((fonts.BUILT_IN,),) * held_out
    look, writer = str(rng.choice(LOOKS, p=LOOK_SHARES)), random_writer(held_out, rng)
    style = random_style(look, families, writer, bool(sheet.rooms.any()), rng)
    numbered = len(sheet.texts) > 0.9 * sheet.rooms.size
    if not (numbered or style.thin or style.tiles or style.squares):  # Nothing else would show the cells.
        style = replace(style, thin=0.03)
    if any(text[-1] in OPERATORS for text in sheet.texts.values()):
        style = replace(style, corner=rng.uniform(0.05, 0.12), digit_height=rng.uniform(0.15, 0.3))
    if "shaded" in sheet.marks.values() and not style.corner:
        style = replace(style, digit_height=max(style.digit_height, 0.4))
    capture = str(rng.choice(scenes.CAPTURES, p=scenes.CAPTURE_SHARES[look]))
    answer = "solid" in sheet.marks.values() and capture == "scan"
    smallest = (
        13 if capture == "screen" else 18 if answer else min(largest - 1, max(22, 11 / style.digit_height))
    )
    gap = rng.choice(
        [rng.uniform(0.12, 0.6), rng.uniform(0.85, 1.15), rng.uniform(0.6, 2.2)], p=[0.5, 0.25, 0.25]
    )
    gap = max(gap, 0.1 + style.frame) if style.frame else rng.uniform(0.9, 2.2)
    return Setting(
        style, random_hand(numbered, rng, writer=writer), capture, rng.uniform(smallest, largest), gap
    )
