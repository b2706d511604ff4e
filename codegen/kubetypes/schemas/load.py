"""From any origin to its schemas: a config, lock, package, source or release."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..config.core import folder_of_core
from ..config.load import Config
from ..config.package import Package
from ..errors import UserError
from ..lock import SchemaSet, embedded_lock, load_lock, looks_like_lock, read_lock
from ..sources.files import STDIN_NAME, read_file, read_standard_input
from ..sources.source import STDIN, Source, kubernetes_source
from .manifest_schemas import ManifestSchemas, read_for_manifests
from .packages import configured_at, package_at, stored_schemas


def schemas_to_inspect(
    origins: Sequence[str], config: Config | None, package: str | None
) -> list[SchemaSet]:
    """With classes and bindings. With no origin and no config, they are Kubernetes'."""
    packages = _packages(config, package)
    sets, sources = _opened(origins)
    sets += map(last_lock, packages)
    if config and not packages:
        sources += config.defaults.all_sources
    if sources:
        from .sources import normalised

        sets.append(normalised(sources))
    return [*(sets or [embedded_lock()]), *_other_cores(origins, packages)]


def schemas_for_manifests(
    origins: Sequence[str],
    config: Config | None,
    package: str | None,
    kubernetes: Source | None,
) -> ManifestSchemas:
    """Those of the origins, then the config's. `kubernetes` replaces any other release.

    What `include` cut from a lock is read only once a manifest needs it.
    """
    packages = _packages(config, package)
    locked = [found for found in packages if found.lock.is_file()]
    settings = (packages[0] if packages else config.defaults) if config else None
    release = kubernetes or (settings and settings.kubernetes)
    given = (packages[0] if package else config.defaults).sources if config else ()
    sets, sources = _opened(origins)
    sets += (read_lock(found.lock) for found in locked)
    sets += _other_cores(origins, packages)
    sources += () if locked else given
    catalogs = [source for source in sources if source.is_catalog]
    catalogs += config.catalogs if config else ()
    sources = [source for source in sources if not source.is_catalog]

    rest = not_in_locks(given, locked) if locked else []
    schemas = ManifestSchemas([], release, rest, catalogs)
    chosen = read_for_manifests([], kubernetes)[0] if kubernetes else None
    for each in sets:
        schemas.add(each, on=chosen)
    if sources or not (sets or chosen):
        read, unread = read_for_manifests(sources, None if sets or chosen else release)
        has_no_spec = read.versions == embedded_lock().versions
        base = chosen or (sets[0] if sets and has_no_spec else None)
        schemas.add(read, unread, on=base)
    if chosen:
        schemas.add(chosen)
    return schemas


def not_in_locks(sources: Iterable[Source], locked: Sequence[Package]) -> list[Source]:
    """The sources that none of these packages holds whole."""
    whole = {s for package in locked if not package.include for s in package.sources}
    return [source for source in sources if source not in whole]


def _packages(config: Config | None, name: str | None) -> list[Package]:
    if name and not config:
        raise UserError("--package names a package of the config, and none is in use")
    return config.select(name) if config and (name or config.packages) else []


def _opened(origins: Sequence[str]) -> tuple[list[SchemaSet], list[Source]]:
    found = [*map(open_origin, origins)]
    sets = [each for each in found if isinstance(each, SchemaSet)]
    return sets, [source for source in found if isinstance(source, Source)]


def open_origin(origin: str) -> SchemaSet | Source:
    """A lock or a package is read. A source is left for the caller to read."""
    path = Path(origin)
    if origin == STDIN:
        origin, content = STDIN_NAME, read_standard_input()
    elif not os.path.exists(origin):
        release = kubernetes_source(origin)
        return release if release.version else Source(origin)
    elif path.is_dir():
        return stored_schemas(path) or Source(origin)
    else:  # It may be a pipe, such as <(git show ...), which can be read only once.
        content = read_file(path)
    if looks_like_lock(content) or path.suffix == ".lock":
        return load_lock(content, origin)
    return Source(origin, content=content)


def last_lock(package: Package) -> SchemaSet:
    """What was last generated or, before the first time, what would have been."""
    if package.lock.is_file():
        return read_lock(package.lock)
    from .resolve import resolve

    core = core_schemas(package)
    return resolve(None, package._replace(descriptions=False), core=core)


def core_schemas(package: Package) -> SchemaSet | None:
    """None for a package that has no core."""
    if not package.core:
        return None
    folder = folder_of_core(package)
    core = configured_at(folder, package.config)
    if core and not core.core:
        return last_lock(core)
    return stored_schemas(folder)


def _other_cores(
    origins: Sequence[str], packages: Sequence[Package]
) -> Iterator[SchemaSet]:
    """A dependent's kinds include its core's, if that can be found."""
    folders = [path for path in map(Path, origins) if path.is_dir()]
    packages = [*map(package_at, folders), *packages]
    seen = {package.output.resolve() for package in packages}
    for dependent in (package for package in packages if package.core):
        with suppress(UserError):
            if (folder := folder_of_core(dependent).resolve()) not in seen:
                seen.add(folder)
                yield from filter(None, [core_schemas(dependent)])
