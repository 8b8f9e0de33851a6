"""Builds the site: the server's own page, with the site's scripts laid over it, and all that they load."""

import base64
import hashlib
import io
import json
import shutil
from importlib.resources import files
from pathlib import Path, PurePosixPath

from PIL import Image, ImageDraw

from phone.downloads import BuildError, Files, write_files
from phone.licences import licences
from phone.vendor import vendor_files
from scanner.web import assets

SERVICE_WORKER = "service-worker.js"
MEDIA_TYPES = assets.MEDIA_TYPES | {
    ".bin": "application/octet-stream",
    ".json": "application/json",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
ICON_SIDES = (192, 512)
HEAD = """  <meta http-equiv="Content-Security-Policy"
    content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; base-uri 'none'">
  <script type="module" src="static/early.js" async></script>
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
  <title>"""
MANIFEST = {
    "name": "Shadescan",
    "description": "Photograph a Heyawake or Hitori, and get its answer, a hint, or a check of your work.",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": "#f6f4ee",
    "theme_color": "#f6f4ee",
    "icons": [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in ICON_SIDES
        for purpose in ("any", "maskable")
    ],
    "share_target": {
        "action": "share",
        "method": "POST",
        "enctype": "multipart/form-data",
        "params": {"files": [{"name": "picture", "accept": ["image/*", "application/pdf"]}]},
    },
}


def site_files(downloads: Path) -> Files:
    """Every file but the service worker, by its path. `downloads` is where the packages are kept."""
    static = {name: data for name, (data, _) in assets.static_assets().items()}
    static |= {each.name: each.read_bytes() for each in files("phone").joinpath("scripts").iterdir()}
    vendor = vendor_files(downloads)
    in_snapshots = b"".join([*vendor.values(), static["python.js"], static["networks.js"]])
    static["release.js"] = (
        f'export const VENDOR_HASH = "{hashlib.sha256(in_snapshots).hexdigest()}";\n'.encode()
    )
    page = static.pop("index.html").decode()
    page = page.replace("  <title>", HEAD).replace("static/main.js", "static/site.js")
    return {
        "index.html": page.encode(),
        "manifest.json": json.dumps(MANIFEST, indent=2).encode(),
        "licences.txt": licences(downloads),
        **{f"icon-{side}.png": _icon(side) for side in ICON_SIDES},
        **{f"static/{name}": data for name, data in static.items()},
        **{f"vendor/{name}": data for name, data in vendor.items()},
    }


def write_site(site: Files, folder: Path) -> None:
    """Write the files and their service worker, in place of an earlier site but of nothing else."""
    if folder.exists() and any(folder.iterdir()):
        if not (folder / SERVICE_WORKER).exists():
            raise BuildError(f"{folder} holds something other than the site; name an empty folder.")
        shutil.rmtree(folder)
    write_files({SERVICE_WORKER: _service_worker(site), **site}, folder)


def _service_worker(site: Files) -> bytes:
    listed = {
        path: {
            "hash": base64.b64encode(hashlib.sha256(data).digest()).decode(),
            "size": len(data),
            "type": MEDIA_TYPES[PurePosixPath(path).suffix],
        }
        for path, data in sorted(site.items())
    }
    script = files("phone").joinpath(SERVICE_WORKER).read_bytes()
    return f"const FILES = {json.dumps(listed, indent=1)};\n\n".encode() + script


def _icon(side: int) -> bytes:
    """The page's icon.svg, small enough to survive being cut to a circle."""
    image = Image.new("RGB", (side, side), "#1c54eb")
    cell, gap = round(side * 0.18), max(side // 100, 2)
    for row in range(3):
        for col in range(3):
            left, top = ((side - 3 * cell + gap) // 2 + cell * place for place in (col, row))
            colour = "#14213f" if row == col > 0 else "white"
            ImageDraw.Draw(image).rectangle((left, top, left + cell - gap, top + cell - gap), colour)
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()
