"""Finds the lock that belongs to a path or to a configured package."""

from contextlib import suppress
from pathlib import Path

from ..config.load import DEFAULT_FILE, load_config
from ..config.package import OWN_LOCK, Package
from ..errors import UserError
from ..lock import Lock, is_lock, read_lock
from ..progress import Progress
from ..write import manifest
from .package_schemas import read_package_schemas


def find_lock(path: Path) -> Lock | None:
    """None for anything else, such as a source."""
    for file in (path, path / OWN_LOCK):
        if is_lock(file) or (file.suffix == ".lock" and file.is_file()):
            return read_lock(file)
    if not (path / manifest.NAME).is_file():
        return None
    return _configured_lock(path.resolve()) or read_package_schemas(path)


def last_lock(package: Package, progress: Progress) -> Lock:
    """What was last generated or, before the first time, what would have been."""
    if package.lock.is_file():
        return read_lock(package.lock)
    from .resolve import resolve

    return resolve(None, package._replace(descriptions=False), progress)


def _configured_lock(folder: Path) -> Lock | None:
    for parent in folder.parents:
        with suppress(UserError):
            for package in load_config(parent / DEFAULT_FILE).packages.values():
                if package.output.resolve() == folder:
                    return read_lock(package.lock)
    return None
