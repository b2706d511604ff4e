"""From any origin to its schemas: a config, lock, package, source or release."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..config.core import folder_of_core
from ..config.load import Config
from ..config.package import Package
from ..errors import UserError
from ..lock import Lock, embedded_lock, read_lock
from ..progress import Progress
from ..sources.files import read_file, read_limited
from ..sources.source import KUBERNETES, STDIN, Source, kubernetes_source
from . import SchemaSet
from .manifest_schemas import ManifestSchemas
from .packages import configured_at, package_at, stored_schemas


def schemas_to_inspect(
    origins: Sequence[str],
    config: Config | None,
    package: str | None,
    progress: Progress,
) -> list[SchemaSet]:
    """With classes and bindings. With no origin and no config, they are Kubernetes'."""
    packages = _packages(config, package)
    with opened(origins) as things:
        sets = [thing for thing in things if isinstance(thing, SchemaSet)]
        sets += (SchemaSet.of(last_lock(found, progress)) for found in packages)
        sources = [thing for thing in things if isinstance(thing, Source)]
        if config and not packages:
            sources += config.defaults.all_sources
        if sources:
            from .sources import normalised, read_sources

            sets.append(normalised(read_sources(sources, None, progress)))
    sets = sets or [SchemaSet.of(embedded_lock())]
    return [*sets, *_other_cores(origins, packages, progress)]


def schemas_for_manifests(
    origins: Sequence[str],
    config: Config | None,
    package: str | None,
    kubernetes: Source | None,
    progress: Progress,
) -> ManifestSchemas:
    """Those of the origins, then the config's. `kubernetes` replaces any other release.

    What `include` cut from a lock is read only once a manifest needs it.
    """
    packages = _packages(config, package)
    locked = [found for found in packages if found.lock.is_file()]
    settings = (packages[0] if packages else config.defaults) if config else None
    release = kubernetes or (settings and settings.kubernetes)
    given = (packages[0] if package else config.defaults).sources if config else ()
    with opened(origins) as things:
        sets = [thing for thing in things if isinstance(thing, SchemaSet)]
        sets += (SchemaSet.of(read_lock(found.lock)) for found in locked)
        sets += _other_cores(origins, packages, progress)
        sources = [thing for thing in things if isinstance(thing, Source)]
        sources += () if locked else given
        catalogs = [source for source in sources if source.is_catalog]
        sources = [source for source in sources if not source.is_catalog]
        if sources or not (sets or kubernetes):
            read = _read(sources, None if sets or kubernetes else release, progress)
            is_default = read.versions == embedded_lock().versions
            sets.append(_on_release(read, sets[0]) if sets and is_default else read)
    if kubernetes:
        chosen = _read([], kubernetes, progress)
        sets = [*(_on_release(found, chosen) for found in sets), chosen]
    catalogs += config.catalogs if config else ()
    rest = not_in_locks(given, locked) if locked else []
    return completed(sets, release, rest, progress, catalogs)


def not_in_locks(sources: Iterable[Source], locked: Sequence[Package]) -> list[Source]:
    """The sources that none of these packages holds whole."""
    whole = {s for package in locked if not package.include for s in package.sources}
    return [source for source in sources if source not in whole]


def completed(
    sets: Sequence[SchemaSet],
    kubernetes: Source | None,
    sources: Sequence[Source],
    progress: Progress,
    catalogs: Sequence[Source] = (),
) -> ManifestSchemas:
    """A kind that the sets lack is looked for in their release, or in `sources`."""
    first = sets[0]
    release = kubernetes or kubernetes_source(first.release)
    is_from_sources = not kubernetes and first.release != first.versions.get(KUBERNETES)

    def the_rest(built_in: bool) -> Iterator[SchemaSet]:
        if sources and (is_from_sources or not built_in):
            read = _read(sources, None, progress, like=first)
            yield read if built_in else _on_release(read, first)
        # A spec that is no release, such as a cluster's, may have custom kinds too.
        may_have_it = release.location and (built_in or not release.version)
        if may_have_it and "kinds" in first.lacks:
            yield _read([], release, progress, like=first)

    if not catalogs:
        return ManifestSchemas(sets, the_rest)
    from .catalog import Catalog

    return ManifestSchemas(sets, the_rest, [Catalog(c, progress) for c in catalogs])


