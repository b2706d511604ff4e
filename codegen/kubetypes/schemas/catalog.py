"""A catalog: a folder or site with one JSON Schema for each kind and version."""

import glob
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import cache
from ..errors import NotFound, UserError
from ..progress import progress
from ..readers.crd import crd_of_json_schema
from ..runtime.model.errors import DecodeError
from ..runtime.model.reading import check_depth
from ..runtime.model.text import load_yaml_documents
from ..sources.documents import Document
from ..sources.downloads import download, mirrored
from ..sources.files import read_file
from ..sources.source import Source
from ..sources.urls import is_url, public_form

_FRESH_SECONDS = 24 * 60 * 60
_MISSING = b"missing"
# A manifest's own text becomes part of a path, so it must be what a CRD could define.
_IDENTITY = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+/[a-z0-9-]+ [A-Z][A-Za-z0-9-]*")


class Catalog:
    def __init__(self, source: Source) -> None:
        self._pattern = source.location
        if source.is_download:
            return
        self._pattern = str(source.base / Path(source.location).expanduser())
        folder = next(p for p in Path(self._pattern).parents if "{" not in str(p))
        if not folder.is_dir():
            raise UserError(f"{folder} does not exist; check the path")

    def crd(self, api_version: str, kind: str) -> Document | None:
        """None if the catalog has no file for the kind."""
        if not _IDENTITY.fullmatch(f"{api_version} {kind}"):
            return None
        group, _, version = api_version.partition("/")
        location = self._location(group, kind).replace("{version}", version)

        def read(content: bytes) -> Document | None:
            if content == _MISSING:
                return None
            origin = public_form(location)
            schema = _schema(content, origin)
            return crd_of_json_schema(schema, origin, group, version, kind)

        if not is_url(location):
            return read(read_file(Path(location))) if Path(location).exists() else None
        return self._download(location, read)

    def versions_of(self, group: str, kind: str) -> list[str]:
        """The `apiVersion`s of the kind's files. A site's cannot be listed."""
        before, _, after = self._location(group, kind).partition("{version}")
        if is_url(before) or not _IDENTITY.fullmatch(f"{group}/v1 {kind}"):
            return []
        paths = glob.glob(f"{glob.escape(before)}v[0-9]*{glob.escape(after)}")
        return [f"{group}/{p.removeprefix(before).removesuffix(after)}" for p in paths]

    def _location(self, group: str, kind: str) -> str:
        return self._pattern.replace("{group}", group).replace("{kind}", kind.lower())

    def _download(
        self, url: str, read: Callable[[bytes], Document | None]
    ) -> Document | None:
        """A cached file serves for a day, and after that only if the download fails."""
        key = mirrored(url)
        fresh = cache.recall("catalogs", key, max_age=_FRESH_SECONDS)
        if fresh and fresh != _MISSING:
            return read(fresh)
        progress(f"fetching {public_form(url)}")
        try:
            content = download(url)
        except NotFound:
            content = _MISSING
        except UserError:
            if stale := cache.recall("catalogs", key):
                return read(stale)
            raise
        crd = read(content)  # First, so that a login page is never cached.
        if is_url(key):
            cache.remember("catalogs", key, content)
        return crd


def _schema(content: bytes, origin: str) -> dict[str, Any]:
    problem = "this is no JSON Schema of an object"
    try:
        documents = load_yaml_documents(content)
        check_depth(documents, -1)
    except DecodeError as error:
        raise UserError(f"{origin}: {problem} ({error})") from None
    match documents:
        case [{"type": "object"} | {"properties": dict()} as schema]:
            return dict(schema)
    raise UserError(f"{origin}: {problem}; check the pattern")
