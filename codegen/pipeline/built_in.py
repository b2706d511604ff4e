"""Kubernetes' own types: from the embedded lock, a release, or any other spec."""

from collections.abc import Callable
from functools import cache

from ..errors import UserError
from ..graph import OBJECT_META, Graph
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, read_lock
from ..readers.gather import Gathered, Gatherer
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import Source

KUBERNETES = "Kubernetes"


@cache
def embedded_lock() -> Lock:
    return read_lock(EMBEDDED_LOCK)


def read_kubernetes(
    source: Source, downloads: Downloads, progress: Callable[[str], None]
) -> tuple[Gathered, list[str]]:
    """A spec's types, and the digests of its documents if no pin covers them."""
    gatherer, digests = Gatherer(), []
    for document in fetch(source, downloads, progress):
        gatherer.add(document)
        if not source.is_download:
            digests.append(document.digest())
    gathered = gatherer.finish()
    if OBJECT_META not in gathered.built_in:
        raise UserError(
            f"{source.location} is not Kubernetes' OpenAPI spec; give a version such as"
            " 1.36.0, a swagger.json, or cluster: (CRDs go among the sources)"
        )
    return gathered, digests


def overlay(base: Graph, from_sources: Graph) -> Graph:
    """A source that serves built-in kinds, as a cluster does, knows them best.

    Any other only repeats some, from whichever release it was built on.
    """
    serves = any(struct.kind and struct.kind.plural for struct in from_sources.values())
    return {**base, **from_sources} if serves else {**from_sources, **base}
