"""Finds the lock that belongs to a path or to a configured package."""

from contextlib import suppress
from pathlib import Path

from ..config.core import folder_of_core
from ..config.load import DEFAULT_FILE, load_config
from ..config.package import OWN_LOCK, Package
from ..errors import UserError
from ..lock import Lock, is_lock, read_lock
from ..progress import Progress
from ..write import manifest
from .package_schemas import read_about, read_package_schemas


def find_lock(path: Path) -> Lock | None:
    """None for anything else, such as a source."""
    for file in (path, path / OWN_LOCK):
        if is_lock(file) or (file.suffix == ".lock" and file.is_file()):
            return read_lock(file)
    if not (path / manifest.NAME).is_file():
        return None
    package = _configured_at(path)
    if package and package.lock.is_file():
        return read_lock(package.lock)
    return read_package_schemas(path, package.core_folder if package else None)


def last_lock(package: Package, progress: Progress) -> Lock:
    """What was last generated or, before the first time, what would have been."""
    if package.lock.is_file():
        return read_lock(package.lock)
    from .resolve import resolve

    core = core_lock(package, progress)
    return resolve(None, package._replace(descriptions=False), progress, core=core)


def core_lock(package: Package, progress: Progress) -> Lock | None:
    """None for a package that has no core."""
    if not package.core:
        return None
    folder = folder_of_core(package)
    core = _configured_at(folder, package.config)
    return last_lock(core, progress) if core and not core.core else find_lock(folder)


def package_at(folder: Path) -> Package:
    """A generated package's settings, as far as a config or the folder tells them."""
    core, configured = read_about(folder).get("CORE", ""), _configured_at(folder)
    if configured and configured.core == core:
        return configured
    return Package(folder, folder / OWN_LOCK, core=core)


def _configured_at(folder: Path, config: Path | None = None) -> Package | None:
    """It is looked for in `config`, and then in the configs above the folder."""
    folder = folder.resolve()
    for file in filter(None, [config, *(up / DEFAULT_FILE for up in folder.parents)]):
        with suppress(UserError):
            for package in load_config(file).packages.values():
                if package.output.resolve() == folder:
                    return package
    return None
