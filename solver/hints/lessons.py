"""What each technique is called, and its idea in a sentence that names no cell."""

LESSONS = {
    "mistake": ("A mistake", "Check the marks there: at least one is wrong."),
    "neighbours": (
        "Next to a shaded cell",
        "Shaded cells never share a side, so their neighbours are white.",
    ),
    "connectivity": (
        "Keep the white connected",
        "A cell stays white if shading it would cut off white cells.",
    ),
    "suppose": ("What if?", "Try a cell one way and follow the rules: if one breaks, it goes the other way."),
    "search": ("Trial and error", "No short argument works here, so the cell is taken from the solution."),
    "full-room": ("Full room", "Once a room has as many shaded cells as its number, the rest are white."),
    "just-enough": ("Just enough cells", "A room with only as many cells left as it needs shades them all."),
    "long-run": ("Long white line", "A straight white line must be stopped before it gets to a third room."),
    "room-fillings": ("Ways to fill a room", "List the ways to fill a room, and see what they all share."),
    "twins": ("Repeated number", "When a number is white, its equals in that row and column are shaded."),
    "three-in-a-row": ("Three in a row", "Of three equal numbers side by side, only the middle stays white."),
    "between-twins": ("Sandwich", "One of two equal numbers is shaded, so a cell between them is white."),
    "adjacent-pair": (
        "Pair",
        "One of two equal neighbours is white, so their equals in that line are shaded.",
    ),
    "no-twin-left": ("No repeat left", "A number that no longer repeats in its row or column stays white."),
    "corner-square": ("Square in a corner", "Four equal numbers in a corner can be shaded in only one way."),
    "square": ("Square", "Four equal numbers in a square shade one diagonal, which must cut nothing off."),
}
