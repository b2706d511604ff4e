"""What it would take to make a folder hold a package."""

import os
from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import Path
from posixpath import dirname
from typing import NamedTuple

from ..errors import UserError
from .manifest import NAME, dump_manifest, file_digest, read_manifest


class Plan(NamedTuple):
    folder: Path
    writes: dict[str, bytes]
    """By each file's name in the folder."""
    removals: list[Path]
    conflicts: list[str]
    """Each names a file of the user's that the plan would destroy."""
    interim_manifest: bytes
    """Lists both the old and the new files, so an interrupted run can be repeated."""
    manifest: bytes | None
    """None where the one on disk is right."""

    def stale(self) -> list[Path]:
        changed = sorted([*map(self.folder.joinpath, self.writes), *self.removals])
        return changed or ([self.folder / NAME] if self.manifest else [])


def current_content(path: Path) -> bytes | None:
    """Git may convert line ends on checkout, which is not an edit."""
    try:
        content = path.read_bytes().removeprefix(BOM_UTF8)
    except FileNotFoundError:
        return None
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def plan_folder(folder: Path, files: Mapping[str, str], *, lenient: bool) -> Plan:
    owned = read_manifest(folder, lenient=lenient)
    names = sorted({*files, *owned})
    for subfolder in {*map(dirname, names)}:
        _check_way(folder, folder / subfolder)

    writes = {name: text.encode() for name, text in files.items()}
    digests = {name: [file_digest(content)] for name, content in writes.items()}
    removals, conflicts = [], []
    for name in names:
        if name in files and name.endswith(".py"):
            twin = f"{name.removesuffix('.py')}/__init__.py"
            if twin not in owned and os.path.isfile(f"{folder}/{twin}"):
                problem = f"{folder / twin} would hide the module {folder / name}"
                raise UserError(f"{problem}; move it away")
        if not os.path.lexists(f"{folder}/{name}"):
            continue
        if (path := folder / name).is_dir():
            if name not in files:
                continue
            raise UserError(f"{path} is a folder, where a file must go; move it away")
        if (found := current_content(path)) == writes.get(name):
            writes.pop(name, None)
            continue
        if name not in files:
            removals.append(path)
        if found is None or path.is_symlink() or name not in owned:
            conflicts.append(f"{path} was not written by kubetypes")
        elif file_digest(found) not in owned[name]:
            conflicts.append(f"{path} was edited by hand")

    both = {n: sorted({*owned.get(n, ()), *digests.get(n, ())}) for n in names}
    interim, final = dump_manifest(both), dump_manifest(digests)
    is_current = not writes and current_content(folder / NAME) == final
    manifest = None if is_current else final
    return Plan(folder, writes, removals, conflicts, interim, manifest)


def _check_way(folder: Path, subfolder: Path) -> None:
    """Nothing is written or removed through a link, which could lead anywhere."""
    while subfolder != folder:
        if subfolder.is_symlink() or subfolder.is_file():
            what = "a link" if subfolder.is_symlink() else "a file"
            raise UserError(
                f"{subfolder} is {what}, where a folder must go; move it away"
            )
        subfolder = subfolder.parent
