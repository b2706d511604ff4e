"""Explains why a release does not serve one of Kubernetes' own kinds."""

from functools import cache

from ..graph.go_facts import advice_on
from ..graph.release_tables import is_beyond_tables, newest_release, served_kinds
from ..runtime.server.schema import release_of


@cache
def is_built_in_group(group: str) -> bool:
    """Whether any release has served it. Many a group in `k8s.io` comes from CRDs."""
    return any(kind.group == group for kind in served_kinds().values())


def why_not_served(api_version: str, kind: str, release: str) -> str:
    """For a kind that the release's schemas lack. Empty if the table cannot say."""
    row = served_kinds().get((api_version, kind.removesuffix("List")))
    if row is None:
        return ""
    chosen = release_of(release or newest_release())
    major, last = release_of(row.last)
    if chosen < release_of(row.first):
        reason = "is first served by Kubernetes {}, not {}.{}".format(
            row.first, *chosen
        )
    elif chosen <= (major, last):
        return ""
    elif row.last != newest_release() or chosen == (major, last + 1):
        reason = f"was removed in Kubernetes {major}.{last + 1}"
    elif is_beyond_tables(row.removed) and release_of(row.removed) <= chosen:
        reason = f"was removed by Kubernetes {row.removed}"
    else:
        reason = f"was removed after Kubernetes {row.last}"
    return f"{api_version} {kind} {reason}{advice_on(row, release)}"
