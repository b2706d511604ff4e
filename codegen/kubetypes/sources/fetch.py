"""From a source of any sort to its documents."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ..errors import UserError
from ..progress import progress
from .documents import CRD_KIND, Document, digest, parse
from .downloads import Downloads
from .files import STDIN_NAME, find_files, read_file, read_standard_input
from .source import CLUSTER, STDIN, Source

_GZIP = b"\x1f\x8b"
_SCHEMA_MARKS = (b"ResourceDefinition", b"swagger", b"openapi")


def fetch(
    source: Source,
    downloads: Downloads,
    why_needed: Callable[[str], str] = lambda _: "",
) -> Iterator[Document]:
    """Yields file by file, so that a large folder is never in memory at once.

    `why_needed` says why a cluster's API version must not be left out if it is down.
    """
    if source.is_catalog:
        raise UserError(f"{source.shown} is a catalog, which only `validate` can use")
    found = False
    for document in _documents(source, downloads, why_needed):
        found = True
        yield document._replace(group=source.group)
    if not found:
        raise UserError(
            f"{source.shown} holds no schema;"
            f" give the operator's {CRD_KIND}s or an OpenAPI document,"
            " not its example objects"
        )


def _documents(
    source: Source, downloads: Downloads, why_needed: Callable[[str], str]
) -> Iterator[Document]:
    location = source.location
    if source.content is not None:
        yield from _unpack(source.content, location)
    elif location == STDIN:
        yield from _unpack(read_standard_input(), STDIN_NAME)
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
        return _unpack(path, str(path))
    content = read_file(path)
    try:
        return _unpack(content, str(path))
    except UserError:
        # Skip a bad file that is no schema. A NUL means that we cannot tell (UTF-16).
        may_hold_schema = any(mark in content for mark in (*_SCHEMA_MARKS, b"\0"))
        if may_hold_schema or not among_others:
            raise
        return []


def _unpack(content: bytes | Path, origin: str) -> list[Document]:
    """A path is that of a chart's folder."""
    if isinstance(content, bytes) and not content.startswith(_GZIP):
        return parse(content, origin)
    from .charts import chart_documents

    return chart_documents(content, origin)
