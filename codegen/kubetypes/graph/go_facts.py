"""Adds to built-in structs what only Kubernetes' Go types say: enums, unset zeros, and
which kinds are deprecated.

For a release in the tables they are added after the lock is read, so an old lock gains
them offline. A later release's come from its own files, and its lock holds them.
"""

from ..runtime.server.schema import release_of
from . import Field, Graph, Scalar, Struct, Type, innermost, rewritten
from .release_tables import (
    ServedKind,
    go_fields_of,
    is_beyond_tables,
    is_within,
    newest_release,
    served_kinds,
)
from .rules import KNOWN_VALUES, rules_of

_DATED_MODULE = "core.v1."
"""It gains a field in every release, so its fields identify the release."""


def with_go_facts(graph: Graph, release: str) -> Graph:
    """From the tables. `release` is such as `1.36.0`, or empty if it is not known.

    A fact that the graph has already stays, as a live server's enums do.
    """
    return {
        id_: struct if struct.home else _with_table_facts(struct, release)
        for id_, struct in graph.items()
    }


def _with_table_facts(struct: Struct, release: str) -> Struct:
    rows = go_fields_of(struct.id)

    def with_facts(field: Field) -> Field:
        row = rows.get(field.wire)
        if row and row.zero == "unset" and field.zero_is_unset is None:
            field = field._replace(zero_is_unset=True)
        if not (row and row.enum):
            return field
        if release and not is_beyond_tables(release):
            return with_values(field, "enum", row.values(release))
        return with_values(field, KNOWN_VALUES, [span[0] for span in row.spans()])

    kind = struct.kind
    served = kind and served_kinds().get((kind.api_version, kind.name))
    if rows and served and release:
        struct = with_deprecation(struct, served, _nearest_listed(release))
    return struct.with_fields(with_facts)


def missing_facts_note(graph: Graph, release: str) -> str:
    """What to tell users if no facts could be had on a release. Else it is empty."""
    effect = "so a built-in enum that the spec omits refuses only a wrong case"
    if not release:
        return (
            f"the spec fits no Kubernetes release up to {newest_release()}, {effect},"
            " and no rule that depends on the release applies; give a version instead"
        )
    fields = (field for struct in graph.values() for field in struct.fields)
    if is_beyond_tables(release) and not any(field.zero_is_unset for field in fields):
        return (
            f"the Go types of Kubernetes {release} were not read, {effect}; generate"
            " with --update-pins, and with its types.go files in any KUBETYPES_MIRROR"
        )
    return ""


def with_values(field: Field, keyword: str, values: list[str]) -> Field:
    """Lists the values of a field's strings, unless they have an enum."""
    if not values or "enum" in innermost(field.type).rules:
        return field
    return _relisted(field, {keyword: values})


def _relisted(field: Field, listed: dict[str, list[str]]) -> Field:
    """Replaces whatever lists the values of its strings."""

    def changed(type_: Type) -> Type:
        if not (isinstance(type_, Scalar) and type_.primitive == "string"):
            return type_
        kept = {k: v for k, v in type_.rules.items() if k not in ("enum", KNOWN_VALUES)}
        return Scalar("string", rules_of(kept | listed))

    return field._replace(type=rewritten(field.type, changed))


def with_deprecation(struct: Struct, kind: ServedKind, release: str) -> Struct:
    is_due = () < release_of(kind.deprecated) <= release_of(release)
    if struct.deprecation_warning or not is_due:
        return struct
    warning = (
        f"{kind.api_version} {kind.name} is deprecated since Kubernetes"
        f" {kind.deprecated}"
    )
    if release_of(kind.removed) > release_of(release):
        warning += f", and is to be removed in {kind.removed}"
    warning += advice_on(kind, release)
    return struct._replace(deprecated=True, deprecation_warning=warning)


def advice_on(kind: ServedKind, release: str) -> str:
    """`; use apps/v1`, or an empty string if the release has nothing in its place.

    What upstream once named as the replacement may since have been replaced too.
    """
    wanted = _replacement(kind) or kind
    versions = [
        row.api_version
        for row in served_kinds().values()
        if row.name == wanted.name
        and row.group == wanted.group
        and is_within(_nearest_listed(release), row.first, row.last)
        and not () < release_of(row.removed) <= release_of(release)
    ]
    best = max(versions, key=_maturity, default=kind.api_version)
    if wanted.name != kind.name and versions:
        return f"; use {best} {wanted.name}"
    if best != kind.api_version:
        return f"; use {best}"
    is_no_kind = wanted.replacement and not _replacement(wanted)
    return f"; use {wanted.replacement}" if is_no_kind else ""


def _replacement(kind: ServedKind) -> ServedKind | None:
    api_version, _, name = kind.replacement.partition(" ")
    return served_kinds().get((api_version, name))


def _nearest_listed(release: str) -> str:
    return min(release or newest_release(), newest_release(), key=release_of)


def _maturity(api_version: str) -> tuple[bool, bool, str]:
    return "alpha" not in api_version, "beta" not in api_version, api_version


def without_go_facts(struct: Struct, release: str) -> Struct:
    """From a schema module's struct back to a lock's."""
    if is_beyond_tables(release):
        return struct
    struct = struct._replace(deprecated=False, deprecation_warning="")
    return struct.with_fields(lambda f: _relisted(f, {})._replace(zero_is_unset=None))


def with_comparable_enums(old: Graph, new: Graph) -> tuple[Graph, Graph]:
    """Where either side's enum is not known, neither side has one."""
    unknown = {
        (struct.id, field.wire)
        for struct in (*old.values(), *new.values())
        for field in struct.fields
        if KNOWN_VALUES in innermost(field.type).rules
    }

    def comparable(struct: Struct) -> Struct:
        return struct.with_fields(
            lambda f: _relisted(f, {}) if (struct.id, f.wire) in unknown else f
        )

    old, new = ({i: comparable(s) for i, s in graph.items()} for graph in (old, new))
    return old, new


def release_has(release: str, id_: str) -> bool:
    """Whether a release has a built-in struct. A later one is taken for the newest."""
    release = _nearest_listed(release)
    rows = go_fields_of(id_).values()
    return any(is_within(release, row.first, row.last) for row in rows)


def spec_release(built_in: Graph) -> str:
    """The one release that has exactly these fields, such as `1.36.0`, or else "".

    A published swagger.json does not say which release it is of.
    """
    releases = {(1, minor) for minor in range(17, release_of(newest_release())[1] + 1)}
    for id_, struct in built_in.items():
        known, wires = go_fields_of(id_), {f.wire for f in struct.fields}
        is_dated = id_.startswith(_DATED_MODULE)
        if (known or is_dated) and not wires <= known.keys():
            return ""  # It is newer than the tables.
        for wire, facts in known.items() if is_dated else ():
            first, last = release_of(facts.first), release_of(facts.last)
            releases = {r for r in releases if (first <= r <= last) == (wire in wires)}
    if len(releases) != 1 or "core.v1.Pod" not in built_in:
        return ""
    return "{}.{}.0".format(*releases.pop())
