"""Builds packages in memory, then compares them with the disk or writes them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..background import in_background
from ..config.package import OWN_LOCK, Package
from ..errors import UserError
from ..graph.cel.passes import without_cel
from ..lock import Lock, dump_lock
from ..normalise.prune import prune
from ..progress import Progress
from ..render.files import Files
from ..render.options import RenderOptions
from ..render.package import render_package
from ..write.commit import commit, refuse_conflicts
from ..write.exclusive import exclusive
from ..write.plan import Plan, current_content, plan_folder
from .core import Core, reached_from_sources, refuse_lacking_classes
from .summary import summarise


class Build(NamedTuple):
    package: Package
    lock: Lock
    files: Files
    lock_text: str
    summary: str


def build(package: Package, lock: Lock, core: Core | None, progress: Progress) -> Build:
    stored = lock if package.cel else lock._replace(graph=without_cel(lock.graph))
    with in_background(partial(dump_lock, stored)) as dumped:
        rendered = lock if package.cel_in_output else stored
        files, summary = _render(package, rendered, core, progress)
        lock_text = dumped()
    if package.holds_its_lock:
        files[OWN_LOCK] = lock_text
    return Build(package, stored, files, lock_text, summary)


def _render(
    package: Package, lock: Lock, core: Core | None, progress: Progress
) -> tuple[Files, str]:
    """The files, and a summary of them."""
    graph = prune(lock.full_graph, package.output_include)
    if core:
        graph = reached_from_sources(graph)
        refuse_lacking_classes(core, graph)
    options = RenderOptions(
        versions=lock.versions,
        release=lock.server_release,
        command=package.command,
        line_length=package.line_length,
        target=package.target,
        json_library=package.json_library,
        templates=package.templates,
        core=package.core,
    )
    return render_package(graph, options, progress), summarise(graph, package.core)


def stale_files(builds: Sequence[Build]) -> list[Path]:
    stale = [path for plan in _plans(builds, lenient=True) for path in plan.stale()]
    return stale + list(_changed_locks(builds))


class Edit(NamedTuple):
    """A change to one of the user's files, which must still be as it was read."""

    path: Path
    before: bytes
    after: bytes


def write(
    builds: Sequence[Build], *, force: bool, edit: Edit | None = None
) -> list[Plan]:
    """Writes the packages, their locks and the edit; on failure, none of them."""
    folders = [found.package.output for found in builds]
    with exclusive([*folders, edit.path.parent] if edit else folders):
        plans, others = _plans(builds, lenient=force), _changed_locks(builds)
        if not force:
            refuse_conflicts(plans)
        if edit and edit.path.read_bytes() != edit.before:
            raise UserError(
                f"{edit.path} changed meanwhile; nothing was written, so try again"
            )
        if edit and edit.after != edit.before:
            others[edit.path] = edit.after
        commit(plans, others)
    return plans


def _plans(builds: Sequence[Build], *, lenient: bool) -> list[Plan]:
    return [plan_folder(b.package.output, b.files, lenient=lenient) for b in builds]


def _changed_locks(builds: Sequence[Build]) -> dict[Path, bytes]:
    locks = {
        found.package.lock: found.lock_text.encode()
        for found in builds
        if not found.package.holds_its_lock
    }
    return {path: text for path, text in locks.items() if current_content(path) != text}
