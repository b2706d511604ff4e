"""Reads `kubetypes.toml`."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import UserError, listing
from ..features import FEATURES, with_needed
from ..runtime.model.errors import suggest
from ..sources.files import read_file
from ..sources.source import Source
from .core import with_core
from .package import JSON_LIBRARIES, LINE_LENGTHS, TARGETS, Package
from .table import Readers, Table

DEFAULT_FILE = Path("kubetypes.toml")
FORMAT = 1
BOM = "\ufeff"
OWN_FOLDER = (
    "that folder holds the config; give the package one of its own, such as models"
)

_NAME = re.compile(r"\w[\w.-]*")


class Config(NamedTuple):
    defaults: Package
    """The top level's settings, with every source."""
    packages: dict[str, Package]
    top: Table
    catalogs: tuple[Source, ...]
    """The sources that only `validate` can use. No package has them by default."""

    def select(self, name: str | None) -> list[Package]:
        file = self.top.file
        if not self.packages:
            remedy = 'add [packages.models] with output = "models", or pass -o DIR'
            raise UserError(f"{file} has no package; {remedy}")
        if name is None:
            return list(self.packages.values())
        if name not in self.packages:
            raise UserError(
                f"{file} has no package {name!r}; it has {listing(self.packages)}"
            )
        return [self.packages[name]]


def config_text(file: Path) -> str:
    """As it was saved, with any byte order mark."""
    if not file.exists():
        raise UserError(
            f"{file} does not exist; run `kubetypes init` to write one,"
            " or `kubetypes generate SOURCE -o DIR` to do without"
        )
    try:
        return read_file(file).decode()
    except UnicodeDecodeError as error:
        raise UserError(f"{file}: {error}; save it as UTF-8") from None


def load_config(file: Path) -> Config:
    return parse_config(config_text(file), file)


def find_config(file: Path | None) -> Config | None:
    """The one that was named or, if it exists, the default one."""
    return load_config(file or DEFAULT_FILE) if file or DEFAULT_FILE.exists() else None


def parse_config(text: str, file: Path) -> Config:
    import tomllib  # Imported late, as many runs have no config.

    try:
        top = Table(tomllib.loads(text.removeprefix(BOM)), file)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{file}: invalid TOML: {error}") from None
    if "format" in top and top.get("format", int) != FORMAT:
        raise top.error("format", f"this kubetypes reads format {FORMAT}; upgrade it")
    top.allow_only(
        ("format", "locks", "sources", "packages", "validate", *_SHARED_KEYS)
    )

    sources = {name: _sources(name, table) for name, table in _named(top, "sources")}
    every = [source for group in sources.values() for source in group]
    locks = top.local_path("locks") if "locks" in top else file.parent / "specs"
    option = "" if file.name == DEFAULT_FILE.name else f" --config {file.name}"
    defaults = Package(
        command=f"`kubetypes generate{option}`, in the folder of {file.name}",
        sources=tuple(source for source in every if not source.is_catalog),
        config=file,
    )
    defaults = _with_settings(defaults, top)

    packages: dict[str, Package] = {}
    for name, table in _named(top, "packages"):
        table.allow_only(("output", "sources", *_SHARED_KEYS))
        package = _with_settings(defaults, table)._replace(
            output=table.local_path("output"), lock=locks / f"{name}.lock"
        )
        if "sources" in table:
            package = package._replace(sources=_chosen_sources(table, sources))
        folder = package.output.resolve()
        if file.parent.resolve().is_relative_to(folder):
            raise table.error("output", OWN_FOLDER)
        for other, rival in packages.items():
            if rival.output.resolve() == folder:
                raise table.error("output", f"the package {other} has the same folder")
        packages[name] = package
    for name, table in _named(top, "packages"):
        setter = table if "core" in table else top
        if "core" in setter:
            package = with_core(
                packages[name], setter.text("core"), file.parent, packages
            )
            if package.core and "kubernetes" not in table:
                package = package._replace(kubernetes=None)  # The core decides that.
            packages[name] = package
    if "core" in top:
        defaults = with_core(defaults, top.text("core"), file.parent, packages)
    catalogs = tuple(source for source in every if source.is_catalog)
    return Config(defaults, packages, top, catalogs)


def _named(top: Table, key: str) -> list[tuple[str, Table]]:
    tables = top.table(key)
    for name in tables.values:
        if not _NAME.fullmatch(name) or name.lower() == "kubernetes":
            raise tables.error(
                name, "choose a name of letters, digits, - and _, other than kubernetes"
            )
    return [(name, tables.table(name)) for name in tables.values]


def _sources(name: str, table: Table) -> list[Source]:
    table.allow_only(("from", "version", "group"))
    locations = table.strings("from")
    if not locations:
        raise table.error("from", "the list is empty; name a file, folder or URL")
    settings = table.read({"version": Table.text, "group": Table.text})
    sources = []
    for location in locations:
        # In a catalog's pattern, {version} is each manifest's own.
        if "{version}" in location and not Source(location).is_catalog:
            if "version" not in settings:
                raise table.error("version", "`from` uses {version}; add this setting")
            location = location.replace("{version}", settings["version"])
        sources.append(Source(location, name, base=table.file.parent, **settings))
    return sources


def _chosen_sources(
    table: Table, sources: dict[str, list[Source]]
) -> tuple[Source, ...]:
    names = table.strings("sources")
    for name in names:
        if name not in sources:
            problem = f"there is no [sources.{name}]{suggest(name, sources)}; add it"
            raise table.error("sources", problem)
    return tuple(source for name in names for source in sources[name])


def _with_settings(package: Package, table: Table) -> Package:
    merged: dict[str, Any] = {
        key: {**getattr(package, key), **table.text_entries(key)} for key in _OVERRIDES
    }
    return package._replace(**merged, **table.read(_SETTINGS))


def _line_length(table: Table, key: str) -> int:
    if table.get(key, int) not in LINE_LENGTHS:
        raise table.error(key, f"must be from {LINE_LENGTHS[0]} to {LINE_LENGTHS[-1]}")
    return table.get(key, int)


def _features(table: Table, key: str) -> tuple[str, ...]:
    names = table.strings(key)
    try:
        return chosen_features(names)
    except UserError as error:
        raise table.error(key, str(error)) from None


_SETTINGS: Readers = {
    "kubernetes": Table.release,
    "include": Table.strings,
    "features": _features,
    "descriptions": Table.flag,
    "cel": Table.flag,
    "target": partial(Table.choice, options=TARGETS),
    "json": partial(Table.choice, options=JSON_LIBRARIES),
    "templates": Table.local_path,
    "line-length": _line_length,
}
_OVERRIDES = "aliases", "bind", "rename"
_SHARED_KEYS = *_SETTINGS, *_OVERRIDES, "core"
"""A package's settings. At the top level they are the defaults of every package."""


def chosen_features(lists: Iterable[str]) -> tuple[str, ...]:
    """From names, or lists with commas, to those features and the ones they need."""
    names = {name.strip() for text in lists for name in text.split(",")} - {""}
    if names == {"none"}:
        return ()
    for name in sorted(names - {*FEATURES}):
        problem = f"there is no feature {name!r}{suggest(name, (*FEATURES, 'none'))}"
        if name == "none":
            problem = "none cannot be given with other features"
        raise UserError(f"{problem}; choose from {', '.join(FEATURES)}, or none")
    return with_needed(names)
