"""The routes behind the page: pictures that any browser can show, and answers from a kept reading."""

import io
import sys

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from samples import puzzles
from scanner.ocr import engine
from scanner.web.refusals import Refusal
from scanner.web.uploads import Upload


def upload(client, data):
    answer = client.post("/scans/pages/1", content=data)
    assert answer.status_code == 200, answer.text
    return answer.json()


def picture(answer):
    image = Image.open(io.BytesIO(answer.content))
    assert image.format == "JPEG"
    return image


@pytest.mark.parametrize("kind", ["HEIF", "TIFF", "PDF"])
def test_what_a_browser_cannot_show_is_sent_as_jpeg(client, printed, kind):
    pillow_heif.register_heif_opener()
    scan = upload(client, printed(puzzles.hitori(5, 5, 1), kind))
    assert [grid["title"] for grid in scan["grids"]] == ["Hitori 5x5"]
    shown = picture(client.get(f"/scans/{scan['key']}/shown.jpg"))
    assert shown.width / shown.height == pytest.approx(scan["width"] / scan["height"], rel=0.01)


def test_the_flat_picture_of_a_large_photo_has_its_frame_where_the_editor_draws_it(client, printed):
    stream = io.BytesIO()
    small = Image.open(io.BytesIO(printed(puzzles.hitori(5, 5, 1))))
    small.resize((2700, 2700)).rotate(8, fillcolor="white").save(stream, "JPEG")
    key = upload(client, stream.getvalue())["key"]
    assert picture(client.get(f"/scans/{key}/shown.jpg")).size == (1350, 1350)
    flat = np.asarray(picture(client.post(f"/scans/{key}/flat", json={"grid": 0})).convert("L"))
    assert flat.shape == (6 * 64, 6 * 64)
    assert max(flat[32, 40:-40].mean(), flat[40:-40, -33].mean()) < 100 < flat[16].mean()


def test_a_grid_or_page_that_is_not_there_is_refused(client, heyawake):
    key = upload(client, heyawake.data)["key"]
    assert client.post(f"/scans/{key}/view", json={"grid": 1}).status_code == 400
    assert client.post(f"/scans/{key}/pages/2").status_code == 400
    assert client.post("/scans/forgotten/view", json={"grid": 0}).status_code == 410


def test_a_large_upload_is_read_and_drawn_on_without_writing_a_file(client, heyawake, monkeypatch):
    monkeypatch.setattr(engine, "installed", lambda: False)  # It takes doubtful digits in a file.
    written, watching = [], [True]

    def watch(event, details):
        if watching and event == "open" and "__pycache__" not in str(details[0]):
            written.extend(details[:1] if set(details[1] or "") & set("wxa+") else ())

    sys.addaudithook(watch)
    try:
        key = upload(client, heyawake.data + bytes(5_000_000))["key"]
        saved = picture(client.post(f"/scans/{key}/drawn", json={"grid": 0}))
    finally:
        watching.clear()
    assert saved.size == Image.open(io.BytesIO(heyawake.data)).size
    assert written == []


def test_no_page_is_begun_after_the_time_limit(heyawake):
    with (
        Upload("late.jpg", heyawake.data).document(-1) as document,
        pytest.raises(Refusal, match="took more"),
    ):
        document.page(1)
