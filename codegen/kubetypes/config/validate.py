"""The options of `kubetypes validate`, and the `[validate]` table that holds them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..sources.source import STDIN, Source, kubernetes_source
from .load import Config

_FORMATS = "text", "json", "junit", "github"
_FLAGS = "placeholders", "ignore-unknown-kinds", "fail-on-warning"
_OTHER_KEYS = "from", "kubernetes", "package", "old", "exclude", "skip", "format"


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


def validate_settings(config: Config | None) -> ValidateSettings:
    if config is None:
        return ValidateSettings()
    table = config.validate
    table.allow_only((*_FLAGS, *_OTHER_KEYS))
    base = table.file.parent

    def strings(key: str) -> tuple[str, ...]:
        return table.strings(key) if key in table else ()

    found: dict[str, Any] = {
        key.replace("-", "_"): table.get(key, bool) for key in _FLAGS if key in table
    }
    if "kubernetes" in table:
        found["kubernetes"] = kubernetes_source(table.text("kubernetes"), base)
    if "package" in table:
        found["package"] = table.text("package")
    if "format" in table:
        found["format"] = table.choice("format", _FORMATS)
    return ValidateSettings(
        origins=tuple(_under(base, origin) for origin in strings("from")),
        old=tuple(_under(base, path) for path in strings("old")),
        exclude=tuple(Exclusion(glob, base) for glob in strings("exclude")),
        skip=strings("skip"),
        **found,
    )


def with_options(
    settings: ValidateSettings, options: Mapping[str, Any]
) -> ValidateSettings:
    """--exclude and --skip add to their keys. Any other option replaces its key."""
    given = {name: value for name, value in options.items() if value not in (None, ())}
    given["exclude"] = (*settings.exclude, *map(Exclusion, options["exclude"]))
    given["skip"] = (*settings.skip, *options["skip"])
    if "kubernetes" in given:
        given["kubernetes"] = kubernetes_source(given["kubernetes"])
    return settings._replace(**given)


def _under(base: Path, location: str) -> str:
    """Only a path is relative to the config. A URL, cluster or release is not."""
    source = kubernetes_source(location)
    if location == STDIN or source.is_download or source.is_cluster:
        return location
    return str(base / os.path.expanduser(location))
