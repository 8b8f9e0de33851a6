"""index.html: each crop beside its transcription, those that need a look first. It needs no server.

It holds each entry as a line of JSON, and its script draws those that come into view. It names no path outside
the folder, so it can be passed on.
"""

import json
import os
from collections import Counter
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import quote

from scanner.batch.entries import GROUPS, Entry, remarks_of
from scanner.batch.folder import INDEX, Folder
from scanner.batch.records import GridRecord, Json
from scanner.batch.tally import Blank, Problem, counted


class Gallery:
    def __init__(self) -> None:
        self._cards: list[tuple[tuple[int, bool], bytes]] = []
        self._groups, self._totals = Counter[str](), Counter[str]()

    def add(
        self,
        entry: Entry,
        grid: GridRecord,
        pictures: Sequence[str | None],
        file: str | None,
        overlay: str | None,
    ) -> None:
        """`pictures` are the paths of the scan, the transcription, and a printed answer that does not agree."""
        found, printed = grid.puzzle or {}, entry.printed if grid.puzzle else None
        rings = [[kind, *_place(each)] for kind in ("doubt", "repair") for each in found.get(f"{kind}s", ())]
        rings += (["differs", *cell] for cell in (printed.differences if printed else ()))
        page = f"#page={entry.page}" * bool(overlay and overlay.lower().endswith(".pdf"))
        shared = ("title", "rows", "cols", "status", "verdict", "caption", "duplicate_of", "answer_to")
        card = {name: getattr(entry, name) for name in shared} | {
            "source": entry.file.public_source + f", page {entry.page}" * entry.file.survey.paged,
            "remarks": [*remarks_of(grid), *(entry.printed_remarks() if printed else ())],
            "printed": printed and {"id": printed.id, "word": printed.word, "turn": printed.turn._asdict()},
            "pictures": [each and _href(each) for each in pictures],
            "rings": rings,
            "links": [found.get("url"), overlay and _href(overlay) + page, file and _href(file)],
            "flags": _suggestion(entry),
        }
        self._add(entry.group, entry.facts(), card, entry.urgency[1])
        self._totals.update(puzzle=bool(found), duplicate=bool(entry.duplicate_of))
        self._totals.update(agrees=bool(printed and printed.agrees))

    def add_others(self, problems: Sequence[Problem], blanks: Sequence[tuple[Blank, str | None]]) -> None:
        """What one file has besides entries. Each page with no grid comes with the path of its thumbnail."""
        for each in problems:
            source = each.file.public_source
            card = {"source": source + f", page {each.page}" * bool(each.page), "remarks": [each.message]}
            self._add("error", {"text": source, "page": each.page or 1}, card)
        if blanks:
            file, pages = blanks[0][0].file, [(each.page, path and _href(path)) for each, path in blanks]
            where = f"on {counted(len(pages), 'page')}" if file.survey.paged else "on this scan"
            remark = (
                f"No grid was found {where}. Where there is a puzzle, place its grid in `shadescan review`."
            )
            about = {
                "source": file.public_source,
                "paged": file.survey.paged,
                "pages": pages,
                "remarks": [remark],
            }
            self._add("no grid", {"text": file.public_source, "page": [number for number, _ in pages]}, about)

    def _add(self, group: str, facts: Json, card: Json, plain: bool = True) -> None:
        card = {"group": group, "facts": facts} | {name: value for name, value in card.items() if value}
        # With no "<" in it, no name or caption can end the script that holds it.
        text = json.dumps(card, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        self._cards.append(((GROUPS.index(group), plain), text.encode(errors="replace")))
        self._groups[group] += 1

    def write(self, folder: Folder, notices: Sequence[str]) -> None:
        totals = [counted(self._totals["puzzle"], "puzzle")]
        if duplicates := self._totals["duplicate"]:
            totals.append(counted(duplicates, "duplicate"))
        if proofs := self._totals["agrees"]:
            totals.append(f"{proofs:,} with a printed answer that agrees")
        top, bottom = _asset("index.html").split("$entries")
        top = Template(top).substitute(
            title=escape(folder.root.resolve().name),
            style=_asset("shared.css") + _asset("index.css"),
            totals=", ".join(totals),
            filters="".join(_filter(group, self._groups[group]) for group in GROUPS if self._groups[group]),
            count=f"{self._groups.total():,}",
            notices="".join(f'<p class="notice">{escape(sentence)}</p>' for sentence in notices),
        )
        with folder.writing(INDEX) as stream:
            stream.write(top.encode(errors="replace"))
            for number, (_, card) in enumerate(sorted(self._cards, key=lambda each: each[0])):
                stream.write(b",\n" * bool(number) + card)
            stream.write(
                Template(bottom).substitute(script=_asset("search.js") + _asset("index.js")).encode()
            )


def _asset(name: str) -> str:
    return files("scanner.batch").joinpath("assets", name).read_text(encoding="utf-8")


def _filter(group: str, count: int) -> str:
    name = "answer differs" if group == "differs" else group
    return f'<label><input type="radio" name="status" value="{group}">{name} <b>{count:,}</b></label>'


def _place(doubt: Json) -> tuple[float, float]:
    """The (row, col) of a cell, or of the middle of an edge."""
    r, c, r2, c2 = doubt.get("edge") or doubt["cell"] * 2
    return (r + r2) / 2, (c + c2) / 2


def _href(path: str) -> str:
    return quote(os.fsencode(path))


def _suggestion(entry: Entry) -> str:
    """The likeliest thing to say of the entry. Confirming cannot settle an unknown clue."""
    if entry.verdict == "rejected":
        return "--undo"
    if entry.hidden and entry.status == "uncertain":
        return f"--set {entry.hidden}=NUMBER"
    return "--confirm" if entry.genre else "--genre GENRE"
