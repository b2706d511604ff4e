"""From a source of any sort to its documents."""

import sys
from collections.abc import Iterator
from pathlib import Path

from ..errors import UserError
from ..progress import Progress
from .documents import CRD_KIND, Document, digest, parse
from .downloads import Downloads
from .files import find_files, read_file, read_limited
from .source import CLUSTER, STDIN, Source

_GZIP = b"\x1f\x8b"
_SCHEMA_MARKS = tuple(mark.encode() for mark in (CRD_KIND, "swagger", "openapi"))


def fetch(
    source: Source, downloads: Downloads, progress: Progress
) -> Iterator[Document]:
    """Yields file by file, so that a large folder is never in memory at once."""
    found = False
    for document in _documents(source, downloads, progress):
        found = True
        yield document
    if not found:
        raise UserError(
            f"{source.shown} holds no schema;"
            f" give the operator's {CRD_KIND}s or an OpenAPI document,"
            " not its example objects"
        )


def _documents(
    source: Source, downloads: Downloads, progress: Progress
) -> Iterator[Document]:
    location = source.location
    if location == STDIN:
        yield from _unpack(read_limited(sys.stdin.buffer, "<stdin>"), "<stdin>")
    elif location.startswith(CLUSTER):
        from .cluster import cluster_documents

        progress("reading the cluster")
        yield from cluster_documents(location.removeprefix(CLUSTER))
    elif source.is_download:
        progress(f"fetching {source.shown}")
        released = bool(source.version)
        yield from downloads.get(location, _unpack, digest, released=released)
    else:
        paths = find_files(location, source.base)
        for number, path in enumerate(paths, 1):
            progress(f"reading {path} ({number}/{len(paths)})")
            yield from _file_documents(path, among_others=len(paths) > 1)


def _file_documents(path: Path, *, among_others: bool) -> list[Document]:
    content = read_file(path)
    try:
        return _unpack(content, str(path))
    except UserError:
        # A folder holds other things too. NULs mark UTF-16 text and archives.
        may_hold_schema = any(mark in content for mark in (*_SCHEMA_MARKS, b"\0"))
        if may_hold_schema or not among_others:
            raise
        return []


def _unpack(content: bytes, origin: str) -> list[Document]:
    if content.startswith(_GZIP):
        from .charts import chart_documents

        return chart_documents(content, origin)
    return parse(content, origin)
