"""Turns a printed page into a simulated photo, scan or screenshot, and moves its truth with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from samples.colours import any_hue
from samples.page import Scene
from samples.paint import Layer, clouds

Mapping = Callable[[np.ndarray], np.ndarray]
SMALLEST_CUT = 24  # pixels
MAP_STEP = 8  # picture pixels between the points at which the warp is worked out


@dataclass(frozen=True)
class Pose:
    """How the page lies before the camera. Angles are in radians."""

    roll: float = 0.0
    tilt: float = 0.0
    tilt_direction: float = 0.0
    curl: float = 0.0  # 1 is a page diving into the spine, where cells are half as wide
    spine: float = 0.0  # the direction of the spine from the page's centre
    bow: float = 0.0  # how far lines bend there, in half pages
    wave: float = 0.0  # ripples of loose paper, in half pages


def random_pose(severity: float, rng: np.random.Generator) -> Pose:
    """A hand-held pose; `severity` 1 reaches 45 degrees of tilt and a strong curl. Any turn is possible."""
    curl = rng.uniform(0, 1.2) * severity
    return Pose(
        roll=rng.integers(4) * np.pi / 2 + rng.uniform(-1, 1) * (0.12 + 0.65 * severity**2),
        tilt=rng.uniform(0.2, 1) * np.radians(45) * severity,
        tilt_direction=rng.uniform(0, 2 * np.pi),
        curl=curl,
        spine=rng.choice([0, 2, 0, 2, 1, 3]) * np.pi / 2,
        bow=rng.uniform(-0.2, 0.2) * curl,
        wave=rng.uniform(0, 0.012),
    )


def _turn(angle: float) -> np.ndarray:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _view(pose: Pose) -> np.ndarray:
    """The homography from the flat page to the picture, both centred and in half pages."""
    distance = 3.2
    turn, lean = np.eye(3), np.eye(3)
    turn[:2, :2], lean[:2, :2] = _turn(pose.roll), _turn(pose.tilt_direction)
    tilt = np.array([[np.cos(pose.tilt), 0, 0], [0, 1, 0], [np.sin(pose.tilt) / distance, 0, 1]])
    return np.asarray(lean @ tilt @ lean.T @ turn)


def _project(homography: np.ndarray, points: np.ndarray) -> np.ndarray:
    depth = np.maximum(points @ homography[2, :2] + homography[2, 2], 0.05)
    return np.asarray((points @ homography[:2, :2].T + homography[:2, 2]) / depth[..., None])


def _unroll(flat: np.ndarray, pose: Pose) -> np.ndarray:
    """Which point of the curled page is seen at each point of the flat one."""
    u, v = np.moveaxis(flat @ _turn(pose.spine), -1, 0)
    near = np.clip(u + 0.1, 0, 1.5)
    bent = [u + pose.curl * near**3 / 2, v + near**2 * (pose.bow + 0.12 * pose.curl * v)]
    return np.asarray(
        np.stack(bent, axis=-1) @ _turn(pose.spine).T + pose.wave * np.sin(4 * flat[..., ::-1] + 1)
    )


def _invert(mapping: Mapping, targets: np.ndarray) -> np.ndarray:
    """The points that a mapping near the identity sends to `targets`, by Newton's method."""
    points, step = targets * 0.8, 1e-4
    for _ in range(8):
        now = mapping(points)
        slopes = np.stack([(mapping(points + step * axis) - now) / step for axis in np.eye(2)], axis=-1)
        points = points + np.linalg.solve(slopes, (targets - now)[..., None])[..., 0]
    return np.asarray(points)


