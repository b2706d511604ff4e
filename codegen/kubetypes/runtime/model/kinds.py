"""Reading and writing objects of any kind, picked by `apiVersion` and `kind`."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any, Literal

from .encode import as_part, encode_any
from .errors import DecodeError, UnknownKind, suggest, wrong_type
from .json_values import open_lists, plain_copy, with_sorted_keys
from .model import Model, json_reader
from .package import ROOT
from .resource import Resource
from .shapes import ANY, Shape
from .text import dump_yaml_documents, load_yaml_documents

Unknown = Literal["error", "keep"]
"""What to do with a kind that the package lacks. `keep` gives an `Unstructured`."""

EVERY_GROUP = "*"


class Kinds:
    """The kinds of some generated packages. The first that has a kind gives it."""

    def __init__(self, *packages: str) -> None:
        self._packages = packages

    def kind_class(self, api_version: str, kind: str) -> type[Resource]:
        """The class of a kind. Raises UnknownKind if the package has none."""
        if cls := self._find(api_version, kind):
            return cls
        if kind == "List":
            raise UnknownKind("kubectl's List has no class; load_yaml gives its items")
        indexes = [*map(_index, self._packages)]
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
        keeps, data = keeps_unknown(unknown), plain_copy(data)
        return self._class_for(data, keeps)._read(data, strict)

    def from_json(
        self, text: str | bytes, *, strict: bool = False, unknown: Unknown = "error"
    ) -> Resource:
        """Read JSON as the class that its `apiVersion` and `kind` name."""
        keeps = keeps_unknown(unknown)

        def pick(data: Any) -> type[Resource]:
            return self._class_for(data, keeps)

        instance: Resource = json_reader()(text, strict, None, pick)
        return instance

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

    def _class_for(self, data: Any, keeps: bool) -> type[Resource]:
        if data.__class__ is not dict:
            raise wrong_type(data, dict)
        for key in ("apiVersion", "kind"):
            if not (isinstance(data.get(key), str) and data[key]):
                raise DecodeError("a string is needed here to pick the class", key)
        if not keeps:
            return self.kind_class(data["apiVersion"], data["kind"])
        from .unstructured import Unstructured

        return self._find(data["apiVersion"], data["kind"]) or Unstructured

    def _find(self, api_version: str, kind: str) -> type[Resource] | None:
        for wanted in (api_version, EVERY_GROUP):
            for package in self._packages:
                if location := _index(package).get(kind, {}).get(wanted):
                    module, _, name = location.rpartition(".")
                    holder = import_module(f"{package}.{module}")
                    found: type[Resource] = getattr(holder, name)
                    return found
        return None


def _index(package: str) -> dict[str, dict[str, str]]:
    index: dict[str, dict[str, str]] = import_module(f"{package}._kinds").KINDS
    return index


def keeps_unknown(unknown: str) -> bool:
    if unknown not in ("error", "keep"):
        raise ValueError(f'unknown must be "error" or "keep", not {unknown!r}')
    return unknown == "keep"


def dump_yaml(
    objects: Iterable[Model | Mapping[str, Any]], *, sort_keys: bool = False
) -> str:
    """Write one YAML document for each object or dict."""
    given: Any = objects
    if isinstance(objects, Model | Mapping | str):
        raise TypeError("dump_yaml takes a list of objects; put this one in a list")
    documents: list[Any] = []
    for item in given:
        documents.append(encode_any(item, _shape_of_document(item)))
        if documents[-1].__class__ is not dict:
            found = type(item).__name__
            raise TypeError(f"dump_yaml takes objects and dicts, not a {found}")
    return dump_yaml_documents(with_sorted_keys(documents) if sort_keys else documents)


def _shape_of_document(document: Any) -> Shape:
    """A dict of a known kind is written like one that stands in for an object."""
    match document:
        case {"apiVersion": str(api_version), "kind": str(kind)}:
            cls = OWN_KINDS._find(api_version, kind)
            return as_part(cls) if cls else ANY
        case _:
            return ANY


OWN_KINDS = Kinds(ROOT)
kind_class = OWN_KINDS.kind_class
from_dict = OWN_KINDS.from_dict
from_json = OWN_KINDS.from_json
load_yaml = OWN_KINDS.load_yaml
