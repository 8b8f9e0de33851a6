"""Sets of cells as the bits of one integer, which Python floods far faster than a set of tuples.

The cell of variable ``v`` is bit ``v - 1``.
"""

from collections.abc import Iterable, Iterator

_SHADING_SIGNS = str.maketrans("01", ".#")


def bits_of(variables: Iterable[int]) -> int:
    """The set of these distinct cells."""
    return sum([1 << variable for variable in variables]) >> 1


def variables_of(cells: int) -> list[int]:
    """The variables of a set of cells, highest first."""
    variables = []
    while cells:
        variable = cells.bit_length()
        variables.append(variable)
        cells ^= 1 << variable - 1
    return variables


class BitGrid:
    """The geometry of a grid of one size."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.size = rows, cols, rows * cols
        self.everything = (1 << self.size) - 1
        first_col = self.everything // ((1 << cols) - 1)
        self._not_first_col = self.everything ^ first_col
        self._not_last_col = self.everything ^ first_col << cols - 1

    def beside(self, cells: int) -> int:
        """The cells that share an edge with one of ``cells``."""
        sideways = (cells & self._not_last_col) << 1 | (cells & self._not_first_col) >> 1
        return (sideways | cells << self.cols | cells >> self.cols) & self.everything

    def areas(self, unshaded: int) -> Iterator[int]:
        """The connected groups of a set of cells."""
        cols = self.cols
        from_left, from_right = unshaded & self._not_first_col, unshaded & self._not_last_col
        while unshaded:
            area, grown = 0, unshaded & -unshaded
            while grown != area:
                area = grown
                grown |= (grown << cols | grown >> cols) & unshaded
                grown |= grown << 1 & from_left | grown >> 1 & from_right
            yield area
            unshaded ^= area

    def fences(self, shaded: int) -> set[int]:
        """Sets of shaded cells, each enough to split the unshaded ones; empty when those are connected.

        No two shaded cells may touch. A fence is the shaded cells with one area on one side and another on
        the other. All their neighbours stay unshaded in any shading that has the fence, so that is split too.
        """
        unshaded = self.everything ^ shaded
        areas = sorted(self.areas(unshaded), key=int.bit_count)
        return {self.beside(area) & self.beside(unshaded ^ area) & shaded for area in areas[:-1]}

    def literals(self, shaded: int) -> list[int]:
        """For every cell, its variable if it is in the set, and the negation if not."""
        return [cell if bit == "1" else -cell for cell, bit in enumerate(self._digits(shaded), 1)]

    def shading(self, shaded: int, kept: int = 0) -> tuple[str, ...]:
        """One string a row: ``#`` for a shaded cell, ``o`` for a kept one and ``.`` for the others."""
        signs = self._digits(shaded).translate(_SHADING_SIGNS)
        if kept:
            signs = "".join(
                "o" if bit == "1" else sign for sign, bit in zip(signs, self._digits(kept), strict=True)
            )
        return tuple(signs[start : start + self.cols] for start in range(0, self.size, self.cols))

    def _digits(self, cells: int) -> str:
        return f"{cells & self.everything:0{self.size}b}"[::-1]
