"""The core runs where there are no files, threads or processes, and checks every correction in one way."""

import json
import subprocess
import sys

import numpy as np
import pytest

from scanner import Corrections, UsageError, core
from scanner.draw.clean import clean_picture
from scanner.model.options import Options

# It may open code, and the weights that are installed with it.
IN_A_BROWSER = """
import _thread, json, sys
import numpy as np

pixels, events = np.load(sys.argv[1]), []

def watch(event, args):
    if event == "open" and not str(args[0]).endswith((".py", ".pyc", ".onnx", "confidence.json")):
        events.append(f"open {args[0]}")
    if event.startswith(("subprocess.", "os.fork", "os.posix_spawn", "os.system", "_thread.start")):
        events.append(event)

import cv2  # Its loader reads its own settings.
sys.addaudithook(watch)

from scanner import core
from scanner.model.options import Options
from scanner.model.page import ArrayPage
from scanner.web import requests, scans
from scanner.model.report import PageSize

page = ArrayPage(pixels)
(reading,) = core.read_page(page)
found = core.answer(reading, Options())
drawn = [core.shapes(each, found.lattice, (page.width, page.height))
         for each in (found, core.hint(found), core.check(found))]
scan = scans.Scan(PageSize(1, page.width, page.height), [reading], Options())
view = requests.view(scan, {"grid": 0, "mode": "hint"})
print(json.dumps([found.puzzle.to_json(), all(drawn), view["headline"], events, _thread._count(), list(sys.modules)]))
"""


def test_the_core_needs_no_picture_library_file_thread_or_process(examples, tmp_path):
    np.save(tmp_path / "page.npy", np.asarray(clean_picture(examples.heyawake)[0]))
    command = [sys.executable, "-B", "-c", IN_A_BROWSER, tmp_path / "page.npy"]
    *results, modules = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert results == [examples.heyawake.to_json(), True, "Hint", [], 0]
    assert not {"PIL", "pypdfium2", "pytesseract", "skimage", "starlette"} & set(modules)


@pytest.mark.parametrize(
    "corrections",
    [
        Corrections(clues={(5, 0): 1}),
        Corrections(clues={(-1, 0): 1}),
        Corrections(clues={"r1c1": 1}),
        Corrections(clues={(0, 0): "4"}),
        Corrections(clues={(0, 0): True}),
        Corrections(clues={(0, 0): 10**6}),
        Corrections(walls={(0, 0, 1, 1): True}),
        Corrections(walls={(0, 0, 0, 1): True}),
        Corrections(marks={(0, 0): "x"}),
    ],
    ids=repr,
)
def test_a_picture_and_a_text_refuse_the_same_corrections(eye, examples, corrections):
    for grid in (eye(examples.hitori), examples.hitori):
        with pytest.raises(UsageError):
            core.answer(grid, Options(), corrections)


def test_a_picture_and_a_text_take_numpy_numbers_and_an_edge_either_way_round(eye, examples):
    r, c, r2, c2 = wall = min(examples.heyawake.walls)
    cell = next(cell for cell in np.ndindex(6, 7) if examples.heyawake.clues[cell[0]][cell[1]] is not None)
    for grid in (eye(examples.heyawake), examples.heyawake):
        options = Options(genre="heyawake")
        assert wall not in core.answer(grid, options, Corrections(walls={(r2, c2, r, c): False})).puzzle.walls
        found = core.answer(grid, options, Corrections({cell: np.int64(9)}))
        assert found.puzzle.clues[cell[0]][cell[1]] == 9
