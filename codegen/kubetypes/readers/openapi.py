"""OpenAPI 2 and 3 documents: Kubernetes' own, a live server's, or anyone's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..graph import Field, Kind, Ref, Struct, Type
from ..graph.rules import rules_of
from ..sources.documents import Document
from .definition import Definition
from .kinds import kind_of, served_kinds, status_path
from .place import Place
from .schema import SchemaReader
from .special import KEY_DEFAULTS, SPECIAL_TYPES, built_in_id
from .spellings import Schema

_VERSION = re.compile(r"v\d+(?:(?:alpha|beta)\d+)?")
_GO_ZEROS: tuple[object, ...] = ("", 0, {})


def read_openapi(document: Document) -> Iterator[Definition]:
    return _OpenApi(document).definitions()


class _OpenApi:
    def __init__(self, document: Document) -> None:
        self.file, data = document.origin, document.data
        top = Place(self.file, "the top level")
        if "swagger" in data:
            self.prefix = "#/definitions/"
            schemas = top.optional(data, "definitions", dict)
        else:
            self.prefix = "#/components/schemas/"
            schemas = top.optional(
                top.optional(data, "components", dict), "schemas", dict
            )
        paths = top.optional(data, "paths", dict)
        served = served_kinds(paths)

        self.schemas: dict[str, Schema] = {}
        self.kinds: dict[str, Kind] = {}
        for name in sorted(schemas):
            place = Place(self.file, name)
            self.schemas[name] = place.mapping(schemas[name])
            if kind := kind_of(self.schemas[name], served, place):
                has_status = not built_in_id(name) and status_path(kind) in paths
                self.kinds[name] = kind._replace(status_subresource=has_status)
        self.homes = {
            name.rpartition(".")[0]: _home_of(kind) for name, kind in self.kinds.items()
        }

    def definitions(self) -> Iterator[Definition]:
        for name, schema in self.schemas.items():
            if name in SPECIAL_TYPES or not self._is_class(name):
                continue
            id_, home, origin = self._identify(name)
            reader = SchemaReader(self.file, home, self)
            kind = self.kinds.get(name)
            schema = reader.flattened(schema, Place(self.file, name))
            root = reader.struct(id_, origin, schema, resource=bool(home and kind))
            root = root._replace(kind=kind)
            if not home:
                if reader.structs:
                    raise Place(self.file, reader.structs[0].origin).error(
                        "a built-in type holds an inline object; give it a definition"
                    )
                root = _as_built_in(root)
            yield Definition(root, reader.structs, self.file)

    def schema(self, reference: str, place: Place) -> Schema:
        found: object = self.schemas
        for key in self._keys(reference):
            found = found.get(key) if isinstance(found, dict) else None
        if not isinstance(found, dict):
            raise place.error(
                f"the $ref {reference!r} points to nothing; add that definition under"
                f" {self.prefix} in this file, or correct the reference"
            )
        return found

    def named_type(self, reference: str, place: Place) -> Type | None:
        name, *inner = self._keys(reference)
        if inner or name not in self.schemas:
            return None
        if name in SPECIAL_TYPES:
            return SPECIAL_TYPES[name]
        return Ref(self._identify(name)[0]) if self._is_class(name) else None

    def _keys(self, reference: str) -> list[str]:
        keys = reference.removeprefix(self.prefix).split("/")
        return [key.replace("~1", "/").replace("~0", "~") for key in keys]

    def _is_class(self, name: str) -> bool:
        """Any other definition, such as a named string, is read where it is used."""
        schema = self.schemas[name]
        if name in self.kinds or schema.get("properties"):
            return True
        if built_in_id(name):
            return schema.get("type") == "object"
        parts = schema.get("allOf")
        return isinstance(parts, list) and any(
            isinstance(part, dict) and part.get("properties") for part in parts
        )

    def _identify(self, name: str) -> tuple[str, str, str]:
        """A definition's id, home and origin."""
        if id_ := built_in_id(name):
            return id_, "", name
        package, _, origin = name.rpartition(".")
        if kind := self.kinds.get(name):
            home, origin = _home_of(kind), kind.name
        else:
            home = self.homes.get(package) or _home_of_package(package)
        return f"{home}:{origin}", home, origin


def _home_of(kind: Kind) -> str:
    return f"{kind.group or 'api'}/{kind.version}"


def _home_of_package(package: str) -> str:
    """`com.example.shop.v2` is the reverse of `shop.example.com/v2`."""
    labels = package.split(".")
    version = labels.pop() if _VERSION.fullmatch(labels[-1]) else "v1"
    return f"{'.'.join(reversed(labels)) or 'api'}/{version}"


def _as_built_in(struct: Struct) -> Struct:
    module, _, name = struct.id.rpartition(".")
    defaults = KEY_DEFAULTS.get(struct.id, {})
    fields = tuple(_with_true_default(field, defaults) for field in struct.fields)
    return struct._replace(module=module, name=name, fields=fields)


def _with_true_default(field: Field, defaults: Mapping[str, str]) -> Field:
    """OpenAPI 3 gives Go's zero values as defaults, even to required fields."""
    if field.wire in defaults:
        rules = {**field.type.rules, "default": defaults[field.wire]}
    elif field.type.rules.get("default") in _GO_ZEROS:
        rules = {
            key: rule for key, rule in field.type.rules.items() if key != "default"
        }
    else:
        return field
    return field._replace(type=replace(field.type, rules=rules_of(rules)))
