"""Which definitions of an OpenAPI document are kinds, and where each is served.

A definition declares its kinds, or a path serves it, or it names its own group.
"""

import re
from collections.abc import Iterator, Mapping

from ..graph import Kind
from ..sources.documents import Document
from .api_paths import (
    GVK,
    Endpoint,
    endpoints,
    paths_of,
    plural_in_other_paths,
    with_status_subresources,
)
from .built_in_types import BuiltInTypes, full_name
from .place import Place
from .special_types import built_in_id
from .spellings import Schema, reference_in, steps_of

VERSION = re.compile(r"v\d+(?:(?:alpha|beta)\d+)?")

_Gvk = tuple[str, str, str]

_VERSION_PREFIX = re.compile(r"[vV]\d+(?:(?:alpha|beta)\d+)?(?=[A-Z])")
_OF_EVERY_API = re.compile(
    r"(?:.*\.)?(?:meta)?[vV]1\.?(?:Status|WatchEvent|DeleteOptions|API[A-Z]\w+)"
)
_DOMAIN = re.compile(r"(?!(?:io|com|org|net|dev)\.).+\.(?:io|com|org|net|dev)")
_UNSTATED_GROUPS = {"io.argoproj.workflow": "argoproj.io"}
"""The groups of packages whose published swagger states them nowhere."""


def find_kinds(
    schemas: Mapping[str, Schema], document: Document, built_ins: BuiltInTypes
) -> dict[str, list[Kind]]:
    """By definition. The first of its kinds is the one that a `$ref` to it means."""
    finder = _KindFinder(schemas, document)
    kinds = {}
    for name in sorted(finder.identities):
        if built_in_id(name):
            kinds[name] = [finder.built_in_kind(name)]
        elif own := [
            k for k in finder.own_kinds(name) if not _is_built_in(k, built_ins)
        ]:
            kinds[name] = own
    return kinds


def looks_like_kind(name: str, schema: Schema) -> bool:
    properties = schema.get("properties")
    return (
        isinstance(properties, dict)
        and properties.keys() >= {"apiVersion", "kind", "metadata"}
        and not _is_kubernetes(name)
    )


def _is_kubernetes(name: str) -> bool:
    return bool(built_in_id(full_name(name)) or _OF_EVERY_API.fullmatch(name))


def _is_built_in(kind: Kind, built_ins: BuiltInTypes) -> bool:
    may_be = "." not in kind.group or kind.group.endswith(".k8s.io")
    return may_be and (kind.api_version, kind.name) in built_ins.kinds


def _type_name(name: str) -> str:
    """`Barge` for `v1.Barge` and for `V1Barge`."""
    last = name.rpartition(".")[2]
    prefix = _VERSION_PREFIX.match(last)
    return last[prefix.end() :] if prefix else last