def pose_page(page: Scene, pose: Pose, zoom: float, border: float, rng: np.random.Generator) -> Scene:
    """The page on a table, `zoom` pixels a page pixel, framed `border` picture pixels around its grids."""
    printed = np.concatenate([grid.crossings.reshape(-1, 2) for grid in page.grids])
    centre, half = (printed.min(axis=0) + printed.max(axis=0)) / 2, 0.6 * np.ptp(printed, axis=0).max()
    view = _view(pose)
    seen = [
        _project(view, _invert(lambda flat: _unroll(flat, pose), (grid.crossings - centre) / half))
        * half
        * zoom
        for grid in page.grids
    ]
    every = np.concatenate([crossings.reshape(-1, 2) for crossings in seen])
    origin = every.min(axis=0) - border * rng.uniform(0.5, 1.3, 2)
    steps = (
        np.ceil((every.max(axis=0) + border * rng.uniform(0.5, 1.3, 2) - origin) / MAP_STEP).astype(int) + 2
    )
    coarse = np.stack(
        np.meshgrid(*(np.arange(n) * MAP_STEP - (MAP_STEP + 1) / 2 for n in steps + 2)), axis=-1
    )
    source = _unroll(_project(np.linalg.inv(view), (coarse + origin) / (half * zoom)), pose) * half + centre
    source = cv2.resize(source.astype(np.float32), None, fx=MAP_STEP, fy=MAP_STEP)[
        MAP_STEP:-MAP_STEP, MAP_STEP:-MAP_STEP
    ]
    across, along = (rng.uniform(2, 6), rng.uniform(4, 200))[:: rng.choice([-1, 1])]
    grain = 1 + clouds(source.shape, (across, along), rng) * np.float32(rng.uniform(0, 0.12))
    table = cv2.merge(
        [cv2.convertScaleAbs(grain, alpha=255 * part) for part in any_hue((0, 0.7), (0.1, 0.9), rng)]
    )
    soft = cv2.GaussianBlur(page.pixels, (0, 0), 0.45 / min(zoom, 1))
    cv2.remap(soft, source, None, cv2.INTER_LINEAR, table, cv2.BORDER_TRANSPARENT)
    return Scene(
        table, tuple(replace(g, crossings=at - origin) for g, at in zip(page.grids, seen, strict=True))
    )


def crop(scene: Scene, box: tuple[int, int, int, int]) -> Scene:
    """The part (x0, y0, x1, y1) of a scene."""
    x0, y0 = max(box[0], 0), max(box[1], 0)
    grids = tuple(replace(grid, crossings=grid.crossings - (x0, y0)) for grid in scene.grids)
    return Scene(np.ascontiguousarray(scene.pixels[y0 : box[3], x0 : box[2]]), grids)


def cut(scene: Scene, axis: int, line: int, depth: float) -> Scene:
    """An upright scene that ends `depth` cells beyond a level (axis 0) or upright line of its first grid."""
    crossings = scene.grids[0].crossings
    cell = np.linalg.norm(np.diff(crossings, axis=axis), axis=2).mean()
    end = max(SMALLEST_CUT, round(np.take(crossings, line, axis)[:, 1 - axis].mean() + 0.5 + depth * cell))
    height, width = scene.pixels.shape[:2]
    return crop(scene, (0, 0, end, height) if axis else (0, 0, width, end))


def mirror(scene: Scene) -> Scene:
    """The scene as a phone's front camera saves it."""
    last = scene.pixels.shape[1] - 1
    grids = tuple(replace(grid, crossings=grid.crossings * (-1, 1) + (last, 0)) for grid in scene.grids)
    return Scene(np.ascontiguousarray(scene.pixels[:, ::-1]), grids)


def resize(scene: Scene, zoom: float, stretch: float = 1.0) -> Scene:
    """A scene at another size, and `stretch` times as wide again."""
    old = np.array(scene.pixels.shape[1::-1])
    new = np.maximum(np.round(old * zoom * (stretch, 1)), 1).astype(int)
    pixels = cv2.resize(
        scene.pixels, new.tolist(), interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    )
    return Scene(
        pixels, tuple(replace(g, crossings=(g.crossings + 0.5) * new / old - 0.5) for g in scene.grids)
    )


def _scaled(pixels: np.ndarray, gain: Layer, cast: tuple[float, ...] = (1, 1, 1)) -> np.ndarray:
    """8-bit RGB times a gain for each pixel, and one for each colour."""
    planes = zip(cv2.split(pixels), cast, strict=True)
    return cv2.merge([cv2.multiply(plane, gain, scale=part, dtype=cv2.CV_8U) for plane, part in planes])


