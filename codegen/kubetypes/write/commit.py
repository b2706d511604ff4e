"""Carries out plans: every file is drafted first, and then each is renamed into place.

A failure while drafting, such as a full disk, changes nothing. A kill while renaming
leaves whole files, old or new, and a manifest that owns both.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, takewhile
from pathlib import Path

from ..errors import UserError, listing
from .manifest import NAME
from .plan import Plan

_DRAFT_SUFFIX = ".kubetypes-draft"


def refuse_conflicts(plans: Sequence[Plan]) -> None:
    if conflicts := [conflict for plan in plans for conflict in plan.conflicts]:
        raise UserError(
            f"{listing(conflicts, 5)}; nothing was changed."
            " Move your own work elsewhere, or pass --force to replace it"
        )


def commit(plans: Sequence[Plan], others: Mapping[Path, bytes]) -> None:
    """`others` are files outside any package: locks, and a config."""
    drafts: list[str] = []
    new_folders: list[Path] = []

    # Paths are text here, as pathlib would take longer than the writing itself.
    def draft(path: str, content: bytes, tag: str = "") -> tuple[str, str]:
        folder, name = os.path.split(path)
        drafts.append(drafted := os.path.join(folder, f".{name}{tag}{_DRAFT_SUFFIX}"))
        try:
            if not os.path.isdir(folder):
                new_folders.extend(make_folders(Path(folder)))
            with open(drafted, "wb") as file:
                file.write(content)
            if os.path.exists(path):
                shutil.copymode(path, drafted)
        except OSError as error:
            problem = f"cannot write {path}: {error.strerror}"
            raise UserError(f"{problem}; nothing was changed") from None
        return drafted, path

    for plan in plans:
        for left_by_a_killed_run in sorted(plan.folder.rglob(f".*{_DRAFT_SUFFIX}")):
            _remove(left_by_a_killed_run, plan.folder)
    try:
        first, last = [], []
        for plan in plans:
            folder, writes = plan.folder, plan.writes
            if writes:
                first.append(draft(f"{folder}/{NAME}", plan.interim_manifest, "-0"))
            first += [draft(f"{folder}/{name}", writes[name]) for name in writes]
            if plan.manifest:
                last.append(draft(f"{folder}/{NAME}", plan.manifest))
        last += [draft(os.path.realpath(path), others[path]) for path in others]

        for drafted, path in first:
            os.replace(drafted, path)
            _forget_bytecode(path)
        for plan in plans:
            for removal in plan.removals:
                _remove(removal, plan.folder)
        for drafted, path in last:
            os.replace(drafted, path)
    except BaseException:
        for drafted in drafts:
            with suppress(OSError):
                os.unlink(drafted)
        remove_empty_folders(new_folders)
        raise


def make_folders(folder: Path) -> list[Path]:
    """Returns those that were new, the outermost first."""
    upwards = chain([folder], folder.parents)
    missing = list(takewhile(lambda path: not path.exists(), upwards))
    folder.mkdir(parents=True, exist_ok=True)
    return missing[::-1]


def remove_empty_folders(outermost_first: Sequence[Path]) -> None:
    for folder in reversed(outermost_first):
        with suppress(OSError):
            folder.rmdir()


def _remove(path: Path, package: Path) -> None:
    path.unlink()
    _forget_bytecode(str(path))
    folders = [package / folder for folder in path.relative_to(package).parents[-2::-1]]
    remove_empty_folders([*folders, path.parent / "__pycache__"])


def _forget_bytecode(path: str) -> None:
    """Python would trust it for a source of equal size, written the same second."""
    folder, name = os.path.split(path)
    if name.endswith(".py") and os.path.isdir(cached := f"{folder}/__pycache__"):
        for compiled in Path(cached).glob(f"{name.removesuffix('.py')}.*.pyc"):
            with suppress(OSError):
                compiled.unlink()
