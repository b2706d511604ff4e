"""The user's cache. It only ever saves time, so a failure to use it is no error."""

import hashlib
import os
import time
from contextlib import suppress
from math import inf
from pathlib import Path


def _path(section: str, key: str) -> Path:
    if not (folder := os.environ.get("KUBETYPES_CACHE")):
        from platformdirs import user_cache_dir

        folder = user_cache_dir("kubetypes")
    name = hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()
    return Path(folder, section, name)


def recall(section: str, key: str, *, max_age: float = inf) -> bytes | None:
    """`max_age` is in seconds."""
    path = _path(section, key)
    try:
        is_fresh = time.time() - path.stat().st_mtime <= max_age
        return path.read_bytes() if is_fresh else None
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
