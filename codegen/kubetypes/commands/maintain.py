"""Rebuilds the wheel's own lock: `python -m kubetypes.commands.maintain 1.36.0`."""

import sys

from ..graph.unpublished import with_unpublished_types
from ..locations import EMBEDDED_LOCK
from ..lock import Lock, dump_lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..schemas.release import KUBERNETES, read_release
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.source import kubernetes_source


def embedded_text(version: str) -> str:
    downloads = Downloads({}, refresh=True)
    source = kubernetes_source(version)
    documents = [*fetch(source, downloads, lambda _: None)]
    spec = read_release(source, documents, downloads, always_compile=True)
    graph = normalise(with_unpublished_types(spec.built_in), {}, {}, Overrides())
    return dump_lock(
        Lock(graph, {KUBERNETES: version}, downloads.pins), with_fingerprints=True
    )


if __name__ == "__main__":
    EMBEDDED_LOCK.write_bytes(embedded_text(sys.argv[1]).encode())
