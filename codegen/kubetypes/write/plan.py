"""What it would take to make a folder hold a package."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import Path
from posixpath import dirname
from typing import NamedTuple

from ..errors import UserError
from . import manifest
from .manifest import dump_manifest, file_digest, read_manifest, with_unix_line_ends


class Plan(NamedTuple):
    folder: Path
    writes: dict[Path, bytes]
    removals: list[Path]
    conflicts: dict[Path, str]
    """Files that the plan would destroy and that are not ours to, with the reason."""
    interim_manifest: bytes
    """Lists both the old and the new files, so an interrupted run can be repeated."""
    manifest: bytes | None
    """None where the one on disk is right."""

    @property
    def manifest_path(self) -> Path:
        return self.folder / manifest.NAME

    def stale(self) -> list[Path]:
        own = [self.manifest_path] if self.manifest else []
        return sorted([*self.writes, *self.removals]) or own


def current_content(path: Path) -> bytes | None:
    try:
        return with_unix_line_ends(path.read_bytes()).removeprefix(BOM_UTF8)
    except FileNotFoundError:
        return None


def plan_folder(folder: Path, files: Mapping[str, str], *, lenient: bool) -> Plan:
    owned = read_manifest(folder, lenient=lenient)
    subfolders = {dirname(name) for name in (*files, *owned)}
    for subfolder in subfolders:
        _check_way(folder, folder / subfolder)
    absent = {name for name in subfolders if not (folder / name).exists()}

    writes, removals, conflicts = {}, [], {}
    digests = manifest.manifest_of(files)
    for name in sorted({*files, *owned}):
        path = folder / name
        wanted = files[name].encode() if name in files else None
        if dirname(name) in absent:
            if wanted is not None:
                writes[path] = wanted
            continue
        if path.is_dir():
            if wanted is None:
                continue
            raise UserError(f"{path} is a folder, where a file must go; move it away")
        twin = path.with_suffix("") / "__init__.py"
        is_module = name in files and name.endswith(".py")
        if is_module and twin.is_file() and f"{name[:-3]}/__init__.py" not in owned:
            raise UserError(f"{twin} would hide the module {path}; move it away")
        found = current_content(path)
        if found == wanted:
            continue
        if wanted is None:
            removals.append(path)
        else:
            writes[path] = wanted
        if path.is_symlink() or (found is not None and name not in owned):
            conflicts[path] = "was not written by kubetypes"
        elif found is not None and file_digest(found) not in owned[name]:
            conflicts[path] = "was edited by hand"

    both = {
        name: sorted({*owned.get(name, ()), *digests.get(name, ())})
        for name in (*owned, *digests)
    }
    final = dump_manifest(digests)
    is_current = current_content(folder / manifest.NAME) == final and not writes
    return Plan(
        folder,
        writes,
        removals,
        conflicts,
        dump_manifest(both),
        None if is_current else final,
    )


def _check_way(folder: Path, subfolder: Path) -> None:
    """Nothing is written or removed through a link, which could lead anywhere."""
    while subfolder != folder:
        if subfolder.is_symlink() or subfolder.is_file():
            what = "a link" if subfolder.is_symlink() else "a file"
            raise UserError(
                f"{subfolder} is {what}, where a folder must go; move it away"
            )
        subfolder = subfolder.parent
