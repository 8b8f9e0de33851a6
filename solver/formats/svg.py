"""A clean copy of a puzzle for printing, as SVG. Lengths are in units of which a cell has 40."""

from collections.abc import Iterable, Iterator, Sequence

from solver.model import Puzzle

CELL = 40
MARGIN = 10
THIN, THICK = 1, 4
CELL_MM = 9  # on paper, unless the grid would then overflow
PAGE_MM = (190, 255)  # width and height that fit inside the margins of both A4 and US Letter
FONT_SIZES = {1: 26, 2: 24, 3: 18, 4: 14, 5: 11}  # by the digits of a clue
DIGIT_HEIGHT = 0.72  # of the font size; printers and editors do not all honour dominant-baseline
SHADE = "#444"


def write(puzzle: Puzzle, solution: Sequence[str] | None) -> str:
    """The picture, with the solution's cells shaded if there is one."""
    width, height = puzzle.cols * CELL, puzzle.rows * CELL
    outer_width, outer_height = width + 2 * MARGIN, height + 2 * MARGIN
    mm = min(CELL_MM / CELL, PAGE_MM[0] / outer_width, PAGE_MM[1] / outer_height)
    shaded = [(r, c) for r, line in enumerate(solution or ()) for c, sign in enumerate(line) if sign == "#"]
    thin = [f"M0 {y}h{width}" for y in range(CELL, height, CELL)]
    thin += [f"M{x} 0v{height}" for x in range(CELL, width, CELL)]
    thick = [f"M0 0h{width}v{height}H0z"]
    thick += [
        f"M{c2 * CELL} {r2 * CELL}{'v' if r == r2 else 'h'}{CELL}" for r, _, r2, c2 in sorted(puzzle.walls)
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{outer_width * mm:.1f}mm" '
        f'height="{outer_height * mm:.1f}mm" viewBox="{-MARGIN} {-MARGIN} {outer_width} {outer_height}">',
        f"<title>{puzzle.genre.capitalize()} {puzzle.rows}x{puzzle.cols}</title>",
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{outer_width}" height="{outer_height}" fill="#fff"/>',
        *(
            f'<rect x="{c * CELL}" y="{r * CELL}" width="{CELL}" height="{CELL}" fill="{SHADE}"/>'
            for r, c in shaded
        ),
        _path(thin, "#777", THIN),
        _path(thick, "#000", THICK),
        '<g font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        *_clues(puzzle, solution),
        "</g>",
        "</svg>",
    ]
    return "\n".join(parts)


def _path(strokes: Iterable[str], colour: str, width: int) -> str:
    style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"'
    return f'<path {style} d="{"".join(strokes)}"/>'


def _clues(puzzle: Puzzle, solution: Sequence[str] | None) -> Iterator[str]:
    for row, line in enumerate(puzzle.clues):
        for col, clue in enumerate(line):
            if clue is not None:
                size = FONT_SIZES[len(puzzle.symbol(clue))]
                x, y = (col + 0.5) * CELL, (row + 0.5) * CELL + size * DIGIT_HEIGHT / 2
                ink = "#fff" if solution and solution[row][col] == "#" else "#000"
                place = f'x="{x:.0f}" y="{y:.0f}"'
                yield f'<text {place} font-size="{size}" fill="{ink}">{puzzle.symbol(clue)}</text>'
