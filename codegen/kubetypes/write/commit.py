"""Carries out plans: every file is drafted first, and then each is renamed into place.

A failure while drafting, such as a full disk, changes nothing. A kill while renaming
leaves whole files, old or new, and a manifest that owns both.
"""

import os
import stat
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import UserError, listing
from .plan import Plan

_DRAFT_SUFFIX = ".kubetypes-draft"


def refuse_conflicts(plans: Sequence[Plan]) -> None:
    conflicts = [
        f"{path} {why}" for plan in plans for path, why in plan.conflicts.items()
    ]
    if conflicts:
        raise UserError(
            f"{listing(conflicts, 5)}; nothing was changed."
            " Move your own work elsewhere, or pass --force to replace it"
        )


def _leftover_drafts(folder: Path) -> list[Path]:
    """What a killed run left."""
    return sorted(folder.rglob(f".*{_DRAFT_SUFFIX}"))


def commit(plans: Sequence[Plan], others: Mapping[Path, bytes]) -> None:
    """`others` are files outside any package: locks, and a config."""
    drafts = _Drafts()
    try:
        for plan in plans:
            for leftover in _leftover_drafts(plan.folder):
                _remove(leftover, plan.folder)
        changing = [plan for plan in plans if plan.writes]
        renames = [
            drafts.add(p.manifest_path, p.interim_manifest, "-0") for p in changing
        ]
        renames += [drafts.add(*entry) for p in changing for entry in p.writes.items()]
        last = [drafts.add(p.manifest_path, p.manifest) for p in plans if p.manifest]
        last += [
            drafts.add(path.resolve(), content) for path, content in others.items()
        ]

        for draft, path in renames:
            os.replace(draft, path)
            _forget_bytecode(path)
        for plan in plans:
            for path in plan.removals:
                _remove(path, plan.folder)
        for draft, path in last:
            os.replace(draft, path)
    except BaseException:
        drafts.discard()
        raise


class _Drafts:
    def __init__(self) -> None:
        self.files: list[Path] = []
        self.folders: list[Path] = []

    def add(self, path: Path, content: bytes, tag: str = "") -> tuple[Path, Path]:
        draft = path.with_name(f".{path.name}{tag}{_DRAFT_SUFFIX}")
        try:
            self.folders += make_folders(path.parent)
            self.files.append(draft)
            draft.write_bytes(content)
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
        except OSError as error:
            problem = f"cannot write {path}: {error.strerror}"
            raise UserError(f"{problem}; nothing was changed") from None
        return draft, path

    def discard(self) -> None:
        for draft in self.files:
            with suppress(OSError):
                draft.unlink()
        remove_empty_folders(self.folders)


def make_folders(folder: Path) -> list[Path]:
    """Returns those that were new, the outermost first."""
    if folder.is_dir():
        return []
    missing = [
        path for path in (*reversed(folder.parents), folder) if not path.exists()
    ]
    folder.mkdir(parents=True, exist_ok=True)
    return missing


def remove_empty_folders(outermost_first: Sequence[Path]) -> None:
    for folder in reversed(outermost_first):
        with suppress(OSError):
            folder.rmdir()


def _remove(path: Path, package: Path) -> None:
    path.unlink()
    _forget_bytecode(path)
    folders = [package / folder for folder in path.relative_to(package).parents[-2::-1]]
    remove_empty_folders([*folders, path.parent / "__pycache__"])


def _forget_bytecode(path: Path) -> None:
    """Python would trust it for a source of equal size, written the same second."""
    cached = path.parent / "__pycache__"
    if path.suffix == ".py" and cached.is_dir():
        for compiled in cached.glob(f"{path.stem}.*.pyc"):
            with suppress(OSError):
                compiled.unlink()
