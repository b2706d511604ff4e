"""Kubernetes' own types: from the embedded lock, a release, or any other spec."""

from collections.abc import Iterator

from ..errors import UserError
from ..graph import OBJECT_META, Graph, Struct
from ..graph.go_facts import spec_release, with_deprecation, with_values
from ..graph.release_tables import (
    ServedKind,
    go_fields_of,
    is_beyond_tables,
    newest_release,
    resource_of,
    with_unpublished_types,
)
from ..lock import SchemaSet, embedded_lock
from ..readers.built_in_types import with_descriptions
from ..readers.gather import Gathered, gather
from ..readers.protobuf import borrow_numbers, go_packages, number_fields
from ..sources.documents import Document
from ..sources.downloads import Downloads
from ..sources.release_files import fetch_go_types, fetch_protos
from ..sources.source import KUBERNETES, Source


def read_spec(
    source: Source, documents: list[Document], downloads: Downloads
) -> Gathered:
    """A spec without its protos. It borrows the embedded lock's field numbers."""
    spec = _gather(source, documents, downloads)
    return spec._replace(built_in=borrow_numbers(spec.built_in, embedded_lock().graph))


def read_release(
    source: Source,
    documents: list[Document],
    downloads: Downloads,
    *,
    always_compile: bool = False,
) -> Gathered:
    """A spec with its protos."""
    definitions = (found.data.get("definitions") for found in documents)
    names = [name for table in definitions if isinstance(table, dict) for name in table]
    files = fetch_protos(source.version, go_packages(names), downloads)
    embedded_pins = embedded_lock().pins
    if not always_compile and embedded_pins.items() <= downloads.pins.items():
        # The embedded lock was made from these very files, so it has the result.
        return Gathered(with_descriptions(embedded_lock().graph, documents[0]), {})
    from ..readers.protobuf_messages import compiling

    origin = f"{KUBERNETES} {source.version}"
    with compiling(files, origin) as messages:
        spec = _gather(source, documents, downloads)
        return spec._replace(built_in=number_fields(spec.built_in, messages(), origin))


def _gather(
    source: Source, documents: list[Document], downloads: Downloads
) -> Gathered:
    gathered = gather(documents)
    if OBJECT_META not in gathered.built_in:
        raise UserError(
            f"{source.shown} is not Kubernetes' OpenAPI spec; give a version such as"
            " 1.36.0, a swagger.json, or cluster: (CRDs go among the sources)"
        )
    if not is_beyond_tables(source.version):
        return gathered
    graph = _with_own_facts(gathered.built_in, source.version, downloads)
    return gathered._replace(built_in=dict(graph))


def _with_own_facts(
    graph: Graph, release: str, downloads: Downloads
) -> Iterator[tuple[str, Struct]]:
    """A release beyond the tables has its facts in its graph, and so in its lock."""
    from ..readers.go_types import GoTypes

    packages = go_packages(struct.origin for struct in graph.values())
    types = GoTypes(fetch_go_types(release, packages, downloads))
    facts = types.structs()
    for id_, struct in graph.items():
        fields = []
        for field in struct.fields:
            if own := facts.get(id_, {}).get(field.wire):
                field = with_values(field, "enum", own.values)
                row = go_fields_of(id_).get(field.wire)
                if own.zero_is_unset or (row and row.zero == "unset"):
                    field = field._replace(zero_is_unset=own.zero_is_unset)
            fields.append(field)
        if kind := resource_of(struct):
            row_start = kind.api_version, kind.name, "", newest_release()
            served = ServedKind(*row_start, *types.lifecycle(id_))
            struct = with_deprecation(struct, served, release)
        yield id_, struct._replace(fields=tuple(fields))


def combine_built_ins(base: Graph, from_sources: Graph) -> Graph:
    """The sources' built-in types win only if they serve those kinds, as clusters do.

    Any other source has mere copies, from whichever release it was built on.
    """
    if from_sources:
        for lender in (base, embedded_lock().graph):
            from_sources = borrow_numbers(from_sources, lender)
    serves = serves_built_ins(from_sources)
    graph = {**base, **from_sources} if serves else {**from_sources, **base}
    return with_unpublished_types(graph)


def with_spec_release(
    schemas: SchemaSet, base: Graph, from_sources: Graph
) -> SchemaSet:
    """Records the release that a given spec seems to be of."""
    if OBJECT_META in from_sources and serves_built_ins(from_sources):
        return schemas._replace(spec_release=spec_release(from_sources))
    if schemas.release:
        return schemas
    return schemas._replace(spec_release=spec_release(base))


def serves_built_ins(graph: Graph) -> bool:
    """A spec that was saved without its paths has no plurals, but still has Pod."""
    return any(s.kind and (s.kind.plural or s.name == "Pod") for s in graph.values())
