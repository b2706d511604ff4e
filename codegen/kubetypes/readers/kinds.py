"""Which definitions of an OpenAPI document are kinds, and where each is served."""

from collections.abc import Mapping
from typing import Any

from ..graph import Kind
from .place import Place

_GVK = "x-kubernetes-group-version-kind"

Served = dict[tuple[str, str], tuple[str, bool]]
"""From a group and kind to its plural, and whether it is namespaced."""


def served_kinds(paths: Mapping[str, Any]) -> Served:
    """Plurals and scopes stand only in `paths`."""
    served: Served = {}
    for path, item in sorted(paths.items()):
        steps = path.strip("/").split("/")
        resource = steps[2:] if steps[0] == "api" else steps[3:]
        namespaced = resource[:2] == ["namespaces", "{namespace}"]
        match resource[2:] if namespaced else resource:
            case [plural] | [plural, "{name}"] if isinstance(item, dict):
                for operation in item.values():
                    match operation:
                        case {
                            "x-kubernetes-group-version-kind": {"kind": str()} as gvk
                        }:
                            key = str(gvk.get("group", "")), gvk["kind"]
                            # A namespaced kind can also be listed across namespaces.
                            if namespaced or key not in served:
                                served[key] = plural, namespaced
    return served


def status_path(kind: Kind) -> str:
    """Where a custom kind's status subresource is served, if it has one."""
    scope = "namespaces/{namespace}/" if kind.namespaced else ""
    return f"/apis/{kind.api_version}/{scope}{kind.plural}/{{name}}/status"


def kind_of(schema: Mapping[str, Any], served: Served, place: Place) -> Kind | None:
    declared = schema.get(_GVK)
    entries = [declared] if isinstance(declared, dict) else declared
    if not entries:
        return None
    if not isinstance(entries, list):
        raise place.wrong_type(_GVK, list)
    group, version, name = min(
        (
            place.optional(entry, "group", str),
            place.required(entry, "version", str),
            place.required(entry, "kind", str),
        )
        for entry in map(place.mapping, entries)
    )
    own = served.get((group, name))
    plural, namespaced = own or served.get(
        (group, name.removesuffix("List")), ("", False)
    )
    return Kind(group, version, name, plural, namespaced, len(entries) > 1 and not own)
