"""The packages that the site is made from: fetched by npm and pip, at one version, and checked by their hashes."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, bytes]  # by their paths

WASM = "pyemscripten_2026_0_wasm32"  # the platform of this Pyodide's wheels
PYTHON = "3.14"


class BuildError(Exception):
    """The site cannot be built. The message says why."""


@dataclass(frozen=True)
class Package:
    """A wheel for `platform`, or without one a package of npm."""

    name: str
    version: str
    sha256: str
    platform: str | None = None

    def files(self, folder: Path) -> Files:
        """It is fetched into `folder` unless it is there."""
        path = folder / f"{self.name}-{self.version}.{'whl' if self.platform else 'tgz'}"
        if not path.exists():
            self._fetch(path)
        found = hashlib.sha256(path.read_bytes()).hexdigest()
        if found != self.sha256:
            path.unlink()
            raise BuildError(f"{path.name} has the SHA-256 {found}, not {self.sha256}, so it was deleted.")
        if self.platform:
            return unzipped(path.read_bytes())
        with tarfile.open(path) as archive:
            members = ((member.name, archive.extractfile(member)) for member in archive)
            return {name.removeprefix("package/"): stream.read() for name, stream in members if stream}

    def _fetch(self, path: Path) -> None:
        if self.platform:
            command = [
                sys.executable,
                "-m",
                "pip",
                "download",
                "--quiet",
                "--no-deps",
                "--only-binary",
                ":all:",
            ]
            command += [
                "--python-version",
                PYTHON,
                "--platform",
                self.platform,
                f"{self.name}=={self.version}",
            ]
        else:
            command = [program("npm"), "pack", "--silent", f"{self.name}@{self.version}"]
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            run(command, scratch, f"{self.name} {self.version} could not be fetched")
            next(Path(scratch).iterdir()).replace(path)


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def run(command: list[str], folder: str, failure: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{failure}:\n{done.stderr.strip()[-2000:]}")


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
    "python-sat", "1.9.dev27", "839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb", WASM
)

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
