"""How a grid looks: a publisher's house style, an app's theme, or a copy by hand. Lengths are in cells."""

from dataclasses import dataclass, replace

import numpy as np

from samples import colours, fonts
from samples.colours import WHITE, Colour, any_hue, grey, mix, showing_on
from samples.handwriting import Writer
from samples.pens import ink_colour

LOOKS = ("print", "colour", "app", "copy")


@dataclass(frozen=True)
class Style:
    """The defaults are a plain magazine."""

    look: str = "print"  # one of LOOKS; only "print" is sure to be legible in grey
    font: str = fonts.BUILT_IN
    writer: Writer | None = None  # set for a grid that is copied by hand
    squares: int = 0  # of squared paper, along the side of one cell
    paper: Colour = WHITE
    real_paper: str = ""  # the file of a scan that gives the paper its grain
    ground: Colour = WHITE  # within the grid
    ink: Colour = (0.08, 0.08, 0.08)  # of the walls and the frame
    thin_ink: Colour = (0.35, 0.35, 0.35)
    digit_ink: Colour = (0.08, 0.08, 0.08)
    digit_inks: tuple[Colour, ...] = ()  # where each number has a colour of its own
    fills: str = ""  # what picks a cell's colour from the palette: rooms, numbers, chequer, random or cursor
    palette: tuple[Colour, ...] = ()
    grain: float = 0.0  # of a ground with a texture
    thin: float = 0.02  # this and the next two are 0 where there is no such line
    wall: float = 0.075
    frame: float = 0.09
    dash: float = 0.0  # the period of the dashes; 0 for a solid line
    dash_share: float = 0.5
    dots: float = 0.0  # the radius of a dot on each inner crossing
    hollow: bool = False  # a wall is two fine lines
    tiles: float = 0.0  # the gap between cells drawn as buttons; 0 for lines
    rounding: float = 0.1  # the radius of a button's corners; a half makes it a disc
    bevel: bool = False  # only the right and lower sides of its rim show
    digit_height: float = 0.5
    stretch: float = 1.0
    squeeze: int = 0
    weight: int = 0  # 64ths of an em added to every stroke
    hinted: bool = False  # numbers are fitted to whole pixels, as on an old screen
    widest: float = 0.9  # longer numbers are narrowed to this
    corner: float = 0.0  # how far a small number is from a corner of its cell; 0 for centred
    towards: tuple[int, int] = (0, 0)  # which corner that is: 1 for the right, and 1 for the bottom
    numbers_in: str = ""  # where a room's number stands: that "corner" of it, its "middle", or "anywhere"
    badge: str = ""  # behind each number: ring, disc, tint or box
    numerals: str = ""  # in place of digits: roman, pips or outlined
    shift: tuple[float, float] = (0.0, 0.0)
    solid: str = "opaque"  # or reversed (white on black), grey, hatched or discs
    labels: str = ""  # of the rows and columns: plain, around (on four sides) or ruled (in header cells)
    box: float = 0.0  # how far outside the grid a box is drawn; 0 for none

    @property
    def reach(self) -> float:
        """How far the labels and the box stand out from the grid."""
        return max(self.box, float(bool(self.labels)))


def _one_in(n: float, rng: np.random.Generator) -> bool:
    return bool(rng.random() * n < 1)


def random_style(
    look: str, families: fonts.Families, writer: Writer, roomed: bool, rng: np.random.Generator
) -> Style:
    """Any style of one of the LOOKS. `roomed` grids need visible walls."""
    style = replace(_printed(families, roomed, rng), look=look)
    if look == "copy":
        return _copied(style, writer, roomed, rng)
    if look != "print":
        style = _coloured(style, roomed, rng)
    if look == "app":
        style = _on_a_board(style, roomed, rng)
    return _ruled_otherwise(_numbered_otherwise(style, rng), rng) if roomed else style


