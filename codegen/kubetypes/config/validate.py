"""The options of `kubetypes validate`, and the `[validate]` table that holds them."""

import os
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..sources.source import STDIN, Source, kubernetes_source
from .load import Config
from .table import Readers, Table


class Exclusion(NamedTuple):
    glob: str
    base: Path = Path()
    """The folder that the glob starts from."""


class ValidateSettings(NamedTuple):
    origins: tuple[str, ...] = ()
    kubernetes: Source | None = None
    package: str | None = None
    old: tuple[str, ...] = ()
    exclude: tuple[Exclusion, ...] = ()
    skip: tuple[str, ...] = ()
    placeholders: bool = False
    ignore_unknown_kinds: bool = False
    fail_on_warning: bool = False
    format: str = "text"


def validate_settings(config: Config | None, **options: Any) -> ValidateSettings:
    """--exclude and --skip add to their keys. Any other option replaces its key."""
    settings: dict[str, Any] = {}
    if config:
        table = config.top.table("validate")
        table.allow_only(_SETTINGS)
        settings = table.read(_SETTINGS)
        settings["origins"] = settings.pop("from", ())
    for name, value in options.items():
        if name == "exclude":
            value = tuple(map(Exclusion, value))
        if name in ("exclude", "skip"):
            settings[name] = settings.get(name, ()) + value
        elif value not in (None, ()):
            settings[name] = kubernetes_source(value) if name == "kubernetes" else value
    return ValidateSettings(**settings)


def _locations(table: Table, key: str) -> tuple[str, ...]:
    """Only a path is relative to the config. A URL, cluster or release is not."""

    def resolved(location: str) -> str:
        source = kubernetes_source(location)
        if location == STDIN or source.is_download or source.is_cluster:
            return location
        return str(table.file.parent / os.path.expanduser(location))

    return tuple(map(resolved, table.strings(key)))


def _exclusions(table: Table, key: str) -> tuple[Exclusion, ...]:
    return tuple(Exclusion(glob, table.file.parent) for glob in table.strings(key))


_SETTINGS: Readers = {
    "from": _locations,
    "kubernetes": Table.release,
    "package": Table.text,
    "old": _locations,
    "exclude": _exclusions,
    "skip": Table.strings,
    "placeholders": Table.flag,
    "ignore-unknown-kinds": Table.flag,
    "fail-on-warning": Table.flag,
    "format": partial(Table.choice, options=("text", "json", "junit", "github")),
}
