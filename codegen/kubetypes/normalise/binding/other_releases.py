"""Tells the fields of other Kubernetes releases from those that an operator added."""

from collections.abc import Iterable, Mapping
from functools import cache

from ...graph import Field, Struct
from ...graph.release_tables import GoField, go_fields_of, newest_release

_SPLIT_FROM = {
    "core.v1.VolumeResourceRequirements": ("core.v1.ResourceRequirements", "1.28")
}
"""A type that took another's place, with the last release before it did."""
_OLDEST_MINOR = 17

NewField = tuple[str, str, str]
"""A field that no known release has: a source's home, a built-in id, a wire name."""


def known_fields(id_: str) -> Mapping[str, GoField]:
    """Each field that a built-in type has had in any known release."""
    own = go_fields_of(id_)
    if id_ not in _SPLIT_FROM:
        return own
    former, last = _SPLIT_FROM[id_]
    rows = go_fields_of(former).items()
    return {**{wire: row._replace(last=last) for wire, row in rows}, **own}


def releases_with(id_: str, wire: str) -> str:
    """`1.26 to 1.30`, or an empty string if no known release has the field."""
    known = known_fields(id_).get(wire)
    if known is None:
        return ""
    if known.last == newest_release():
        return f"{known.first} and later"
    return " to ".join(dict.fromkeys((known.first, known.last)))


def unknown_to_releases(copy: Struct, original: Struct) -> list[Field]:
    known = known_fields(original.id)
    extra = (field for field in copy.fields if field.wire not in known)
    return [field for field in extra if original.field(field.wire) is None]


def count_gaps(copy: Struct, original: Struct, missing: Iterable[str]) -> int:
    """How many missing fields came no later than one that the copy has."""
    since = _first_releases(original.id)
    newest = max((since.get(field.wire, 0) for field in copy.fields), default=0)
    gaps = [wire for wire in missing if wire in since and since[wire] <= newest]
    if len(gaps) == 1 and newest == _OLDEST_MINOR:
        # Our facts start here, so the field that protobuf numbers last may be newer.
        oldest = [f for f in original.fields if since.get(f.wire) == _OLDEST_MINOR]
        last = max(oldest, key=lambda field: field.numbers, default=None)
        return int(not (last and last.numbers and last.wire == gaps[0]))
    return len(gaps)


@cache
def _first_releases(id_: str) -> Mapping[str, int]:
    """The minor version in which each field came."""
    known = go_fields_of(id_)
    return {wire: int(known[wire].first.partition(".")[2]) for wire in known}


def is_up_to_date(copy: Struct, original: Struct) -> bool:
    """Whether it has each field that the last known release has."""
    wires = {field.wire for field in copy.fields}
    known = go_fields_of(original.id)
    return all(wire in wires for wire in known if known[wire].last == newest_release())
