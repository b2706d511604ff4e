"""OpenAPI 2 and 3 documents: Kubernetes' own, a live server's, or anyone's."""

from collections.abc import Iterator

from ..errors import UserError, listing
from ..graph import Field, Graph, Kind, Ref, Struct, Type, struct_in
from ..graph.rules import rules_of
from ..progress import notify
from ..sources.documents import Document
from .built_in_types import KEY_DEFAULTS, BuiltInTypes, built_in_id, is_guess
from .inlining import inlined
from .kinds import looks_like_kind
from .openapi_index import Index, home_of
from .place import Place
from .schema import Definition, SchemaReader
from .spellings import Schema, description_of, pointed_at

_GO_ZEROS: tuple[object, ...] = ("", 0, {})
_NEVER_REQUIRED = "kubeflow.org/v1:RunPolicy"
"""Kubeflow's swagger requires it of each job, but its CRDs and examples do not."""


def read_openapi(document: Document, built_ins: BuiltInTypes) -> list[Definition]:
    index = Index(document, built_ins)
    has_go_zeros = _has_go_zeros(index, is_version_2="swagger" in document.data)
    definitions = [
        found for name in index.classes for found in _read(index, name, has_go_zeros)
    ]
    if definitions and not index.serves_built_ins:
        _report_missing_kinds(index, has_group=bool(document.group))
    for name, id_ in sorted(index.guessed.items()):
        notify(f"{index.file} does not define {name}, so it is taken to be {id_}.")
    return definitions


def with_descriptions(built_in: Graph, spec: Document) -> dict[str, Struct]:
    """Adds to a lock's types the descriptions of the very spec that gave them."""

    def described(struct: Struct) -> Struct:
        schema = spec.data["definitions"].get(struct.origin)
        if schema is None:
            return struct  # It is one of the unpublished types.
        return struct._replace(description=description_of(schema)).with_fields(
            lambda f: f._replace(
                description=description_of(schema["properties"][f.wire])
            )
        )

    return {id_: described(struct) for id_, struct in built_in.items()}


def _has_go_zeros(index: Index, *, is_version_2: bool) -> bool:
    """Go's generator gives zero values as defaults. Those of a CRD are true ones."""
    resources = [s for name, s in index.schemas.items() if looks_like_kind(name, s)]
    if is_version_2:
        return bool(resources) or any(n.endswith("ObjectMeta") for n in index.schemas)
    return any(pointed_at(s, "properties/metadata/default") == {} for s in resources)


def _read(index: Index, name: str, has_go_zeros: bool) -> Iterator[Definition]:
    """One definition for each of its kinds, as a class has one `apiVersion`."""
    place = Place(index.file, name)
    kinds: list[Kind | None] = [*index.kinds.get(name, [])] or [None]
    for kind in kinds:
        if id_ := index.built_in_ids.get(name):
            home, origin = "", name
        else:
            home, origin = (home_of(kind), kind.name) if kind else index.homes[name]
            id_ = f"{home}:{origin}"
        references = _References(index, home)
        reader = SchemaReader(index.file, home, references)
        schema = reader.flattened(index.schemas[name], place)
        root = reader.struct(id_, origin, schema, resource=bool(home and kind))
        root = root._replace(kind=kind)
        if home:
            root = root._replace(same_as="" if kind else index.copied_type(name))
            root = _with_true_defaults(root) if has_go_zeros or root.same_as else root
        elif reader.structs:
            raise Place(index.file, reader.structs[0].origin).error(
                "a built-in type holds an inline object; give it a definition"
            )
        else:
            module, _, class_name = id_.rpartition(".")
            root = _with_true_defaults(root._replace(module=module, name=class_name))
        yield Definition(root, reader.structs, index.file, broken=references.broken)


class _References:
    """The `$ref`s of one definition. A dangling one is noted, not raised."""

    def __init__(self, index: Index, home: str) -> None:
        self.index, self.home = index, home
        self.broken: UserError | None = None

    def schema(self, reference: str, place: Place) -> Schema:
        pointer = reference.removeprefix(self.index.prefix)
        found = pointed_at(self.index.schemas, pointer)
        if isinstance(found, dict):
            return found
        built_ins = self.index.built_ins
        if type_ := built_ins.find(reference):
            return inlined(type_, built_ins.graph, place)
        self.broken = self.broken or place.error(
            f"the $ref {reference!r} points to nothing; add that definition under"
            f" {self.index.prefix} in this file, correct the reference, or --include"
            " only kinds that do not need it"
        )
        return {}

    def named_type(self, reference: str, place: Place) -> Type | None:
        index = self.index
        name, *inner = index.keys(reference)
        if name not in index.schemas:
            type_ = index.built_ins.find(reference)
            if isinstance(type_, Ref) and is_guess(reference, type_.id):
                index.guessed[name] = type_.id
            return type_
        if inner or name not in index.classes:
            return None if inner else index.special.get(name)
        # A built-in type holds no copy.
        if id_ := index.built_in_ids.get(name) or (not self.home and built_in_id(name)):
            return Ref(id_)
        # A list of one group holds the items of that group.
        for kind in index.kinds.get(name, ()):
            if home_of(kind) == self.home:
                return Ref(f"{self.home}:{kind.name}")
        return Ref(":".join(index.homes[name]))


def _report_missing_kinds(index: Index, *, has_group: bool) -> None:
    missed = [
        name
        for name, schema in index.schemas.items()
        if name not in index.kinds and looks_like_kind(name, schema)
        if not index.built_ins.find(name)
    ]
    remedy = (
        f" Nothing gives the API group of {listing(missed, 4)}; if these are kinds,"
        " state the source's `group` in the config, or give their CRDs."
    )
    if not index.kinds.keys() - index.built_in_ids.keys():
        notify(f"{index.file} adds no kind, only plain classes.{remedy * bool(missed)}")
    elif missed and not has_group:
        notify(f"{index.file} may have more kinds than were found.{remedy}")


def _with_true_defaults(struct: Struct) -> Struct:
    """Go's zero values are given as defaults, even to required fields."""
    known = KEY_DEFAULTS.get(struct.same_as or struct.id, {})

    def corrected(field: Field) -> Field:
        rules = dict(field.type.rules)
        if field.wire in known:
            rules["default"] = known[field.wire]
        elif rules["default"] in _GO_ZEROS:
            del rules["default"]
        return field._replace(
            type=field.type._replace(rules=rules_of(rules)),
            required=field.required and struct_in(field.type) != _NEVER_REQUIRED,
        )

    fields = [
        (
            corrected(field)
            if field.wire in known or "default" in field.type.rules
            else field
        )
        for field in struct.fields
    ]
    return struct._replace(fields=tuple(fields))
