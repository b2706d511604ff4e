"""Reads the schema data of a generated package, without running any of its code."""

import ast
import json
from pathlib import Path, PurePosixPath

from ..config.core import search_for_core
from ..errors import UserError
from ..graph import Struct
from ..graph.cel.passes import with_unknown_cel, without_cel_trees
from ..graph.records import load_structs
from ..lock import Lock, check_references
from ..normalise.prune import reachable
from ..render.about import ABOUT_MODULE
from ..sources.files import read_file
from ..sources.source import kubernetes_source
from ..write.manifest import read_manifest

_SOURCES_COMMENT = "# Sources: "


def read_package_schemas(folder: Path, core_folder: Path | None = None) -> Lock:
    """The types of a package that has no lock. It lacks the reasons for bindings."""
    try:
        graph, about = _structs(folder), read_about(folder)
        if core := about.get("CORE"):
            structs = _structs(core_folder or search_for_core(core, folder))
            built_in = {id_: s for id_, s in structs.items() if not s.home}
            needed = reachable(built_in | graph, graph)
            graph |= {id_: built_in[id_] for id_ in needed - graph.keys()}
        check_references(graph)
        if graph:
            lock = Lock(without_cel_trees(graph), _versions(folder), {})
            lock = _with_gaps(lock, predates_cel=not about)
            release = kubernetes_source(about.get("KUBERNETES", "")).version
            return lock if lock.release else lock._replace(spec_release=release)
    except (UserError, SyntaxError, ValueError, LookupError, TypeError, AttributeError):
        pass
    raise UserError(
        f"{folder} has neither a lock nor whole schema modules; give the lock that it"
        " was generated with, or its sources"
    )


def _with_gaps(lock: Lock, *, predates_cel: bool) -> Lock:
    """With no lock to say so, a graph that has no deprecation is taken to lack them.

    Every release has one in ObjectMeta.
    """
    has_any = any(f.deprecated for s in lock.graph.values() for f in s.fields)
    graph = with_unknown_cel(lock.graph) if predates_cel else lock.graph
    return lock._replace(graph=graph, lacks_deprecations=not has_any)


def _structs(folder: Path) -> dict[str, Struct]:
    structs: dict[str, Struct] = {}
    for name in read_manifest(folder):
        if PurePosixPath(name).match("*/_*_schema.py"):
            text = constants_in(read_file(folder / name))["STRUCTS"]
            structs |= load_structs(json.loads(text))
    return structs


def read_about(folder: Path) -> dict[str, str]:
    """Empty if the package has no such module, or a damaged one."""
    try:
        return constants_in(read_file(folder / ABOUT_MODULE))
    except (UserError, SyntaxError, ValueError):
        return {}


def constants_in(source: str | bytes) -> dict[str, str]:
    """The strings that a module assigns to names."""
    constants = {}
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(str(value))):
                constants[name] = value
    return constants


def _versions(folder: Path) -> dict[str, str]:
    """The root's header names each source's version."""
    versions = {}
    for line in read_file(folder / "__init__.py").decode().splitlines():
        if line.startswith(_SOURCES_COMMENT):
            for entry in line.removeprefix(_SOURCES_COMMENT).split(", "):
                source, _, versions[source] = entry.partition(" ")
    return versions
