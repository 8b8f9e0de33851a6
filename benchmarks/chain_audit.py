"""Read a supposition as a sceptic would: is each line true, and does it follow, on the board as left so far?

This shares no code with the hints. It works from the words, with sets of cells, under the `borders` reading.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from solver import Cell, Puzzle, Step

NAME = r"r\d+c\d+"
ROOM = rf"the room with the \d+ at ({NAME})"
NUMBER_WORDS = ("no", "one", "two", "three", "four")


def cells_in(words: str) -> list[Cell]:
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", words)]


def beside(cell: Cell) -> set[Cell]:
    r, c = cell
    return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}


def pieces(cells: set[Cell]) -> list[set[Cell]]:
    found, rest = [], set(cells)
    while rest:
        reached = [rest.pop()]
        for cell in reached:
            reached += beside(cell) & rest
            rest -= beside(cell)
        found.append(set(reached))
    return found


def apart(cells: list[Cell], count: int) -> Iterator[set[Cell]]:
    """Every choice of `count` cells of which no two touch."""
    if count == 0:
        yield set()
        return
    for index, cell in enumerate(cells[: max(0, len(cells) - count + 1)]):
        rest = [other for other in cells[index + 1 :] if other not in beside(cell)]
        yield from ({cell, *others} for others in apart(rest, count - 1))


class Line(NamedTuple):
    """The board before a line, and what the line settles. The last line settles nothing."""

    puzzle: Puzzle
    shaded: set[Cell]
    white: set[Cell]
    shade: set[Cell]
    keep: set[Cell]

    @property
    def grid(self) -> set[Cell]:
        return {(r, c) for r in range(self.puzzle.rows) for c in range(self.puzzle.cols)}

    def clue(self, cell: Cell) -> object:
        return self.puzzle.clues[cell[0]][cell[1]]

    def room(self, name: str) -> tuple[set[Cell], int]:
        """The open cells of the room with this clue, and how many of them are to be shaded."""
        (clue,) = cells_in(name)
        cells = next(set(cells) for cells in self.puzzle.room_cells if clue in cells)
        return cells - self.shaded - self.white, int(str(self.clue(clue))) - len(cells & self.shaded)

    def too_long(self, cells: list[Cell]) -> bool:
        return sum((*a, *b) in self.puzzle.walls for a, b in pairwise(cells)) > 1

    def run(self, words: str) -> set[Cell]:
        """The cells from the first that is named to the second, if they cross two walls."""
        (r, c), (r2, c2) = cells_in(words)
        cells = [(row, col) for row in range(r, r2 + 1) for col in range(c, c2 + 1)]
        return set(cells) if (r == r2 or c == c2) and self.too_long(cells) else set()

    def is_legal(self, shaded: set[Cell], white: set[Cell]) -> bool:
        rows = [[(r, c) for c in range(self.puzzle.cols)] for r in range(self.puzzle.rows)]
        lines = (groupby(line, white.__contains__) for line in (*rows, *zip(*rows, strict=True)))
        return (
            not any(beside(cell) & shaded for cell in shaded)
            and not any(is_white and self.too_long(list(run)) for line in lines for is_white, run in line)
            and len(pieces(self.grid - shaded)) == 1
        )

    def loops(self, shaded: set[Cell]) -> int:
        """By Euler's formula."""
        rest = self.grid - shaded
        return sum(len(beside(cell) & rest) for cell in rest) // 2 - len(rest) + len(pieces(rest))

    def loop_count(self, clues: str) -> tuple[int, int, int]:
        """For these rooms: the cells to shade, the loops that they must break, and those that they can."""
        rooms = [self.room(name) for name in re.findall(NAME, clues)]
        area, wanted = set().union(*(cells for cells, _ in rooms)), sum(wanted for _, wanted in rooms)
        ends = (0, 0), (0, self.puzzle.rows - 1), (1, 0), (1, self.puzzle.cols - 1)
        sides = [{cell for cell in area if cell[axis] == end} for axis, end in ends]
        on_edges = sum((len(stretch) + 1) // 2 for side in sides for stretch in pieces(side))
        return wanted, 3 * wanted - on_edges, self.loops(self.shaded) - self.loops(self.shaded | area)


def neighbours(line: Line, name: str) -> bool:
    (cell,) = cells_in(name)
    return cell in line.shaded and not line.shade and line.keep <= beside(cell)


def cut(line: Line, added: str, fence: str, pocket: str) -> bool:
    shaded, cut_off = line.shaded | set(cells_in(added)), set(cells_in(pocket))
    return (
        set(cells_in(fence)) <= line.shaded
        and (line.shade, line.keep) == (set(), set(cells_in(added)))
        and not cut_off & shaded
        and len(pieces(line.grid - shaded)) > 1
    )


def touching(line: Line, names: str) -> bool:
    one, other = cells_in(names)
    return {one, other} <= line.shaded and other in beside(one)


def are_twins(line: Line, number: str, one: Cell, other: Cell) -> bool:
    return line.clue(one) == line.clue(other) == int(number) and (one[0] == other[0]) != (one[1] == other[1])


def twins(line: Line, number: str, name: str) -> bool:
    (cell,) = cells_in(name)
    return (
        cell in line.white
        and not line.keep
        and all(are_twins(line, number, cell, twin) for twin in line.shade)
    )


def white_twins(line: Line, number: str, names: str) -> bool:
    return set(cells_in(names)) <= line.white and are_twins(line, number, *cells_in(names))


def full_room(line: Line, clue: str) -> bool:
    area, wanted = line.room(clue)
    return wanted == 0 and not line.shade and line.keep <= area


def just_enough(line: Line, clue: str, needs: str, left: str) -> bool:
    area, wanted = line.room(clue)
    return int(needs) == wanted == len(area) == int(left) and not line.keep and line.shade <= area


def too_many(line: Line, clue: str, has: str) -> bool:
    wanted = line.room(clue)[1]
    return wanted < 0 and line.clue(cells_in(clue)[0]) == int(has) + wanted


def too_few(line: Line, clue: str, space: str) -> bool:
    area, wanted = line.room(clue)
    return len(area) < wanted and line.clue(cells_in(clue)[0]) == int(space or 0) + wanted - len(area)


def long_run(line: Line, span: str) -> bool:
    run = line.run(span)
    return bool(run) and not line.keep and len(line.shade) <= 1 and run - line.white == line.shade


def lines_take_all(line: Line, clue: str, needs: str, spans: str) -> bool:
    area, wanted = line.room(clue)
    stops = [line.run(span) - line.white for span in re.findall(f"{NAME} to {NAME}", spans)]
    taken = set().union(*stops)
    return (
        int(needs) == wanted == len(stops)
        and all(stops)
        and len(taken) == sum(map(len, stops))
        and taken <= area
        and not line.shade
        and line.keep <= area - taken
    )


def fillings(line: Line, clue: str, needs: str, count: str) -> bool:
    area, wanted = line.room(clue)
    every = apart(sorted(area), wanted)
    legal = [way for way in every if line.is_legal(line.shaded | way, line.white | area - way)]
    return (
        (int(needs), NUMBER_WORDS.index(count)) == (wanted, len(legal))
        and bool(legal) == bool(line.shade | line.keep)
        and all(line.shade <= way and line.keep <= area - way for way in legal)
    )


def penalties(line: Line, wanted: str, clues: str, needed: str, loops: str) -> bool:
    if line.loop_count(clues) != (int(wanted), int(needed), int(loops)) or line.keep:
        return False
    otherwise = [line._replace(white=line.white | {cell}) for cell in line.shade] or [line]
    return all(need > have for _, need, have in (one.loop_count(clues) for one in otherwise))


ARGUMENTS: dict[str, Callable[..., bool]] = {
    rf"no cell next to the shaded ({NAME}) can be shaded": neighbours,
    rf"shading ({NAME}) would(.*) cut (.*)": cut,
    r"()the (?:shading at|diagonal chain of shaded cells through) (.*) has cut (.*)": cut,
    r"(.*) are both shaded and share a side": touching,
    rf"the (\d+) at ({NAME}) is white and may not repeat": twins,
    r"\w+ \d+ has two white (\d+)s, at (.*)": white_twins,
    rf"{ROOM} already has its": full_room,
    rf"{ROOM} needs (\d+) .* and has just (\d+) undecided": just_enough,
    rf"{ROOM} has (\d+) shaded": too_many,
    rf"{ROOM} has space for (?:only )?(\d*)": too_few,
    r"white cells (?:may not )?run straight across two walls, (?:as they would )?from (.*)": long_run,
    rf"{ROOM} needs (\d+) .* must stop (.*)": lines_take_all,
    rf"{ROOM} needs (\d+) .* there (?:is|are) (?:only )?(\w+) way": fillings,
    r"the (\d+) cells? still to shade in (.*) must use up at least (-?\d+) .* (\d+) in reach": penalties,
}


def faults(puzzle: Puzzle, shaded: set[Cell], white: set[Cell], step: Step) -> Iterator[str]:
    """The lines of a supposition that do not hold, from the board before it."""
    lines = re.findall(r"^\((\d+)\) (.*)\.$", step.text, re.MULTILINE)
    for number, words in lines:
        shade = {link.cell for link in step.chain if link.number == int(number) and link.shaded}
        keep = {link.cell for link in step.chain if link.number == int(number) and not link.shaded}
        words, _, next_to = words.partition(". Next to ")
        neighbours = set(cells_in(next_to))
        line = Line(puzzle, shaded, white, shade, keep - neighbours)
        if number == "1":
            holds = (shade, line.keep) == (set(step.keep), set(step.shade))
            holds &= set(cells_in(words)) == shade | line.keep
        elif int(number) == len(lines):
            holds = not shade | keep and _follows(line, words.removeprefix("But now "))
        else:
            reason, conclusion = words.rsplit(", so ", 1)
            shading, _, keeping = conclusion.rpartition("must be shaded")
            told = set(cells_in(shading)), set(cells_in(keeping))
            holds = told == (shade, line.keep) and _follows(line, reason)
        holds &= neighbours <= keep and all(beside(cell) & shade for cell in neighbours)
        if not holds or (shade | keep) & (shaded | white):
            yield f"({number}) {words}"
        shaded, white = shaded | shade, white | keep
    if len(lines) < 2:
        yield step.text


def picture_faults(puzzle: Puzzle, shaded: set[Cell], step: Step) -> Iterator[str]:
    """The parts that speak of a cut and draw none, or draw as cut off what is not just that."""
    grid = {(r, c) for r in range(puzzle.rows) for c in range(puzzle.cols)}
    for part in step.parts:
        if re.search(rf"\bcut (?:{NAME}|off an area)", part.text) and not part.cut_off:
            yield part.text
        white = grid - shaded - set(part.if_shaded) - set(part.tried)
        cut_off = white & set(part.cut_off)
        leaks = any(beside(cell) & white - cut_off for cell in cut_off)
        if part.cut_off and (leaks or not cut_off or cut_off == white):
            yield part.text


def _follows(line: Line, words: str) -> bool:
    for pattern, argument in ARGUMENTS.items():
        if found := re.match(pattern, words, re.IGNORECASE):
            return argument(line, *found.groups())
    return False
