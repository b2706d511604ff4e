"""Converts one named schema, with all the objects inline in it, to structs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn, Protocol

from ..errors import UserError
from ..graph import (
    OBJECT_META,
    Field,
    ListOf,
    MapOf,
    Primitive,
    Ref,
    Scalar,
    Struct,
    Type,
)
from ..graph.paths import child_path
from ..graph.rules import EMBEDDED, OPEN, PRUNES_ADDITIONAL, rules_of
from .built_in_types import BuiltInsNeeded, built_in_id
from .constraints import (
    JUNCTORS,
    metadata_rules,
    no_cel,
    read_constraints,
    required_names,
)
from .deprecation import says_deprecated
from .place import Place
from .spellings import (
    OF_ONE_USE,
    PLAIN,
    Schema,
    adopt_branch,
    description_of,
    int_or_string,
    is_bare_object,
    is_int_or_string,
    or_any_other_value,
    reference_in,
    scalar_choice,
    type_name,
)


class Definition(NamedTuple):
    """A named type, with the objects that are inline in it."""

    root: Struct
    inline: list[Struct]
    file: str
    implied: bool = False
    """It gives way to a definition of the same name, as a CRD's list kind does."""
    broken: UserError | None = None
    """A `$ref` in it that points to nothing. It matters only if the type is used."""


class References(Protocol):
    """Looks up a document's `$ref`s."""

    def schema(self, reference: str, place: Place) -> Schema:
        """The schema that it points to."""

    def named_type(self, reference: str, place: Place) -> Type | None:
        """Its type, or None where its schema is to be read in place."""


class _NoReferences:
    """A CRD's `$ref`s name built-in types, and are written out before it is read."""

    def schema(self, reference: str, place: Place) -> NoReturn:
        raise BuiltInsNeeded

    named_type = schema


_STRING_FORMATS: dict[str, Primitive] = {
    "byte": "bytes",
    "date-time": "date-time",
    "int-or-string": "int-or-string",
}
_BARE_SCALARS = {name: Scalar(primitive) for name, primitive in PLAIN.items()}
_MAX_LEVELS = 70
_MAX_REFERENCE_CHAIN = 30
_MAX_REFERENCES = 10_000


def _titled_type(schema: Schema) -> str:
    """`kubetypes crd` titles each built-in type that it writes out with its name."""
    return ("title" in schema and built_in_id(str(schema["title"]))) or ""


