"""What an OpenAPI document's `paths` serve. Only they give plurals and scopes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..sources.documents import Document
from .place import Place
from .spellings import pointed_at

GVK = "x-kubernetes-group-version-kind"

_RESOURCE = re.compile(
    r"(?:/api|.*?/apis/(?P<group>[^/{]+))/(?P<version>[^/{]+)"
    r"(?P<namespaced>/namespaces/\{(?!name\})[^/]+\})?"
    r"/(?P<plural>[^/{]+)(?P<object>/\{[^/]+\})?/?"
)


class Endpoint(NamedTuple):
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


def paths_of(document: Document) -> dict[str, Any]:
    top = Place(document.origin, "the top level")
    base = top.optional(document.data, "basePath", str).rstrip("/")
    paths = top.optional(document.data, "paths", dict)
    return {base + path: item for path, item in paths.items()}


def endpoints(paths: Mapping[str, Any]) -> Iterator[Endpoint]:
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
                    yield Endpoint(str(gvk.get("group", "")), *where, kind, operation)
                # Many a server that is not Kubernetes has paths under /api/v1.
                case dict() if found["group"] and method in methods:
                    yield Endpoint(found["group"], *where, "", operation)


def with_status_subresources(paths: Mapping[str, Any]) -> set[tuple[str, str, str]]:
    """The group, version and plural of each resource that has one."""
    parents = (p.removesuffix("/status") for p in paths if p.endswith("}/status"))
    matches = filter(None, map(_RESOURCE.fullmatch, parents))
    return {(found["group"], found["version"], found["plural"]) for found in matches}


def plural_in_other_paths(kind: str, paths: Mapping[str, Any]) -> tuple[str, bool]:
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
