"""Reading and writing objects of any kind, picked by `apiVersion` and `kind`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ..values.errors import DecodeError, UnknownKind, suggest, wrong_type
from ..values.text import dump_yaml_documents, load_json, load_yaml_documents
from .collector import without_collector
from .model import Model
from .package import generated_module
from .resource import Resource

EVERY_GROUP = "*"


def kind_class(api_version: str, kind: str) -> type[Resource]:
    """The class of a kind. Raises UnknownKind if the package has none."""
    index: dict[str, dict[str, str]] = generated_module("_kinds").KINDS
    versions = index.get(kind, {})
    location = versions.get(api_version) or versions.get(EVERY_GROUP)
    if (api_version, kind) == ("v1", "List") and location is None:
        raise UnknownKind("kubectl's List has no class; load_yaml gives its items")
    if location is None:
        hint = f" (it has {', '.join(versions)})" if versions else suggest(kind, index)
        raise UnknownKind(f"this package has no {kind!r} in {api_version!r}{hint}")
    module, _, name = location.rpartition(".")
    cls: type[Resource] = getattr(generated_module(module), name)
    return cls


def from_dict(data: Mapping[str, Any], *, strict: bool = False) -> Resource:
    """Read parsed JSON as the class that its `apiVersion` and `kind` name."""
    return _class_for(data).from_dict(data, strict=strict)


def from_json(text: str | bytes, *, strict: bool = False) -> Resource:
    """Read JSON as the class that its `apiVersion` and `kind` name."""

    def read() -> Resource:
        data = load_json(text)
        return _class_for(data)._read(data, strict, fresh=True)

    return without_collector(read)


def _class_for(data: Any) -> type[Resource]:
    if not isinstance(data, Mapping):
        raise wrong_type(data, dict)
    for key in ("apiVersion", "kind"):
        if not isinstance(data.get(key), str):
            raise DecodeError("a string is needed here to pick the class", key)
    return kind_class(data["apiVersion"], data["kind"])


def load_yaml(text: str | bytes, *, strict: bool = False) -> list[Resource]:
    """Read every document. kubectl's `kind: List` gives its items."""
    documents = without_collector(load_yaml_documents, text)
    objects: list[Resource] = []
    for number, document in enumerate(documents, 1):
        try:
            objects += _objects_in(document, strict)
        except DecodeError as error:
            if len(documents) > 1:
                error.reason += f" (in document {number})"
            raise
    return objects


def _objects_in(document: Any, strict: bool) -> list[Resource]:
    identity = isinstance(document, dict) and (
        document.get("apiVersion"),
        document.get("kind"),
    )
    if identity != ("v1", "List"):
        return [from_dict(document, strict=strict)]
    items = document.get("items") or []
    objects: list[Resource] = []
    for index, item in enumerate(items if isinstance(items, list) else [items]):
        try:
            objects += _objects_in(item, strict)
        except DecodeError as error:
            error.steps[:0] = ["items", index]
            raise
    return objects


def dump_yaml(objects: Iterable[Model]) -> str:
    """Write one YAML document for each object."""
    return dump_yaml_documents(instance.to_dict() for instance in objects)
