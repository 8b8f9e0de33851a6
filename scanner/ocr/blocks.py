"""Finds the blocks of text in a flat picture: words close together on one line, dark on light or in a badge."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

PAPER_STEP = 8  # pixels in one pixel of the estimate of the paper
PAPER_REACH = 3.0  # cells: wider than a badge, so that one is not taken for a shadow
INK = 0.3  # the share of the paper's brightness that print takes away, at least
SMALLEST_TEXT = 8  # pixels tall
TALLEST_TEXT = 2.5  # cells
LONGEST_GLYPH = 6  # times its height; longer and thin is a rule
BADGE_SOLIDITY = 0.93  # of its outline: a box, a disc or a pill
BADGE_TEXT = (0.015, 0.4)  # the share of a badge that its text takes
COUNTER = 0.11  # of its box, that the hole of an O takes at least
LETTER_HEIGHT, LETTER_GAP, WIDEST_LETTER = 0.6, 0.3, 1.5  # of a capital's height, for it and the next letter
WORD_GAP, PHRASE_GAP = 0.4, 1.3  # times the height of the text
MOST_PIECES = 1500  # more is a photograph or a halftone


@dataclass(frozen=True, eq=False)
class Block:
    """`ink` is uint8, 0 for paper and 255 for full ink. `left` and `top` are its place in the picture."""

    left: int
    top: int
    ink: np.ndarray
    in_badge: bool = False

    @property
    def right(self) -> int:
        return self.left + int(self.ink.shape[1])

    @property
    def bottom(self) -> int:
        return self.top + int(self.ink.shape[0])


def find_blocks(rgb: np.ndarray, free: np.ndarray, pitch: float) -> list[Block]:
    """The blocks in the part of the picture where `free` is set. `pitch` is the pixels in a cell."""
    from skimage.measure import label, regionprops

    ink = _ink(rgb, free, pitch)
    strong = np.percentile(ink[ink > INK], 90) if (ink > INK).any() else 1.0
    mask = ink > max(INK, 0.4 * strong)
    parts = regionprops(label(mask))
    if len(parts) > MOST_PIECES:
        parts = sorted(parts, key=lambda part: -part.area)[:MOST_PIECES]
    blocks, glyphs = list[Block](), []
    in_badge = np.zeros_like(mask)
    for part in sorted(parts, key=lambda part: -part.area_bbox):
        top, left, bottom, right = part.bbox
        height, width = bottom - top, right - left
        if in_badge[part.slice][part.image].any() or part.area < 4:
            continue
        is_rule = width > max(LONGEST_GLYPH * height, 1.5 * pitch) and part.area < 0.2 * pitch * width
        body = _filled(part.image)
        text = None if _is_letter(part.bbox, mask, body & ~part.image) else _badge_text(rgb[part.slice], body)
        if text is not None:
            in_badge[part.slice] |= body
            boxes = [each.bbox for each in regionprops(label(text > 0.5)) if each.area >= 4]
            blocks += [replace(each, in_badge=True) for each in _blocks(text, boxes, left, top)]
        elif height > TALLEST_TEXT * pitch or is_rule or _is_frame(part.image, body, mask[part.slice]):
            ink[part.slice][_grown(part.image)] = 0
        else:
            glyphs.append(part.bbox)
    return [*blocks, *_blocks(np.where(_grown(in_badge), 0, ink), glyphs, 0, 0)]


def _ink(rgb: np.ndarray, free: np.ndarray, pitch: float) -> np.ndarray:
    """0 for paper to 1 for black, by the channel that is darkest, so that coloured print is as clear as black."""
    if np.median(rgb[::PAPER_STEP, ::PAPER_STEP].max(axis=2)) < 80:  # a screen in dark mode
        rgb = 255 - rgb
    coarse = cv2.resize(rgb, None, fx=1 / PAPER_STEP, fy=1 / PAPER_STEP, interpolation=cv2.INTER_AREA)
    reach = int(PAPER_REACH * pitch / PAPER_STEP) | 1
    coarse = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    level = cv2.divide(rgb, cv2.resize(coarse, rgb.shape[1::-1]), scale=255)
    darkest = np.minimum(np.minimum(level[..., 0], level[..., 1]), level[..., 2])
    return np.asarray((255 - darkest) * free * np.float32(1 / 255))


def _filled(shape: np.ndarray) -> np.ndarray:
    outlines, _ = cv2.findContours(shape.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(np.zeros(shape.shape, np.uint8), outlines, -1, (1,), cv2.FILLED) > 0)


def _grown(shape: np.ndarray) -> np.ndarray:
    return np.asarray(cv2.dilate(shape.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0)


def _solidity(shape: np.ndarray) -> float:
    hull = cv2.convexHull(np.argwhere(shape)[:, ::-1].astype(np.int32))
    return float(shape.sum() / cv2.fillConvexPoly(np.zeros(shape.shape, np.uint8), hull, (1,)).sum())


def _is_letter(box: tuple[int, ...], mask: np.ndarray, holes: np.ndarray) -> bool:
    """A bold O looks like a badge, but has a plain hole, or print of its own height right beside it."""
    top, left, bottom, right = box
    height, near = bottom - top, round(LETTER_GAP * (bottom - top))
    has_islands = (mask[top:bottom, left:right] & holes).sum() > SMALLEST_TEXT  # as a white 8 or 0 has
    if has_islands or right - left > WIDEST_LETTER * height:
        return False
    beside = np.hstack([mask[top:bottom, max(left - near, 0) : left], mask[top:bottom, right : right + near]])
    return bool(
        beside.any(axis=1).mean() > LETTER_HEIGHT or (holes.mean() > COUNTER and _solidity(holes) > 0.85)
    )


def _badge_text(rgb: np.ndarray, body: np.ndarray) -> np.ndarray | None:
    """The text on a filled shape as ink from 0 to 1, whether lighter or darker than it. None if it is no badge."""
    from skimage.filters import threshold_otsu

    height, width = body.shape
    if height < 2.5 * SMALLEST_TEXT or width < 0.8 * height or _solidity(body) < BADGE_SOLIDITY:
        return None
    rim = np.ones((2 * max(1, height // 16) + 1,) * 2, np.uint8)
    inner = cv2.erode(body.astype(np.uint8), rim, borderValue=(0,)) > 0
    grey = cv2.cvtColor(np.ascontiguousarray(rgb), cv2.COLOR_RGB2GRAY).astype(np.float32)
    if not inner.any() or np.ptp(grey[inner]) < 255 * INK / 2:
        return None
    ground = np.median(grey[body & ~inner])
    face = np.median(grey[inner])
    change = np.abs(grey - face) * inner
    text = change > threshold_otsu(change[inner])
    share, contrast = text.sum() / body.sum(), np.percentile(change[text], 90)
    if abs(ground - face) > contrast / 2 or not BADGE_TEXT[0] < share < BADGE_TEXT[1]:
        return None
    rows = np.nonzero(text)[0]
    if (
        np.ptp(rows) < max(SMALLEST_TEXT, 0.2 * height)
        or not rows.min() < 0.45 * height < 0.55 * height < rows.max()
    ):
        return None
    return np.asarray(np.clip(change / contrast, 0, 1))


def _is_frame(shape: np.ndarray, body: np.ndarray, mask: np.ndarray) -> bool:
    """Whether the shape is a thin ring or box around other print."""
    held = np.nonzero(mask & body & ~shape)[0]
    if not len(held) or np.ptp(held) < max(SMALLEST_TEXT, 0.3 * len(shape)) or len(shape) < 3 * SMALLEST_TEXT:
        return False
    return bool(shape.sum() < 0.35 * body.sum() and _solidity(body) > BADGE_SOLIDITY)


def _blocks(ink: np.ndarray, boxes: list[tuple[int, ...]], left: int, top: int) -> Iterator[Block]:
    """Glyphs, as (top, left, bottom, right), join into words whatever their size, and words of like size on."""
    words = _joined(np.array(boxes, int).reshape(-1, 4), _in_one_word)
    words = words[(words[:, 2:] - words[:, :2]).max(axis=1) >= SMALLEST_TEXT * 0.75]
    for y0, x0, y1, x1 in _joined(words, _in_one_phrase).tolist():
        if y1 - y0 >= SMALLEST_TEXT:
            y0, x0 = max(y0 - 1, 0), max(x0 - 1, 0)
            part = ink[y0 : y1 + 1, x0 : x1 + 1]
            part = np.clip(part / np.percentile(part, 98).clip(INK) * 1.15 - 0.15, 0, 1)
            yield Block(left + x0, top + y0, (255 * part).astype(np.uint8))


JoinTest = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def _in_one_word(gap: np.ndarray, overlap: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Side by side; or a dot or a stroke just above or below."""
    stacked = (gap < 0) & (overlap > -0.25 * high) & (low < 0.35 * high)
    return np.asarray(((gap <= WORD_GAP * high) & (overlap >= 0.5 * low)) | stacked)


def _in_one_phrase(gap: np.ndarray, overlap: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    alike = (high < 1.9 * low) | (low < SMALLEST_TEXT)
    return np.asarray((gap <= PHRASE_GAP * high) & (overlap >= 0.6 * low) & alike)


def _joined(boxes: np.ndarray, belong: JoinTest) -> np.ndarray:
    """(n, 4) boxes, merged until no two belong together."""
    while True:
        starts, ends = boxes[:, :2], boxes[:, 2:]
        shared = np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts)
        heights = (ends - starts)[:, 0]
        low, high = np.minimum.outer(heights, heights), np.maximum.outer(heights, heights)
        group = np.arange(len(boxes))
        for one, other in np.argwhere(np.triu(belong(-shared[..., 1], shared[..., 0], low, high), 1)):
            group[group == group[other]] = group[one]
        members = [boxes[group == each] for each in np.unique(group)]
        if len(members) == len(boxes):
            return boxes
        boxes = np.array([[*each[:, :2].min(axis=0), *each[:, 2:].max(axis=0)] for each in members])
