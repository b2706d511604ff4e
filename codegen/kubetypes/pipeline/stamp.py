"""Recognises a run that would change nothing, without loading the generator.

After each run, the user's cache keeps a digest of every byte that went in and came out.
"""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from .. import cache, locations
from ..config.package import Package
from ..errors import UserError
from ..sources.files import find_files
from ..sources.http import mirrored
from ..write import manifest
from ..write.commit import leftover_drafts


class Stamp:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.key = f"{os.getcwd()} {package!r}"
        # Taken before the run, so that a source edited during it is seen as new.
        self.inputs = _inputs(package)

    def recall(self) -> str | None:
        """The last run's summary, if nothing has changed since."""
        known = self.inputs and cache.recall("stamps", self.key)
        if not known:
            return None
        state, _, summary = known.decode(errors="replace").partition("\n")
        return summary if state == self._state() else None

    def remember(self, summary: str, files: Mapping[str, str]) -> None:
        if not self.inputs:
            return
        state = self._state()
        # Another run may have had its turn since. The manifest is the first it changes.
        found = manifest.read_manifest(self.package.output, lenient=True)
        if found == manifest.manifest_of(files):
            cache.remember("stamps", self.key, f"{state}\n{summary}".encode())

    def _state(self) -> str:
        folder = self.package.output
        names = manifest.read_manifest(folder, lenient=True)
        owned = [folder / name for name in names]
        records = [self.package.lock, folder / manifest.NAME]
        return self.inputs + _digest([*records, *owned, *leftover_drafts(folder)])


def _inputs(package: Package) -> str:
    """Empty where a source can change unseen, as a cluster or a plain URL can."""
    paths = [locations.EMBEDDED_LOCK, *locations.PACKAGE.rglob("*.py")]
    for folder in filter(None, (locations.TEMPLATES, package.templates)):
        paths += [path for path in folder.rglob("*") if path.is_file()]
    try:
        for source in package.all_sources:
            if source.is_files:
                paths += find_files(source.location, source.base)
            elif not (source.is_download and source.version):
                return ""
            elif os.path.isfile(copy := mirrored(source.location)):
                paths.append(Path(copy))
    except UserError:
        return ""
    # A pipe, such as the shell's <(...), can be read only once.
    return _digest(sorted(paths)) if all(path.is_file() for path in paths) else ""


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(os.fsencode(path))
        try:
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        except OSError:
            digest.update(b"unreadable")
    return digest.hexdigest()
