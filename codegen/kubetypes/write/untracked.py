"""Finds the generated files that a commit would lack."""

import os
import subprocess
from pathlib import Path

from . import manifest


def untracked_files(folder: Path, lock: Path) -> list[Path]:
    """Git may ignore a whole package. Ignoring a part of one would break it."""
    files = {folder / name for name in (*manifest.read_manifest(folder), manifest.NAME)}
    files.add(lock)
    places = [str(folder), str(lock)]
    visible = _listed(places, "--cached", "--others", "--exclude-standard")
    others = _listed(places, "--others")
    is_ignored = (folder / "__init__.py").resolve() not in visible
    missing = others & visible if is_ignored else others
    return sorted(file for file in files if file.resolve() in missing)


def _listed(places: list[str], *options: str) -> set[Path]:
    """Git lists nothing for a place outside the current repository."""
    command = ["git", "--literal-pathspecs", "ls-files", "-z", *options, "--"]
    names = b"".join(
        subprocess.run([*command, os.path.realpath(place)], capture_output=True).stdout
        for place in places
    )
    return {Path(os.fsdecode(name)).resolve() for name in names.split(b"\0")[:-1]}
