"""The typed schema that every operation works from.

The generator writes each module's structs as JSON records. This is the only module that
reads them, and the only one that spells OpenAPI's keywords.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Literal, NamedTuple

OBJECT_META = "meta.v1.ObjectMeta"
UNSTRUCTURED = "Unstructured"
"""The id of a kind that has no schema. Only its identity and metadata are known."""

Dialect = Literal["built-in", "custom", "openapi"]
"""How the server treats a value. It reads a built-in one into Go's types. It prunes a
custom one to its CRD, and then checks it. The rest are no part of any kind."""

Form = Literal[
    "struct",
    "list",
    "map",
    "union",
    "string",
    "integer",
    "number",
    "boolean",
    "bytes",
    "date-time",
    "time",
    "micro-time",
    "quantity",
    "int-or-string",
    "object",  # declares no fields
    "any",
    "null",  # only in a branch of a junctor
]

Record = Mapping[str, Any]

NO_DEFAULT: Any = object()

_ATTRIBUTES = {
    "default": "default",
    "nullable": "nullable",
    "enum": "enum",
    "format": "format",
    "pattern": "pattern",
    "minimum": "minimum",
    "maximum": "maximum",
    "exclusiveMinimum": "exclusive_minimum",
    "exclusiveMaximum": "exclusive_maximum",
    "multipleOf": "multiple_of",
    "minLength": "min_length",
    "maxLength": "max_length",
    "minItems": "min_items",
    "maxItems": "max_items",
    "uniqueItems": "unique_items",
    "minProperties": "min_properties",
    "maxProperties": "max_properties",
    "required": "required_keys",
    "x-kubernetes-preserve-unknown-fields": "preserves_unknown",
    "x-kubernetes-embedded-resource": "is_embedded_resource",
    "x-kubernetes-int-or-string": "is_int_or_string",
    "x-kubernetes-map-type": "map_type",
    "x-kubernetes-list-type": "list_type",
    "x-kubernetes-list-map-keys": "list_map_keys",
    "x-kubernetes-patch-strategy": "patch_strategy",
    "x-kubernetes-patch-merge-key": "patch_merge_key",
    "prunes-additional": "prunes_additional",
    "cel-omitted": "lacks_cel",
    "known-values": "known_values",
}
_UNSTRUCTURED: Record = {
    "dialect": "custom",
    "fields": {"apiVersion": {"type": "string"}, "kind": {"type": "string"}},
    "rules": {
        "x-kubernetes-preserve-unknown-fields": True,
        "x-kubernetes-embedded-resource": True,
    },
}
_JUNCTORS = {"allOf": "all_of", "anyOf": "any_of", "oneOf": "one_of"}
_JSON_TYPES: dict[str, tuple[type, ...]] = {
    "struct": (dict,),
    "map": (dict,),
    "object": (dict,),
    "list": (list,),
    "integer": (int,),
    "number": (float, int),
    "boolean": (bool,),
    "int-or-string": (int, str),
    "quantity": (str, int, float),
    "null": (type(None),),
    "any": (),
}


class Kind(NamedTuple):
    group: str
    version: str
    name: str
    plural: str = ""
    namespaced: bool = False
    in_every_group: bool = False
    unserved: bool = False
    status_subresource: bool = False
    """Whether the CRD has that subresource. If so, a write ignores `status`."""

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version


def read_kind(record: Record) -> Kind:
    whole: Record = {"group": "", **record}  # A record leaves out what is empty.
    return Kind(**whole)


class CelRule(NamedTuple):
    source: str
    message: str
    optional_old_self: bool
    tree: Any
    message_tree: Any = None
    steps: Sequence[str] = ()
    """From the rule's value to the field that is blamed."""
    is_transition: bool = False
    """Whether it reads `oldSelf`."""


