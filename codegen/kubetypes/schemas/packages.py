"""Reads a generated package, or a lock, without running any of the package's code."""

import ast
import json
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..config.core import search_for_core
from ..config.load import DEFAULT_FILE, load_config
from ..config.package import OWN_LOCK, Package
from ..errors import UserError
from ..features import ABOUT_MODULE
from ..graph import Struct, reachable
from ..graph.cel.passes import without_cel_trees
from ..graph.records import load_structs
from ..lock import SchemaSet, read_lock
from ..sources.files import read_file
from ..sources.source import kubernetes_source
from ..write import manifest


def stored_schemas(folder: Path) -> SchemaSet | None:
    """Those of a generated package. None for any other folder."""
    if (folder / OWN_LOCK).is_file():
        return read_lock(folder / OWN_LOCK)
    if not (folder / manifest.NAME).is_file():
        return None
    package = configured_at(folder)
    if package and package.lock.is_file():
        return read_lock(package.lock)
    return read_package_schemas(folder, package.core_folder if package else None)


def read_package_schemas(folder: Path, core_folder: Path | None = None) -> SchemaSet:
    """From its schema modules, which lack only the reasons for bindings."""
    if not (about := read_about(folder)):
        raise _without_lock(folder, f"its {ABOUT_MODULE} is missing or damaged")
    graph = _structs(folder)
    if core := about.get("CORE"):
        structs = _structs(core_folder or search_for_core(core, folder))
        graph = {id_: s for id_, s in structs.items() if not s.home} | graph
    try:
        own = [id_ for id_, struct in graph.items() if struct.home or not core]
        graph = {id_: graph[id_] for id_ in sorted(reachable(graph, own))}
    except KeyError as error:
        raise _without_lock(folder, f"no schema module has {error}") from None
    sources = constants_in(read_file(folder / "__init__.py")).get("__sources__", "")
    entries = (entry.partition(" ") for entry in sources.split(", "))
    versions = {name: version for name, _, version in entries if version}
    release = kubernetes_source(about.get("KUBERNETES", "")).version
    return SchemaSet(
        without_cel_trees(graph), versions, pins={}, spec_release=release, is_cut=True
    )


def _structs(folder: Path) -> dict[str, Struct]:
    structs: dict[str, Struct] = {}
    for name in manifest.read_manifest(folder):
        if PurePosixPath(name).match("*/_*_schema.py"):
            try:
                text = constants_in(read_file(folder / name))["STRUCTS"]
                structs |= load_structs(json.loads(text))
            except (UserError, SyntaxError, ValueError, LookupError, TypeError):
                raise _without_lock(folder, f"{name} is missing or damaged") from None
    if not structs:
        raise _without_lock(folder, "its features or its target need no schemas")
    return structs


def _without_lock(folder: Path, cause: str) -> UserError:
    return UserError(
        f"cannot read the types of {folder}: it has no lock, and {cause}; give the lock"
        f" that it was generated with, or copy that into it as {OWN_LOCK}"
    )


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


def package_at(folder: Path) -> Package:
    """A generated package's settings, as far as a config or the folder tells them."""
    core, configured = read_about(folder).get("CORE", ""), configured_at(folder)
    if configured and configured.core == core:
        return configured
    return Package(folder, folder / OWN_LOCK, core=core)


def configured_at(folder: Path, config: Path | None = None) -> Package | None:
    """It is looked for in `config`, and then in the configs above the folder."""
    folder = folder.resolve()
    for file in filter(None, [config, *(up / DEFAULT_FILE for up in folder.parents)]):
        with suppress(UserError):
            for package in load_config(file).packages.values():
                if package.output.resolve() == folder:
                    return package
    return None
