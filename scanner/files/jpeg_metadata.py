"""JPEG and JPEG 2000 data without their metadata. The compressed pixels are copied as they are."""

import re
from collections.abc import Iterator

MARKER = re.compile(rb"\xff[\xc0-\xcf\xd8-\xfe]")  # but not a restart marker, which is part of the pixels
START, END, PIXELS, COMMENT = 0xD8, 0xD9, 0xDA, 0xFE
APPLICATION = range(0xE0, 0xF0)  # the markers of EXIF, XMP, IPTC, thumbnails and makers' notes
#: The segments among those that say how to take the colours, by how they begin, with the bytes that do so.
COLOUR_SEGMENTS = {b"JFIF\0": 12, b"Adobe": 12, b"ICC_PROFILE\0": None}

CODESTREAM, FIRST_TILE, REMARK = b"\xff\x4f", b"\xff\x90", b"\xff\x64"  # markers of JPEG 2000
PICTURE_BOXES = (b"jP  ", b"ftyp", b"rreq", b"jp2h", b"jpch", b"jplh", b"jp2c")


def bare_jpeg(data: bytes) -> tuple[bytes, int]:
    """The first picture, and where it ends in `data`. Phones put a video or a depth map after it."""
    parts, at, in_pixels = [], 0, False
    while found := MARKER.search(data, at):
        marker, start = found[0][1], found.start()
        length = 0 if marker in (START, END) else int.from_bytes(data[start + 2 : start + 4])
        parts.append(data[at:start])
        at = found.end() + length
        if marker in APPLICATION or marker == COMMENT:
            # Damage can make such a marker among the pixels. A decoder stops at it, so an empty one stays.
            bodies = [b""] if in_pixels else _colour(data[start + 4 : at])
            parts += [found[0] + (len(body) + 2).to_bytes(2) + body for body in bodies]
        else:
            parts.append(data[start:at])
        in_pixels |= marker == PIXELS
        if marker == END:
            return b"".join(parts), at
    return b"".join([*parts, data[at:]]), len(data)


def _colour(body: bytes) -> Iterator[bytes]:
    for name, length in COLOUR_SEGMENTS.items():
        if body.startswith(name):
            yield body[:length] + bytes(2) * (name == b"JFIF\0")  # the size of its thumbnail


def bare_jpeg2000(data: bytes) -> bytes:
    """A file of boxes, or a codestream alone."""
    if data.startswith(CODESTREAM):
        return _without_remarks(data)
    parts, at = [], 0
    while at + 8 <= len(data):
        length, kind, header = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8], 8
        if length == 1:
            length, header = int.from_bytes(data[at + 8 : at + 16]), 16
        end = at + length if length >= header else len(data)
        if kind in PICTURE_BOXES:
            body = _without_remarks(data[at + header : end]) if kind == b"jp2c" else data[at + header : end]
            parts += [(len(body) + 8).to_bytes(4), kind, body]
        at = end
    return b"".join(parts)


def _without_remarks(codestream: bytes) -> bytes:
    parts, at = [codestream[:2]], 2
    while (marker := codestream[at : at + 2]).startswith(b"\xff") and marker != FIRST_TILE:
        end = at + 2 + int.from_bytes(codestream[at + 2 : at + 4])
        if marker != REMARK:
            parts.append(codestream[at:end])
        at = end
    return b"".join([*parts, codestream[at:]])
