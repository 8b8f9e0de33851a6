"""What the build takes, what it refuses, and what it writes."""

import json
import re

import pytest

from phone.build import write_site
from phone.downloads import BuildError, Package, unzipped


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


def test_the_site_holds_the_core_the_weights_and_the_licences(site):
    assert {"cv2.pyc", "scanner/core.pyc", "solver/hints/guide.pyc"} <= set(unzipped(site["vendor/core.zip"]))
    assert "scanner/weights/cells.onnx" in unzipped(site["vendor/weights.zip"])
    licensed = set(re.findall(r"^===== ([\w ]+?)(?::| =)", site["licences.txt"].decode(), re.MULTILINE))
    assert licensed == {"CPython", "Pyodide", "ONNX Runtime", "NumPy", "PySAT"}
    assert {icon["src"] for icon in json.loads(site["manifest.json"])["icons"]} <= set(site)


def test_both_engines_have_the_same_functions(site):
    from scanner.web.assets import static_assets

    ours, servers = (
        set(re.findall(rb"^export (?:async )?function (\w+)", script, re.MULTILINE))
        for script in (site["static/engine.js"], static_assets()["engine.js"][0])
    )
    assert ours == servers == {b"read", b"view", b"drawn", b"flat"}
