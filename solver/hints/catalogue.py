"""Every technique: what people call it, its idea in a sentence that names no cell, and how hard it is."""

from typing import NamedTuple

MISTAKE, SUPPOSE, SEARCH = "mistake", "suppose", "search"

ROUTINE, NOTICED, PATTERN, DOUBLE_PATTERN, COUNT, SUPPOSITION, GUESS = 0, 1, 3, 6, 8, 6, 80
"""Points of effort, for the rating."""


class Description(NamedTuple):
    name: str
    effort: int
    idea: str


SHARED = {
    MISTAKE: Description("A mistake", ROUTINE, "Check the marks there: at least one is wrong."),
    "neighbours": Description(
        "Next to a shaded cell", ROUTINE, "Shaded cells never share a side, so their neighbours are white."
    ),
    "connectivity": Description(
        "Keep the white connected",
        NOTICED,
        "A cell stays white if shading it would cut off some white cells.",
    ),
    SUPPOSE: Description(
        "Supposition",
        SUPPOSITION,
        "Try a cell one way and follow the rules: if one breaks, it goes the other way.",
    ),
    SEARCH: Description(
        "Trial and error", GUESS, "No short argument works here, so one cell is taken from the solution."
    ),
}

HEYAWAKE = {
    "full-room": Description(
        "Full room", ROUTINE, "Once a room has as many shaded cells as its number, the rest are white."
    ),
    "just-enough": Description(
        "Just enough cells", ROUTINE, "A room with only as many cells left as it needs shades them all."
    ),
    "long-run": Description(
        "Long white line", ROUTINE, "A straight white line must be stopped before it gets to a third room."
    ),
    "lines-take-all": Description(
        "Lines use up the room",
        PATTERN,
        "If a room needs all its shaded cells to stop white lines, the cells off those lines are white.",
    ),
    "room-fillings": Description(
        "Ways to fill a room",
        PATTERN,
        "Try the few ways to fill the room, and see what they all do to its cells and those around it.",
    ),
    "line-stops": Description(
        "Ways to stop a line",
        PATTERN,
        "A white line has to be stopped at one of a few cells: try each, and see what always happens.",
    ),
    "two-rooms": Description(
        "Two rooms together", DOUBLE_PATTERN, "Only a few of the ways to fill the two rooms fit together."
    ),
    "room-and-line": Description(
        "A room and a line",
        DOUBLE_PATTERN,
        "Only a few of the ways to fill the room fit with the ways to stop a white line near it.",
    ),
    "two-lines": Description(
        "Two lines together",
        DOUBLE_PATTERN,
        "Only a few of the ways to stop the two white lines fit together.",
    ),
    "penalties": Description(
        "Counting loops (penalty theory)",
        COUNT,
        "Each shaded cell uses up some of the grid's loops of white cells, and a crowded room has few to spare.",
    ),
}

HITORI = {
    "twins": Description(
        "Repeated number", ROUTINE, "When a number is white, its equals in that row and column are shaded."
    ),
    "three-in-a-row": Description(
        "Three in a row", ROUTINE, "Of three equal numbers side by side, only the middle one stays white."
    ),
    "between-twins": Description(
        "Sandwich", ROUTINE, "One of two equal numbers is shaded, so a cell between them is white."
    ),
    "adjacent-pair": Description(
        "Pair", NOTICED, "One of two equal neighbours is white, so their equals in that line are shaded."
    ),
    "no-twin-left": Description(
        "No repeat left", ROUTINE, "A number that no longer repeats in its row or column stays white."
    ),
    "corner-square": Description(
        "Square in a corner",
        PATTERN,
        "Four equal numbers shade one diagonal, and must not shut in the corner.",
    ),
    "square": Description(
        "Square", PATTERN, "Four equal numbers in a square shade one diagonal or the other: try both."
    ),
    "double-pair": Description(
        "Two pairs side by side",
        PATTERN,
        "Two pairs that form a square shade one diagonal or the other: try both.",
    ),
    "either-twin": Description(
        "One or the other",
        PATTERN,
        "One of two equal numbers is shaded: try each, and see what happens either way.",
    ),
    "closing-twins": Description(
        "A number or all its equals",
        PATTERN,
        "If a number stays white, all its equals are shaded at once: see what that would close off.",
    ),
    "two-pairs": Description(
        "Two repeats together",
        DOUBLE_PATTERN,
        "Each repeated number needs a shaded cell, and only a few of the ways to shade both fit together.",
    ),
}

CATALOGUE = SHARED | HEYAWAKE | HITORI
