"""A captured photo carries its reading, which several frames made, and which its own pixels would not give again.

The reading is text after the end of the JPEG, where every decoder ignores it. So the photo is stored, saved to a
backup and opened again as any other file is.
"""

import base64
import binascii
import zlib

from scanner.errors import InputError
from scanner.model.reading import Reading
from scanner.model.storing import reading_from_bytes, reading_to_bytes

MARK = "\nShadescan reading: "
LONGEST = 4_000_000  # bytes of a trailer, as in worker.js
LARGEST_READING = 20_000_000  # bytes, once it is unpacked


def trailer_of(reading: Reading) -> str:
    return MARK + base64.b64encode(reading_to_bytes(reading)).decode()


def reading_after(data: bytes) -> Reading | None:
    """The reading at the end of a file. With none, or a damaged one, the file is to be read as a photo."""
    _, mark, text = data[-LONGEST:].rpartition(MARK.encode())
    if not mark:
        return None
    try:
        stored = base64.b64decode(text, validate=True)
        if len(zlib.decompressobj().decompress(stored[1:], LARGEST_READING)) == LARGEST_READING:
            return None
        return reading_from_bytes(stored)
    except (binascii.Error, zlib.error, InputError):
        return None
