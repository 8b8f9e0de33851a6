"""Our links and files in the npm package pzpr, an independent reader. Node finds it through NODE_PATH."""

import json
import random
import shutil
import subprocess

import pytest

from samples.puzzles import heyawake, hitori
from solver import parse, solve, write
from solver.formats import read_all

READER = """
const pzpr = require("pzpr");
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map(text => {
  const puzzle = new pzpr.Puzzle().open(text);
  const signs = Array.from(puzzle.board.cell, cell => cell.qans ? "#" : cell.qsub ? "o" : ".").join("");
  return {signs, file: puzzle.getFileData(pzpr.parser.FILE_PZPR, {history: true}),
    link: puzzle.getURL(), complete: puzzle.check(true).complete};
})));
"""


@pytest.fixture(scope="module")
def pzpr():
    node = shutil.which("node")
    if not node or subprocess.run([node, "-e", "require.resolve('pzpr')"], capture_output=True).returncode:
        pytest.skip("needs node, and the npm package pzpr on NODE_PATH")

    def read(texts):
        done = subprocess.run([node, "-e", READER], input=json.dumps(texts), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return read


@pytest.fixture(scope="module")
def puzzles():
    return [heyawake(8, 11, 0), heyawake(9, 7, 1, irregular=3), hitori(6, 9, 0), hitori(17, 20, 0)]


def test_pzpr_reads_our_links_as_the_same_puzzles(pzpr, puzzles):
    # No "?" in a room here: this version of pzpr drops it from links, though puzz.link keeps it.
    odd = ["a b a17\na a a\nc c d300", "hitori\n? . 40\n1 35 2", "a b\nb b1"]
    links = [write(puzzle, "url") for puzzle in [*puzzles, *map(parse, odd)]]
    assert [parse(seen["file"]) for seen in pzpr(links)] == list(map(parse, links))


def test_pzpr_writes_the_same_heyawake_links(pzpr, puzzles):
    links = [write(puzzle, "url") for puzzle in [*puzzles[:2], parse("a a b\na a b1\nwall 1 1 2 1")]]
    assert [seen["link"].partition("?")[2] for seen in pzpr(links)] == [x.partition("?")[2] for x in links]


def test_pzpr_accepts_our_solutions_and_no_others(pzpr, puzzles):
    solved = [write(puzzle, "pzprv3", solve(puzzle).solution) for puzzle in puzzles]
    spoilt = [text.replace("#", "+", 1) for text in solved]
    assert [seen["complete"] for seen in pzpr(solved + spoilt)] == [True] * 4 + [False] * 4


def test_marks_go_into_pzpr_and_come_back(pzpr, puzzles):
    rng = random.Random(0)
    marks = [tuple("".join(rng.choices("#o.", k=p.cols)) for _ in range(p.rows)) for p in puzzles]
    seen = pzpr([write(puzzle, "pzprv3", marks=rows) for puzzle, rows in zip(puzzles, marks, strict=True)])
    assert [each["signs"] for each in seen] == ["".join(rows) for rows in marks]
    assert [read_all(each["file"])[0].marks for each in seen] == marks
