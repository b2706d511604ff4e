"""Keeps a cluster's outage from dropping API groups that a package needs."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from ..errors import listing
from ..graph import Graph
from ..progress import notify


def needs_of(locked: Graph, include: Sequence[str] = ()) -> Callable[[str], str]:
    """Gives the reason why an API version must not be left out, if there is one."""

    def why_needed(api_version: str) -> str:
        if api_version in _api_versions(locked):
            return "the lock has its types"
        group, _, version = api_version.partition("/")
        spellings = (group, group.partition(".")[0], group.replace(".", "_"))
        names = [n for s in spellings for n in (s, f"{s}.{version}", f"{s}/{version}")]
        for pattern in include:
            if any(fnmatchcase(name, pattern) for name in names):
                return f"the include pattern {pattern!r} asks for it"
        return ""

    return why_needed


def note_dropped_groups(locked: Graph, graph: Graph) -> None:
    """A cluster may stop listing an API that is down, as if it were uninstalled."""
    if dropped := _api_versions(locked) - _api_versions(graph):
        notify(f"the lock had {listing(dropped, 100)}, which the package now lacks")


def _api_versions(graph: Graph) -> set[str]:
    return {
        struct.kind.api_version if struct.kind else struct.home
        for struct in graph.values()
        if struct.kind or struct.home
    }
