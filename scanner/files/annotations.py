"""Copy a PDF with drawings on top. Each is a new annotation, so a page's content and resources stay as they are.

Nothing that the content leaves behind, such as a clip or a transform, reaches an annotation.
"""

import logging
import re
import tempfile
import warnings
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, BinaryIO, cast

import numpy as np
import pikepdf
from pikepdf import Array, Dictionary, Name

from scanner.errors import InputError, OutputError
from scanner.files.pdf import PdfFile
from scanner.files.pdf_metadata import strip_metadata
from scanner.files.writing import LateErrors

PRINTED, LOCKED = 4, 128  # flags of an annotation
READ_ONLY, PUSH_BUTTON = 1, 1 << 16  # flags of a form field
ICON_ONLY = 1  # a button's layout
DAMAGED_OBJECT = re.compile(r"object \d+ \d+")  # in a warning of qpdf's; the others are about the index

log = logging.getLogger(__name__)

# pikepdf's remarks on the original help no user.
warnings.filterwarnings("ignore", message=r"This document has \d+ form widget")
logging.getLogger("pikepdf").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class PdfDrawing:
    """PDF operators for page `page`, from 1. `box` is (left, bottom, right, top) in that page's own space."""

    page: int
    box: tuple[float, float, float, float]
    content: bytes
    resources: dict[str, Any]


def write_annotated(file: PdfFile, drawings: Iterable[PdfDrawing], stream: BinaryIO) -> None:
    """Write all the pages, without the metadata. An owner's password stays on it."""
    try:
        with _opened(file) as pdf, LateErrors(stream) as output:
            strip_metadata(pdf)
            pages = list(pdf.pages)
            for drawing in drawings:
                _add(pdf, pages[drawing.page - 1].obj, drawing)
            locked = pdf.is_encrypted  # pikepdf 9 drops the password unless it may compress.
            pdf.save(
                cast(BinaryIO, output), encryption=locked, compress_streams=locked, fix_metadata_version=False
            )
    except (pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise OutputError(
            f"{file.name} is too damaged to add to; save it again from a PDF viewer, or write a TIFF."
        ) from error


def _opened(file: PdfFile) -> pikepdf.Pdf:
    """The file as it was read. qpdf and PDFium each repair damage in their own way."""
    complaints: list[str] = []
    for repaired in (False, True):
        try:
            pdf = pikepdf.open(file.repaired() if repaired else file.stream, inherit_page_attributes=False)
            len(pdf.objects)  # Counting parses each, and so brings out every warning.
            complaints += map(str, pdf.get_warnings())
            if (complaints or len(pdf.pages) < file.page_count) and not _looks_the_same(pdf, file):
                raise pikepdf.PdfError("A page is not as it was read.")
        except (
            pikepdf.PdfError,
            InputError,
            ValueError,
        ) as error:  # The last, for a number that is too long.
            complaints.append(str(error))
            continue
        if any(map(DAMAGED_OBJECT.search, complaints)):
            log.warning(
                "%s is damaged. Its copy looks the same, but may lack a part; keep the original.", file.name
            )
        return pdf
    raise pikepdf.PdfError(complaints[-1])


def _looks_the_same(pdf: pikepdf.Pdf, file: PdfFile) -> bool:
    with tempfile.TemporaryFile() as stream:
        with LateErrors(stream) as output:
            pdf.save(cast(BinaryIO, output), compress_streams=False, fix_metadata_version=False)
        with PdfFile(file.name, stream) as copy:
            return copy.page_count >= file.page_count and all(
                np.array_equal(copy.thumbnail(number), file.thumbnail(number)) for number in file.select(None)
            )


def _add(pdf: pikepdf.Pdf, page: pikepdf.Object, drawing: PdfDrawing) -> None:
    left, bottom, right, top = drawing.box
    look = pdf.make_stream(
        zlib.compress(b"1 0 0 1 %f %f cm\n" % (-left, -bottom) + drawing.content),
        Type=Name.XObject,
        Subtype=Name.Form,
        Filter=Name.FlateDecode,
        BBox=(0, 0, right - left, top - bottom),  # A button's icon must start at the origin.
        Resources=drawing.resources,
    )
    shared = {
        "/Type": Name.Annot,
        "/Rect": drawing.box,
        "/F": PRINTED | LOCKED,
        "/AP": {"/N": look},
        "/P": page,
    }
    earlier = _entries(page, Name.Annots)
    added = [pdf.make_indirect(Dictionary({**shared, "/Subtype": Name.Stamp, "/T": "Shadescan"}))]
    # Chrome draws form fields above every other annotation, so only another field can cover one.
    # The stamp stays, for the programs that draw no fields.
    if any(_is_field_under(drawing, each) for each in earlier):
        button = Dictionary(
            {**shared, "/Subtype": Name.Widget, "/FT": Name.Btn, "/Ff": READ_ONLY | PUSH_BUTTON}
        )
        button.T = f"Shadescan {look.objgen[0]}"
        # For a viewer that is told to draw each field anew.
        button.MK, button.BS = Dictionary(I=look, TP=ICON_ONLY), Dictionary(W=0)
        added.append(pdf.make_indirect(button))
        if isinstance(form := pdf.Root.get(Name.AcroForm), Dictionary):
            form.Fields = Array([*_entries(form, Name.Fields), added[-1]])
    page.Annots = Array([*earlier, *added])  # A new list, as pages may share the old one.


def _entries(holder: pikepdf.Object, key: Name) -> list[pikepdf.Object]:
    entries = holder.get(key)
    return list(entries) if isinstance(entries, Array) else []


def _is_field_under(drawing: PdfDrawing, annotation: object) -> bool:
    if not isinstance(annotation, Dictionary) or annotation.get(Name.Subtype) != Name.Widget:
        return False
    field = pikepdf.Annotation(annotation).rect
    left, bottom, right, top = drawing.box
    return field.llx < right and left < field.urx and field.lly < top and bottom < field.ury