class Node:
    """The schema of the value at one path. Its parts are built on first use.

    A struct's node holds the struct's own keywords, with those of this one use of it
    on top. The class attributes are the values of absent keywords.
    """

    form: Form = "any"
    description = ""

    # Of a field.
    is_required = False
    zero_is_unset = False
    """Go cannot tell `""`, `0`, `false` or an empty list or map from no value here."""
    protobuf_numbers: Sequence[int] = ()
    """The field's number, after those of any messages that JSON flattens."""
    protobuf_boxed = False

    # Of a struct.
    id = ""
    class_id = ""
    """The class that holds it. For a CRD's copy, that is the built-in class."""
    kind: Kind | None = None
    lacks_cel = False
    """Whether it may have a CEL rule that the package was generated without."""
    deprecation: str | None = None
    """Of a deprecated version of a kind: its warning, which may be empty."""

    # Of a built-in struct: what the server does that OpenAPI does not say.
    server_defaults: Mapping[str, Any] = {}
    """By wire name, the constant that an unset field gets."""
    gates: Mapping[str, str] = {}
    """By wire name, the feature gate that a field needs."""
    item_keys: Sequence[str] = ()
    """The fields that tell it apart from the others in a list."""
    newer_fields: Sequence[str] = ()
    """The fields that came after the last release that the rules know."""
    rule_tables: Sequence[str] = ()
    """The modules that have a row for it, such as `tables.pods` or `edits.pods`."""

    # The keywords.
    default: Any = NO_DEFAULT
    nullable = False
    enum: Sequence[Any] | None = None
    known_values: Sequence[str] = ()
    """In place of an enum, where the release is unknown: what any release allows."""
    format = ""
    pattern: str | None = None
    minimum: float | None = None
    maximum: float | None = None
    exclusive_minimum = False
    exclusive_maximum = False
    multiple_of: float | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_items: int | None = None
    max_items: int | None = None
    unique_items = False
    min_properties: int | None = None
    max_properties: int | None = None
    required_keys: Sequence[str] = ()
    """The required names that no field declares."""
    preserves_unknown = False
    prunes_additional = False
    """It keeps undeclared fields, but empties any object inside them."""
    is_embedded_resource = False
    is_int_or_string = False
    """Marks a CRD's quantity, which unlike a built-in one refuses floats."""
    map_type = ""
    list_type = ""
    list_map_keys: Sequence[str] = ()
    patch_strategy = ""
    patch_merge_key = ""
    cel_rules: Sequence[CelRule] = ()
    all_of: Sequence[Node] = ()
    any_of: Sequence[Node] = ()
    one_of: Sequence[Node] = ()
    not_: Node | None = None

    def __init__(self, schemas: Schemas, record: Record, dialect: Dialect) -> None:
        self.schemas = schemas
        self.dialect: Dialect = dialect
        self._record = record
        if "ref" in record:
            self._take_struct(record["ref"])
        elif "type" in record:
            self.form = record["type"]
        elif "list" in record:
            self.form = "list"
        elif "map" in record:
            self.form = "map"
        elif "options" in record:
            self.form = "union"
        self._take_keywords(record.get("rules", {}))
        self.description = record.get("description", self.description)
        self.is_required = record.get("required", False)
        self.zero_is_unset = record.get("zero_is_unset", False)
        self.protobuf_numbers = record.get("numbers", ())
        self.protobuf_boxed = record.get("boxed", False)

    @property
    def struct(self) -> Node:
        """A struct's node without what this one use of it adds."""
        return self.schemas.struct(self.id)

    @cached_property
    def fields(self) -> Mapping[str, Node]:
        """By wire name. Only a struct has any, or a branch that names some."""
        if not self.id:
            records = self._record.get("fields", {})
        elif self is self.struct:
            records = self.schemas.record(self.id)["fields"]
        else:
            return self.struct.fields
        return {key: self._part(record) for key, record in records.items()}

    @cached_property
    def item(self) -> Node:
        """Of a list's items or a map's values. For anything else, it says nothing."""
        return self._part(self._record.get("list") or self._record.get("map") or {})

    @cached_property
    def options(self) -> Sequence[Node]:
        """A union's alternatives, which a value's JSON type tells apart."""
        return [*map(self._part, self._record.get("options", ()))]

    @cached_property
    def json_types(self) -> tuple[type, ...]:
        """What a value may be in parsed JSON, the usual type first. Empty for any."""
        if self.form == "union":
            return tuple({t: 0 for option in self.options for t in option.json_types})
        if self.is_int_or_string:
            return int, str
        return _JSON_TYPES.get(self.form, (str,))

    @cached_property
    def defaulted_fields(self) -> Mapping[str, Node]:
        return {key: field for key, field in self.fields.items() if field.has_default}

    @property
    def keywords(self) -> Record:
        """As the schema spells them, to show to people."""
        keywords: Record = self._record.get("rules", {})
        return keywords

    @property
    def has_default(self) -> bool:
        return self.default is not NO_DEFAULT

    def member(self, key: str) -> Node | None:
        """The node of an object's field or a map's entry, if the schema has one."""
        if self.form == "map":
            return self.item
        if key == "metadata" and self.is_embedded_resource and key not in self.fields:
            return self.schemas.find(OBJECT_META)
        return self.fields.get(key)

    def for_value(self, value: object) -> Node:
        """Of a union, the option that a value takes. Any other node gives itself."""
        for option in self.options:
            if type(value) in option.json_types:
                return option
        return self

    def rows(self, package: str, table: str) -> list[Any]:
        """Its rows in the `table` of each module of a package. `*` is any version."""
        parent, _, folder = package.rpartition(".")
        modules = (name for name in self.rule_tables if name.startswith(folder))
        tables = [getattr(import_module(f"{parent}.{name}"), table) for name in modules]
        ids = self.id, re.sub(r"\.\w+\.", ".*.", self.id)
        return [rows[id_] for rows in tables for id_ in ids if id_ in rows]

    def __repr__(self) -> str:
        return f"<Node {self.id or self.form}>"

    def _part(self, record: Record) -> Node:
        return Node(self.schemas, record, self.dialect)

    def _take_struct(self, id_: str) -> None:
        record = self.schemas.record(id_)
        self.form, self.id, self.class_id = "struct", id_, record.get("same_as", id_)
        self.dialect = record.get("dialect", "built-in")
        self.description = record.get("description", "")
        if "kind" in record:
            self.kind = read_kind(record["kind"])
        if record.get("deprecated"):
            self.deprecation = record.get("deprecation_warning", "")
        for name, fact in record.get("server", {}).items():
            setattr(self, name, fact)
        self._take_keywords(record.get("rules", {}))

    def _take_keywords(self, keywords: Record) -> None:
        for keyword, value in keywords.items():
            if keyword in _ATTRIBUTES:
                setattr(self, _ATTRIBUTES[keyword], value)
            elif keyword in _JUNCTORS:
                name = _JUNCTORS[keyword]
                branches = [self._part(_branch_record(branch)) for branch in value]
                setattr(self, name, [*getattr(self, name), *branches])
            elif keyword == "not":
                self.not_ = self._part(_branch_record(value))
            elif keyword == "x-kubernetes-validations":
                self.cel_rules = [*self.cel_rules, *map(_cel_rule, value)]