class _KindFinder:
    def __init__(self, schemas: Mapping[str, Schema], document: Document) -> None:
        self.schemas, self.document = schemas, document
        paths = paths_of(document)
        self.served: dict[tuple[str, str], tuple[str, bool]] = {}
        """From a group and kind to its plural, and whether it is namespaced."""
        self.identities = {
            name: found
            for name, schema in schemas.items()
            if (found := _declared(schema, Place(document.origin, name)))
        }
        self.with_status = with_status_subresources(paths)
        self.has_own_types = not all(n.startswith("io.k8s.") for n in schemas)
        self.declared = set(self.identities)
        for endpoint in endpoints(paths):
            self._learn(endpoint)
        for name, schema in schemas.items():
            if name in self.identities or not looks_like_kind(name, schema):
                continue
            if gvk := _self_named(name, schema):
                self.identities[name] = {gvk}
                if (where := plural_in_other_paths(gvk[2], paths))[0]:
                    self.served.setdefault((gvk[0], gvk[2]), where)

    def built_in_kind(self, name: str) -> Kind:
        gvk = min(self.identities[name])
        is_served = (gvk[0], gvk[2]) in self.served
        is_everywhere = len(self.identities[name]) > 1 and not is_served
        return self._kind(gvk)._replace(in_every_group=is_everywhere)

    def own_kinds(self, name: str) -> list[Kind]:
        """A served one comes first, and then one of the definition's own version."""
        identities = self.identities[name]
        if _is_kubernetes(name) and (len(identities) > 1 or "k8s" in name):
            return []
        words = name.split(".")
        return sorted(
            map(self._own_kind, identities),
            key=lambda k: (not k.plural, not k.group, k.version not in words, k),
        )

    def _own_kind(self, gvk: _Gvk) -> Kind:
        kind = self._kind(gvk)
        is_item = (kind.group, kind.name) in self.served
        has_status = is_item and (*gvk[:2], kind.plural) in self.with_status
        return kind._replace(status_subresource=has_status)

    def _kind(self, gvk: _Gvk) -> Kind:
        group, _, name = gvk
        item = self.served.get((group, name.removesuffix("List")), ("", False))
        return Kind(*gvk, *self.served.get((group, name), item))

    def _learn(self, endpoint: Endpoint) -> None:
        if endpoint.kind:
            self._serve(endpoint, endpoint.kind)
        if not self.has_own_types:
            return
        for name, is_list in self._definitions_at(endpoint):
            if name in self.declared:
                own = (k for g, _, k in self.identities[name] if g == endpoint.group)
                kind = min(own, default="")
            else:
                kind = endpoint.kind and endpoint.kind + "List" * is_list
                kind = kind or _type_name(name)
                gvk = endpoint.group, endpoint.version, kind
                self.identities.setdefault(name, set()).add(gvk)
            if kind and not is_list:
                self._serve(endpoint, kind)

    def _serve(self, endpoint: Endpoint, kind: str) -> None:
        # A namespaced kind can also be listed across namespaces.
        if endpoint.namespaced or (endpoint.group, kind) not in self.served:
            self.served[endpoint.group, kind] = endpoint.plural, endpoint.namespaced

    def _definitions_at(self, endpoint: Endpoint) -> Iterator[tuple[str, bool]]:
        """The resources that it takes or gives, and whether each is a list of them."""
        pending = [*endpoint.references(self.document)]
        for reference in pending:
            name = steps_of(reference)[-1]
            if name.startswith("io.k8s.api") or _is_kubernetes(name):
                continue
            match self.schemas.get(name, {}).get("properties"):
                case {"items": {"items": dict(item)}, **rest} if "spec" not in rest:
                    held = reference_in(item, Place(self.document.origin, name))
                    pending += {held} - {*pending}
                    yield name, True
                case {"metadata": _} | {"apiVersion": _, "kind": _}:
                    yield name, False


def _declared(schema: Schema, place: Place) -> set[_Gvk]:
    declared = schema.get(GVK) or []
    entries = [declared] if isinstance(declared, dict) else declared
    if not isinstance(entries, list):
        raise place.wrong_type(GVK, list)
    return {
        (
            place.optional(entry, "group", str),
            place.required(entry, "version", str),
            place.required(entry, "kind", str),
        )
        for entry in map(place.mapping, entries)
    }


def _self_named(name: str, schema: Schema) -> _Gvk | None:
    """By its one allowed `apiVersion`, or a name such as `kubeflow.org.v1.TFJob`."""
    kind = _type_name(name)
    match schema["properties"]["apiVersion"]:
        case {"const": str(api_version)} | {"enum": [str(api_version)]}:
            group, _, version = api_version.rpartition("/")
            return group, version, kind
    package, _, version = name.rpartition(".")[0].rpartition(".")
    group = package if _DOMAIN.fullmatch(package) else _UNSTATED_GROUPS.get(package, "")
    return (group, version, kind) if group and VERSION.fullmatch(version) else None
