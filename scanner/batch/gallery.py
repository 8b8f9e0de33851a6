"""index.html: each crop beside its transcription, those that need a look first. It needs no server."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from scanner.batch.collection import Collection
from scanner.batch.entries import GROUPS, Entry, Printed
from scanner.batch.folder import INDEX, Folder
from scanner.batch.records import Json
from scanner.batch.tally import Blank, Problem, counted
from scanner.model.notes import cell_code

MARGIN = 0.25  # cells around both pictures
BARE = re.compile(r"[\w/:.-]+")  # what sh, fish, cmd and PowerShell all take as it is
QUOTABLE = re.compile(r"[\w/:. ,+=@~#&()'\[\]-]+")  # and what they all do within double quotes


def write_index(folder: Folder, collection: Collection, stale: Sequence[str]) -> None:
    with folder.writing(INDEX) as stream:
        for part in _page(folder.root, collection, stale):
            stream.write(part.encode(errors="replace"))


def shell_word(root: Path) -> str:
    """The folder as a word that is safe in every shell. Where no quoting is, it is "."."""
    path = root.resolve().as_posix()
    return path if BARE.fullmatch(path) else f'"{path}"' if QUOTABLE.fullmatch(path) else "."


def _page(root: Path, collection: Collection, stale: Sequence[str]) -> Iterator[str]:
    word, entries = shell_word(root), collection.entries
    problems = [problem for each in collection.files for problem in each.problems]
    blanks = [each.blank for each in collection.files if each.blank]
    counts = Counter(entry.group for entry in entries) + Counter(
        {"error": len(problems), "no grid": len(blanks)}
    )
    totals = [counted(sum(entry.file is not None for entry in entries), "puzzle")]
    if duplicates := sum(entry.duplicate_of is not None for entry in entries):
        totals.append(counted(duplicates, "duplicate"))
    if proofs := sum(bool(entry.printed and entry.printed.agrees) for entry in entries):
        totals.append(f"{proofs:,} with a printed answer that agrees")
    top, bottom = _asset("index.html").split("$entries")
    yield Template(top).substitute(
        title=escape(root.resolve().name),
        style=_asset("shared.css") + _asset("index.css"),
        totals=", ".join(totals),
        folder=escape(word),
        where=" Run the commands in the folder that holds this page." * (word == "."),
        filters="".join(_filter(group, counts[group]) for group in GROUPS if counts[group]),
        count=f"{counts.total():,}",
        stale="".join(f'<p class="stale">{escape(sentence)}</p>' for sentence in stale),
    )
    ordered = sorted(entries, key=lambda each: each.urgency)
    for group in GROUPS:
        yield from map(_problem, problems if group == "error" else ())
        yield from map(_blank, blanks if group == "no grid" else ())
        yield from (_entry(entry, word) for entry in ordered if entry.group == group)
    yield Template(bottom).substitute(script=_asset("search.js") + _asset("index.js"))


def _asset(name: str) -> str:
    return files("scanner.batch").joinpath("assets", name).read_text(encoding="utf-8")


def _filter(group: str, count: int) -> str:
    name = "answer differs" if group == "differs" else group
    return f'<label><input type="radio" name="status" value="{group}">{name} <b>{count:,}</b></label>'


def _article(group: str, facts: Json, attributes: str = "") -> str:
    return f'<article data-facts="{escape(json.dumps(facts, ensure_ascii=False))}" data-status="{group}"{attributes}>'


def _problem(problem: Problem) -> str:
    page = f", page {problem.page}" if problem.page else ""
    return (
        _article("error", {"text": problem.source, "page": problem.page or 1})
        + f'<div class="facts"><h2><span class="status">error</span> '
        f"<bdi>{escape(problem.source)}</bdi>{page}</h2><p>{escape(problem.message)}</p></div></article>\n"
    )


def _blank(blank: Blank) -> str:
    where = f"on {counted(len(blank.pages), 'page')}" if blank.paged else "on this scan"
    pages = "".join(
        "<li>"
        + (f'<img loading="lazy" alt="The page" src="{thumbnail}">' if thumbnail else "")
        + f"page {number}" * blank.paged
        + "</li>"
        for number, thumbnail in blank.pages.items()
    )
    return (
        _article("no grid", {"text": blank.source, "page": list(blank.pages)})
        + f'<div class="facts"><h2><span class="status">no grid</span> <bdi>{escape(blank.source)}</bdi></h2>'
        f"<p>No grid was found {where}. Where there is a puzzle, scan it again: whole, flat and evenly lit.</p>"
        f'<ul class="pages">{pages}</ul></div></article>\n'
    )


def _entry(entry: Entry, word: str) -> str:
    number = f"<bdi>No. {escape(entry.label.number)}</bdi> · " if entry.label.number else ""
    page = f", page {entry.page}" if entry.paged else ""
    remarks = "".join(f"<p>{escape(remark)}</p>" for remark in entry.all_remarks())
    anchor = "" if entry.duplicate_of == entry.id else f' id="{entry.id}"'
    return (
        _article(entry.group, entry.facts(), f' style="--rows:{entry.rows};--cols:{entry.cols}"{anchor}')
        + f'<div class="pair">{_figures(entry)}</div><div class="facts">'
        f'<h2><span class="status">{entry.status}</span> {number}{entry.title}</h2>{_label(entry)}'
        f'<p class="source"><bdi>{escape(entry.source)}</bdi>{page}{_tags(entry)}</p>{remarks}{_links(entry)}'
        f'<p class="command"><code>shadescan correct {escape(word)} {entry.id} {_suggestion(entry)}</code> '
        f'<button type="button">Copy</button></p></div></article>\n'
    )


def _label(entry: Entry) -> str:
    """The caption stands in where no part of it was understood."""
    label = entry.label
    parts = [
        label.author and f"by {label.author}",
        label.difficulty,
        entry.rating and f"our rating: {entry.rating}",
    ]
    shown = [f"<bdi>{escape(part)}</bdi>" for part in parts if part]
    if entry.caption and not any(vars(label).values()):
        shown.insert(0, f"<q><bdi>{escape(entry.caption)}</bdi></q>")
    return f'<p class="label">{" · ".join(shown)}</p>' if shown else ""


def _tags(entry: Entry) -> str:
    tags = f' <span class="tag">{entry.verdict}</span>' if entry.verdict in ("edited", "confirmed") else ""
    if entry.duplicate_of == entry.id:
        tags += ' <span class="tag">duplicate: a copy of the same file</span>'
    elif entry.duplicate_of:
        tags += f' <a class="tag" href="#{entry.duplicate_of}">duplicate of {entry.duplicate_of}</a>'
    if entry.printed:
        tags += (
            f' <a class="tag {entry.printed.word}" href="#{entry.printed.id}">answer {entry.printed.word}</a>'
        )
    if entry.answer_to:
        tags += f' <a class="tag" href="#{entry.answer_to}">answer to {entry.answer_to}</a>'
    return tags


def _figures(entry: Entry) -> str:
    rings = "".join(_ring(entry, each, "doubt") for each in entry.doubts)
    rings += "".join(_ring(entry, each, "repair") for each in entry.repairs)
    printed = entry.printed if entry.printed and not entry.printed.agrees else None
    rings += "".join(
        _ring(entry, {"cell": cell}, "differs") for cell in (printed.differences if printed else ())
    )
    pictures = [("The grid as scanned", entry.crop, ""), ("The grid as read", entry.transcription, "")]
    pictures += [("The printed answer", printed.crop, _turning(printed))] if printed else []
    return "".join(
        f'<figure><img loading="lazy" alt="{alt}" src="{path}"{classes}>{rings}</figure>'
        for alt, path, classes in pictures
        if path
    )


def _turning(printed: Printed) -> str:
    return f' class="{" ".join(name for name, is_set in printed.turn._asdict().items() if is_set)}"'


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
    """The likeliest thing to say of the entry. Confirming cannot settle an unknown clue."""
    if entry.hidden:
        return f"--set {cell_code(entry.hidden[0])}=NUMBER"
    return "--confirm" if entry.transcription else "--genre heyawake"
