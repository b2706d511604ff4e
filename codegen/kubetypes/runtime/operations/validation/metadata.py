"""What the server demands of a resource's identity, though no schema says so.

Wrong types are passed over here: the walk reports them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from .patterns import searcher
from .problems import REQUIRED, Finding, Findings, inside

Object = dict[str, Any]

_MAX_ANNOTATION_BYTES = 256 * 1024
_is_dns_label = searcher("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$")
_is_dotted = searcher(r"^[a-z0-9]+((-+|\.)[a-z0-9]+)*$")
_is_word = searcher(r"^[[:alnum:]]([-.\w]{0,61}[[:alnum:]])?$")
_WORD = (
    "at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end"
)
_QUALIFIED = f"{_WORD}, after an optional prefix such as example.com/"
_SUBDOMAIN = (
    "must be a DNS subdomain: at most 253 lower-case letters, digits, '-' or '.',"
    " with a letter or digit at each end"
)
_LABEL = (
    "must be a DNS label: at most 63 lower-case letters, digits or '-',"
    " with a letter or digit at each end"
)
_API_VERSION = "must be a version, or group/version"

IDENTITY = {
    "apiVersion": ("^([^/]+|[^/]*/[^/]*)$", _API_VERSION),
    "kind": (
        "^[A-Za-z]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?$",
        "must be at most 63 letters, digits or '-', starting with a letter",
    ),
}
"""The fields that an embedded resource needs, with a pattern and message for each."""


def check_built_in(resource: Object) -> Findings:
    """Each built-in kind has its own rules for names, and some need none."""
    return inside("metadata", _labels_and_annotations(_part(resource, "metadata", {})))


def custom_check(namespaced: bool) -> Callable[[Object], Findings]:
    def findings(metadata: Object) -> Iterator[Finding]:
        name, prefix = (_part(metadata, key, "") for key in ("name", "generateName"))
        if not name and not prefix:
            yield Finding(f"{REQUIRED}, unless there is a generateName", ("name",))
        if name and not _is_subdomain(name):
            yield Finding(_SUBDOMAIN, ("name",))
        masked = prefix[:-2] + "a" if prefix[1:].endswith("-") else prefix
        generated = name or prefix[:58] + "a"
        if prefix and not (
            _is_subdomain(masked) and (name or _is_subdomain(generated))
        ):
            yield Finding(_SUBDOMAIN, ("generateName",))
        yield from _common(metadata, namespaced)

    return lambda resource: inside(
        "metadata", findings(_part(resource, "metadata", {}))
    )


def check_embedded(resource: Object) -> Findings:
    found = []
    for key, (pattern, message) in IDENTITY.items():
        value = resource.get(key)
        if value is None:
            found.append(Finding(REQUIRED, (key,)))
        elif type(value) is str and not searcher(pattern)(value):
            found.append(Finding(message, (key,)))
    return found + inside("metadata", _embedded(_part(resource, "metadata", {})))


def _embedded(metadata: Object) -> Iterator[Finding]:
    for key in ("name", "generateName"):
        name = _part(metadata, key, "")
        if "/" in name or "%" in name or (key == "name" and name in (".", "..")):
            yield Finding("must not hold '/' or '%', nor be '.' or '..'", (key,))
    if _part(metadata, "generation", 0) < 0:
        yield Finding("must be at least 0", ("generation",))
    yield from _common(metadata, namespaced=True)


def _common(metadata: Object, namespaced: bool) -> Iterator[Finding]:
    namespace = _part(metadata, "namespace", "")
    if namespaced and namespace and not _is_dns_label(namespace):
        yield Finding(_LABEL, ("namespace",))
    yield from _labels_and_annotations(metadata)
    finalizers = _part(metadata, "finalizers", [])
    for index, name in enumerate(finalizers):
        if type(name) is str and not _is_qualified(name):
            yield Finding(f"must be {_QUALIFIED}", ("finalizers", index))
    if "orphan" in finalizers and "foregroundDeletion" in finalizers:
        message = "must not have both orphan and foregroundDeletion"
        yield Finding(message, ("finalizers",))
    yield from inside(
        "ownerReferences", _owners(_part(metadata, "ownerReferences", []))
    )


def _labels_and_annotations(metadata: Object) -> Iterator[Finding]:
    for key, value in _part(metadata, "labels", {}).items():
        if not _is_qualified(key):
            yield Finding(f"the key must be {_QUALIFIED}", ("labels", key))
        if value and type(value) is str and not _is_word(value):
            yield Finding(f"must be {_WORD}", ("labels", key))
    size = 0
    for key, value in _part(metadata, "annotations", {}).items():
        if not _is_qualified(key.lower()):
            yield Finding(f"the key must be {_QUALIFIED}", ("annotations", key))
        size += len(f"{key}{value}".encode(errors="replace"))
    if size > _MAX_ANNOTATION_BYTES:
        message = f"must have at most {_MAX_ANNOTATION_BYTES} bytes in all"
        yield Finding(message, ("annotations",))


def _owners(owners: list[Any]) -> Iterator[Finding]:
    controller = None
    for index, owner in enumerate(owners):
        if type(owner) is not dict:
            continue
        for key in ("apiVersion", "kind", "name", "uid"):
            if owner.get(key) in (None, ""):
                yield Finding(REQUIRED, (index, key))
        api_version = _part(owner, "apiVersion", "")
        if api_version.count("/") > 1 or api_version.endswith("/"):
            yield Finding(_API_VERSION, (index, "apiVersion"))
        if (api_version, owner.get("kind")) == ("v1", "Event"):
            yield Finding("an Event cannot be an owner", (index,))
        if owner.get("controller") is True:
            controller = controller or owner
            if owner != controller:
                message = "only one owner can be the controller"
                yield Finding(message, (index, "controller"))


def _is_qualified(name: str) -> object:
    prefix, slash, word = name.rpartition("/")
    return _is_word(word) and (not slash or _is_subdomain(prefix))


def _is_subdomain(name: str) -> object:
    return len(name) <= 253 and _is_dotted(name)


def _part(holder: Object, key: str, empty: Any) -> Any:
    value = holder.get(key)
    return value if type(value) is type(empty) else empty
