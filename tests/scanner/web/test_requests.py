"""The page's requests about what has no found grid: a picture in which none is seen, and typed puzzles."""

import io
import json

import numpy as np
import pytest
from PIL import Image

import solver
from scanner.draw.clean import clean_picture
from scanner.draw.palette import CORRECTION


@pytest.fixture
def opened(client):
    """Opens a file, and gives its scan and a function that asks about it."""

    def open_file(data):
        scan = client.post("/scans/pages/1", content=data).json()

        def ask(name, **body):
            reply = client.post(f"/scans/{scan['key']}/{name}", json=body)
            assert reply.status_code == 200, reply.text
            is_json = reply.headers["content-type"] == "application/json"
            return reply.json() if is_json else np.asarray(Image.open(io.BytesIO(reply.content)))

        return scan, ask

    return open_file


def test_a_grid_is_placed_where_none_was_found_and_then_grown(opened, examples):
    image, lattice = clean_picture(examples.hitori)
    image.point(lambda level: 243 + level // 40).save(stream := io.BytesIO(), "PNG")
    _, ask = opened(stream.getvalue())
    short = lattice.crossings[[0, 0, -1, -1], [1, -1, -1, 1]].tolist()
    said = ask("adjust", grid=None, adjustment={"corners": short, "size": [5, 4]})["corrections"]
    said["clues"] = {"r1c1": examples.hitori.clues[0][1]}
    said = ask("adjust", grid=None, corrections=said, adjustment={"add": "left"})["corrections"]
    assert said["clues"] == {"r1c2": examples.hitori.clues[0][1]}
    view = ask("view", grid=None, corrections=said)
    assert (view["headline"], view["found"]["puzzle"]) == ("Solved", examples.hitori.to_json())
    assert np.abs(view["lattice"] - lattice.crossings).max() < 6
    assert ask("flat", grid=None, corrections=said).shape == (6 * 64, 6 * 64, 3)


def test_new_corners_count_the_lines_again_whatever_size_the_grid_had(opened, examples):
    image, lattice = clean_picture(examples.heyawake)
    image.save(stream := io.BytesIO(), "PNG")
    _, ask = opened(stream.getvalue())
    adjustment = {"corners": lattice.corners.tolist()}
    assert ask("adjust", grid=0, corrections={"size": [3, 4]}, adjustment=adjustment)["corrections"][
        "size"
    ] == [6, 7]


def test_corners_on_bare_paper_are_refused_in_the_words_of_the_page(client, opened):
    Image.new("L", (300, 300), 240).save(stream := io.BytesIO(), "PNG")
    scan, _ = opened(stream.getvalue())
    adjustment = {"corners": [[20, 20], [280, 20], [280, 280], [20, 280]]}
    error = client.post(f"/scans/{scan['key']}/adjust", json={"grid": None, "adjustment": adjustment}).json()[
        "error"
    ]
    assert "size is needed" in error and "--" not in error


def test_the_saved_picture_shows_the_corrections(opened, printed, examples):
    _, ask = opened(printed(examples.heyawake))
    wall = "r{}c{}:r{}c{}".format(*(each + 1 for each in min(examples.heyawake.walls)))
    counts = [
        (np.abs(ask("drawn", grid=0, corrections=said) - CORRECTION[:3]).max(axis=2) < 45).sum()
        for said in ({}, {"walls": {wall: True}}, {"clues": {"r1c1": 8}})
    ]
    assert counts[0] == 0 < min(counts[1:])


def test_a_link_opens_with_no_photo(opened, examples):
    scan, ask = opened(solver.write(examples.heyawake, "url").encode())
    assert (scan["typed"], [grid["title"] for grid in scan["grids"]]) == (True, ["Heyawake 6x7"])
    assert ask("view", grid=0)["headline"] == "Solved"
    assert ask("view", grid=0, mode="hint", near=["r1c1"])["found"]["steps"]
    picture = ask("drawn", grid=0)
    assert picture.shape == (scan["height"], scan["width"], 3) and picture[64, 70:-70].max() < 90


def test_an_empty_grid_is_resized_and_typed_into(opened, examples):
    _, ask = opened(json.dumps({"genre": "hitori", "rows": 4, "cols": 5, "clues": [[None] * 5] * 4}).encode())
    said = ask("adjust", grid=0, adjustment={"add": "bottom"})["corrections"]
    said["clues"] = {f"r{r + 1}c{c + 1}": int(clue) for (r, c), clue in np.ndenumerate(examples.hitori.clues)}
    view = ask("view", grid=0, corrections=said)
    assert (view["headline"], view["found"]["puzzle"]) == ("Solved", examples.hitori.to_json())


@pytest.mark.parametrize(
    "body",
    [{}, {"grid": "0"}, {"grid": 0, "mode": 7}, {"grid": 0, "corrections": [1]}, {"grid": 0, "near": 3}],
)
def test_a_malformed_request_is_wrong_usage(client, opened, examples, body):
    scan, _ = opened(solver.write(examples.hitori, "url").encode())
    assert client.post(f"/scans/{scan['key']}/view", json=body).status_code == 400


def test_turning_an_uncertain_report_does_not_make_it_solved(client, opened, examples):
    report = {"puzzles": [{"status": "uncertain", "puzzle": examples.hitori.to_json()}]}
    scan, ask = opened(json.dumps(report).encode())
    refused = client.post(f"/scans/{scan['key']}/adjust", json={"grid": 0, "adjustment": {"turn": 90}})
    assert refused.status_code == 400 and "The reading is right" in refused.json()["error"]
    turned = ask("adjust", grid=0, corrections={"confirm": True}, adjustment={"turn": 90})
    assert ask("view", grid=0, **turned)["headline"] == "Solved"
