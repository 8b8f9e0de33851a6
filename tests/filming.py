"""Films for Chromium to play as its camera."""

from dataclasses import replace

from benchmarks.browser import camera_flags
from samples.films import STILL, film_of

SIZE = (720, 960)


def camera_showing(folder, shown, moments=(0,), **handling):
    """Chromium's flags for a camera that shows each of these moments of a film for half a second."""
    film_of(shown, replace(STILL, **handling), size=SIZE).write(folder / "film.mjpeg", moments, 15)
    return camera_flags(folder / "film.mjpeg")
