"""Kinds: the class and URL of each, and reading and writing objects of any kind."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, cast

from ..._classes import ObjectMeta
from .encode import as_part, encode_any, with_sorted_keys
from .errors import EVERY_GROUP, DecodeError, UnknownKind, suggest, wrong_type
from .fields import ANY, ROOT
from .lists import open_lists
from .model import Model
from .resource import Resource
from .text import dump_yaml_documents, load_json, load_yaml_documents

Unknown = Literal["error", "keep"]
"""What to do with a kind that the package lacks. `keep` gives an `Unstructured`."""


class _OfInstance:
    """A class constant on other kinds, worked out for each `Unstructured`."""

    def __init__(self, read: Callable[[Any], str]) -> None:
        self.read = read

    def __get__(self, instance: object, owner: type) -> str:
        return "" if instance is None else self.read(instance)


class Unstructured(Resource[Any]):
    """Its metadata is typed. `unknown_fields` gives the rest, such as `spec`."""

    api_version: str
    kind: str
    metadata: ObjectMeta | None = None

    if not TYPE_CHECKING:
        API_VERSION = _OfInstance(lambda self: self.api_version)
        GROUP = _OfInstance(lambda self: self.api_version.rpartition("/")[0])
        VERSION = _OfInstance(lambda self: self.api_version.rpartition("/")[2])
        KIND = _OfInstance(lambda self: self.kind)

    def get_api_version(self) -> str:
        return self._get("api_version")

    def get_kind(self) -> str:
        return self._get("kind")

    def get_metadata(self) -> ObjectMeta:
        value: object = self._get("metadata")
        return cast("ObjectMeta", value)

    def ensure_metadata(self) -> ObjectMeta:
        value: object = self._ensure("metadata")
        return cast("ObjectMeta", value)


# Pickles look it up in the root, where the name `ObjectMeta` would not resolve.
Unstructured.__module__ = ROOT
Unstructured.__annotations__["metadata"] = ObjectMeta | None


class Kinds:
    """The kinds of some generated packages. The first that has a kind gives it."""

    def __init__(self, *packages: str) -> None:
        self.packages = packages

    def find(self, api_version: str, kind: str) -> type[Resource] | None:
        for wanted in (api_version, EVERY_GROUP):
            for package in self.packages:
                if location := _index(package).get(kind, {}).get(wanted):
                    module, _, name = f"{package}.{location}".rpartition(".")
                    found: type[Resource] = getattr(import_module(module), name)
                    return found
        return None

    def kind_class(self, api_version: str, kind: str) -> type[Resource]:
        """The class of a kind. Raises UnknownKind if the package has none."""
        if cls := self.find(api_version, kind):
            return cls
        if kind == "List":
            raise UnknownKind("kubectl's List has no class; load_yaml gives its items")
        indexes = [*map(_index, self.packages)]
        if versions := [v for index in indexes for v in index.get(kind, ())]:
            hint = f" (it has {', '.join(versions)})"
        else:
            hint = suggest(str(kind), [name for index in indexes for name in index])
        raise UnknownKind(f"this package has no {kind!r} in {api_version!r}{hint}")

    def from_dict(
        self,
        data: Mapping[str, Any],
        *,
        strict: bool = False,
        unknown: Unknown = "error",
    ) -> Resource:
        """Read parsed JSON as the class that its `apiVersion` and `kind` name."""
        cls = self._class_for(data, keeps_unknown(unknown))
        return cls._read(data, strict, is_callers=True)

    def from_json(
        self, text: str | bytes, *, strict: bool = False, unknown: Unknown = "error"
    ) -> Resource:
        """Read JSON as the class that its `apiVersion` and `kind` name."""
        keeps, data = keeps_unknown(unknown), load_json(text, strict=strict)
        return self._class_for(data, keeps)._read(data, strict)

    def load_yaml(
        self, text: str | bytes, *, strict: bool = False, unknown: Unknown = "error"
    ) -> list[Resource]:
        """Read every document. A list gives its items, as it does to kubectl."""
        keeps = keeps_unknown(unknown)
        documents = load_yaml_documents(text, strict=strict)
        objects: list[Resource] = []
        for number, document in enumerate(documents, 1):
            for steps, data in open_lists(document):
                try:
                    objects.append(self._class_for(data, keeps)._read(data, strict))
                except DecodeError as error:
                    error.steps[:0] = steps
                    if len(documents) > 1:
                        error.reason += f" (in document {number})"
                    raise
        return objects

    def dump_yaml(
        self, objects: Iterable[Model | Mapping[str, Any]], *, sort_keys: bool = False
    ) -> str:
        """Write one YAML document for each object or dict."""
        given: Any = objects
        if isinstance(objects, Model | Mapping | str):
            raise TypeError("dump_yaml takes a list of objects; put this one in a list")
        documents = [*map(self._document, given)]
        return dump_yaml_documents(
            with_sorted_keys(documents) if sort_keys else documents
        )

    def _document(self, item: Any) -> Any:
        """A dict of a known kind is written like one that stands in for an object."""
        match item:
            case {"apiVersion": str(api_version), "kind": str(kind)}:
                cls = self.find(api_version, kind)
            case _:
                cls = None
        data = encode_any(item, as_part(cls) if cls else ANY)
        if data.__class__ is not dict:
            found = type(item).__name__
            raise TypeError(f"dump_yaml takes objects and dicts, not a {found}")
        return data

    def _class_for(self, data: Any, keeps: bool) -> type[Resource]:
        if not issubclass(data.__class__, Mapping):
            raise wrong_type(data, dict)
        for key in ("apiVersion", "kind"):
            if not (isinstance(data.get(key), str) and data[key]):
                raise DecodeError("a string is needed here to pick the class", key)
        if keeps:
            return self.find(data["apiVersion"], data["kind"]) or Unstructured
        return self.kind_class(data["apiVersion"], data["kind"])


def _index(package: str) -> dict[str, dict[str, str]]:
    index: dict[str, dict[str, str]] = import_module(f"{package}._kinds").KINDS
    return index


def keeps_unknown(unknown: str) -> bool:
    if unknown not in ("error", "keep"):
        raise ValueError(f'unknown must be "error" or "keep", not {unknown!r}')
    return unknown == "keep"


OWN_KINDS = Kinds(ROOT)
kind_class = OWN_KINDS.kind_class
from_dict = OWN_KINDS.from_dict
from_json = OWN_KINDS.from_json
load_yaml = OWN_KINDS.load_yaml
dump_yaml = OWN_KINDS.dump_yaml


def find_built_in_class(class_id: str) -> Any:
    """Takes an id such as `meta.v1.Condition`. None if the package lacks the class."""
    module, _, name = f"{ROOT}.{class_id}".rpartition(".")
    try:
        return getattr(import_module(module), name, None)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        return None


def built_in_class(class_id: str) -> Any:
    cls = find_built_in_class(class_id)
    if cls is None:
        raise LookupError(
            f"{ROOT} has no {class_id}; generate it with --include {class_id} too"
        )
    return cls
