"""The ledger: which files Shadescan has written for this user.

A link or a pzprv3 file has no room for a mark, and a mark would survive an edit. So nothing is added to an output.
The ledger holds one line for each: a digest of its name and content, and one of the picture that it was drawn on.
An output is thus known in a folder that was moved, and no longer once it is edited or renamed.

Lines are only appended, so writers need no lock, and a lost line costs no more than a `--force`.
"""

import hashlib
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

DIGEST_LENGTH = 24  # hexadecimal digits
BLOCK = 1 << 18  # bytes


def digest(content: BinaryIO, name: str = "") -> str:
    """Of all that the stream holds. A file system may give `name` back in another case or Unicode form."""
    hasher = hashlib.sha256(os.fsencode(unicodedata.normalize("NFC", name).lower()) + b"\0")
    content.seek(0)
    while block := content.read(BLOCK):
        hasher.update(block)
    return hasher.hexdigest()[:DIGEST_LENGTH]


def record(path: Path, content: BinaryIO, source: str = "") -> None:
    """Note that `path` is about to hold `content`. `source` is the digest of what it was drawn on."""
    key = digest(content, path.resolve().name)
    with suppress(OSError), _section(key).open("ab") as section:
        section.write(f"{key} {source}\n".encode())


def sources_of(path: Path) -> set[str]:
    """Each `source` with which this very file was recorded: none, unless it is an unchanged output."""
    try:
        if not path.is_file():
            return set()
        with path.open("rb") as content:
            key = digest(content, path.resolve().name)
        return set(re.findall(rf"{key} (\w*)\n", _section(key).read_text("latin-1")))
    except OSError:
        return set()


def _section(key: str) -> Path:
    """The lines are spread over 256 files, so that each stays short."""
    return _folder() / key[:2]


def _folder() -> Path:
    """In the user's folder for the state of programs. An account with no home, such as a server's, has none."""
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.local/state"
    with suppress(OSError, RuntimeError):
        return _own_folder(Path(state).expanduser() / "shadescan" / "outputs")
    import tempfile

    return _own_folder(Path(tempfile.gettempdir(), f"shadescan-outputs-{_user()}"))


def _own_folder(folder: Path) -> Path:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if folder.lstat().st_uid != _user() or not os.access(folder, os.W_OK):
        raise PermissionError(folder)
    return folder


def _user() -> int:
    return os.geteuid() if hasattr(os, "geteuid") else 0  # Windows gives 0 as every file's owner.
