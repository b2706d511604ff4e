"""The settings of one generated package."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # `--help` needs this module, and none of the stages.
    from ..sources.source import Source

TARGETS = ("dataclass", "pydantic", "msgspec", "typeddict")
JSON_LIBRARIES = ("json", "orjson", "msgspec")
LINE_LENGTHS = range(60, 1001)
OWN_LOCK = "kubetypes.lock"
"""Without a config, the lock is one of the package's own files."""


class Package(NamedTuple):
    output: Path = Path()
    lock: Path = Path()
    command: str = "kubetypes generate"
    kubernetes: Source | None = None
    """None for the embedded lock."""
    sources: tuple[Source, ...] = ()
    include: tuple[str, ...] = ()
    output_include: tuple[str, ...] = ()
    """More include patterns, which cut the output and leave the lock whole."""
    features: tuple[str, ...] | None = None
    """None for all of them or, in a dependent, for those of its core."""
    descriptions: bool = True
    cel: bool = True
    cel_in_output: bool = False
    """Puts the rules in the output though `cel` keeps them out of the lock."""
    target: str = "dataclass"
    json: str = "json"
    line_length: int = 88
    templates: Path | None = None
    core: str = ""
    """The import path of the package that holds Kubernetes' types and the runtime."""
    core_folder: Path | None = None
    """None unless the config has that package, or it was named by its folder."""
    bind: Mapping[str, str] = MappingProxyType({})
    rename: Mapping[str, str] = MappingProxyType({})
    aliases: Mapping[str, str] = MappingProxyType({})
    config: Path | None = None

    @property
    def holds_its_lock(self) -> bool:
        return self.lock == self.output / OWN_LOCK

    @property
    def all_sources(self) -> tuple[Source, ...]:
        return (self.kubernetes, *self.sources) if self.kubernetes else self.sources
