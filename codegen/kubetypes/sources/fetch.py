"""From a source of any sort to its documents."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from ..errors import UserError
from ..progress import Progress
from .documents import CRD_KIND, Document, digest, parse
from .downloads import Downloads
from .files import find_files, read_file, read_limited
from .source import CLUSTER, STDIN, Source

_GZIP = b"\x1f\x8b"
_SCHEMA_MARKS = (b"ResourceDefinition", b"swagger", b"openapi")


def fetch(
    source: Source,
    downloads: Downloads,
    progress: Progress,
    why_needed: Callable[[str], str] = lambda _: "",
) -> Iterator[Document]:
    """Yields file by file, so that a large folder is never in memory at once.

    `why_needed` says why a cluster's API version must not be left out if it is down.
    """
    if source.is_catalog:
        raise UserError(f"{source.shown} is a catalog, which only `validate` can use")
    found = False
    for document in _documents(source, downloads, progress, why_needed):
        found = True
        yield document._replace(group=source.group)
    if not found:
        raise UserError(
            f"{source.shown} holds no schema;"
            f" give the operator's {CRD_KIND}s or an OpenAPI document,"
            " not its example objects"
        )


def _documents(
    source: Source,
    downloads: Downloads,
    progress: Progress,
    why_needed: Callable[[str], str],
) -> Iterator[Document]:
    location = source.location
    if location == STDIN:
        yield from _unpack(read_limited(sys.stdin.buffer, "<stdin>"), "<stdin>")
    elif source.is_cluster:
        from .cluster import cluster_documents

        progress("reading the cluster")
        yield from cluster_documents(location.removeprefix(CLUSTER), why_needed)
    elif source.is_download:
        progress(f"fetching {source.shown}")
        yield from downloads.get(location, _unpack, digest, source.version)
    else:
        paths = find_files(location, source.base, whole_charts=True)
        for number, path in enumerate(paths, 1):
            progress(f"reading {path} ({number}/{len(paths)})")
            yield from _file_documents(path, among_others=len(paths) > 1)


def _file_documents(path: Path, *, among_others: bool) -> list[Document]:
    if path.is_dir():
        from .chart_files import folder_files
        from .charts import chart_documents

        return chart_documents(folder_files(path), str(path))
    content = read_file(path)
    try:
        return _unpack(content, str(path))
    except UserError:
        # Skip a bad file that is no schema. A NUL means that we cannot tell (UTF-16).
        may_hold_schema = any(mark in content for mark in (*_SCHEMA_MARKS, b"\0"))
        if may_hold_schema or not among_others:
            raise
        return []


def _unpack(content: bytes, origin: str) -> list[Document]:
    if content.startswith(_GZIP):
        from .chart_files import archive_files
        from .charts import chart_documents

        return chart_documents(archive_files(content, origin), origin)
    return parse(content, origin)
