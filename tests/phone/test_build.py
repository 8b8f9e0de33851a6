"""What the build takes, what it refuses, and what it writes."""

import gzip
import json
import re
from importlib.resources import files

import pytest

from phone.build import write_site
from phone.downloads import BuildError, Package


def test_a_download_with_another_hash_is_refused_and_not_kept(tmp_path):
    (tmp_path / "numpy-1.whl").write_bytes(b"something else")
    with pytest.raises(BuildError, match="has the SHA-256"):
        Package("numpy", "1", "0" * 64, "any").files(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(BuildError, match="something other than the site"):
        write_site({"index.html": b""}, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def names_in(pack):
    return {name for name, _ in json.loads(gzip.decompress(pack).partition(b"\n")[0])}


def test_the_site_holds_the_core_the_weights_and_the_icons(site):
    assert {"cv2.pyc", "scanner/core.pyc", "solver/hints/guide.pyc"} <= names_in(site["vendor/core.bin"])
    networks = {path.name for path in files("scanner.weights").iterdir() if path.name.endswith("onnx")}
    assert names_in(site["vendor/weights.bin"]) == networks
    assert {icon["src"] for icon in json.loads(site["manifest.json"])["icons"]} <= set(site)


def test_all_that_others_wrote_has_its_licence_and_none_forbids_hosting(site):
    makers = {
        "Pyodide": ("pyodide", "python_stdlib.zip"),
        "ONNX Runtime": ("ort-",),
        "NumPy": ("libraries.bin", "linked.bin"),
        "MiniCard": ("minicard.wasm",),
        "PDF.js": ("pdf.",),
    }
    vendor = {path.removeprefix("vendor/") for path in site if path.startswith("vendor/")}
    assert {name for name in vendor if not name.startswith(sum(makers.values(), ()))} == {
        "core.bin",
        "weights.bin",
    }
    for pack in makers["NumPy"]:
        assert {name.partition("/")[0] for name in names_in(site[f"vendor/{pack}"])} == {"numpy"}
    assert not [name for name in names_in(site["vendor/pdf.bin"]) if "Liberation" in name]
    text = site["licences.txt"].decode()
    titles = set(re.findall(r"^===== ([^:]+?)(?::.*)? =====$", text, re.MULTILINE))
    assert titles >= {*makers, "CPython", "Emscripten", "musl"}
    assert [title for title in titles if title not in text.partition("=====")[0]] == []
    for path, data in site.items():
        assert b"lingeling" not in (gzip.decompress(data) if path.endswith(".bin") else data).lower(), path


def test_both_engines_have_the_same_functions(site):
    from scanner.web.assets import static_assets

    ours, servers = (
        set(re.findall(rb"^export (?:async )?function (\w+)", script, re.MULTILINE))
        for script in (site["static/engine.js"], static_assets()["engine.js"][0])
    )
    assert ours == servers == {b"read", b"ask", b"frame"}