def _numbered_otherwise(style: Style, rng: np.random.Generator) -> Style:
    """Rooms whose numbers stand elsewhere than in the first cell, or on badges."""
    where = rng.choice(["", "corner", "middle", "anywhere"], p=[0.66, 0.15, 0.14, 0.05])
    if where == "corner":
        gap = rng.uniform(0.02, 0.14) + max(style.wall, style.frame) / 2
        if not _one_in(4, rng):
            style = replace(style, corner=gap, digit_height=rng.uniform(0.24, 0.48))
        style = replace(style, towards=((1, 1), (1, 1), (0, 1), (1, 0))[rng.integers(4)])
    elif where == "middle":
        style = replace(style, corner=0, digit_height=rng.uniform(0.34, 0.62))
    if _one_in(7, rng):
        badge = str(rng.choice(["ring", "disc", "tint", "box"], p=[0.4, 0.35, 0.15, 0.1]))
        style = replace(style, badge=badge, corner=0, digit_height=rng.uniform(0.28, 0.48), widest=0.62)
    return replace(style, numbers_in=str(where))


def _ruled_otherwise(style: Style, rng: np.random.Generator) -> Style:
    """Rooms whose walls differ from the thin lines only by being unbroken, or that have dots for thin lines."""
    if style.tiles or not style.wall:
        return style
    if _one_in(9, rng):
        width = rng.uniform(0.018, 0.045)
        style = replace(
            style, thin=width * rng.uniform(0.7, 1), wall=width, frame=width * rng.choice([1, 1, 2])
        )
        style = replace(style, thin_ink=mix(style.ink, style.ground, rng.choice([0, rng.uniform(0, 0.4)])))
        return replace(style, dash=1 / rng.uniform(3, 9), dash_share=rng.uniform(0.22, 0.6))
    if _one_in(10, rng):
        thin_ink = mix(style.ink, style.ground, rng.choice([0, rng.uniform(0, 0.5)]))
        return replace(
            style, thin=0, dots=rng.uniform(0.025, 0.07), thin_ink=thin_ink, frame=style.frame or style.wall
        )
    return style


def _printed(families: fonts.Families, roomed: bool, rng: np.random.Generator) -> Style:
    """One dark ink on light paper."""
    level = rng.uniform(0.25, 0.5) if _one_in(8, rng) else rng.uniform(0, 0.22)
    ink = any_hue((0.4, 0.9), (0.25, 0.55), rng) if _one_in(6, rng) else grey(level)
    ground = mix(grey(rng.uniform(0.72, 0.97)), any_hue((0, 0.3), (0.9, 1), rng), rng.choice([0, 0.9]))
    ground = ground if _one_in(4, rng) else WHITE
    thin = float(np.exp(rng.uniform(np.log(0.01), np.log(0.05))))
    faint = not _one_in(2.5, rng)
    wall = min(0.19, max(rng.uniform(0.035, 0.09), thin * rng.uniform(1.4 if faint else 1.8, 3.6)))
    if not roomed and _one_in(14, rng):
        thin, faint = rng.uniform(0.04, 0.1), False
    frame = max(thin, wall * rng.choice([1, 1, 1.3, 1.8]))
    corner = rng.uniform(0.02, 0.12) + max(wall, frame) / 2 if _one_in(3 if roomed else 12, rng) else 0
    digit_ink = mix(ink, ground, rng.uniform(0, 0.4)) if _one_in(9, rng) else ink
    tinted, astray = _one_in(16, rng), 3 if _one_in(8, rng) else 1
    return Style(
        font=fonts.pick(families, rng),
        ground=ground,
        ink=ink,
        thin_ink=mix(ink, ground, rng.uniform(0.15, 0.85)) if faint else ink,
        digit_ink=grey(rng.uniform(0, 0.2)) if _one_in(4, rng) else digit_ink,
        fills=str(rng.choice(["chequer", "rooms"])) if tinted else "",
        palette=(ground, mix(ground, ink, rng.uniform(0.08, 0.25))) if tinted else (),
        thin=thin,
        wall=wall,
        frame=0 if _one_in(25 if roomed else 6, rng) else frame,
        dash=1 / rng.uniform(3, 12) if _one_in(5, rng) else 0,
        dash_share=rng.uniform(0.3, 0.7),
        digit_height=rng.uniform(0.2, 0.45) if corner else rng.triangular(0.22, 0.53, 0.8),
        stretch=rng.uniform(0.8, 1.2) if _one_in(2, rng) else 1,
        squeeze=int(rng.integers(0, 8)) if _one_in(3, rng) else 0,
        weight=int(rng.choice([0, 1, 2, 3], p=[0.55, 0.2, 0.15, 0.1])),
        widest=rng.uniform(0.7, 1.02),
        corner=corner,
        shift=(rng.normal(0, 0.025) * astray, rng.normal(0, 0.04) * astray),
        solid=str(
            rng.choice(["opaque", "reversed", "grey", "hatched", "discs"], p=[0.22, 0.2, 0.34, 0.14, 0.1])
        ),
        labels=str(rng.choice(["", "plain", "around", "ruled"], p=[0.8, 0.08, 0.04, 0.08])),
        box=rng.uniform(0.15, 1.25) if _one_in(4, rng) else 0,
    )


