"""index.html: each crop beside its transcription, those that need a look first. It needs no server."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from scanner.batch.entries import Entry
from scanner.batch.folder import INDEX, Folder
from scanner.batch.records import Json
from scanner.batch.tally import SHORT, Problem, counted

ORDER = ("error", *SHORT, "solved", "skipped", "rejected")
MARGIN = 0.25  # cells around both pictures
BARE = re.compile(r"[\w/:.-]+")  # what sh, fish, cmd and PowerShell all take as it is
QUOTABLE = re.compile(r"[\w/:. ,+=@~#&()'\[\]-]+")  # and what they all do within double quotes


def write_index(
    folder: Folder, entries: Sequence[Entry], problems: Sequence[Problem], stale: Sequence[str]
) -> None:
    with folder.writing(INDEX) as stream:
        for part in _page(folder.root, entries, problems, stale):
            stream.write(part.encode(errors="replace"))


def shell_word(root: Path) -> str:
    """The folder as a word that is safe in every shell. Where no quoting is, it is "."."""
    path = root.resolve().as_posix()
    return path if BARE.fullmatch(path) else f'"{path}"' if QUOTABLE.fullmatch(path) else "."


def _page(
    root: Path, entries: Sequence[Entry], problems: Sequence[Problem], stale: Sequence[str]
) -> Iterator[str]:
    word = shell_word(root)
    counts = Counter(entry.status for entry in entries) + Counter(error=len(problems))
    duplicates = sum(entry.duplicate_of is not None for entry in entries)
    totals = [counted(sum(entry.file is not None for entry in entries), "puzzle")]
    totals += [counted(duplicates, "duplicate")] * bool(duplicates)
    top, bottom = _asset("index.html").split("$entries")
    yield Template(top).substitute(
        title=escape(root.resolve().name),
        style=_asset("index.css"),
        totals=", ".join(totals),
        where=" Run the commands in the folder that holds this page." * (word == "."),
        filters="".join(_filter(status, counts[status]) for status in ORDER if counts[status]),
        count=f"{counts.total():,}",
        stale="".join(f'<p class="stale">{escape(sentence)}</p>' for sentence in stale),
    )
    yield from map(_problem, problems)
    for entry in sorted(entries, key=lambda each: (ORDER.index(each.status), not each.repairs)):
        yield _entry(entry, word)
    yield Template(bottom).substitute(script=_asset("index.js"))


def _asset(name: str) -> str:
    return files("scanner.batch").joinpath("assets", name).read_text(encoding="utf-8")


def _filter(status: str, count: int) -> str:
    return f'<label><input type="radio" name="status" value="{status}">{status} <b>{count:,}</b></label>'


def _problem(problem: Problem) -> str:
    page = f", page {problem.page}" if problem.page else ""
    return (
        f'<article data-status="error"><div class="facts"><h2><span class="status">error</span> '
        f"<bdi>{escape(problem.source)}</bdi>{page}</h2><p>{escape(problem.message)}</p></div></article>\n"
    )


def _entry(entry: Entry, word: str) -> str:
    title = f"{(entry.genre or 'grid').title()} {entry.size}"
    caption = f" <q><bdi>{escape(entry.caption)}</bdi></q>" if entry.caption else ""
    page = f", page {entry.page}" if entry.paged else ""
    tags = f' <span class="tag">{entry.verdict}</span>' if entry.verdict in ("edited", "confirmed") else ""
    if entry.duplicate_of == entry.id:
        tags += ' <span class="tag">duplicate: a copy of the same file</span>'
    elif entry.duplicate_of:
        tags += f' <a class="tag" href="#{entry.duplicate_of}">duplicate of {entry.duplicate_of}</a>'
    remarks = "".join(f"<p>{escape(remark)}</p>" for remark in entry.remarks)
    anchor = "" if entry.duplicate_of == entry.id else f' id="{entry.id}"'
    return (
        f'<article{anchor} data-status="{entry.status}" style="--rows:{entry.rows};--cols:{entry.cols}">'
        f'<div class="pair">{_figures(entry)}</div><div class="facts">'
        f'<h2><span class="status">{entry.status}</span> {title}{caption}</h2>'
        f'<p class="source"><bdi>{escape(entry.source)}</bdi>{page}{tags}</p>{remarks}{_links(entry)}'
        f'<p class="command"><code>shadescan correct {escape(word)} {entry.id} {_suggestion(entry)}</code> '
        f'<button type="button">Copy</button></p></div></article>\n'
    )


def _figures(entry: Entry) -> str:
    rings = "".join(_ring(entry, each, "doubt") for each in entry.doubts)
    rings += "".join(_ring(entry, each, "repair") for each in entry.repairs)
    pictures = (("The grid as scanned", entry.crop), ("The grid as read", entry.transcription))
    return "".join(
        f'<figure><img loading="lazy" alt="{alt}" src="{path}">{rings}</figure>'
        for alt, path in pictures
        if path
    )


def _ring(entry: Entry, doubt: Json, kind: str) -> str:
    r, c, r2, c2 = doubt.get("edge") or doubt["cell"] * 2
    top = ((r + r2 + 1) / 2 + MARGIN) / (entry.rows + 2 * MARGIN)
    left = ((c + c2 + 1) / 2 + MARGIN) / (entry.cols + 2 * MARGIN)
    return f'<i class="{kind}" style="top:{top:.1%};left:{left:.1%}"></i>'


def _links(entry: Entry) -> str:
    overlay = entry.overlay and _href(entry.overlay)
    if overlay and overlay.lower().endswith(".pdf"):
        overlay += f"#page={entry.page}"
    targets = {"Play": entry.link, "Answer": overlay, "Puzzle file": entry.file and _href(entry.file)}
    links = " ".join(f'<a href="{escape(target)}">{name}</a>' for name, target in targets.items() if target)
    return f'<p class="links">{links}</p>' if links else ""


def _href(path: str) -> str:
    return quote(os.fsencode(path))


def _suggestion(entry: Entry) -> str:
    """The likeliest thing to say of the entry, so that the command runs as it stands."""
    return "--confirm" if entry.transcription else "--genre heyawake"
