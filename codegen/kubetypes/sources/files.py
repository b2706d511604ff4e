"""Finding and reading files: paths, folders and globs."""

import glob
import os
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

from ..errors import UserError
from ..runtime.model.errors import MAX_BYTES, TOO_LARGE
from .urls import is_like_an_address, public_form

SCHEMA_SUFFIXES = (".yaml", ".yml", ".json")
CHART_SUFFIXES = (".tgz", ".tar.gz")
CHART_FILE = "Chart.yaml"
STDIN_NAME = "<stdin>"


def find_files(location: str, base: Path, *, whole_charts: bool = False) -> list[Path]:
    """The files that a path, folder or glob stands for.

    With `whole_charts`, a Helm chart's folder is listed in place of its files.
    """
    if not location.strip() or "\0" in location:
        raise UserError(f"{location!r} is not a path; write . for the current folder")
    path = base / os.path.expanduser(location)
    if os.path.exists(path):
        matches = [path]  # Even a pipe, as a shell's <(command) is one.
    else:
        found = glob.glob(os.path.expanduser(location), root_dir=base, recursive=True)
        matches = [base / match for match in found if not _is_special(base / match)]
    if not matches and is_like_an_address(location):
        remedy = "give a path, or a URL that starts with https:// or http://"
        if location.startswith("oci:"):
            remedy = "fetch the chart with `helm pull`, and give its .tgz"
        raise UserError(f"cannot read {public_form(location)}; {remedy}")
    if not matches:
        problem = "matches no file" if glob.has_magic(location) else "does not exist"
        raise UserError(f"{path} {problem}; check the path")
    return sorted(
        {file for match in matches for file in _files_under(match, whole_charts)}
    )


def _files_under(path: Path, whole_charts: bool) -> Iterator[Path]:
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
        if whole_charts and CHART_FILE in names:
            subfolders.clear()
            yield Path(folder)
            continue
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in names:
            wanted = name.lower().endswith(SCHEMA_SUFFIXES + CHART_SUFFIXES)
            file = Path(folder, name)
            if wanted and not name.startswith(".") and not _is_special(file):
                yield file


def _is_special(path: Path) -> bool:
    """Whether it is a pipe, socket or device, which could block its reader forever."""
    return not (os.path.isfile(path) or os.path.isdir(path)) and os.path.exists(path)


def _unreadable(error: OSError) -> None:
    raise UserError(f"cannot read {error.filename}: {error.strerror}")


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_limited(stream, str(path))
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None


def read_standard_input() -> bytes:
    return read_limited(sys.stdin.buffer, STDIN_NAME)


def read_limited(stream: BinaryIO | BufferedIOBase, origin: str) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**16):
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_BYTES:
            raise UserError(f"{origin}: {TOO_LARGE}; split it into smaller files")
    return b"".join(chunks)