def _cel_rule(rule: Record) -> CelRule:
    message, optional = rule.get("message", ""), rule.get("optionalOldSelf", False)
    return CelRule(rule["rule"], message, optional, **rule["parsed"])


def _branch_record(branch: Record) -> Record:
    """A junctor's branch is plain OpenAPI. It only constrains, and declares nothing."""
    form = branch.get("type", "any")
    properties = branch.get("properties", {})
    return {
        "type": "list" if form == "array" else form,
        "rules": branch,
        "fields": {key: _branch_record(part) for key, part in properties.items()},
        "list": "items" in branch and _branch_record(branch["items"]),
        "map": {"rules": branch.get("additionalProperties", {})},
    }


@cache
def release_of(version: str) -> tuple[int, ...]:
    """`(1, 36)` for `1.36.2`, and nothing for a version that is not known."""
    return tuple(map(int, re.findall("[0-9]+", version)[:2]))


class Schemas:
    """All the structs of one package, or of one run of the generator."""

    def __init__(
        self, load: Callable[[str], Record], release: str = "", evaluator: str = "..cel"
    ) -> None:
        """`load` gives a struct's record by its id, or raises LookupError."""
        self._load = load
        self.release = release
        """Kubernetes' version, such as `1.36.0`. Empty if it is not known."""
        self.evaluator = evaluator
        """The package that runs CEL rules. A relative name starts from `validate`."""
        self._structs: dict[str, Node] = {}

    def record(self, id_: str) -> Record:
        return _UNSTRUCTURED if id_ == UNSTRUCTURED else self._load(id_)

    def is_at_least(self, release: tuple[int, int]) -> bool:
        """Whether Kubernetes is known to be of this release or a later one."""
        return release_of(self.release) >= release

    def struct(self, id_: str) -> Node:
        if id_ not in self._structs:
            self._structs.setdefault(id_, Node(self, {"ref": id_}, "built-in"))
        return self._structs[id_]

    def find(self, id_: str) -> Node | None:
        """None for a struct that `--include` left out."""
        try:
            return self.struct(id_)
        except LookupError:
            return None
