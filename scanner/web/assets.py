"""The page's own files, for any server that shows the page or its editor."""

import json
from importlib.resources import files
from pathlib import PurePosixPath

from solver.model import HAS_ROOMS

MEDIA_TYPES = {  # Python's own table comes from the registry on Windows, where scripts may be text/plain.
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
}


def static_assets(package: str = "scanner.web", folder: str = "static") -> dict[str, tuple[bytes, str]]:
    """The content and the media type of each, by its name. The pages learn the genres from genres.js."""
    genres = {name: {"title": name.title(), "hasRooms": has_rooms} for name, has_rooms in HAS_ROOMS.items()}
    script = f"export const GENRES = {json.dumps(genres)};\n"
    return {"genres.js": (script.encode(), MEDIA_TYPES[".js"])} | {
        asset.name: (asset.read_bytes(), media_type)
        for asset in files(package).joinpath(folder).iterdir()
        if (media_type := MEDIA_TYPES.get(PurePosixPath(asset.name).suffix))
    }
