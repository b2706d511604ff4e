"""Which definitions of an OpenAPI document are classes, and where each lives."""

from collections import defaultdict
from collections.abc import Iterator

from ..graph import OBJECT_META, Kind
from ..sources.documents import Document
from ..sources.source import CLUSTER
from .built_in_types import BuiltInTypes, built_in_id, special_type
from .kinds import VERSION, find_kinds
from .place import Place
from .spellings import Schema, steps_of

_SERVERS_METADATA = (OBJECT_META, "meta.v1.ListMeta")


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
        self.special = {name: special_type(name, s) for name, s in self.schemas.items()}
        self.kinds = find_kinds(self.schemas, document, built_ins)
        self.classes = dict.fromkeys(filter(self._is_class, self.schemas))
        self.built_in_ids = {n: id_ for n in self.classes if (id_ := built_in_id(n))}
        """The ids of the definitions that are read as Kubernetes' own."""
        self.serves_built_ins = self.file.startswith(CLUSTER) or any(
            found[0].plural or found[0].name == "Pod"
            for name, found in self.kinds.items()
            if name in self.built_in_ids
        )
        self.guessed: dict[str, str] = {}
        """The omitted names that were taken for a type of an unusual group."""
        self.homes: dict[str, tuple[str, str]] = {}
        """The `group/version` of each of the file's own classes, and its name there."""
        self._settle_own_classes()
        if not self.serves_built_ins:
            self._settle_copies()

    def keys(self, reference: str) -> list[str]:
        """A definition's name, and then any steps into it."""
        return steps_of(reference.removeprefix(self.prefix))

    def _is_class(self, name: str) -> bool:
        """Any other definition, such as a named string, is read where it is used."""
        schema = self.schemas[name]
        if self.special[name]:
            return False
        if name in self.kinds or schema.get("properties"):
            return True
        if built_in_id(name):
            return schema.get("type") == "object"
        parts = schema.get("allOf")
        return isinstance(parts, list) and any(
            isinstance(part, dict) and part.get("properties") for part in parts
        )

    def _settle_own_classes(self) -> None:
        """A type lives with the kinds of its package."""
        own = [name for name in self.classes if name not in self.built_in_ids]
        kinds = {name: self.kinds[name] for name in own if name in self.kinds}
        homes = {name: home_of(found[0]) for name, found in kinds.items()}
        of_package: dict[str, set[str]] = defaultdict(set)
        for name, home in homes.items():
            of_package[_package(name)].add(home)
        # In KubeVirt's swagger, the package `v1beta1` has the types of many groups.
        pending = [name for name in homes if len(of_package[_package(name)]) > 1]
        for name in pending:
            for held in self._held_by(name):
                if held not in homes and _package(held) == _package(name):
                    homes[held] = homes[name]
                    pending.append(held)

        self._taken = {(home_of(k), k.name) for found in kinds.values() for k in found}
        self.homes |= {name: (homes[name], kinds[name][0].name) for name in kinds}
        for name in own:
            if name not in kinds:
                beside = of_package[_package(name)] or [_spelt_out(_package(name))]
                self._settle(name, homes.get(name) or max(beside))

    def _settle_copies(self) -> None:
        """The built-in types that its own hold are copies, with the file's constraints.

        Each lives with what holds it, so two files may have copies that differ.
        """
        copies = {
            name
            for name, id_ in self.built_in_ids.items()
            if id_ in self.built_ins.graph and id_ not in _SERVERS_METADATA
        }
        with_kinds = {self.homes[name][0] for name in self.homes if name in self.kinds}
        for own in sorted(self.homes, key=lambda n: self.homes[n][0] not in with_kinds):
            pending = [own] if copies else []
            for holder in pending:
                for name in sorted(copies.intersection(self._held_by(holder))):
                    copies.remove(name)
                    del self.built_in_ids[name]
                    self.kinds.pop(name, None)
                    self._settle(name, self.homes[own][0])
                    pending.append(name)

    def _settle(self, name: str, home: str) -> None:
        origin = name.rpartition(".")[2]
        while (home, origin) in self._taken:
            origin += "Type"
        self.homes[name] = home, origin
        self._taken.add((home, origin))

    def _held_by(self, name: str) -> Iterator[str]:
        pending: list[object] = [self.schemas.get(name)]
        for value in pending:
            if isinstance(value, list):
                pending += value
            elif isinstance(value, dict):
                pending += value.values()
                if isinstance(reference := value.get("$ref"), str):
                    yield self.keys(reference)[0]


def home_of(kind: Kind) -> str:
    return f"{kind.group or 'api'}/{kind.version}"


def _package(name: str) -> str:
    return name.rpartition(".")[0]


def _spelt_out(package: str) -> str:
    """`com.example.shop.v2` is the reverse of `shop.example.com/v2`."""
    labels = package.split(".")
    version = labels.pop() if VERSION.fullmatch(labels[-1]) else "v1"
    return f"{'.'.join(reversed(labels)) or 'api'}/{version}"