def _coloured(style: Style, roomed: bool, rng: np.random.Generator) -> Style:
    """Any colours that leave the numbers and walls plain to see."""
    app = style.look == "app"
    dark = _one_in(3 if app else 6, rng)
    paper = any_hue((0, 0.12), (0.88, 1), rng) if app and _one_in(1.5, rng) else WHITE
    ground = any_hue((0.05, 0.55), (0.6, 1), rng) if _one_in(2.2, rng) else paper
    if dark:
        ground = any_hue((0, 0.9 if _one_in(2, rng) else 0.1), (0.02, 0.6), rng)
        paper = mix(ground, grey(0.05), rng.choice([0, 0.7])) if app and not _one_in(5, rng) else paper
    kinds = ["", "rooms", "chequer", "random"] if roomed else ["", "numbers", "chequer", "random", "cursor"]
    fills = str(rng.choice(kinds, p=[0.52, 0.36, 0.07, 0.05] if roomed else [0.44, 0.18, 0.06, 0.2, 0.12]))
    hue, saturation = rng.random(), rng.uniform(0.12, 0.3) if _one_in(1.7, rng) else rng.uniform(0.3, 0.7)
    count, value = int(rng.integers(4, 9)), rng.uniform(0.3, 0.5) if dark else rng.uniform(0.85, 1)
    palette = tuple(colours.of_hue(hue + n / count, saturation + 0.3 * dark, value) for n in range(count))
    if fills in ("chequer", "cursor"):
        palette = (ground, palette[0])
    elif fills == "random":
        palette = (ground,) * int(rng.integers(0, 6)) + palette[: rng.integers(2, 5)]
    grounds = palette if fills else (ground,)

    def ink(least: float, plain: float) -> Colour:
        def draw() -> Colour:
            return (
                grey(rng.choice([0.1, 0.9]) + rng.uniform(-0.1, 0.1))
                if neutral
                else any_hue((0.4, 1), (0.3, 1), rng)
            )

        neutral = rng.random() < plain
        return showing_on(grounds, least, draw)

    wall_ink = ink(0.25, 0.45)
    if dark and min(map(colours.brightness, grounds)) > 0.22 and _one_in(2, rng):
        wall_ink = grey(0)
    towards = rng.choice([0, rng.uniform(0.3, 0.85)], p=[0.15, 0.85])
    style = replace(
        style,
        paper=paper,
        ground=ground,
        ink=wall_ink,
        thin_ink=mix(wall_ink, ground, towards),
        wall=max(style.wall, 1.9 * style.thin) if towards == 0 else style.wall,
        digit_ink=ink(0.27, 0.5) if app else ink(0.38, 0.65),
        digit_inks=tuple(ink(0.35, 0) for _ in range(6)) if _one_in(14 if roomed else 7, rng) else (),
        fills=fills,
        palette=palette if fills else (),
        grain=rng.uniform(0.02, 0.12) if _one_in(10, rng) else 0,
        digit_height=max(style.digit_height, 0.28),
    )
    if _one_in(2.4, rng):  # thin lines of another colour, which may be as wide as the walls
        thin_ink = mix(showing_on([ground], 0.15, lambda: grey(rng.random())), ground, rng.uniform(0, 0.6))
        as_wide = np.ptp(wall_ink) > 0.4 and _one_in(2, rng)
        wall = max(style.thin, 0.025) * (rng.uniform(1, 1.5) if as_wide else rng.uniform(2, 3.5))
        style = replace(
            style, thin_ink=thin_ink, wall=wall, frame=style.frame and wall * rng.choice([1, 1.5])
        )
    if min(colours.contrast(style.thin_ink, each) for each in grounds) < 0.07:
        style = replace(
            style, thin_ink=showing_on(grounds, 0.1, lambda: mix(wall_ink, ground, rng.uniform(0.3, 0.7)))
        )
    if fills == "rooms" and _one_in(1.6, rng):
        style = replace(style, wall=0, frame=rng.choice([0, style.frame]))
    return style