class SchemaReader:
    def __init__(
        self, file: str, home: str, references: References | None = None
    ) -> None:
        """Without `references`, the schema is a CRD's."""
        self.file = file
        self.is_crd = references is None
        self.home = home
        self.references: References = references or _NoReferences()
        self._following: list[str] = []
        self._followed = self._depth = 0
        self.structs: list[Struct] = []
        """The inline objects met so far."""

    def struct(
        self, id_: str, path: str, schema: Schema, *, resource: bool = False
    ) -> Struct:
        """A `resource` has apiVersion, kind and metadata, whether it says so or not."""
        place = Place(self.file, path)
        properties = place.optional(schema, "properties", dict)
        required = required_names(schema, place)
        rules = read_constraints(schema, place)
        for keyword in OF_ONE_USE:
            rules.pop(keyword, None)
        if schema.get("additionalProperties") not in (None, False):
            rules[OPEN] = True
            if self.is_crd:
                rules[PRUNES_ADDITIONAL] = True
        if resource:
            text = {"type": "string"}
            properties = {"apiVersion": text, "kind": text, "metadata": {}} | properties
        if undeclared := required - properties.keys():
            rules["required"] = sorted(undeclared)

        fields = []
        for wire in sorted(properties):
            at = child_path(path, wire)
            part = self._mapping(properties[wire], at)
            if wire == "metadata" and resource:
                type_ = self._own_metadata(schema, part, at)
            elif wire == "metadata" and "spec" in properties and is_bare_object(part):
                # This is what controller-gen makes of ObjectMeta.
                type_ = self._inline(part, at)
            else:
                type_ = self.type(part, at)
            about = description_of(part)
            deprecated = part.get("deprecated") is True or says_deprecated(about, wire)
            fields.append(
                Field(wire, type_, wire in required, about, deprecated=deprecated)
            )
        about = description_of(schema)
        return Struct(
            id=id_,
            origin=path,
            fields=tuple(fields),
            home=self.home,
            rules=rules_of(rules),
            description=about,
            deprecated="kind" in properties and says_deprecated(about, path),
        )

    def type(self, schema: Schema, path: str) -> Type:
        # Most fields are a bare scalar or $ref, which needs none of the work below.
        is_bare = len(schema) == 1 + ("description" in schema)
        name = schema.get("type")
        if is_bare and isinstance(name, str) and name in _BARE_SCALARS:
            return _BARE_SCALARS[name]
        place = Place(self.file, path)
        if is_bare and "$ref" in schema:
            return self._referenced(reference_in(schema, place), {}, place)
        if self._depth >= _MAX_LEVELS:
            raise place.error(f"nested deeper than the limit of {_MAX_LEVELS} levels")
        self._depth += 1
        is_untyped = "type" not in schema and "$ref" not in schema and schema.get(OPEN)
        is_opaque = is_untyped and not is_int_or_string(schema)
        type_ = self._type(no_cel(schema) if is_opaque else schema, place)
        self._depth -= 1
        if is_untyped and isinstance(type_, Ref | ListOf | MapOf):
            return or_any_other_value(type_)
        return type_

    def _type(self, schema: Schema, place: Place) -> Type:
        path = place.path
        if reference := reference_in(schema, place):
            return self._referenced(reference, schema, place)
        schema = self.flattened(schema, place)
        name = type_name(schema, place)
        if name == "object" and (schema.get("properties") or _titled_type(schema)):
            return self._inline(schema, path)

        rules = read_constraints(schema, place)
        if isinstance(schema.get("type"), list) and "null" in schema["type"]:
            rules["nullable"] = True
        if is_int_or_string(schema):
            return int_or_string(rules)
        if name in PLAIN:
            special = name == "string" and rules.get("format") in _STRING_FORMATS
            primitive = _STRING_FORMATS[rules.pop("format")] if special else PLAIN[name]
            if primitive == "int-or-string" and self.is_crd:
                # The class takes an int or a string, but the server only a string.
                rules["allOf"] = [*rules.get("allOf", ()), {"type": "string"}]
            return Scalar(primitive, rules_of(rules))
        if name == "array":
            items = self._mapping(schema.get("items"), f"{path}[]")
            return ListOf(self.type(items, f"{path}[]"), rules_of(rules))
        if name == "object":
            if required := required_names(schema, place):
                rules["required"] = sorted(required)
            values = schema.get("additionalProperties")
            if values is None or values is False:
                return Scalar("object", rules_of(rules))
            item = self.type(self._mapping(values, f"{path}{{}}"), f"{path}{{}}")
            return MapOf(item, rules_of(rules))
        return scalar_choice(schema)._replace(rules=rules_of(rules))

    def flattened(self, schema: Schema, place: Place) -> Schema:
        """The schema, also declaring the fields that only its junctors declare."""
        if schema.keys().isdisjoint(JUNCTORS):
            return schema
        merged = dict(schema)
        for junctor in JUNCTORS:
            for value in place.optional(schema, junctor, list):
                branch = place.mapping(value)
                if "$ref" not in branch:
                    adopt_branch(merged, self.flattened(branch, place), junctor, place)
                elif junctor == "allOf":
                    reference = place.required(branch, "$ref", str)
                    with self._follow(reference, place) as parent:
                        inherited = self.flattened(parent, place)
                    adopt_branch(merged, inherited, junctor, place)
                else:
                    self.references.schema(place.required(branch, "$ref", str), place)
        return merged

    def _referenced(self, reference: str, schema: Schema, place: Place) -> Type:
        type_ = self.references.named_type(reference, place)
        if type_ is None:
            with self._follow(reference, place) as target:
                type_ = self.type(target, place.path)
        rules = read_constraints(schema, place)
        return (
            type_._replace(rules=rules_of({**type_.rules, **rules})) if rules else type_
        )

    @contextmanager
    def _follow(self, reference: str, place: Place) -> Iterator[Schema]:
        """The schema to read in a reference's place. A cycle reads as any value."""
        self._followed += 1
        if (
            len(self._following) >= _MAX_REFERENCE_CHAIN
            or self._followed > _MAX_REFERENCES
        ):
            raise place.error("its `$ref`s expand past the limit; name fewer aliases")
        looped = reference in self._following
        self._following.append(reference)
        yield {} if looped else self.references.schema(reference, place)
        self._following.pop()

    def _inline(self, schema: Schema, path: str) -> Ref:
        resource = schema.get(EMBEDDED) is True
        struct = self.struct(f"{self.home}:{path}", path, schema, resource=resource)
        self.structs.append(struct._replace(inline=True, same_as=_titled_type(schema)))
        use = {key: schema[key] for key in OF_ONE_USE if schema.get(key) is not None}
        if use.get("nullable") is False:
            del use["nullable"]
        return Ref(struct.id, rules_of(use))

    def _own_metadata(self, resource: Schema, schema: Schema, path: str) -> Type:
        """A resource's metadata is ObjectMeta, though a CRD may restrict its name."""
        place = Place(self.file, path)
        reference = reference_in(schema, place)
        if reference and not reference.endswith("ObjectMeta"):
            return self._referenced(reference, schema, place)
        return Ref(OBJECT_META, metadata_rules(resource, schema, place))

    def _mapping(self, value: object, path: str) -> Schema:
        if isinstance(value, dict):
            return value
        if value is None or value is True:
            return {}
        raise Place(self.file, path).error("a schema must be a mapping")
