"""Turns a printed page into a simulated photo, scan or screenshot, and moves its truth with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from samples.page import Scene
from samples.paint import Layer, clouds

Mapping = Callable[[np.ndarray], np.ndarray]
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
    grain = clouds(source.shape, (across, along), rng)
    table = (grain * rng.uniform(0, 0.08) + rng.uniform(0.1, 0.9)).astype(np.float32)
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


def resize(scene: Scene, zoom: float) -> Scene:
    """A scene at another size."""
    old = np.array(scene.pixels.shape[1::-1])
    new = np.maximum(np.round(old * zoom), 1).astype(int)
    pixels = cv2.resize(
        scene.pixels, new.tolist(), interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    )
    return Scene(
        pixels, tuple(replace(g, crossings=(g.crossings + 0.5) * new / old - 0.5) for g in scene.grids)
    )


def _oval(shape: tuple[int, ...], softness: float, rng: np.random.Generator) -> Layer:
    """A random oval, 1 inside, whose rim fades over about `softness` of its radius."""
    y, x = np.mgrid[: shape[0] : 4, : shape[1] : 4] / max(shape)
    local = (np.stack([x, y], axis=-1) - rng.uniform(0, 1, 2)) @ _turn(rng.uniform(0, np.pi))
    radius = np.linalg.norm(local / (rng.uniform(0.1, 0.35), rng.uniform(0.25, 0.7)), axis=-1)
    inside = (0.5 + 0.5 * np.tanh((1 - radius) / softness)).astype(np.float32)
    return np.asarray(cv2.resize(inside, (shape[1], shape[0])), np.float32)


def light(scene: Scene, severity: float, rng: np.random.Generator) -> Scene:
    """Uneven light, a hand's shadow and glare."""
    pixels = scene.pixels
    span = max(pixels.shape) / rng.uniform(1, 3)
    pixels = pixels * (rng.uniform(0.55, 0.97) * (1 + clouds(pixels.shape, (span, span), rng) * 0.09))
    if rng.random() < 0.3 + 0.5 * severity:
        softness = float(np.exp(rng.uniform(np.log(0.012), np.log(0.3))))
        pixels *= 1 - _oval(pixels.shape, softness, rng) * rng.uniform(0.15, 0.35 + 0.3 * severity)
    if rng.random() < 0.5 * severity:
        pixels += (1 - pixels) * _oval(pixels.shape, 0.6, rng) * rng.uniform(0.2, 0.7)
    if rng.random() < 0.25:
        pixels = pixels + (pixels.mean() - pixels) * rng.uniform(0, 0.5)
    return replace(scene, pixels=pixels.astype(np.float32))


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
    for _ in range(int(pixels.size / cell**2 * rng.uniform(0, 0.5))):
        centre = int(rng.integers(pixels.shape[1] * 8)), int(rng.integers(pixels.shape[0] * 8))
        radius = rng.triangular(0.008, 0.02, 0.06) * cell * 8
        axes = int(radius), int(radius * rng.uniform(0.5, 1))
        cv2.ellipse(pixels, centre, axes, rng.uniform(0, 180), 0, 360, rng.uniform(0, 0.5), -1, shift=3)
    return replace(scene, pixels=pixels)


def record(scene: Scene, noise: float, quality: int, rng: np.random.Generator) -> Scene:
    """The scene as 8-bit grey, after sensor noise and a JPEG of this quality (100 for none)."""
    grain = rng.choice([1, 1, 2])
    noisy = scene.pixels + clouds(scene.pixels.shape, (grain, grain), rng) * noise if noise else scene.pixels
    pixels = np.clip(noisy * 255 + 0.5, 0, 255).astype(np.uint8)
    if quality < 100:
        stored = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        pixels = np.asarray(cv2.imdecode(stored, cv2.IMREAD_GRAYSCALE), np.uint8)
    return replace(scene, pixels=pixels)
