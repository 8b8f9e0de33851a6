"""Takes out of a PDF what its pages do not show, and what may tell who made it, where or when.

The title stays, as viewers show it, and so do bookmarks, links to the web and form fields.
"""

import base64
import re
from contextlib import suppress
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream

from scanner.files.jpeg_metadata import bare_jpeg, bare_jpeg2000

#: Keys of the document, a page or a picture: XMP, an editor's own data, the original's path, files and map positions.
PRIVATE = (
    *("/Metadata", "/PieceInfo", "/LastModified", "/SpiderInfo", "/Thumb", "/OPI"),
    *("/AF", "/Collection", "/VP", "/Measure", "/PtData", "/LGIDict"),
    *("/Perms", "/DSS"),  # of signatures, which no copy keeps valid
)
HIDDEN_ANNOTATIONS = ("/Text", "/Popup", "/FileAttachment", "/Sound")  # an icon at most, which opens the rest
REMARKS = ("/T", "/Subj", "/Contents", "/RC", "/M", "/CreationDate", "/IRT", "/Popup")  # on an annotation
FILE_ACTIONS = ("/Launch", "/GoToR")  # links that hold a path
PATH = re.compile(r"\\|^[/~]|^[A-Za-z]:/|^file:")
INLINE_JPEG = re.compile(rb"(\bBI\s.{0,400}?/DCT.{0,400}?\sID\s+)(\xff\xd8|s4I)", re.DOTALL)  # raw or ASCII85


def strip_metadata(pdf: pikepdf.Pdf) -> None:
    """Change the open file. Each picture that had metadata is held in memory until the file is closed."""
    info = pdf.trailer.get(Name.Info)
    title = info.get(Name.Title) if isinstance(info, Dictionary) else None
    _drop(pdf.trailer, "/Info")
    if isinstance(title, pikepdf.String) and not PATH.search(str(title)):
        pdf.docinfo.Title = title
    _drop(pdf.Root, *PRIVATE)
    _drop(pdf.Root.get(Name.Names), "/EmbeddedFiles", "/URLS", "/IDS")
    contents = set()
    for page in pdf.pages:
        _drop(page.obj, *PRIVATE)
        _strip_annotations(page.obj)
        contents |= {each.objgen for each in _listed(page.obj.get(Name.Contents)) if isinstance(each, Stream)}
    _drop_file_action(pdf.Root, "/OpenAction")
    for each in pdf.objects:
        if isinstance(each, Dictionary):  # such as a bookmark
            _drop_file_action(each)
        elif isinstance(each, Stream):
            # Then nothing can read it. ValueError is for a filter that is no name.
            with suppress(pikepdf.PdfError, pikepdf.DataDecodingError, ValueError):
                _strip_stream(each, each.objgen in contents or each.get(Name.Subtype) == Name.Form)


def _drop(holder: object, *keys: str) -> None:
    if isinstance(holder, Dictionary | Stream):
        for key in set(keys) & set(holder.keys()):
            del holder[key]


def _drop_file_action(holder: pikepdf.Object, key: str = "/A") -> None:
    action = holder.get(key)
    if isinstance(action, Dictionary) and (
        str(action.get(Name.S)) in FILE_ACTIONS or PATH.search(str(action.get(Name.URI, "")))
    ):
        _drop(holder, key)


def _listed(value: pikepdf.Object | None) -> list[pikepdf.Object]:
    return [] if value is None else list(value) if isinstance(value, Array) else [value]


def _strip_annotations(page: pikepdf.Object) -> None:
    """What is drawn on the page stays, without its author, its date and the comment on it."""
    annotations = [each for each in _listed(page.get(Name.Annots)) if isinstance(each, Dictionary)]
    for each in annotations:
        kind = str(each.get(Name.Subtype))
        _drop(each, *PRIVATE, "/FS", "/Sound")
        if kind != "/Widget":
            shown = ("/Contents", "/RC") if kind == "/FreeText" else ()
            _drop(each, *(key for key in REMARKS if key not in shown))
        if each.get(Name.FT) == Name.Sig:
            _drop(each, "/V")
        _drop_file_action(each)
    if annotations:
        page.Annots = Array(
            each for each in annotations if str(each.get(Name.Subtype)) not in HIDDEN_ANNOTATIONS
        )


def _strip_stream(stream: Stream, is_content: bool) -> None:
    _drop(stream, *PRIVATE)
    *outer, last = _listed(stream.get(Name.Filter)) or [Name.Identity]
    if stream.get(Name.Type) in (Name.Metadata, Name.EmbeddedFile):  # wherever else it is referred to
        _drop(stream, "/Params")
        stream.write(b"")
    elif last in (Name.DCTDecode, Name.DCT, Name.JPXDecode):
        settings = _listed(stream.get(Name.DecodeParms))
        data = stream.read_raw_bytes()
        if outer:
            with pikepdf.new() as scratch:
                wrapped = scratch.make_stream(data, Filter=[Name(str(each)) for each in outer])
                if any(each is not None for each in settings[: len(outer)]):
                    parms = Array(settings[: len(outer)]).unparse(resolved=True)
                    wrapped.DecodeParms = pikepdf.Object.parse(parms)
                data = wrapped.read_bytes(pikepdf.StreamDecodeLevel.specialized)
        bare = bare_jpeg2000(data) if last == Name.JPXDecode else bare_jpeg(data)[0]
        if bare != data:
            own: Any = next(iter(settings[len(outer) :]), None)
            stream.write(bare, filter=Name(str(last)), decode_parms=own, type_check=False)
    elif is_content and INLINE_JPEG.search(content := stream.read_bytes()):
        stream.write(_with_bare_jpegs(content))


def _with_bare_jpegs(content: bytes) -> bytes:
    """A page's operators, which can hold a whole photo."""
    parts, at = [], 0
    while found := INLINE_JPEG.search(content, at):
        start = found.end(1)
        parts += [content[at : found.start()], re.sub(rb"/L(ength)?\s+\d+", b"", found[1])]
        at = start
        if found[2] == b"s4I":
            with suppress(ValueError):
                end = content.index(b"~>", start)
                parts.append(base64.a85encode(bare_jpeg(base64.a85decode(content[start:end]))[0]))
                at = end
        else:
            bare, length = bare_jpeg(content[start:])
            parts.append(bare)
            at += length
    return b"".join([*parts, content[at:]])
