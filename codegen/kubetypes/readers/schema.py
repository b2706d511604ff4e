"""Converts one named schema, with all the objects inline in it, to structs."""

from typing import NamedTuple

from ..errors import UserError
from ..graph import OBJECT_META, Field, ListOf, MapOf, Ref, Scalar, Struct, Type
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


_STRING_FORMATS = {
    "byte": Scalar("bytes"),
    "date-time": Scalar("date-time"),
    "int-or-string": Scalar("int-or-string"),
}
_MAX_LEVELS = 70


def _titled_type(schema: Schema) -> str:
    """`kubetypes crd` titles each built-in type that it writes out with its name."""
    return ("title" in schema and built_in_id(str(schema["title"]))) or ""


class SchemaReader:
    """Reads a CRD's schema. An OpenAPI document's reader also follows `$ref`s."""

    is_crd = True

    def __init__(self, home: str) -> None:
        self.home = home
        self._depth = 0
        self.structs: list[Struct] = []
        """The inline objects met so far."""

    def referenced(self, reference: str, place: Place) -> Type:
        """A CRD's `$ref`s name built-in types, and must be written out first."""
        raise BuiltInsNeeded

    def inherited(self, reference: str, junctor: str, place: Place) -> Schema:
        """What a `$ref` in a junctor declares."""
        raise BuiltInsNeeded

    def struct(self, schema: Schema, place: Place, *, resource: bool = False) -> Struct:
        """A `resource` has apiVersion, kind and metadata, whether it says so or not."""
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
            at = place.child(wire)
            part = _mapping(properties[wire], at)
            if wire == "metadata" and resource:
                type_ = self._own_metadata(schema, part, at)
            elif wire == "metadata" and "spec" in properties and is_bare_object(part):
                # This is what controller-gen makes of ObjectMeta.
                type_ = self._inline(part, at)
            else:
                type_ = self.type(part, at)
            about = description_of(part)
            deprecated = part.get("deprecated") is True or says_deprecated(about, wire)
            field = Field(wire, type_, wire in required, about, deprecated=deprecated)
            fields.append(field)
        about = description_of(schema)
        return Struct(
            id=f"{self.home}:{place.path}",
            origin=place.path,
            fields=tuple(fields),
            home=self.home,
            rules=rules_of(rules),
            description=about,
            deprecated="kind" in properties and says_deprecated(about, place.path),
        )

    def type(self, schema: Schema, place: Place) -> Type:
        # Most fields are a bare scalar or $ref, which needs none of the work below.
        is_bare = len(schema) == 1 + ("description" in schema)
        if is_bare and isinstance(name := schema.get("type"), str) and name in PLAIN:
            return PLAIN[name]
        if is_bare and "$ref" in schema:
            return self.referenced(reference_in(schema, place), place)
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
        if reference := reference_in(schema, place):
            type_ = self.referenced(reference, place)
            rules = type_.rules | read_constraints(schema, place)
            return type_._replace(rules=rules_of(rules))
        schema = self.flattened(schema, place)
        name = type_name(schema, place)
        if name == "object" and (schema.get("properties") or _titled_type(schema)):
            return self._inline(schema, place)

        rules = read_constraints(schema, place)
        if isinstance(schema.get("type"), list) and "null" in schema["type"]:
            rules["nullable"] = True
        if is_int_or_string(schema):
            return int_or_string(rules)
        if name in PLAIN:
            special = name == "string" and rules.get("format") in _STRING_FORMATS
            scalar = _STRING_FORMATS[rules.pop("format")] if special else PLAIN[name]
            if scalar.primitive == "int-or-string" and self.is_crd:
                # The class takes an int or a string, but the server only a string.
                rules["allOf"] = [*rules.get("allOf", ()), {"type": "string"}]
            return Scalar(scalar.primitive, rules_of(rules))
        if name == "array":
            at = place.inside("[]")
            items = _mapping(schema.get("items"), at)
            return ListOf(self.type(items, at), rules_of(rules))
        if name == "object":
            if required := required_names(schema, place):
                rules["required"] = sorted(required)
            values = schema.get("additionalProperties")
            if values is None or values is False:
                return Scalar("object", rules_of(rules))
            at = place.inside("{}")
            return MapOf(self.type(_mapping(values, at), at), rules_of(rules))
        return scalar_choice(schema)._replace(rules=rules_of(rules))

    def flattened(self, schema: Schema, place: Place) -> Schema:
        """The schema, also declaring the fields that only its junctors declare."""
        if schema.keys().isdisjoint(JUNCTORS):
            return schema
        merged = dict(schema)
        for junctor in JUNCTORS:
            for value in place.optional(schema, junctor, list):
                branch = place.mapping(value)
                if "$ref" in branch:
                    reference = place.required(branch, "$ref", str)
                    declared = self.inherited(reference, junctor, place)
                else:
                    declared = self.flattened(branch, place)
                adopt_branch(merged, declared, junctor, place)
        return merged

    def _inline(self, schema: Schema, place: Place) -> Ref:
        struct = self.struct(schema, place, resource=schema.get(EMBEDDED) is True)
        self.structs.append(struct._replace(inline=True, same_as=_titled_type(schema)))
        use = {key: schema[key] for key in OF_ONE_USE if schema.get(key) is not None}
        if use.get("nullable") is False:
            del use["nullable"]
        return Ref(struct.id, rules_of(use))

    def _own_metadata(self, resource: Schema, schema: Schema, place: Place) -> Type:
        """A resource's metadata is ObjectMeta, though a CRD may restrict its name."""
        reference = reference_in(schema, place)
        if reference and not reference.endswith("ObjectMeta"):
            return self._type(schema, place)
        return Ref(OBJECT_META, metadata_rules(resource, schema, place))


def _mapping(value: object, place: Place) -> Schema:
    if isinstance(value, dict):
        return value
    if value is None or value is True:
        return {}
    raise place.error("a schema must be a mapping")
