"""What each definition of an OpenAPI document is: a kind, a class, or a core type."""

from collections.abc import Iterator

from ..graph import Type
from ..sources.documents import Document
from ..sources.source import CLUSTER
from .built_in_types import BuiltInTypes, full_name, special_type
from .homes import settle
from .kinds import find_kinds
from .place import Place
from .special_types import built_in_id
from .spellings import Schema, steps_of


class Index:
    def __init__(self, document: Document, built_ins: BuiltInTypes) -> None:
        self.file, self.built_ins, data = document.origin, built_ins, document.data
        top = Place(self.file, "the top level")
        if "swagger" in data:
            self.prefix = "#/definitions/"
            schemas = top.optional(data, "definitions", dict)
        else:
            self.prefix = "#/components/schemas/"
            components = top.optional(data, "components", dict)
            schemas = top.optional(components, "schemas", dict)
        self.schemas: dict[str, Schema] = {
            name: Place(self.file, name).mapping(schemas[name])
            for name in sorted(schemas)
        }
        self.special: dict[str, Type] = {
            name: type_
            for name, schema in self.schemas.items()
            if (type_ := special_type(name, schema))
        }
        self.kinds = find_kinds(self.schemas, document, built_ins)
        self.classes = dict.fromkeys(filter(self._is_class, self.schemas))
        self.built_in_ids = {n: id_ for n in self.classes if (id_ := built_in_id(n))}
        """The ids of the definitions that are read as Kubernetes' own."""
        self.serves_built_ins = self.file.startswith(CLUSTER) or any(
            found[0].plural or found[0].name == "Pod"
            for name, found in self.kinds.items()
            if name in self.built_in_ids
        )
        if not self.serves_built_ins:
            for name in self._unlike_built_ins():
                del self.built_in_ids[name]
                self.kinds.pop(name, None)
        own = [name for name in self.classes if name not in self.built_in_ids]
        own_kinds = {name: self.kinds[name] for name in own if name in self.kinds}
        self.guessed: dict[str, str] = {}
        """The omitted names that were taken for a type of an unusual group."""
        self.homes = settle(own, own_kinds, self._held_by)

    def keys(self, reference: str) -> list[str]:
        """A definition's name, and then any steps into it."""
        return steps_of(reference.removeprefix(self.prefix))

    def copied_type(self, name: str) -> str:
        """The id of the built-in type whose full name an own class has, if any."""
        return built_in_id(full_name(name)) or ""

    def _is_class(self, name: str) -> bool:
        """Any other definition, such as a named string, is read where it is used."""
        schema = self.schemas[name]
        if name in self.special:
            return False
        if name in self.kinds or schema.get("properties"):
            return True
        if built_in_id(name):
            return schema.get("type") == "object"
        parts = schema.get("allOf")
        return isinstance(parts, list) and any(
            isinstance(part, dict) and part.get("properties") for part in parts
        )

    def _unlike_built_ins(self) -> set[str]:
        """Those with fields that our release lacks, and all that hold one of them.

        They are read as copies, since the core class would lose those fields.
        """
        unlike = set()
        for name, id_ in self.built_in_ids.items():
            original = self.built_ins.graph.get(id_)
            fields = self.schemas[name].get("properties")
            is_metadata = id_.startswith("meta.")
            if original and isinstance(fields, dict) and not is_metadata:
                unlike |= {name for wire in fields if not original.field(wire)}
        held = {name: {*self._held_by(name)} for name in self.built_in_ids if unlike}
        while holders := {name for name in held if held[name] & unlike} - unlike:
            unlike |= holders
        return unlike

    def _held_by(self, name: str) -> Iterator[str]:
        pending: list[object] = [self.schemas.get(name)]
        for value in pending:
            if isinstance(value, list):
                pending += value
            elif isinstance(value, dict):
                pending += value.values()
                if isinstance(reference := value.get("$ref"), str):
                    yield self.keys(reference)[0]
