"""From the log's lines about a page to what the user says of each of its grids, and back to a new line."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from scanner.batch.log import LogLine
from scanner.batch.records import Json, PageRecord, Sighting
from scanner.model.corrections import Corrections
from scanner.model.notes import cell_code, edge_code

SAME_PLACE = 0.2  # diagonals between the centres of two sightings of one grid
SAME_EXTENT = 1.5  # the ratio of their diagonals
SAME_CELLS = 0.5  # cells that a corner may move, while every cell keeps its row and column


def same_place(one: Sighting, other: Sighting) -> bool:
    """Whether the two frame one grid, give or take a row and a turn."""
    if not (one.corners and other.corners):
        return False
    small, large = sorted(math.dist(each.corners[0], each.corners[2]) for each in (one, other))
    return math.dist(centre_of(one), centre_of(other)) < SAME_PLACE * small and large < SAME_EXTENT * small


def same_cells(one: Sighting, other: Sighting | None) -> bool:
    if not other or (one.rows, one.cols) != (other.rows, other.cols):
        return False
    if not (one.corners and other.corners):
        return one.corners == other.corners
    cell = math.dist(one.corners[0], one.corners[2]) / math.hypot(one.rows, one.cols)
    return max(map(math.dist, one.corners, other.corners)) < SAME_CELLS * cell


def centre_of(sighting: Sighting) -> list[float]:
    return [sum(axis) / 4 for axis in zip(*sighting.corners, strict=True)]


def covers(sighting: Sighting, other: Sighting) -> bool:
    """Whether the other's centre lies within its frame."""
    x, y = centre_of(other)
    sides = zip(sighting.corners, [*sighting.corners[1:], *sighting.corners[:1]], strict=True)
    return len({(x2 - x1) * (y - y1) > (y2 - y1) * (x - x1) for (x1, y1), (x2, y2) in sides}) == 1


def placed_at(place: Sighting) -> Corrections:
    return Corrections.from_json({"corners": place.corners, "size": [place.rows, place.cols]})


def place_of(said: Corrections) -> Sighting | None:
    """Where the log has put the grid, if not where it was found."""
    return Sighting(*said.size, [*map(list, said.corners)]) if said.corners and said.size else None


@dataclass
class History:
    """All the lines about one grid, each with the place that it names on the page as it is now."""

    lines: list[tuple[LogLine, Sighting]] = field(default_factory=list)

    def standing(self) -> list[int]:
        """The positions of the lines that count. The others are undone, or undo one."""
        positions: list[int] = []
        for position, (line, _) in enumerate(self.lines):
            positions = positions[:-1] if line.undo else [*positions, position]
        return positions

    @property
    def names_cells(self) -> bool:
        return any(self.lines[each][0].names_cells for each in self.standing())

    def said(self, found: Sighting | None) -> Corrections:
        """The user's whole word on a grid that was `found` so.

        A correction never comes loose from its cells: where the grid was found otherwise, or not at all, it is
        placed as it lay when the correction was made.
        """
        said = Corrections()
        for line, place in (self.lines[each] for each in self.standing()):
            now = place_of(said)
            moves = (line.names_cells or not (now or found)) and not same_cells(place, now or found)
            if line.placed or (moves and place.corners):
                now = None if not line.placed and same_cells(place, found) else place
            if line.anew or now != place_of(said):
                said = replace(placed_at(now) if now else Corrections(), label=said.label)
            said = _then(said, line.step)
        return said


def _then(said: Corrections, step: Corrections) -> Corrections:
    """A confirmed puzzle holds the earlier edits. They stay named all the same, as the overlay shows them."""
    after = said.then(step)
    if not (pinned := step.puzzle):
        return after
    clues = {(r, c): pinned.clues[r][c] for r, c in said.clues if r < pinned.rows and c < pinned.cols}
    walls = {
        edge: edge in pinned.walls
        for edge in said.walls
        if pinned.rooms and edge[2] < pinned.rows and edge[3] < pinned.cols
    }
    return replace(after, clues=clues | dict(after.clues), walls=walls | dict(after.walls))


def histories(page: PageRecord, lines: Iterable[LogLine]) -> dict[str, History]:
    """Each grid's, by its ID. A line about a place that has no grid gets a new ID."""
    found = {grid.id: History() for grid in page.grids}
    places = {grid.id: [*grid.sightings] for grid in page.grids}
    for line in lines:
        place = place_named(line, page)
        near = [each for each in found if any(same_place(place, other) for other in places[each])]
        if line.id in near or not (place.corners or near):
            near = [line.id] if line.id in found else []
        elif not near and line.verdict != "rejected" and not line.undo:
            near = [each for each in found if not places[each]] or [next_id(page.key, [*found])]
        for owner in near[:1]:
            found.setdefault(owner, History()).lines.append((line, place))
            places.setdefault(owner, []).append(place)
    return found


def place_named(line: LogLine, page: PageRecord) -> Sighting:
    """Another release may have rendered the page at another size."""
    across, down = (page.width / line.size[0], page.height / line.size[1]) if line.corners else (1, 1)
    return Sighting(
        line.rows, line.cols, [[round(x * across, 1), round(y * down, 1)] for x, y in line.corners]
    )


def next_id(key: str, taken: Sequence[str]) -> str:
    return f"{key}-{max((int(each.rpartition('-')[2]) for each in taken), default=0) + 1}"


def keys_between(earlier: Corrections, wanted: Corrections, step: Corrections, placed: bool) -> Json:
    """The keys of a line that leads from one whole value to another, and then takes a `step` more."""
    anew = (
        placed
        or not (earlier.clues.keys() <= wanted.clues.keys() and earlier.walls.keys() <= wanted.walls.keys())
        or any(
            getattr(earlier, name) and not getattr(wanted, name) for name in ("genre", "corridor", "confirm")
        )
    )
    earlier = Corrections() if anew else earlier
    clues = dict(wanted.clues.items() - earlier.clues.items()) | dict(step.clues)
    walls = dict(wanted.walls.items() - earlier.walls.items()) | dict(step.walls)
    keys: Json = {
        "verdict": "rejected" if step.reject else "edited",
        "placed": placed,
        "anew": anew,
        "set": [
            f"{cell_code(cell)}={'none' if clue is None else clue}" for cell, clue in sorted(clues.items())
        ],
        "wall": [edge_code(edge) for edge in sorted(walls) if walls[edge]],
        "no_wall": [edge_code(edge) for edge in sorted(walls) if not walls[edge]],
        "label": dict(step.label) or None,
    }
    for name in ("genre", "corridor"):
        changed = getattr(wanted, name) != getattr(earlier, name)
        keys[name] = getattr(step, name) or (getattr(wanted, name) if changed else None)
    if anew and wanted.puzzle and keys["genre"] in (None, wanted.puzzle.genre):  # No cell has moved.
        keys |= {"puzzle": wanted.puzzle.to_json(), "verdict": "confirmed"}
    return keys


def in_words(line: LogLine) -> str:
    """What the line did, for people."""
    if line.undo:
        return "undo"
    parts = [f"placed as {line.rows}x{line.cols}"] * line.placed
    parts += [f"read as {line.genre.title()}"] if line.genre else []
    parts += [f"corridor {line.corridor}"] if line.corridor else []
    parts += [
        *line.set,
        *(f"wall {each}" for each in line.wall),
        *(f"no wall {each}" for each in line.no_wall),
    ]
    parts += (f"{name} “{text}”" if text else f"no {name}" for name, text in (line.label or {}).items())
    parts += [line.verdict] * (line.verdict != "edited")
    return ", ".join(parts) or "back to the reading"
