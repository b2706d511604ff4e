"""OpenAPI 2 and 3 documents: Kubernetes' own, a live server's, or anyone's."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import UserError, listing
from ..graph import Field, Kind, Ref, Struct, Type, struct_in
from ..graph.rules import rules_of
from ..progress import notify
from ..sources.documents import Document
from .built_in_types import (
    KEY_DEFAULTS,
    USUAL_GROUPS,
    BuiltInTypes,
    built_in_id,
    full_name,
)
from .inlining import inlined
from .kinds import looks_like_kind
from .openapi_index import Index, home_of
from .place import Place
from .schema import Definition, SchemaReader
from .spellings import Schema, pointed_at

_MAX_REFERENCE_CHAIN = 30
_MAX_REFERENCES = 10_000
_GO_ZEROS: tuple[object, ...] = ("", 0, {})
_NEVER_REQUIRED = "kubeflow.org/v1:RunPolicy"
"""Kubeflow's swagger requires it of each job, but its CRDs and examples do not."""


def read_openapi(document: Document, built_ins: BuiltInTypes) -> list[Definition]:
    index = Index(document, built_ins)
    has_go_zeros = _has_go_zeros(index, is_version_2="swagger" in document.data)
    definitions = [
        _read(index, name, kind, has_go_zeros)
        for name in index.classes
        # A class has one `apiVersion`, so each of a definition's kinds needs its own.
        for kind in index.kinds.get(name) or (None,)
    ]
    if definitions and not index.serves_built_ins:
        _report_missing_kinds(index, has_group=bool(document.group))
    for name, id_ in sorted(index.guessed.items()):
        notify(f"{index.file} does not define {name}, so it is taken to be {id_}.")
    return definitions


def _has_go_zeros(index: Index, *, is_version_2: bool) -> bool:
    """Go's generator gives zero values as defaults. Those of a CRD are true ones."""
    resources = [s for name, s in index.schemas.items() if looks_like_kind(name, s)]
    if is_version_2:
        return bool(resources) or any(n.endswith("ObjectMeta") for n in index.schemas)
    return any(pointed_at(s, "properties/metadata/default") == {} for s in resources)


def _read(index: Index, name: str, kind: Kind | None, has_go_zeros: bool) -> Definition:
    if id_ := index.built_in_ids.get(name):
        home, origin = "", name
    else:
        home, origin = (home_of(kind), kind.name) if kind else index.homes[name]
    reader = _DefinitionReader(index, home)
    schema = reader.flattened(index.schemas[name], Place(index.file, name))
    root = reader.struct(
        schema, Place(index.file, origin), resource=bool(home and kind)
    )
    if id_:
        if reader.structs:
            raise Place(index.file, reader.structs[0].origin).error(
                "a built-in type holds an inline object; give it a definition"
            )
        module, _, class_name = id_.rpartition(".")
        root = root._replace(id=id_, module=module, name=class_name)
    elif not kind:
        root = root._replace(same_as=built_in_id(full_name(name)) or "")
    if id_ or root.same_as or has_go_zeros:
        root = _with_true_defaults(root)
    root = root._replace(kind=kind)
    return Definition(root, reader.structs, index.file, broken=reader.broken)


class _DefinitionReader(SchemaReader):
    """Follows the `$ref`s of one definition. A dangling one is noted, not raised."""

    is_crd = False

    def __init__(self, index: Index, home: str) -> None:
        super().__init__(home)
        self.index = index
        self.broken: UserError | None = None
        self._following: list[str] = []
        self._followed = 0

    def referenced(self, reference: str, place: Place) -> Type:
        if type_ := self._named_type(reference):
            return type_
        with self._follow(reference, place) as target:
            return self.type(target, place)

    def inherited(self, reference: str, junctor: str, place: Place) -> Schema:
        if junctor != "allOf":
            self._schema(reference, place)  # Only to see that it is there.
            return {}
        with self._follow(reference, place) as parent:
            return self.flattened(parent, place)

    @contextmanager
    def _follow(self, reference: str, place: Place) -> Iterator[Schema]:
        """The schema to read in a reference's place. A cycle reads as any value."""
        self._followed += 1
        is_too_deep = len(self._following) >= _MAX_REFERENCE_CHAIN
        if is_too_deep or self._followed > _MAX_REFERENCES:
            raise place.error("its `$ref`s expand past the limit; name fewer aliases")
        looped = reference in self._following
        self._following.append(reference)
        yield {} if looped else self._schema(reference, place)
        self._following.pop()

    def _schema(self, reference: str, place: Place) -> Schema:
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

    def _named_type(self, reference: str) -> Type | None:
        """None where its schema is to be read in place."""
        index = self.index
        name, *inner = index.keys(reference)
        if name not in index.schemas:
            type_ = index.built_ins.find(reference)
            if isinstance(type_, Ref) and _is_guess(reference, type_.id):
                index.guessed[name] = type_.id
            return type_
        if inner or name not in index.classes:
            return None if inner else index.special[name]
        # A built-in type refers to other built-in types, never to the file's copies.
        if id_ := index.built_in_ids.get(name) or (not self.home and built_in_id(name)):
            return Ref(id_)
        # A list of one group holds the items of that group.
        for kind in index.kinds.get(name, ()):
            if home_of(kind) == self.home:
                return Ref(f"{self.home}:{kind.name}")
        return Ref(":".join(index.homes[name]))


def _is_guess(reference: str, id_: str) -> bool:
    """`v1.JobStatus` may be batch's, or an own type that the file fails to define."""
    group = id_.partition(".")[0]
    return group not in USUAL_GROUPS and group not in reference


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
    """Drops the zero values that Go's generator gives as defaults."""
    known = KEY_DEFAULTS.get(struct.same_as or struct.id, {})

    def corrected(field: Field) -> Field:
        if field.wire not in known and "default" not in field.type.rules:
            return field
        rules = dict(field.type.rules)
        if field.wire in known:
            rules["default"] = known[field.wire]
        elif rules["default"] in _GO_ZEROS:
            del rules["default"]
        return field._replace(
            type=field.type._replace(rules=rules_of(rules)),
            required=field.required and struct_in(field.type) != _NEVER_REQUIRED,
        )

    return struct.with_fields(corrected)
