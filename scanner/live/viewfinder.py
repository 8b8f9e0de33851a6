"""One use of the camera: which grid is meant, what the user should do, and when the picture has been taken.

The caller shows each small frame to `look`. Where that says to, it shows a frame at full size to `take`.
Times are in seconds on the caller's clock, and places are (x, y) in shares of the frame's width and height.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from scanner import core
from scanner.live.merging import Shot, alike, merged, under_glare
from scanner.live.outline import Outline, Outliner
from scanner.live.patch import Patch, likeness
from scanner.model.finding import Finding, Skipped
from scanner.model.lattice import Lattice
from scanner.model.notes import Skip
from scanner.model.options import Options
from scanner.model.page import Page
from scanner.model.reading import Reading
from scanner.nets import quantile
from scanner.read.page import read_at
from scanner.read.upright import upright
from solver.model import Status

MIDDLE = (0.5, 0.5)
SMALL_CELL = 24  # pixels of the full frame
ROOM_TO_COME_CLOSER = 0.7  # a grid that spans less than this share of the frame
DARK = 55  # of 255
BLURRED = 0.43  # sharpness
STEADY = 2.0  # cells a second
STRAY = 2.0  # cells between a tap and its grid, once that has been found
ALIKE = 0.5  # the likeness of two sketches of one puzzle, at least

# In seconds.
REST = 0.3  # between two takes, so that the outline keeps up
REST_AFTER_SKIP = 2.0
TIME_TO_CHOOSE = 1.5  # among several grids, before the middle one is taken
PATIENCE = 3.0  # after which a frame is taken in spite of advice, as some cameras can do no better
LOST = 1.0  # without the grid, after which it may be another

MOST_SHOTS = 8  # that are kept
#: The takes of one puzzle after which a status stands. `multiple` and `unsolvable` need a second frame to agree.
TAKES_NEEDED = {Status.SOLVED: 1, Status.MULTIPLE: 2, Status.UNSOLVABLE: 2}
TAKES_FOR_DOUBT, TAKES_FOR_GLARE = 5, 10
LONGEST_SEARCH = 3.0  # seconds, for one take


class Advice(StrEnum):
    AIM = "Point the camera at a puzzle"
    MORE_LIGHT = "Find more light"
    WHOLE_GRID = "Show the whole grid"
    CLOSER = "Move closer"
    HOLD_STILL = "Hold still"
    GLARE = "Tilt away from the glare"
    NO_PUZZLE = "This is no puzzle that Shadescan can read"
    PRINTED_ANSWER = "This looks like a printed answer"
    SOLVED = "Solved"


ADVICE_AFTER: dict[Skip | None, Advice] = {
    Skip.CUT_OFF: Advice.WHOLE_GRID,
    Skip.PRINTED_ANSWER: Advice.PRINTED_ANSWER,
}


@dataclass(frozen=True, eq=False)
class Sight:
    """What to show over a frame. Each polygon is (n, 2) places."""

    advice: Advice
    chosen: np.ndarray | None = None
    others: tuple[np.ndarray, ...] = ()
    shading: np.ndarray | None = None  # (cells, 4, 2), of a live answer
    take: bool = False


@dataclass(frozen=True, eq=False)
class _Answer:
    shaded: np.ndarray  # (rows, cols)
    sketch: np.ndarray


class Viewfinder:
    def __init__(self, options: Options) -> None:
        self._options = replace(options, timeout=min(options.timeout, LONGEST_SEARCH))
        self._outliner = Outliner()
        self._aim: np.ndarray | None = None  # the place that was tapped, which moves with its grid
        self._corners: np.ndarray | None = None  # of the chosen grid, when it was last seen
        self._seen_at = self._waiting_since = -np.inf
        self._rest = 0.0
        self._just_took = False
        self._forget()

    def _forget(self) -> None:
        self._shots: list[Shot] = []
        self._takes = 0
        self._complaint: Advice | None = None  # of the last take
        self._answer: _Answer | None = None

    def choose(self, place: tuple[float, float]) -> None:
        """The user has tapped here. The grid that is meant is then followed as it moves."""
        self._aim, self._corners = np.array(place), None
        self._forget()

    def look(self, frame: Page, seconds: float, full_width: float, live: bool = False) -> Sight:
        """`frame` may be a reduced copy, of one that is `full_width` pixels wide. `live` asks for the answer."""
        size, found = np.array([frame.width, frame.height]), self._outliner.outlines(frame)
        if self._just_took:  # A take is slow, and the grid was not lost meanwhile.
            self._just_took, self._seen_at, self._waiting_since = False, seconds, seconds
        if not (chosen := self._chosen(found, size)):
            if seconds - self._seen_at > LOST:
                self._aim = self._corners = None
                self._forget()
            dark = quantile(frame.rgb(0)[::8, ::8], 0.95) < DARK
            return Sight(Advice.MORE_LIGHT if dark else Advice.AIM)
        steady = self._follow(chosen.lattice, size, seconds)
        others = tuple(each.lattice.outline / size for each in found if each is not chosen)
        sight = Sight(Advice.SOLVED, chosen.lattice.outline / size, others)
        if live and (shading := self._shading(chosen)) is not None:
            self._waiting_since = seconds
            return replace(sight, shading=shading / size)

        fault = _fault(chosen, size, full_width) or (None if steady else Advice.HOLD_STILL)
        choosing = bool(others) and self._aim is None and not self._shots
        wait = max(
            self._rest, PATIENCE * bool(fault), TIME_TO_CHOOSE * choosing, LOST * (live and self.solved)
        )
        advice = fault or self._complaint or (Advice.GLARE if chosen.patch.glare.any() else Advice.HOLD_STILL)
        return replace(sight, advice=advice, take=seconds - self._waiting_since >= wait)

    def _chosen(self, found: list[Outline], size: np.ndarray) -> Outline | None:
        """A grid that was tapped, and is missed in one frame, must not give way to its neighbour."""
        aim = size * (MIDDLE if self._aim is None else self._aim)
        if self._aim is not None and self._corners is not None:
            found = [each for each in found if each.lattice.distance_to(aim) < STRAY * each.lattice.cell_size]
        return min(found, key=lambda each: each.lattice.distance_to(aim), default=None)

    def _follow(self, lattice: Lattice, size: np.ndarray, seconds: float) -> bool:
        """Remember where the chosen grid is, and say whether it has stayed there."""
        before, elapsed = self._corners, seconds - self._seen_at
        self._corners, self._seen_at = lattice.corners / size, seconds
        if before is None:
            if self._aim is not None:
                self._aim = self._corners.mean(axis=0) if lattice.distance_to(self._aim * size) else self._aim
            self._waiting_since, self._rest = seconds, 0.0
            return False
        if self._aim is not None:
            self._aim = self._aim + self._corners.mean(axis=0) - before.mean(axis=0)
        gaps = np.linalg.norm(lattice.corners[:, None] - before * size, axis=2)
        return bool(gaps.min(axis=1).max() < STEADY * elapsed * lattice.cell_size)

    def _shading(self, outline: Outline) -> np.ndarray | None:
        """The corners of the answer's shaded cells, if this grid looks like the one that was solved."""
        if not self._answer:
            return None
        sketch = outline.patch.sketch
        poses = [upright(upright(sketch, pose), pose, (2, 3)) for pose in range(8)]
        scores = [likeness(each, self._answer.sketch) for each in poses]
        if max(scores) < ALIKE:
            return None
        at = upright(outline.lattice.crossings, int(np.argmax(scores)))
        cells = np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], axis=2)
        return np.asarray(cells[self._answer.shaded])

    def take(self, frame: Page, shading_is_work: bool = False, shutter: bool = False) -> Reading | None:
        """Read the chosen grid, and give the reading of this frame and earlier ones if no more are needed.

        After the `shutter`, any reading will do. `shading_is_work` is as in Options.
        """
        self._just_took, self._rest, self._complaint, self._answer = True, REST, None, None
        if self._corners is None:
            return None
        aim = np.multiply(
            self._corners.mean(axis=0) if self._aim is None else self._aim, (frame.width, frame.height)
        )
        if not (reading := read_at(frame, self._outliner.heats(frame), aim)):
            return None
        patch = Patch.of(frame, reading.lattice)
        self._shots = [*self._shots, Shot(reading, patch.clarity)][-MOST_SHOTS:]
        shots = alike(self._shots)
        self._takes = self._takes + 1 if len(shots) > 1 else 1
        reading = merged(shots)
        if shutter:
            return reading
        outcome = core.answer(reading, replace(self._options, shading_is_work=shading_is_work))
        glare = under_glare(shots).any()
        if isinstance(outcome, Skipped):
            if not glare:  # which can make any grid look odd
                self._complaint = ADVICE_AFTER.get(outcome.kind, Advice.NO_PUZZLE)
                self._takes, self._rest = 0, REST_AFTER_SKIP
            return None
        self._remember(outcome, patch)
        needed = TAKES_NEEDED.get(
            outcome.status, TAKES_FOR_GLARE if glare or patch.glare.any() else TAKES_FOR_DOUBT
        )
        return reading if self._takes >= needed else None

    def _remember(self, finding: Finding, patch: Patch) -> None:
        """Only a sure answer is ever shown live."""
        if finding.status == Status.SOLVED and finding.solution:
            self._answer = _Answer(np.array([[*row] for row in finding.solution]) == "#", patch.sketch)

    @property
    def solved(self) -> bool:
        """Whether the last take left an answer to show live."""
        return self._answer is not None


def _fault(outline: Outline, size: np.ndarray, full_width: float) -> Advice | None:
    """What most keeps a frame from being worth taking. Glare does not, as another frame will show those cells."""
    lattice, patch = outline.lattice, outline.patch
    small = lattice.cell_size * full_width / size[0] < SMALL_CELL
    faults = {
        Advice.MORE_LIGHT: patch.light < DARK,
        Advice.WHOLE_GRID: outline.cut_off,
        Advice.CLOSER: small and (np.ptp(lattice.corners, axis=0) / size).max() < ROOM_TO_COME_CLOSER,
        Advice.HOLD_STILL: patch.sharpness < BLURRED,
    }
    return next((advice for advice, found in faults.items() if found), None)
