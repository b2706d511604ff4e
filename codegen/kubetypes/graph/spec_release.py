"""Which release a spec is of. A published swagger.json does not say."""

from ..runtime.server.schema import release_of
from .go_facts import NEWEST
from .go_fields import go_fields
from .structs import Graph

_DATED_MODULE = "core.v1."
"""Every release has added a field to it, and no server leaves any of it out."""


def spec_release(built_in: Graph) -> str:
    """The one release that has exactly these fields, such as `1.36.0`, or else ""."""
    releases = {(1, minor) for minor in range(17, NEWEST[1] + 1)}
    for id_, struct in built_in.items():
        known, wires = go_fields().get(id_, {}), {f.wire for f in struct.fields}
        is_dated = id_.startswith(_DATED_MODULE)
        if (known or is_dated) and not wires <= known.keys():
            return ""  # It is newer than our facts.
        for wire, facts in known.items() if is_dated else ():
            first, last = release_of(facts.first), release_of(facts.last)
            releases = {r for r in releases if (first <= r <= last) == (wire in wires)}
    if len(releases) != 1 or "core.v1.Pod" not in built_in:
        return ""
    return "{}.{}.0".format(*releases.pop())