def _on_a_board(style: Style, roomed: bool, rng: np.random.Generator) -> Style:
    """Buttons, discs, rooms as cards, or bare numbers, in place of ruled lines."""
    style = replace(style, dash=0, box=0, labels=style.labels if _one_in(2, rng) else "")
    board = rng.choice(["lines", "tiles", "bare"], p=[0.55, 0.25, 0.2] if roomed else [0.25, 0.48, 0.27])
    if board == "lines":
        return style
    if not roomed:
        frame = style.frame / 2 if _one_in(4, rng) else 0
        style = replace(style, corner=0, digit_height=rng.uniform(0.28, 0.62), frame=frame, widest=0.8)
    if board == "bare" and not roomed:
        if not style.fills and _one_in(2, rng):  # a game in a terminal
            band = mix(style.ground, style.digit_ink, rng.uniform(0.1, 0.35))
            style = replace(style, fills="cursor", palette=(style.ground, band), frame=rng.choice([0, 0.02]))
        return replace(style, thin=0, paper=style.ground if _one_in(1.3, rng) else style.paper, labels="")
    apart = colours.contrast(style.paper, style.ground) > 0.08
    ground = style.ground if apart else mix(style.ground, style.ink, rng.uniform(0.12, 0.3))
    if board == "bare":  # The paper shows between the rooms.
        thin_ink = mix(ground, style.paper if _one_in(2, rng) else style.digit_ink, rng.uniform(0.15, 0.45))
        wall = rng.uniform(0.09, 0.22)
        return replace(
            style, ground=ground, ink=style.paper, thin_ink=thin_ink, wall=wall, frame=wall, fills=""
        )
    rimmed = _one_in(2.5, rng)
    return replace(
        style,
        ground=style.ground if rimmed else ground,
        thin=style.thin if rimmed else 0,
        tiles=rng.uniform(0.03, 0.2),
        rounding=0.5 if not roomed and _one_in(3, rng) else rng.uniform(0, 0.25),
        bevel=_one_in(4, rng),
    )


def _copied(style: Style, writer: Writer, roomed: bool, rng: np.random.Generator) -> Style:
    """One pen, on squared or blank paper. Walls are gone over again."""
    ink, squares, thin = (
        ink_colour(rng),
        int(rng.choice([0, 1, 2], p=[0.3, 0.45, 0.25])),
        rng.uniform(0.018, 0.04),
    )
    wall = thin * rng.uniform(1.8, 3)
    return Style(
        look="copy",
        font=style.font,
        writer=writer,
        squares=squares,
        ink=ink,
        thin_ink=mix(ink, WHITE, rng.uniform(0, 0.45)),
        digit_ink=ink,
        thin=0 if squares == 1 and not _one_in(3, rng) else thin,
        wall=wall * (rng.uniform(0.55, 1) if squares == 1 else 1) if roomed else wall,
        frame=wall,
        digit_height=rng.uniform(0.4, 0.68),
    )
