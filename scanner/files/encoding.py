"""Pillow pictures as the bytes of a file. They carry the colour profile and resolution, and nothing else."""

import io
from collections.abc import Iterable
from contextlib import closing
from typing import Any, BinaryIO

from PIL import Image

from scanner.errors import OutputError
from scanner.files.kinds import PDF, PNM, TIFF, FileKind
from scanner.files.pixels import portable_info
from scanner.files.raster import load_plugin
from scanner.files.writing import LateErrors

DEFAULT_DPI = 200  # of a picture that states none, on a PDF page


def encode(image: Image.Image, kind: FileKind) -> bytes:
    """One picture as a file of that kind."""
    load_plugin(kind)
    settings: dict[str, Any] = {**kind.saving, **portable_info(image)}
    if kind == TIFF:
        settings["compression"] = "group4" if image.mode == "1" else "tiff_adobe_deflate"
    if kind == PDF:
        settings.setdefault("dpi", (DEFAULT_DPI, DEFAULT_DPI))
        if image.mode == "1":
            del settings["quality"]  # It is stored as a fax, whose encoder refuses the setting.
    stream = io.BytesIO()
    try:
        image.save(stream, kind.name, **settings)
    except (OSError, ValueError, RuntimeError) as error:
        size = f"{image.width}x{image.height}"
        raise OutputError(f"Cannot save a {size} picture as {kind.name} ({error}); try PNG.") from error
    return stream.getvalue()


def write_pages(images: Iterable[Image.Image], kind: FileKind, stream: BinaryIO) -> None:
    """Write a TIFF, a PDF or a PNM with one decoded page in memory at a time, which Pillow's `save_all` does not."""
    pages = (encode(image, kind) for image in images)
    if kind == PNM:
        stream.writelines(pages)
    else:
        (_join_tiffs if kind == TIFF else _join_pdfs)(pages, stream)


def _join_tiffs(pages: Iterable[bytes], stream: BinaryIO) -> None:
    from PIL.TiffImagePlugin import AppendingTiffWriter

    writer = AppendingTiffWriter(stream)
    for page in pages:
        writer.write(page)
        writer.newFrame()


def _join_pdfs(pages: Iterable[bytes], stream: BinaryIO) -> None:
    import pypdfium2 as pdfium

    from scanner.files.pdf import PDFIUM

    with PDFIUM, closing(pdfium.PdfDocument.new()) as joined, LateErrors(stream) as output:
        for page in pages:
            with closing(pdfium.PdfDocument(page)) as single:
                joined.import_pages(single)
        joined.save(output)
