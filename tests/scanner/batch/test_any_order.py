"""Whatever a user does, in whatever order, the collection has every page until it is removed, and every word."""

import json
import random
import shutil
from pathlib import Path

import pytest
from PIL import Image

import solver
from tests.scanner.batch.shelves import A_HITORI, HIDDEN_CLUE, MISREAD, SIZE, reports, resave, tree, with_clue

STEPS = 50


class User:
    """Each scan has its own width, by which its pages are known wherever they turn up."""

    def __init__(self, shadescan, rng):
        self.run, self.rng, self.made = shadescan, rng, 0
        self.disk = {}  # each path's scan
        self.words = {}  # those that stand on each (scan, page), oldest first
        self.ids = {}  # of each (scan, page) that the collection must have
        self.lines = b""

    def free_path(self):
        """There are so few that a new scan often takes the place of one that was put away."""
        paths = [Path(folder, f"{name}.tif") for folder in ("inbox", "archive") for name in "abc"]
        free = [path for path in paths if path not in self.disk]
        for path in free:
            path.parent.mkdir(exist_ok=True)
        return self.rng.choice(free) if free else None

    def a_path(self):
        return self.rng.choice(sorted(self.disk)) if self.disk else None

    def scan(self):
        if path := self.free_path():
            self.made += 1
            first, second = (Image.new("L", (SIZE[0] + self.made, SIZE[1]), MISREAD) for _ in range(2))
            second.paste(0, (300, 100, 310, 110))
            first.save(path, save_all=True, append_images=[second])
            self.disk[path] = self.made

    def copy(self):
        if (old := self.a_path()) and (new := self.free_path()):
            shutil.copy(old, new)
            self.disk[new] = self.disk[old]

    def move(self):
        if (old := self.a_path()) and (new := self.free_path()):
            self.disk[old.rename(new)] = self.disk.pop(old)

    def resave(self):
        if path := self.a_path():
            resave(path)

    def put_away(self):
        if path := self.a_path():
            path.unlink()
            del self.disk[path]

    def batch(self):
        if not (path := self.a_path()):
            return
        pages = self.rng.choice([[1], [2], [1, 2]])
        flags = ["--pages", ",".join(map(str, pages)), "--timeout", self.rng.choice([9, 10])]
        assert self.run("batch", path.parent, "-o", "out", *flags).code in (0, 1)
        shown = self.shown()
        for each in (each for each in self.disk if each.parent == path.parent):
            for page in pages:
                assert any(source == each.as_posix() for source, _ in shown[self.disk[each], page])
        for place, items in shown.items():
            self.ids.setdefault(place, set()).update(item["id"] for _, item in items)

    def shown(self):
        """For each (scan, page), every file that shows it, with its item."""
        found = {}
        for source, report in reports().items() if Path("out").exists() else ():
            for item in report["puzzles"] + report["skipped"]:
                found.setdefault((report["pages"][0]["width"] - SIZE[0], item["page"]), []).append(
                    (source, item)
                )
        return found

    def an_id(self):
        ids = sorted(each for ids in self.ids.values() for each in ids)
        return self.rng.choice(ids) if ids else None

    def correct(self):
        if grid_id := self.an_id():
            clue, author = self.rng.choice([HIDDEN_CLUE, 1]), f"Setter {self.rng.randrange(99)}"
            word = self.rng.choice(
                [["--set", f"r1c2={clue}"], ["--confirm"], ["--reject"], ["--author", author]]
            )
            assert self.run("correct", "out", grid_id, *word).code in (0, 1)
            self.words.setdefault(grid_id, []).append(word)

    def undo(self):
        if grid_id := self.an_id():
            words = self.words.get(grid_id, [])
            assert (self.run("correct", "out", grid_id, "--undo").code == 2) == (not words)
            self.words[grid_id] = words[:-1]

    def remove(self):
        if shown := self.shown():
            source = self.rng.choice(sorted({source for items in shown.values() for source, _ in items}))
            assert self.run("remove", "out", source).code == 0
            left = {
                place: {item["id"] for other, item in items if other != source}
                for place, items in shown.items()
            }
            self.ids = {place: ids for place, ids in left.items() if ids}

    def export(self):
        if self.ids:
            self.run("export", "out", "--to", "text", "-o", "files", "--duplicates", "--uncertain")
            held = {each: self.expected(each) for ids in self.ids.values() for each in ids}
            exported = {
                ("-".join(Path(name).stem.split("-")[2:5]), solver.parse(Path("files", name).read_text()))
                for name in tree("files")
            }
            assert exported == {
                (each, puzzle) for each, (puzzle, verdict, _) in held.items() if verdict != "rejected"
            }

    def expected(self, grid_id):
        clue, author, edited, confirmed, rejected = "?", None, False, False, False
        for flag, *values in self.words.get(grid_id, ()):
            if flag == "--author":
                author = values[0]
                continue
            rejected = flag == "--reject"
            confirmed |= flag == "--confirm"
            if flag == "--set":
                clue, edited = int(values[0].partition("=")[2]), True
        verdict = "rejected" if rejected else "confirmed" if confirmed else "edited" if edited else None
        return with_clue(A_HITORI, 0, 1, clue), verdict, author

    def check(self):
        shown = self.shown()
        assert {place: {item["id"] for _, item in items} for place, items in shown.items()} == self.ids
        for _, item in (each for items in shown.values() for each in items):
            puzzle, verdict, author = self.expected(item["id"])
            assert item["verdict"] == verdict
            if verdict != "rejected":
                stored = json.loads(Path("out", item["file"]).read_text())
                assert item["puzzle"] == puzzle.to_json() and item["puzzle"].items() <= stored.items()
                assert (item["label"] or {}).get("author") == author
        if Path("out").exists():
            overlays = [each["overlay"] for each in reports().values() if each["puzzles"]]
            assert sorted(overlays) == [f"overlays/{name}" for name in tree("out/overlays")]
        if Path("out/corrections.jsonl").exists():
            before, self.lines = self.lines, Path("out/corrections.jsonl").read_bytes()
            assert self.lines.startswith(before)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_lost(reads, shadescan, seed):
    user = User(shadescan, rng := random.Random(seed))
    on_disk = [user.scan, user.copy, user.move, user.resave, user.resave, user.put_away]
    acts = [*on_disk, *[user.batch] * 4, *[user.correct] * 3, user.undo, user.remove, user.export]
    for act in [user.scan, user.batch, *rng.choices(acts, k=STEPS)]:
        act()
        user.check()
    assert user.lines
