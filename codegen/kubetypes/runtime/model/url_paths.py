"""Where an API server serves a kind, or one object."""

from __future__ import annotations

from typing import Any
from urllib.parse import quote

from .encode import encode_any


def url_path(
    subject: Any,
    namespace: str | None = None,
    name: str | None = None,
    *,
    subresource: str | None = None,
) -> str:
    """On a class, the path of its collection or of the object called `name`.

    On an object, its own path. The arguments stand in for those in its metadata.
    """
    kind = subject.KIND or "a Resource of no kind"
    if not subject.PLURAL:
        raise ValueError(f"{kind} has no URL that this package knows")
    is_list = kind.endswith("List") and subject._item_class()
    is_class = issubclass(subject.__class__, type)
    if not is_class and not is_list:
        metadata: dict[str, Any] = encode_any(subject.metadata) or {}
        if namespace is None and subject.NAMESPACED:
            namespace = metadata.get("namespace") or None
        if name is None and not (name := metadata.get("name")):
            raise ValueError(f"this {kind} has no name; its class gives the collection")

    if namespace is not None and not subject.NAMESPACED:
        raise ValueError(f"{kind} is not namespaced")
    if name is not None and namespace is None and subject.NAMESPACED:
        raise ValueError(f"the path of one {kind} needs its namespace")
    if subresource is not None and name is None:
        raise ValueError("a subresource belongs to one object; give its name")
    below = [] if subresource is None else subresource.split("/")
    if {namespace, name, *below} & {"", ".", ".."}:
        raise ValueError(
            "a namespace, name or subresource cannot be empty, '.' or '..'"
        )

    steps = ["apis" if subject.GROUP else "api", subject.API_VERSION]
    if namespace is not None:
        steps += ["namespaces", quote(namespace, safe="")]
    steps.append(subject.PLURAL)
    if name is not None:
        steps += [quote(step, safe=":") for step in (name, *below)]
    return "/" + "/".join(steps)
