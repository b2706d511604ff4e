"""Crossplane's CompositeResourceDefinitions, as the CRDs that it makes of them."""

from typing import Any

from ..sources.documents import CRD_KIND, Document
from .crd import crd_name
from .place import Place

Json = dict[str, Any]

_TEXT = {"type": "string"}
_TIME = {"type": "string", "format": "date-time"}
_LABELS = {"type": "object", "additionalProperties": _TEXT}
_LIST_TYPE = "x-kubernetes-list-type"
_LEGACY = "LegacyCluster"
_LONGEST_NAME = 63


def crds_of(xrd: Document) -> list[Document]:
    """The composite resource's, and the claim's if it offers one."""
    place = Place(xrd.origin, f"XRD {crd_name(xrd)}".rstrip())
    spec = place.required(xrd.data, "spec", dict)
    is_v1 = str(xrd.data.get("apiVersion")).rpartition("/")[2].startswith("v1")
    scope = place.optional(spec, "scope", str) or (_LEGACY if is_v1 else "Namespaced")
    if scope not in (_LEGACY, "Cluster", "Namespaced"):
        raise place.error(f"`scope` must be Namespaced, Cluster or {_LEGACY}")

    def crd(names: Json, namespaced: bool, added: Json) -> Document:
        versions = [
            _version(place.mapping(version), added, _status(scope), place)
            for version in place.required(spec, "versions", list)
        ]
        data = {
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": CRD_KIND,
            "metadata": {"name": f"{names.get('plural')}.{spec.get('group')}"},
            "spec": {
                "group": spec.get("group"),
                "names": names,
                "scope": "Namespaced" if namespaced else "Cluster",
                "versions": versions,
            },
        }
        return Document(data, xrd.origin)

    names = place.required(spec, "names", dict)
    crds = [crd(names, scope == "Namespaced", _composite_fields(scope))]
    if claim_names := place.optional(spec, "claimNames", dict):
        if scope != _LEGACY:
            raise place.error(f"only the scope {_LEGACY} has claims; drop `claimNames`")
        crds.append(crd(claim_names, True, _claim_fields()))
    return crds


def _version(version: Json, to_spec: Json, to_status: Json, place: Place) -> Json:
    """Of the author's root, Crossplane takes only these parts."""
    holder = place.optional(version, "schema", dict)
    root = place.optional(holder, "openAPIV3Schema", dict)
    given = place.optional(root, "properties", dict)

    def extended(key: str, added: Json) -> Json:
        part = place.optional(given, key, dict)
        own = place.optional(part, "properties", dict)
        return part | {"type": "object", "properties": own | added}

    name = place.optional(extended("metadata", {})["properties"], "name", dict)
    longest = min(
        place.optional(name, "maxLength", int) or _LONGEST_NAME, _LONGEST_NAME
    )
    properties = {
        "metadata": _object({"name": _TEXT | {"maxLength": longest}}),
        "spec": extended("spec", to_spec),
        "status": extended("status", to_status),
    }
    kept = {
        k: root[k] for k in ("description", "x-kubernetes-validations") if k in root
    }
    return {
        "name": version.get("name"),
        "served": version.get("served"),
        "schema": {"openAPIV3Schema": kept | _object(properties, "spec")},
        "subresources": {"status": {}},
    }


def _object(properties: Json, *required: str) -> Json:
    return {"type": "object", "properties": properties, "required": list(required)}


def _texts(*required: str, optional: tuple[str, ...] = ()) -> Json:
    return _object(dict.fromkeys((*required, *optional), _TEXT), *required)


def _composition_fields() -> Json:
    selector = _object({"matchLabels": _LABELS}, "matchLabels")
    return {
        "compositionRef": _texts("name"),
        "compositionSelector": selector,
        "compositionRevisionRef": _texts("name"),
        "compositionRevisionSelector": selector,
        "compositionUpdatePolicy": _TEXT | {"enum": ["Automatic", "Manual"]},
    }


def _composite_fields(scope: str) -> Json:
    names = ("name", "namespace") if scope == "Cluster" else ("name",)
    resource = _texts("apiVersion", "kind", optional=names)
    fields = _composition_fields() | {
        "resourceRefs": {"type": "array", "items": resource, _LIST_TYPE: "atomic"}
    }
    if scope != _LEGACY:
        return {"crossplane": _object(fields)}
    return fields | {
        "claimRef": _texts("apiVersion", "kind", "namespace", "name"),
        "environmentConfigRefs": {"type": "array", "items": resource},
        "publishConnectionDetailsTo": _publishing(),
        "writeConnectionSecretToRef": _texts("name", "namespace"),
    }


def _claim_fields() -> Json:
    return _composition_fields() | {
        "compositeDeletePolicy": _TEXT | {"enum": ["Background", "Foreground"]},
        "publishConnectionDetailsTo": _publishing(),
        "resourceRef": _texts("apiVersion", "kind", "name"),
        "writeConnectionSecretToRef": _texts("name"),
    }


def _publishing() -> Json:
    metadata = _object({"annotations": _LABELS, "labels": _LABELS, "type": _TEXT})
    store = _texts(optional=("name",))
    return _object({"name": _TEXT, "configRef": store, "metadata": metadata}, "name")


def _status(scope: str) -> Json:
    condition = _texts(
        "lastTransitionTime", "reason", "status", "type", optional=("message",)
    )
    condition["properties"] |= {
        "lastTransitionTime": _TIME,
        "observedGeneration": {"type": "integer", "format": "int64"},
    }
    keyed = {_LIST_TYPE: "map", "x-kubernetes-list-map-keys": ["type"]}
    fields = {"conditions": {"type": "array", "items": condition} | keyed}
    if scope != _LEGACY:
        return fields
    return fields | {
        "claimConditionTypes": {"type": "array", "items": _TEXT, _LIST_TYPE: "set"},
        "connectionDetails": _object({"lastPublishedTime": _TIME}),
    }
