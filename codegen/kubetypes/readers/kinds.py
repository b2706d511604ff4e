"""Which definitions of an OpenAPI document are kinds, and where each is served.

A definition declares its kinds, or a path serves it, or it names its own group, or the
config states one. Only `paths` give plurals and scopes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..graph import Kind
from ..sources.documents import Document
from .built_in_types import BuiltInTypes, built_in_id, full_name
from .place import Place
from .spellings import Schema, pointed_at, reference_in, steps_of

_GVK = "x-kubernetes-group-version-kind"

_RESOURCE = re.compile(
    r"(?:/api|.*?/apis/(?P<group>[^/{]+))/(?P<version>[^/{]+)"
    r"(?P<namespaced>/namespaces/\{(?!name\})[^/]+\})?"
    r"/(?P<plural>[^/{]+)(?P<object>/\{[^/]+\})?/?"
)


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
        paths = _paths_of(document)
        self.served: dict[tuple[str, str], tuple[str, bool]] = {}
        """From a group and kind to its plural, and whether it is namespaced."""
        self.identities = {
            name: found
            for name, schema in schemas.items()
            if (found := _declared(schema, Place(document.origin, name)))
        }
        self.with_status = _with_status_subresources(paths)
        self.has_own_types = not all(n.startswith("io.k8s.") for n in schemas)
        self.declared = set(self.identities)
        for endpoint in _endpoints(paths):
            self._learn(endpoint)
        rest = [n for n, s in schemas.items() if looks_like_kind(n, s)]
        groups = _UNSTATED_GROUPS | _packages_of(document.group, rest)
        for name in rest:
            gvk = _self_named(name, schemas[name], groups)
            if gvk and name not in self.identities:
                self.identities[name] = {gvk}
                if (where := _plural_in_other_paths(gvk[2], paths))[0]:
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

    def _learn(self, endpoint: _Endpoint) -> None:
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

    def _serve(self, endpoint: _Endpoint, kind: str) -> None:
        # A namespaced kind can also be listed across namespaces.
        if endpoint.namespaced or (endpoint.group, kind) not in self.served:
            self.served[endpoint.group, kind] = endpoint.plural, endpoint.namespaced

    def _definitions_at(self, endpoint: _Endpoint) -> Iterator[tuple[str, bool]]:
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
    declared = schema.get(_GVK) or []
    entries = [declared] if isinstance(declared, dict) else declared
    if not isinstance(entries, list):
        raise place.wrong_type(_GVK, list)
    return {
        (
            place.optional(entry, "group", str),
            place.required(entry, "version", str),
            place.required(entry, "kind", str),
        )
        for entry in map(place.mapping, entries)
    }


def _self_named(name: str, schema: Schema, groups: Mapping[str, str]) -> _Gvk | None:
    """By its one allowed `apiVersion`, or a name such as `kubeflow.org.v1.TFJob`."""
    match schema["properties"]["apiVersion"]:
        case {"const": str(api_version)} | {"enum": [str(api_version)]}:
            group, _, version = api_version.rpartition("/")
            return group, version, _type_name(name)
    package, version = _package_and_version(name)
    group = groups.get(package, package if _DOMAIN.fullmatch(package) else "")
    return (group, version, _type_name(name)) if group and version else None


def _package_and_version(name: str) -> tuple[str, str]:
    """`trainer` and `v1`, for `trainer.v1.Job` and for `trainer.V1Job`."""
    *packages, last = name.split(".")
    if packages and VERSION.fullmatch(packages[-1]):
        return ".".join(packages[:-1]), packages[-1]
    prefix = _VERSION_PREFIX.match(last)
    return ".".join(packages), prefix[0].lower() if prefix else ""


def _packages_of(group: str, names: list[str]) -> dict[str, str]:
    """A stated group is that of the package named after it, or else of them all.

    Trainer's file also has JobSet's kinds, which are of another group.
    """
    packages = {_package_and_version(name)[0] for name in names if group}
    named = {p for p in packages if group.partition(".")[0] in p.split(".")}
    return dict.fromkeys(named or {p for p in packages if not _DOMAIN.match(p)}, group)


class _Endpoint(NamedTuple):
    """One operation on a collection, or on an object of it."""

    group: str
    version: str
    plural: str
    namespaced: bool
    kind: str
    """Empty unless the operation declares it."""
    operation: Mapping[str, Any]

    def references(self, document: Document) -> Iterator[str]:
        """The `$ref`s of what it takes, and of what it returns on success."""
        responses = self.operation.get("responses")
        bodies = [self.operation.get("requestBody")]
        if isinstance(responses, dict):
            bodies += [body for code, body in responses.items() if code[:1] == "2"]
        if isinstance(parameters := self.operation.get("parameters"), list):
            bodies += parameters
        followed: set[str] = set()
        for body in bodies:
            match body:
                case {"$ref": str(shared)} if shared not in followed:
                    followed.add(shared)
                    bodies.append(pointed_at(document.data, shared.removeprefix("#/")))
                case {"content": dict(media)}:  # OpenAPI 3
                    bodies += media.values()
                case {"schema": {"$ref": str(to)} | {"allOf": [{"$ref": str(to)}]}}:
                    yield to


def _paths_of(document: Document) -> dict[str, Any]:
    top = Place(document.origin, "the top level")
    base = top.optional(document.data, "basePath", str).rstrip("/")
    paths = top.optional(document.data, "paths", dict)
    return {base + path: item for path, item in paths.items()}


def _endpoints(paths: Mapping[str, Any]) -> Iterator[_Endpoint]:
    for path, item in sorted(paths.items()):
        found = _RESOURCE.fullmatch(path)
        if not found or not isinstance(item, dict):
            continue
        where = found["version"], found["plural"], bool(found["namespaced"])
        # A PUT with no object's name is an action, which may take any group's kind.
        methods = ("get", "post", "put") if found["object"] else ("get", "post")
        for method, operation in item.items():
            match operation:
                case {"x-kubernetes-group-version-kind": {"kind": str(kind)} as gvk}:
                    yield _Endpoint(str(gvk.get("group", "")), *where, kind, operation)
                # Many a server that is not Kubernetes has paths under /api/v1.
                case dict() if found["group"] and method in methods:
                    yield _Endpoint(found["group"], *where, "", operation)


def _with_status_subresources(paths: Mapping[str, Any]) -> set[tuple[str, str, str]]:
    """The group, version and plural of each resource that has one."""
    parents = (p.removesuffix("/status") for p in paths if p.endswith("}/status"))
    matches = filter(None, map(_RESOURCE.fullmatch, parents))
    return {(found["group"], found["version"], found["plural"]) for found in matches}


def _plural_in_other_paths(kind: str, paths: Mapping[str, Any]) -> tuple[str, bool]:
    """From a server's own paths, such as `/api/v1/cron-workflows/{namespace}`."""
    stem = kind.lower()
    plurals = {f"{stem}s", f"{stem}es", f"{stem[:-1]}ies"}
    found = [
        ("{namespace}" in path, plural)
        for path in paths
        for plural in plurals.intersection(path.replace("-", "").split("/"))
    ]
    namespaced, plural = max(found, default=(False, ""))
    return plural, namespaced
