"""Which definitions of an OpenAPI document are kinds, and where each is served.

A definition declares its kinds, or a path serves it, or it names its own group, or the
config states one. Only `paths` give plurals and scopes.
"""

import re
from collections.abc import Iterator, Mapping
from functools import partial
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
_VERSION_PREFIX = re.compile(r"[vV]\d+(?:(?:alpha|beta)\d+)?(?=[A-Z])")
_OF_EVERY_API = re.compile(
    r"(?:.*\.)?(?:meta)?[vV]1\.?(?:Status|WatchEvent|DeleteOptions|API[A-Z]\w+)"
)
_DOMAIN = re.compile(r"(?!(?:io|com|org|net|dev)\.).+\.(?:io|com|org|net|dev)")
_UNSTATED_GROUPS = {"io.argoproj.workflow": "argoproj.io"}
"""The groups of packages whose published swagger states them nowhere."""

_Gvk = tuple[str, str, str]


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


def find_kinds(
    schemas: Mapping[str, Schema], document: Document, built_ins: BuiltInTypes
) -> dict[str, list[Kind]]:
    """By definition. The first of its kinds is the one that a `$ref` to it means."""
    paths = _paths_of(document)
    identities, served = _identify(schemas, paths, document)
    with_status = _with_status_subresources(paths)

    def kind_of(gvk: _Gvk) -> Kind:
        group, _, name = gvk
        item = served.get((group, name.removesuffix("List")), ("", False))
        return Kind(*gvk, *served.get((group, name), item))

    kinds: dict[str, list[Kind]] = {}
    for name, found in sorted(identities.items()):
        if built_in_id(name):
            kind = kind_of(min(found))
            is_everywhere = len(found) > 1 and (kind.group, kind.name) not in served
            kinds[name] = [kind._replace(in_every_group=is_everywhere)]
        elif not (_is_kubernetes(name) and (len(found) > 1 or "k8s" in name)):
            for kind in sorted(map(kind_of, found), key=partial(_precedence, name)):
                is_item = (kind.group, kind.name) in served
                if is_item and (kind.group, kind.version, kind.plural) in with_status:
                    kind = kind._replace(status_subresource=True)
                if not _is_built_in(kind, built_ins):
                    kinds.setdefault(name, []).append(kind)
    return kinds


def _precedence(name: str, kind: Kind) -> tuple[bool, bool, bool, Kind]:
    """A served one comes first, and then one of the definition's own version."""
    return not kind.plural, not kind.group, kind.version not in name.split("."), kind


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
    structs = built_ins.graph.values() if may_be else ()
    known = {(s.kind.api_version, s.kind.name) for s in structs if s.kind}
    return (kind.api_version, kind.name) in known


def _type_name(name: str) -> str:
    """`Barge` for `v1.Barge` and for `V1Barge`."""
    last = name.rpartition(".")[2]
    prefix = _VERSION_PREFIX.match(last)
    return last[prefix.end() :] if prefix else last


def _identify(
    schemas: Mapping[str, Schema], paths: Mapping[str, Any], document: Document
) -> tuple[dict[str, set[_Gvk]], dict[tuple[str, str], tuple[str, bool]]]:
    """Each definition's kinds; and by group and kind, a plural and `namespaced`."""
    declared = {n: _declared(s, Place(document.origin, n)) for n, s in schemas.items()}
    identities = {name: found for name, found in declared.items() if found}
    served: dict[tuple[str, str], tuple[str, bool]] = {}

    def serve(at: _Endpoint, kind: str) -> None:
        # A namespaced kind can also be listed across namespaces.
        if kind and (at.namespaced or (at.group, kind) not in served):
            served[at.group, kind] = at.plural, at.namespaced

    has_own_types = not all(name.startswith("io.k8s.") for name in schemas)
    for at in _endpoints(paths):
        serve(at, at.kind)
        for name, is_list in _resources(at, schemas, document) if has_own_types else ():
            if declared[name]:
                own = (kind for group, _, kind in declared[name] if group == at.group)
                kind = min(own, default="")
            else:
                suffix = "List" if is_list else ""
                kind = at.kind + suffix if at.kind else _type_name(name)
                identities.setdefault(name, set()).add((at.group, at.version, kind))
            if not is_list:
                serve(at, kind)

    rest = [name for name, schema in schemas.items() if looks_like_kind(name, schema)]
    groups = _UNSTATED_GROUPS | _packages_of(document.group, rest)
    for name in rest:
        gvk = _self_named(name, schemas[name], groups)
        if gvk and name not in identities:
            identities[name] = {gvk}
            if (where := _plural_in_other_paths(gvk[2], paths))[0]:
                served.setdefault((gvk[0], gvk[2]), where)
    return identities, served


def _resources(
    endpoint: _Endpoint, schemas: Mapping[str, Schema], document: Document
) -> Iterator[tuple[str, bool]]:
    """The definitions that it takes or gives, and whether each is a list."""
    pending = [*endpoint.references(document)]
    for reference in pending:
        name = steps_of(reference)[-1]
        if name.startswith("io.k8s.api") or _is_kubernetes(name):
            continue
        match schemas.get(name, {}).get("properties"):
            case {"items": {"items": dict(item)}, **rest} if "spec" not in rest:
                held = reference_in(item, Place(document.origin, name))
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
    """Gives the config's group to the packages named after it or, if none is, to all.

    Trainer's file also has JobSet's kinds, which are of another group.
    """
    packages = {_package_and_version(name)[0] for name in names if group}
    named = {p for p in packages if group.partition(".")[0] in p.split(".")}
    return dict.fromkeys(named or {p for p in packages if not _DOMAIN.match(p)}, group)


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
