"""The graph that a lock or a generated package already holds."""

import json
import re
from contextlib import suppress
from pathlib import Path

from ..config.load import DEFAULT_FILE, load_config
from ..config.package import OWN_LOCK, Package
from ..errors import UserError
from ..graph import Struct
from ..graph.records import load_structs
from ..lock import Lock, check_references, is_lock, read_lock
from ..progress import Progress
from ..write import manifest

_SCHEMA_MODULE = re.compile(r"\w+/_\w+_schema\.py")
_STRUCTS = re.compile(r'^STRUCTS = r"""(\{.*\n\})"""', re.MULTILINE | re.DOTALL)
_SOURCES = re.compile(r"^# Sources: (.*)", re.MULTILINE)


def stored_lock(path: Path) -> Lock | None:
    """None for anything else, such as a source."""
    for file in (path, path / OWN_LOCK):
        if is_lock(file) or (file.suffix == ".lock" and file.is_file()):
            return read_lock(file)
    if not (path / manifest.NAME).is_file():
        return None
    return _configured_lock(path.resolve()) or _from_schema_modules(path)


def last_lock(package: Package, progress: Progress) -> Lock:
    """What was last generated or, before the first time, what would have been."""
    if package.lock.is_file():
        return read_lock(package.lock)
    from .resolve import resolve_after

    return resolve_after(None, package._replace(descriptions=False), progress)


def _configured_lock(folder: Path) -> Lock | None:
    for parent in folder.parents:
        with suppress(UserError):
            for package in load_config(parent / DEFAULT_FILE).packages.values():
                if package.output.resolve() == folder:
                    return read_lock(package.lock)
    return None


def _from_schema_modules(folder: Path) -> Lock:
    """A copy that has left its lock behind still has the facts, though not the whys."""
    graph: dict[str, Struct] = {}
    versions: dict[str, str] = {}
    with suppress(
        ValueError, LookupError, TypeError, AttributeError, FileNotFoundError
    ):
        for name in filter(_SCHEMA_MODULE.fullmatch, manifest.read_manifest(folder)):
            text = (folder / name).read_text(encoding="utf-8-sig")
            graph |= load_structs(json.loads(_STRUCTS.findall(text)[0]))
            for entry in "".join(_SOURCES.findall(text)[:1]).split(", "):
                source, _, versions[source] = entry.partition(" ")
        check_references(graph)
        if graph:
            return Lock(graph, versions, {})
    raise UserError(
        f"{folder} has neither a lock nor whole schema modules; give the lock that it"
        " was generated with, or its sources"
    )
