"""`kubetypes bump`: all of it happens in memory, until `Bump.write`."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import String

from ..config.load import BOM, Config, config_text, parse_config
from ..config.table import Table
from ..errors import UserError, listing
from ..lock import SchemaSet, embedded_lock
from ..report.changes import Report, combine
from ..runtime.model.errors import suggest
from ..schemas.load import last_lock, not_in_locks
from ..schemas.manifest_schemas import ManifestSchemas
from ..schemas.resolve import resolve
from ..sources.source import kubernetes_source
from .against import with_effects
from .build import Build, Edit, build, find_core, write
from .diff import changes_between

_RELEASE_KEY = "kubernetes"
_VERSION = re.compile(r"\w[\w+-]*(?:[./][\w+-]+)*", re.ASCII)
_LEADING_V = re.compile(r"^v(?=\d)")


class Bump(NamedTuple):
    report: Report
    builds: list[Build]
    edit: Edit
    warnings: list[str]

    def write(self, *, force: bool) -> None:
        write(self.builds, force=force, edit=self.edit)


def plan_bump(
    file: Path,
    versions: Mapping[str, str],
    package: str | None,
    against: Sequence[str] = (),
) -> Bump:
    """`versions` maps a source's name, or `kubernetes`, to its new version."""
    saved = config_text(file)
    before, text = parse_config(saved, file), saved.removeprefix(BOM)
    before.select(package)
    moved: set[str] = set()
    for name, version in versions.items():
        if name.lower() == _RELEASE_KEY:
            moved.update([package] if package else _following_top_level(before))
            tables = ("packages", package) if package else ()
            text = with_setting(text, tables, _RELEASE_KEY, _release(version))
        else:
            version = _source_version(before.top, name, version)
            moved.update(_using(before, name, package))
            text = with_setting(text, ("sources", name), "version", version)
    after = parse_config(text, file)

    moved_folders = {after.packages[key].output for key in moved}
    moved |= {k for k, p in after.packages.items() if p.core_folder in moved_folders}

    olds, news, warnings = {}, {}, []
    builds: list[Build] = []
    for key in sorted(moved, key=lambda key: (bool(after.packages[key].core), key)):
        try:
            olds[key] = last_lock(before.packages[key])
        except UserError as error:
            if before.packages[key].lock.is_file():
                raise
            # The old version may be a typo that this bump corrects, so go on.
            cause = f"it has no lock, and its old sources fail: {error}"
            warnings.append(f"{key} is not in the report: {cause}")
        settings = after.packages[key]
        core = find_core(settings, builds)
        base = core and core.lock
        news[key] = resolve(olds.get(key), settings, core=base, rebind=True)
        builds.append(build(settings, news[key], core))
    report = combine({key: changes_between(olds[key], news[key]) for key in olds})
    if against:
        sides = _schemas(before, olds), _schemas(after, news)
        report = with_effects(report, against, before, *sides)
    text = BOM + text if saved.startswith(BOM) else text
    return Bump(report, builds, Edit(file, saved.encode(), text.encode()), warnings)


def _schemas(config: Config, locks: Mapping[str, SchemaSet]) -> ManifestSchemas:
    """Those of some packages, and whatever `include` left out of them."""
    if not locks:
        return ManifestSchemas([embedded_lock()])
    packages = [config.packages[name] for name in locks]
    rest = not_in_locks(dict.fromkeys(s for p in packages for s in p.sources), packages)
    return ManifestSchemas(locks.values(), packages[0].kubernetes, rest)


def _release(version: str) -> str:
    if release := kubernetes_source(version).version:
        return release
    raise UserError(f"{version!r} is not a Kubernetes version; give one such as 1.36.0")


def _following_top_level(config: Config) -> list[str]:
    file, packages = config.top.file, config.top.table("packages")
    whole = [key for key, package in config.packages.items() if not package.core]
    if not whole:
        raise UserError(f"{file}: the core decides the release; bump it there")
    names = [key for key in whole if _RELEASE_KEY not in packages.table(key)]
    if not names:
        raise UserError(
            f"{file}: each package sets its own kubernetes; choose one of"
            f" {listing(whole)} with --package"
        )
    return names


def _source_version(top: Table, name: str, version: str) -> str:
    """The version as this source spells it, with a leading v or without."""
    sources = top.table("sources")
    if name not in sources:
        known = [_RELEASE_KEY, *sources.values]
        raise UserError(
            f"{top.file} has no source {name!r}{suggest(name, known)};"
            f" bump one of {listing(known)}"
        )
    source = sources.table(name)
    locations = source.strings("from")
    if not any("{version}" in location for location in locations):
        raise source.error(
            "from",
            "a new version would not change it; write {version} where the version goes,"
            " and set `version`. If its files changed, run `kubetypes generate`",
        )
    if not _VERSION.fullmatch(version):
        raise UserError(f"{version!r} is not a version; give one such as 1.30.0")
    current, bare = source.get("version", str), _LEADING_V.sub("", version)
    if _LEADING_V.match(current) and bare[0].isdigit():
        return f"v{bare}"
    has_own_v = any("v{version}" in location for location in locations)
    return bare if has_own_v or current[0].isdigit() else version


def _using(config: Config, source: str, package: str | None) -> list[str]:
    if package:
        raise UserError(
            f"every package shares the version of {source}; drop --package, or give"
            f" {package} a source of its own"
        )
    return [
        name
        for name, found in config.packages.items()
        if any(used.name == source for used in found.sources)
    ]


def with_setting(text: str, tables: Sequence[str], key: str, value: str) -> str:
    """Changes one setting, which `tables` leads to, and no other character."""
    wanted = tomllib.loads(text)
    is_new = key not in _table(wanted, tables)
    _table(wanted, tables)[key] = value
    if is_new:
        # tomlkit would add it below the comment that belongs to the next table.
        for edited in _with_line(text, tables, key, value):
            with suppress(tomllib.TOMLDecodeError):
                if tomllib.loads(edited) == wanted:
                    return edited
    document = tomlkit.parse(text)
    table = _table(document, tables)
    old = table.get(key)
    is_literal = isinstance(old, String) and old.as_string().startswith("'")
    table[key] = tomlkit.string(value, literal=is_literal)
    return document.as_string()


def _table(document: Any, tables: Sequence[str]) -> Any:
    for name in tables:
        document = document[name]
    return document


def _with_line(text: str, tables: Sequence[str], key: str, value: str) -> Iterator[str]:
    """The text with a line for the setting, in each place that may suit, best first."""
    end = "\r\n" if "\r\n" in text else "\n"
    setting = f"{key} = {tomlkit.string(value).as_string()}"
    for example in re.finditer(rf'(?m)^# ?{re.escape(key)} = "[^"\n]*"(?=\r?$)', text):
        yield text[: example.start()] + setting + text[example.end() :]
    if tables:
        for line in re.finditer(rf"(?m)^.*{re.escape(tables[-1])}.*\n", text):
            yield text[: line.end()] + setting + end + text[line.end() :]
            dotted = f"{tomlkit.key(list(tables)).as_string()}.{setting}"
            for form in (dotted, dotted.partition(".")[2]):
                yield text[: line.end()] + form + end + text[line.end() :]
    else:
        for line in re.finditer(r"(?m)^format\b.*\n", text):
            yield text[: line.end()] + setting + end + text[line.end() :]
        yield setting + end + end + text
