"""Builds packages in memory, then compares them with the disk or writes them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..config.core import folder_of_core
from ..config.package import OWN_LOCK, Package
from ..errors import UserError
from ..features import ABOUT_MODULE, FEATURES
from ..graph import Graph, classes, refs_in
from ..graph.cel.passes import without_cel
from ..graph.go_facts import missing_facts_note
from ..lock import SchemaSet, dump_lock
from ..normalise.prune import prune
from ..progress import notify
from ..render.files import Files, RenderOptions
from ..render.package import render_package
from ..report import counted
from ..schemas.core import (
    Core,
    reached_from_sources,
    read_core,
    refuse_lacking_classes,
    refuse_mismatch,
)
from ..schemas.packages import constants_in
from ..write.commit import commit, refuse_conflicts
from ..write.exclusive import exclusive
from ..write.plan import Plan, current_content, plan_folder


class Build(NamedTuple):
    package: Package
    lock: SchemaSet
    files: Files
    summary: str


def find_core(package: Package, builds: Sequence[Build]) -> Core | None:
    """A core among `builds` is taken as it is about to be written."""
    if not package.core:
        return None
    built = {found.package.output.resolve(): found for found in builds}
    folder = folder_of_core(package)
    if folder.resolve() == package.output.resolve():
        raise UserError(f"{folder} cannot be its own core; name another package")
    if found := built.get(folder.resolve()):
        core = Core(constants_in(found.files[ABOUT_MODULE]), found.lock)
    else:
        core = read_core(package.core, folder)
    refuse_mismatch(package, core)
    return core


def build(package: Package, lock: SchemaSet, core: Core | None) -> Build:
    stored = lock if package.cel else lock._replace(graph=without_cel(lock.graph))
    rendered = lock if package.cel_in_output else stored
    graph = prune(rendered.full_graph, package.output_include)
    available = core.features if core and package.target == "dataclass" else FEATURES
    if core:
        graph = reached_from_sources(graph)
        refuse_lacking_classes(package.core, core, graph)
    elif note := missing_facts_note(lock.graph, lock.server_release):
        notify(f"{package.output}: {note}")
    options = RenderOptions(
        versions=lock.versions,
        release=lock.server_release,
        command=package.command,
        line_length=package.line_length,
        target=package.target,
        json_library=package.json,
        templates=package.templates,
        core=package.core,
        features=available if package.features is None else package.features,
    )
    files = render_package(graph, options)
    if package.holds_its_lock:
        files[OWN_LOCK] = dump_lock(stored)
    return Build(package, stored, files, _summary(graph, package.core))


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
        found.package.lock: dump_lock(found.lock).encode()
        for found in builds
        if not found.package.holds_its_lock
    }
    return {path: text for path, text in locks.items() if current_content(path) != text}


def _summary(graph: Graph, core: str) -> str:
    own = {id_: struct for id_, struct in graph.items() if struct.home or not core}
    kinds = sum(struct.kind is not None for struct in own.values())
    total = sum(1 for _ in classes(own))
    text = f"{counted(kinds, 'kind')}, {counted(total, 'class', 'classes')}"
    if any(struct.home for struct in graph.values()):
        copies = counted(_bound_copies(graph), "inline copy", "inline copies")
        text += f", {copies} of Kubernetes types shared"
        text += f" with {core}" if core else ""
    return text


def _bound_copies(graph: Graph) -> int:
    """How many objects in the sources' schemas became a built-in class."""

    @cache
    def within(id_: str) -> int:
        struct = graph[id_]
        held = (ref for field in struct.fields for ref in refs_in(field.type))
        is_bound = bool(struct.same_as) and not graph[struct.same_as].home
        return is_bound + sum(within(ref) for ref in held if graph[ref].inline)

    return sum(within(s.id) for s in graph.values() if s.home and not s.inline)
