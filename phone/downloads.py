"""The packages that the site is made from: fetched by npm and pip, at one version, and checked by their hashes."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, bytes]  # by their paths

NPM, SOURCE = "npm", "source"
WASM = "pyemscripten_2026_0_wasm32"  # the platform of this Pyodide's wheels
PYTHON = "3.14"


class BuildError(Exception):
    """The site cannot be built. The message says why."""


@dataclass(frozen=True)
class Package:
    """A package of npm, a source package of PyPI, or a wheel for the platform that `kind` names."""

    name: str
    version: str
    sha256: str
    kind: str = NPM

    def files(self, folder: Path) -> Files:
        """It is fetched into `folder` unless it is there."""
        wheel = self.kind not in (NPM, SOURCE)
        path = folder / f"{self.name}-{self.version}.{'whl' if wheel else 'tgz'}"
        if not path.exists():
            self._fetch(path)
        data = path.read_bytes()
        if (found := hashlib.sha256(data).hexdigest()) != self.sha256:
            path.unlink()
            raise BuildError(f"{path.name} has the SHA-256 {found}, not {self.sha256}, so it was deleted.")
        return unzipped(data) if wheel else untarred(data)

    def _fetch(self, path: Path) -> None:
        pip = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            f"{self.name}=={self.version}",
        ]
        if self.kind == NPM:
            command = [program("npm"), "pack", "--silent", f"{self.name}@{self.version}"]
        elif self.kind == SOURCE:
            command = [*pip, "--no-binary", self.name]
        else:
            command = [*pip, "--only-binary", ":all:", "--python-version", PYTHON, "--platform", self.kind]
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            run(command, Path(scratch), f"{self.name} {self.version} could not be fetched")
            next(Path(scratch).iterdir()).replace(path)


def untarred(data: bytes) -> Files:
    """The files within the archive's one top folder."""
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        members = ((member.name, archive.extractfile(member)) for member in archive if member.isfile())
        return {name.partition("/")[2]: stream.read() for name, stream in members if stream}


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(members: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same members."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), members[name], zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def write_files(files: Files, folder: Path) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def run(command: list[str], folder: Path, failure: str, environment: Mapping[str, str] | None = None) -> str:
    """What the command printed."""
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{failure}:\n{done.stderr.strip()[-2000:]}")
    return done.stdout


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise BuildError(f"The site is built with {name}; install Node.js and npm.")
    return path


PYODIDE = Package("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
RUNTIME = Package(
    "onnxruntime-web", "1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c"
)
NUMPY = Package("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8", WASM)
PYSAT = Package(
    "python-sat", "1.9.dev27", "d621026f9fed08ff1c1758172d3c4c01bfbd47db5b9b9f1f72739765a9e2fe4a", SOURCE
)
PDFJS = Package("pdfjs-dist", "6.5.438", "7461aefcd27c4ef0dd76f9ca5760f09466eb6b3f934432670c12132e7b3d6faa")

# The two packages of npm hold no licence, so the texts come from their projects' wheels.
PYODIDE_TEXTS = Package(
    "pyodide-build", "0.39.2", "9041cbb02e561a253674a42aaf90a86c32a11867aee46a9d41d049173604f1d9", "any"
)
RUNTIME_TEXTS = Package(
    "onnxruntime",
    RUNTIME.version,
    "c20d7f15d84427db070b163f78c2c7146cc93edd6113fa7327671259a24184fe",
    "manylinux_2_28_x86_64",
)
