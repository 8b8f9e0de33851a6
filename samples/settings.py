"""Chooses all that a picture needs beside its sheets: the look, the hand, the capture and the size."""

from dataclasses import dataclass, replace

import numpy as np

from samples import fonts, scenes
from samples.colours import brightness, grey
from samples.handwriting import random_writer
from samples.page import Scene
from samples.paper import real_papers
from samples.pencil import Hand, random_hand
from samples.pens import Pen, ink_colour
from samples.sheet import OPERATORS, Sheet, with_numbers_in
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
        """The picture of these sheets, without what cannot be in this setting, such as pencil on an app's board."""
        style = self.style
        sheets = [
            with_numbers_in(self._possible(sheet), style.numbers_in, style.towards, rng) for sheet in sheets
        ]
        return scenes.picture(sheets, style, self.capture, self.cell, rng, upright, self.hand, self.gap)

    @property
    def _light(self) -> bool:
        return min(map(brightness, (self.style.ground, *self.style.palette))) > 0.45

    @property
    def can_be_written_on(self) -> bool:
        on_paper = self.style.look != "app" and self.capture not in ("one-bit", "monitor")
        return self._light and on_paper and not self.hand.neat

    def _possible(self, sheet: Sheet) -> Sheet:
        if self.style.badge:  # A ring or a disc round a number could not be told from a mark.
            sheet = replace(
                sheet, marks={cell: mark for cell, mark in sheet.marks.items() if cell not in sheet.texts}
            )
        if self.capture == "screen":
            sheet = replace(sheet, blots={})
        if not self.can_be_written_on:
            shown = {"solid": "solid"}
            if self.hand.neat:
                shown |= {"shaded": "solid"} | ({"kept": "kept"} if self._light else {})
            marks = {cell: shown[mark] for cell, mark in sheet.marks.items() if mark in shown}
            return replace(sheet, marks=marks, notes={})
        if self.hand.pen.kind == "highlighter":
            sheet = replace(sheet, marks={cell: mark for cell, mark in sheet.marks.items() if mark != "kept"})
        return replace(sheet, notes={}) if self.style.look == "copy" else sheet


def random_setting(sheet: Sheet, held_out: bool, largest: float, rng: np.random.Generator) -> Setting:
    """Any setting, with cells of up to `largest` pixels, in the fonts and hands of training or in those `held_out`."""
    families = fonts.installed(held_out, False) + ((fonts.BUILT_IN,),) * held_out
    look, writer = str(rng.choice(LOOKS, p=LOOK_SHARES)), random_writer(held_out, rng)
    style = random_style(look, families, writer, bool(sheet.rooms.any()), rng)
    numbered = len(sheet.texts) > 0.9 * sheet.rooms.size
    if not (
        numbered or style.thin or style.tiles or style.squares or style.dots
    ):  # Nothing else would show the cells.
        style = replace(style, thin=0.03)
    if any(text[-1] in OPERATORS for text in sheet.texts.values()):
        style = replace(style, corner=rng.uniform(0.05, 0.12), digit_height=rng.uniform(0.15, 0.3))
        style = replace(style, towards=(0, 0), numbers_in="", badge="")
    if style.badge and style.numbers_in and (sheet.marks or sheet.notes):
        style = replace(style, numbers_in="")
    if look == "copy" and any(text.isalpha() for text in sheet.texts.values()):
        style = replace(style, writer=None, font=fonts.pick(fonts.installed(held_out, True) or families, rng))
    if "shaded" in sheet.marks.values() and not style.corner:
        style = replace(style, digit_height=max(style.digit_height, 0.4))
    capture = str(rng.choice(scenes.CAPTURES, p=scenes.CAPTURE_SHARES[look]))
    answer = "solid" in sheet.marks.values() and capture == "scan"
    smallest = 18 if answer else min(largest - 1, max(22, 11 / style.digit_height))
    if capture == "screen" and not (sheet.notes or "shaded" in sheet.marks.values()):
        smallest = 13
    if capture not in ("screen", "monitor") and real_papers() and rng.random() < 0.4:
        style = replace(style, real_paper=str(rng.choice(real_papers())))
    gap = rng.choice(
        [rng.uniform(0.12, 0.6), rng.uniform(0.85, 1.15), rng.uniform(0.6, 2.2)], p=[0.5, 0.25, 0.25]
    )
    gap = max(gap, 0.1 + style.frame) if style.frame else rng.uniform(0.9, 2.2)
    hand = random_hand(numbered, rng, writer=writer)
    on_a_screen = look == "app" or capture in ("screen", "monitor")
    if sheet.marks and look != "copy" and rng.random() < (0.7 if on_a_screen else 0.05):
        colour = grey(rng.uniform(0, 0.4)) if rng.random() < 0.65 else ink_colour(rng)
        hand = replace(hand, pen=Pen("ballpoint", colour, rng.uniform(0.015, 0.06)), neat=True)
        if "solid" not in sheet.marks.values():
            style = replace(style, solid=str(rng.choice(["grey", "reversed"], p=[0.65, 0.35])))
    return Setting(style, hand, capture, rng.uniform(smallest, largest), gap)
