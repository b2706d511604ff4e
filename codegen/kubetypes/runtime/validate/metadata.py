"""What the server demands of a resource's identity, though no schema says so.

Metadata is checked after `decoding`, so each value has its field's type.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..model.errors import wrong_type
from ..model.reading import Object
from ..server.names import (
    DNS_LABEL,
    LABEL_VALUE,
    PATH_SEGMENT,
    QUALIFIED_NAME,
    NameForm,
    as_prefix,
)
from ..server.problems import REQUIRED, Problem, inside, missing
from ..server.schema import OBJECT_META, Node
from .formats import searcher

MAX_ANNOTATION_BYTES = 256 * 1024
_API_VERSION = "must be a version, or group/version"
_BAD_KEY = f"the key {QUALIFIED_NAME.message}"

IDENTITY = {
    "apiVersion": ("^([^/]+|[^/]*/[^/]*)$", _API_VERSION),
    "kind": (
        "^[A-Za-z]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?$",
        "must be at most 63 letters, digits or '-', starting with a letter",
    ),
}
"""The fields that an embedded resource needs, with a pattern and message for each."""


def is_resource(node: Node) -> bool:
    metadata = node.fields.get("metadata")
    return bool(node.kind and metadata and metadata.id == OBJECT_META)


def generated_name(prefix: str) -> str:
    """One of the names that the server may make from a `generateName`."""
    return prefix[:58] + "xxxxx"


def metadata_problems(
    metadata: Object, form: NameForm, namespaced: bool
) -> Iterator[Problem]:
    name, prefix = metadata.get("name"), metadata.get("generateName")
    if not name and not prefix:
        message = f"{REQUIRED}, unless there is a generateName"
        yield Problem(("name",), message, "required")
    if name and not form.test(name):
        yield Problem(("name",), form.message)
    if prefix and not (
        _is_prefix(prefix, form) and (name or form.test(generated_name(prefix)))
    ):
        yield Problem(("generateName",), form.message)
    yield from _common(metadata, namespaced)


def metadata_changes(new: Object, old: Object) -> Iterator[Problem]:
    """A manifest may leave a field out, as the client or server then fills it in."""
    for key in ("name", "namespace", "uid"):
        if new.get(key) and old.get(key) and new[key] != old[key]:
            yield Problem((key,), "cannot be changed")
    if "deletionTimestamp" in old:
        for index, name in enumerate(new.get("finalizers", ())):
            if name not in old.get("finalizers", ()):
                message = "cannot be added while the object is being deleted"
                yield Problem(("finalizers", index), message, "forbidden")
    elif "deletionTimestamp" in new:
        yield Problem(("deletionTimestamp",), "can only be set by a deletion")
    grace = "deletionGracePeriodSeconds"
    if grace in new and new[grace] != old.get(grace):
        yield Problem((grace,), "can only be set by a deletion")


def embedded_problems(resource: Object, node: Node) -> Iterator[Problem]:
    for key, (pattern, message) in IDENTITY.items():
        value = resource.get(key)
        if value is None:
            yield missing(key)
        elif type(value) is not str:
            yield Problem((key,), wrong_type(value, str).reason, "type")
        elif not searcher(pattern)(value):
            yield Problem((key,), message)
    if (metadata := node.member("metadata")) and metadata.id == OBJECT_META:
        yield from inside("metadata", _embedded(resource.get("metadata") or {}))


def label_problems(labels: dict[str, str]) -> Iterator[Problem]:
    for key, value in labels.items():
        if not QUALIFIED_NAME.test(key):
            yield Problem((key,), _BAD_KEY)
        if not LABEL_VALUE.test(value):
            yield Problem((key,), LABEL_VALUE.message)


def annotation_problems(annotations: dict[str, str]) -> Iterator[Problem]:
    for key in annotations:
        if not QUALIFIED_NAME.test(key.lower()):
            yield Problem((key,), _BAD_KEY)
    if annotation_bytes(annotations) > MAX_ANNOTATION_BYTES:
        message = f"must have at most {MAX_ANNOTATION_BYTES} bytes in all"
        yield Problem((), message, "too-long")


def annotation_bytes(annotations: dict[str, str]) -> int:
    return len("".join((*annotations, *annotations.values())).encode(errors="replace"))


def _is_prefix(prefix: str, form: NameForm) -> object:
    if form is PATH_SEGMENT:
        return form.test(prefix + "a")
    return as_prefix(form).test(prefix)


def _embedded(metadata: Object) -> Iterator[Problem]:
    if not PATH_SEGMENT.test(metadata.get("name", "")):
        yield Problem(("name",), PATH_SEGMENT.message)
    if not _is_prefix(metadata.get("generateName", ""), PATH_SEGMENT):
        yield Problem(("generateName",), PATH_SEGMENT.message)
    if metadata.get("generation", 0) < 0:
        yield Problem(("generation",), "must be at least 0")
    yield from _common(metadata, namespaced=True)


def _common(metadata: Object, namespaced: bool) -> Iterator[Problem]:
    namespace = metadata.get("namespace")
    if namespaced and namespace and not DNS_LABEL.test(namespace):
        yield Problem(("namespace",), DNS_LABEL.message)
    yield from inside("labels", label_problems(metadata.get("labels", {})))
    annotations = metadata.get("annotations", {})
    yield from inside("annotations", annotation_problems(annotations))
    yield from inside("finalizers", _finalizers(metadata.get("finalizers", [])))
    yield from inside("ownerReferences", _owners(metadata.get("ownerReferences", [])))


def _finalizers(names: list[str]) -> Iterator[Problem]:
    for index, name in enumerate(names):
        if not QUALIFIED_NAME.test(name):
            yield Problem((index,), QUALIFIED_NAME.message)
    if "orphan" in names and "foregroundDeletion" in names:
        yield Problem((), "must not have both orphan and foregroundDeletion")


def _owners(owners: list[Object]) -> Iterator[Problem]:
    controller = None
    for index, owner in enumerate(owners):
        for key in ("apiVersion", "kind", "name", "uid"):
            if not owner.get(key):
                yield missing(index, key)
        api_version = owner.get("apiVersion", "")
        if api_version.count("/") > 1 or api_version.endswith("/"):
            yield Problem((index, "apiVersion"), _API_VERSION)
        if (api_version, owner.get("kind")) == ("v1", "Event"):
            yield Problem((index,), "an Event cannot be an owner")
        if owner.get("controller"):
            controller = controller or owner
            if owner != controller:
                message = "only one owner can be the controller"
                yield Problem((index, "controller"), message)