def crumple(page: Scene, pitch: int, severity: float, rng: np.random.Generator) -> Scene:
    """A page that was folded up and smoothed out: its lines kink, and each facet takes the light differently."""
    height, width = page.pixels.shape[:2]
    span = pitch * rng.uniform(1.3, 3.5)
    shift = np.dstack([clouds((height, width), (span, span), rng) for _ in range(2)]) * np.float32(
        0.035 * span * severity
    )
    places = np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))
    seeds = (rng.random((height // 2, width // 2)) > rng.uniform(2, 14) / pitch**2).astype(np.uint8)
    seeds[0, 0] = 0
    _, facets = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
    tones = (1 - np.abs(rng.normal(0, 0.13 * severity, facets.max() + 1))).astype(np.float32)[facets]
    creases = cv2.Laplacian(tones, -1) * np.float32(rng.uniform(-1, 1))
    tones = cv2.GaussianBlur(tones, (0, 0), rng.uniform(0.4, 2.5)) + creases
    pixels = cv2.remap(page.pixels, places + shift, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def moved(crossings: np.ndarray) -> np.ndarray:
        points = crossings
        for _ in range(3):
            x, y = np.moveaxis(np.clip(points.round().astype(int), 0, (width - 1, height - 1)), -1, 0)
            points = crossings - shift[y, x]
        return points

    grids = tuple(replace(grid, crossings=moved(grid.crossings)) for grid in page.grids)
    return Scene(_scaled(pixels, np.asarray(cv2.resize(tones, (width, height)), np.float32)), grids)


def into_gutter(page: Scene, pitch: int, rng: np.random.Generator) -> Scene:
    """A page of a thick book: towards the spine, just beside its grids, it is squeezed and lies in shadow."""
    if rng.random() < 0.5:
        return mirror(_into_gutter(mirror(page), pitch, rng))
    return _into_gutter(page, pitch, rng)


def _into_gutter(page: Scene, pitch: int, rng: np.random.Generator) -> Scene:
    height, width = page.pixels.shape[:2]
    spine = max(grid.crossings[..., 0].max() for grid in page.grids) + rng.uniform(0.15, 1.4) * pitch
    xs = np.arange(width, dtype=np.float32)
    steep = np.exp(-np.abs(xs - spine) / (rng.uniform(0.9, 2.6) * pitch))
    seen = np.cumsum(1 / (1 + rng.uniform(1, 4.5) * steep)) - 1  # where each column of the page appears
    source = np.interp(np.arange(int(seen[-1])), seen, xs)
    depth, bow = np.interp(source, xs, steep), rng.uniform(-0.7, 0.7) * pitch
    ys = np.arange(height)[:, None] - bow * depth
    places = np.broadcast_to(source, ys.shape).astype(np.float32), ys.astype(np.float32)
    soft = cv2.blur(page.pixels, (2, 1), anchor=(0, 0))
    pixels = cv2.remap(soft, places[0] - 0.5, places[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    gain = (1 - rng.uniform(0.2, 0.6) * depth) * (1 - rng.uniform(0.1, 0.6) * depth**12)

    def moved(at: np.ndarray) -> np.ndarray:
        return np.dstack(
            [np.interp(at[..., 0], xs, seen), at[..., 1] + bow * np.interp(at[..., 0], xs, steep)]
        )

    grids = tuple(replace(grid, crossings=moved(grid.crossings)) for grid in page.grids)
    return Scene(_scaled(pixels, np.tile(gain.astype(np.float32), (height, 1))), grids)


def add_moire(scene: Scene, cell: float, rng: np.random.Generator) -> Scene:
    """The bands, often coloured, that come from a monitor's pixels beating against a camera's."""
    planes = cv2.split(scene.pixels)
    y, x = (
        np.arange(side, dtype=np.float32) / side - np.float32(rng.uniform(-0.2, 1.2))
        for side in planes[0].shape
    )
    waves = max(planes[0].shape) / cell * np.exp(rng.uniform(np.log(0.7), np.log(10)))
    a, b, c, d = (rng.normal(0, (1, 1, 1, 0.4)) * 2 * np.pi * waves * 0.6).astype(np.float32)
    phase = a * x**2 + d * x + (b * y**2)[:, None] + c * np.outer(y, x)
    pace = np.hypot(*np.gradient(phase))  # A lens blurs the finest bands away.
    strength = np.float32(rng.uniform(0.04, 0.33)) / (1 + (pace / np.float32(rng.uniform(0.8, 2.5))) ** 2)
    apart = np.float32(rng.choice([0, 2.1, 2.1, rng.uniform(0.5, 2.1)]))
    gains = (1 + strength * np.cos(phase + n * apart) for n in range(3))
    lit = [cv2.multiply(plane, gain, dtype=cv2.CV_8U) for plane, gain in zip(planes, gains, strict=True)]
    return replace(scene, pixels=cv2.merge(lit))


def _oval(shape: tuple[int, ...], softness: float, rng: np.random.Generator) -> Layer:
    """A random oval, 1 inside, whose rim fades over about `softness` of its radius."""
    y, x = np.indices(shape) / max(shape)
    local = (np.stack([x, y], axis=-1) - rng.uniform(0, 1, 2)) @ _turn(rng.uniform(0, np.pi))
    radius = np.hypot(local[..., 0] / rng.uniform(0.1, 0.35), local[..., 1] / rng.uniform(0.25, 0.7))
    return np.asarray(0.5 + 0.5 * np.tanh((1 - radius) / softness), np.float32)


def light(scene: Scene, severity: float, rng: np.random.Generator) -> Scene:
    """Uneven light of any warmth, a hand's shadow, glare and haze."""
    size = scene.pixels.shape[1::-1]
    shape = size[1] // 4 + 1, size[0] // 4 + 1
    span = max(shape) / rng.uniform(1, 3)
    gain = rng.uniform(0.45, 0.97) * (1 + clouds(shape, (span, span), rng) * 0.09)
    if rng.random() < 0.3 + 0.5 * severity:
        softness = float(np.exp(rng.uniform(np.log(0.012), np.log(0.3))))
        gain *= 1 - _oval(shape, softness, rng) * rng.uniform(0.15, 0.4 + 0.25 * severity)
    veil = np.full(shape, rng.uniform(0, 0.4) if rng.random() < 0.25 else 0, np.float32)
    if rng.random() < 0.5 * severity:
        veil += (1 - veil) * _oval(shape, 0.6, rng) * rng.uniform(0.2, 0.65)
    warmth, green = rng.normal(0.03, 0.1), rng.normal(0, 0.035)
    cast = np.array([1 + warmth, 1 + green, 1 - 1.3 * warmth])
    lit = _scaled(
        scene.pixels, np.asarray(cv2.resize(gain * (1 - veil), size), np.float32), tuple(cast / cast.max())
    )
    glare = cv2.resize(cv2.convertScaleAbs(veil, alpha=255 * min(1, 1.2 * float(gain.mean()))), size)
    return replace(scene, pixels=cv2.add(lit, cv2.cvtColor(glare, cv2.COLOR_GRAY2RGB)))


def blur(scene: Scene, focus: float, shake: float, rng: np.random.Generator) -> Scene:
    """Poor focus (a spread in pixels), shake (a length in pixels), and the sharpening that phones answer with."""
    pixels = cv2.GaussianBlur(scene.pixels, (0, 0), max(focus, 0.3))
    if shake > 1.5:
        size = int(shake) // 2 * 2 + 3
        trail = np.zeros((size, size), np.float32)
        trail[size // 2] = np.abs(np.arange(size) - size // 2) <= shake / 2
        turn = cv2.getRotationMatrix2D((size // 2, size // 2), rng.uniform(0, 180), 1)
        kernel = cv2.warpAffine(trail, turn, (size, size))
        pixels = cv2.filter2D(pixels, -1, kernel / kernel.sum())
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.2)
        pixels = cv2.addWeighted(pixels, 1 + amount, cv2.GaussianBlur(pixels, (0, 0), 1 + focus), -amount, 0)
    return replace(scene, pixels=pixels)


def add_dust(scene: Scene, cell: float, rng: np.random.Generator) -> Scene:
    """Specks on a scanner's glass."""
    pixels = scene.pixels.copy()
    for _ in range(int(pixels.size / 3 / cell**2 * rng.uniform(0, 0.5))):
        centre = int(rng.integers(pixels.shape[1] * 8)), int(rng.integers(pixels.shape[0] * 8))
        radius = rng.triangular(0.008, 0.02, 0.06) * cell * 8
        axes = int(radius), int(radius * rng.uniform(0.5, 1))
        cv2.ellipse(pixels, centre, axes, rng.uniform(0, 180), 0, 360, [rng.uniform(0, 128)] * 3, -1, shift=3)
    return replace(scene, pixels=pixels)


def record(scene: Scene, noise: float, quality: int, rng: np.random.Generator) -> Scene:
    """The scene after sensor noise, and a JPEG of this quality (100 for none), which also smears its hues."""
    pixels = scene.pixels
    if noise:
        grain = rng.choice([1, 1, 2])
        speckle = (clouds(pixels.shape, (grain, grain), rng) * np.float32(255 * noise)).astype(np.int16)
        # Each colour has some noise of its own.
        planes = [speckle, *((speckle + np.roll(speckle, 7 * n, axis=0)) * 2 // 3 for n in (1, 2))]
        pixels = cv2.add(pixels, cv2.merge(planes), dtype=cv2.CV_8U)
    if quality < 100:
        stored = cv2.imencode(
            ".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality]
        )[1]
        pixels = np.asarray(cv2.imdecode(stored, cv2.IMREAD_COLOR_RGB), np.uint8)
    return replace(scene, pixels=pixels)


def in_grey(scene: Scene, threshold: float | None = None) -> Scene:
    """The scene without its colours, or with a `threshold` in black and white alone."""
    grey = cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2GRAY)
    grey = grey if threshold is None else (grey > threshold).astype(np.uint8) * 255
    return replace(scene, pixels=cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB))
