"""The user's cache. It only ever saves time, so a failure to use it is no error."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from .locations import cache_folder


def _path(section: str, key: str) -> Path:
    name = hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()
    return cache_folder() / section / name


def recall(section: str, key: str) -> bytes | None:
    try:
        return _path(section, key).read_bytes()
    except OSError:
        return None


def remember(section: str, key: str, content: bytes) -> None:
    path = _path(section, key)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
