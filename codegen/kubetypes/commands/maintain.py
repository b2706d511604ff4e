"""Rebuilds the files in specs/ that the wheel ships, from upstream's.

python -m kubetypes.commands.maintain embed 1.36.0
python -m kubetypes.commands.maintain add-release 1.38.0
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..errors import UserError
from ..graph import Graph
from ..graph.release_tables import (
    EMPTY_VALUE,
    GoField,
    ServedKind,
    go_fields,
    newest_release,
    resource_of,
    served_kinds,
    with_unpublished_types,
)
from ..locations import EMBEDDED_LOCK, GO_FIELDS, KINDS
from ..lock import SchemaSet, dump_lock
from ..normalise.overrides import Overrides
from ..normalise.passes import normalise
from ..readers.gather import gather
from ..readers.go_types import FieldFacts, GoTypes
from ..readers.protobuf import go_packages
from ..runtime.server.schema import release_of
from ..schemas.release import read_release
from ..sources.downloads import Downloads
from ..sources.fetch import fetch
from ..sources.release_files import fetch_go_types
from ..sources.source import KUBERNETES, kubernetes_source

_Span = tuple[str, str]
"""The first and last release that have something."""


def embedded_text(version: str) -> str:
    downloads = Downloads({}, refresh=True)
    source = kubernetes_source(version)
    documents = [*fetch(source, downloads)]
    spec = read_release(source, documents, downloads, always_compile=True)
    graph = normalise(with_unpublished_types(spec.built_in), {}, {}, Overrides())
    lock = SchemaSet(graph, {KUBERNETES: source.version}, downloads.pins)
    return dump_lock(lock, with_fingerprints=True)


def tables_with(version: str) -> dict[Path, str]:
    """The tables' texts with the next release, or with the newest one read again."""
    source, downloads = kubernetes_source(version), Downloads({}, refresh=True)
    release = ".".join(source.version.split(".")[:2])
    if not release or newest_release() not in (release, _before(release)):
        raise UserError(f"the tables end at {newest_release()}; add the next release")
    graph = gather(fetch(source, downloads)).built_in
    packages = go_packages(struct.origin for struct in graph.values())
    if not (files := fetch_go_types(source.version, packages, downloads)):
        raise UserError(f"a types.go of Kubernetes {source.version} is not published")
    # Go also has the types of some versions that are no longer served.
    modules = {id_.rpartition(".")[0] for id_ in go_fields()}
    for module in modules - {struct.module for struct in graph.values()}:
        package = f"k8s.io/api/{module.replace('.', '/')}"
        files |= fetch_go_types(source.version, [package], downloads)
    types = GoTypes(files)
    return {
        GO_FIELDS: _table(("type", "field", *GoField._fields), _fields(types, release)),
        KINDS: _table(ServedKind._fields, _kinds(graph, types, release)),
    }


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(
        "\t".join(row) + "\n" for row in (columns, *sorted(map(tuple, rows)))
    )


def _fields(types: GoTypes, release: str) -> Iterator[Sequence[str]]:
    old, new = go_fields(), types.structs()
    for id_ in old.keys() | new.keys():
        rows, found = old.get(id_, {}), new.get(id_, {})
        for wire in rows.keys() | found.keys():
            if row := _field(rows.get(wire), found.get(wire), release):
                yield id_, wire, *row


def _field(
    row: GoField | None, facts: FieldFacts | None, release: str
) -> GoField | None:
    span = _span(row and (row.first, row.last), bool(facts), release)
    if span is None:
        return None
    row = row or GoField(*span, "", "")
    old = {value: (a or row.first, b or row.last) for value, a, b in row.spans()}
    values, entries = facts.values if facts else [], []
    for value in sorted({*old, *values}):
        if own := _span(old.get(value), value in values, release):
            entries.append(
                (value or EMPTY_VALUE) + "@{}-{}".format(*own) * (own != span)
            )
    zero = ("unset" if facts.zero_is_unset else "value") if facts else row.zero
    return GoField(*span, zero, "|".join(entries))


def _kinds(graph: Graph, types: GoTypes, release: str) -> Iterator[ServedKind]:
    served = {
        (kind.api_version, kind.name): struct.id
        for struct in graph.values()
        if (kind := resource_of(struct))
    }
    for key in served.keys() | served_kinds().keys():
        row = served_kinds().get(key)
        if span := _span(row and (row.first, row.last), key in served, release):
            # A `v1` kind is deprecated outside types.go, so its row is edited by hand.
            marked = types.lifecycle(served.get(key, ""))
            yield ServedKind(
                *key, *span, *(marked if any(marked) or not row else row[4:])
            )


def _span(old: _Span | None, is_present: bool, release: str) -> _Span | None:
    if is_present:
        return old[0] if old else release, release
    if old is None or old[0] == release:
        return None
    return old[0], _before(release) if old[1] == release else old[1]


def _before(release: str) -> str:
    major, minor = release_of(release)
    return f"{major}.{minor - 1}"


if __name__ == "__main__":
    try:
        match sys.argv[1:]:
            case ["embed", version]:
                texts = {EMBEDDED_LOCK: embedded_text(version)}
            case ["add-release", version]:
                texts = tables_with(version)
            case _:
                sys.exit(__doc__)
    except UserError as error:
        sys.exit(str(error))
    for path, text in texts.items():
        path.write_bytes(text.encode())
