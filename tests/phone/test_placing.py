"""On the site too, a grid is placed by hand and a puzzle is typed."""

import re

import solver
from samples import puzzles
from tests.browsing import needs_chromium, shaded, visiting
from tests.scanner.web.test_browser_placing import drag_corners, has_size, photographed

pytestmark = needs_chromium


def test_a_placed_grid_outlasts_a_restart_and_a_puzzle_is_typed(host):
    puzzle = puzzles.hitori(4, 4, 1)
    answer = shaded(solver.solve(puzzle).solution)
    data, corners = photographed(puzzle)
    with visiting("phone", host.address) as visitor:
        visitor.upload(data)
        visitor.more("Place another grid")
        drag_corners(visitor, corners)
        visitor.tap("Read this grid")
        has_size(visitor, 4, 4)
        visitor.tap("Done")
        visitor.sees("Solved")
        visitor.restart()
        visitor.tap(re.compile("^Hitori 4x4 1 correction"))
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == answer

        visitor.tap("Recent puzzles")
        visitor.tap("Type or paste")
        visitor.page.get_by_role("textbox").fill("\n".join(" ".join(map(str, row)) for row in puzzle.clues))
        visitor.tap("Open the text")
        visitor.sees("Solved")
        assert visitor.cells_called("shaded") == answer
