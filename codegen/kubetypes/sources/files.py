"""Finding and reading files: paths, folders and globs."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from ..errors import UserError
from ..runtime.values.limits import MAX_BYTES, TOO_LARGE

SCHEMA_SUFFIXES = (".yaml", ".yml", ".json")
CHART_SUFFIXES = (".tgz", ".tar.gz")


def find_files(location: str, base: Path) -> list[Path]:
    """The files that a path, folder or glob stands for."""
    path = base / os.path.expanduser(location)
    if os.path.exists(path):
        matches = [path]
    else:
        found = glob.glob(os.path.expanduser(location), root_dir=base, recursive=True)
        matches = [base / match for match in found]
    if not matches:
        problem = "matches no file" if glob.has_magic(location) else "does not exist"
        raise UserError(f"{path} {problem}; check the path")
    return sorted({file for match in matches for file in _files_under(match)})


def _files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    seen: set[str] = set()
    for folder, subfolders, names in os.walk(
        path, onerror=_unreadable, followlinks=True
    ):
        if (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        if "Chart.yaml" in names and "crds" in subfolders:
            # Helm installs CRDs from these alone. Its templates are not YAML yet.
            subfolders[:] = [name for name in subfolders if name in ("crds", "charts")]
            continue
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for name in names:
            wanted = name.lower().endswith(SCHEMA_SUFFIXES + CHART_SUFFIXES)
            if wanted and not name.startswith("."):
                yield Path(folder, name)


def _unreadable(error: OSError) -> None:
    raise UserError(f"cannot read {error.filename}: {error.strerror}")


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_limited(stream, str(path))
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None


def read_limited(stream: IO[bytes], origin: str) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**22):
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_BYTES:
            raise UserError(f"{origin}: {TOO_LARGE}; split it into smaller files")
    return b"".join(chunks)
