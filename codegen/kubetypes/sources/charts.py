"""Packaged Helm charts. They are read in memory, and nothing is unpacked to disk."""

import gzip
import io
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from ..errors import UserError
from .documents import CRD_KIND, HELM_REMEDY, Document, parse
from .files import CHART_SUFFIXES, SCHEMA_SUFFIXES, read_limited

_MAX_SUBCHART_DEPTH = 4


def chart_documents(content: bytes, origin: str, depth: int = 0) -> list[Document]:
    """The CRDs in the `crds/` folders of a chart and of its subcharts."""
    documents: list[Document] = []
    templated = False
    for path, member in _members(content, origin):
        folders, name = path.parts[:-1], f"{origin}:{path}"
        if "templates" in folders:
            templated = templated or CRD_KIND.encode() in member
        elif "crds" in folders and path.suffix in SCHEMA_SUFFIXES:
            documents += parse(member, name)
        elif path.name.endswith(CHART_SUFFIXES) and depth < _MAX_SUBCHART_DEPTH:
            documents += chart_documents(member, name, depth + 1)
    if templated and not documents and not depth:
        problem = "this chart has its CRDs in unrendered Helm templates, not in crds/"
        raise UserError(f"{origin}: {problem}; {HELM_REMEDY}")
    return documents


def _members(content: bytes, origin: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    try:
        with gzip.open(io.BytesIO(content)) as stream:
            unpacked = read_limited(stream, origin)  # type: ignore[arg-type]
        with tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:") as archive:
            for member in archive:
                hidden = PurePosixPath(member.name).name.startswith(".")
                if member.isfile() and not hidden:
                    end = member.offset_data + member.size
                    yield PurePosixPath(member.name), unpacked[member.offset_data : end]
    except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
        remedy = "give a .tgz made by `helm package` or `helm pull`"
        raise UserError(f"{origin}: not a Helm chart ({error}); {remedy}") from None