def _read(
    sources: Sequence[Source],
    release: Source | None,
    progress: Progress,
    like: SchemaSet | None = None,
) -> SchemaSet:
    if not sources and (release is None or release.version == embedded_lock().release):
        return SchemaSet.of(embedded_lock())
    from .sources import read_sources  # The readers are slow to import.

    return read_sources(sources, release, progress, like=like, for_manifests=True)


def _on_release(schemas: SchemaSet, release: SchemaSet) -> SchemaSet:
    """Drops its built-in kinds, so that they are taken from `release`."""
    graph = {
        id_: struct if struct.home else struct._replace(kind=None)
        for id_, struct in schemas.graph.items()
    }
    lacks = schemas.lacks - {"kinds"}
    return schemas._replace(graph=graph, release=release.release, lacks=lacks)


def _packages(config: Config | None, name: str | None) -> list[Package]:
    if name and not config:
        raise UserError("--package names a package of the config, and none is in use")
    return config.select(name) if config and (name or config.packages) else []


@contextmanager
def opened(origins: Sequence[str]) -> Iterator[list[SchemaSet | Source]]:
    """Reads each lock and package. Each source can be read until the context ends."""
    with ExitStack() as stack:
        yield [_open(origin, stack) for origin in origins]


def _open(origin: str, stack: ExitStack) -> SchemaSet | Source:
    if origin != STDIN and not os.path.exists(origin):
        release = kubernetes_source(origin)
        return release if release.version else Source(origin)
    path = Path(origin)
    if origin == STDIN or not (path.is_file() or path.is_dir()):
        path = stack.enter_context(_saved(origin))
    return stored_schemas(path) or Source(str(path))


@contextmanager
def _saved(pipe: str) -> Iterator[Path]:
    """A pipe, such as <(git show ...), cannot be looked at and then read."""
    from tempfile import TemporaryDirectory

    shown = "<stdin>" if pipe == STDIN else pipe
    with TemporaryDirectory(prefix="kubetypes-") as folder:
        path = Path(folder, "input")
        is_stdin = pipe == STDIN
        path.write_bytes(
            read_limited(sys.stdin.buffer, shown) if is_stdin else read_file(Path(pipe))
        )
        try:
            yield path
        except UserError as error:
            raise UserError(str(error).replace(str(path), shown)) from None


def last_lock(package: Package, progress: Progress) -> Lock:
    """What was last generated or, before the first time, what would have been."""
    if package.lock.is_file():
        return read_lock(package.lock)
    from .resolve import resolve

    core = core_schemas(package, progress)
    return resolve(None, package._replace(descriptions=False), progress, core=core)


def core_schemas(package: Package, progress: Progress) -> SchemaSet | None:
    """None for a package that has no core."""
    if not package.core:
        return None
    folder = folder_of_core(package)
    core = configured_at(folder, package.config)
    if core and not core.core:
        return SchemaSet.of(last_lock(core, progress))
    return stored_schemas(folder)


def _other_cores(
    origins: Sequence[str], packages: Sequence[Package], progress: Progress
) -> Iterator[SchemaSet]:
    """A dependent's kinds include its core's, if that can be found."""
    folders = [path for path in map(Path, origins) if path.is_dir()]
    packages = [*map(package_at, folders), *packages]
    seen = {package.output.resolve() for package in packages}
    for dependent in (package for package in packages if package.core):
        with suppress(UserError):
            if (folder := folder_of_core(dependent).resolve()) not in seen:
                seen.add(folder)
                yield from filter(None, [core_schemas(dependent, progress)])
