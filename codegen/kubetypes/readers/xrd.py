"""Crossplane's CompositeResourceDefinitions, as the CRDs that it makes of them."""

from ..graph.rules import CEL, LIST_KEYS, LIST_TYPE, OPEN
from ..sources.documents import Document
from .crd import crd_document, place_of
from .place import Json, Place

_TEXT = {"type": "string"}
_TIME = {"type": "string", "format": "date-time"}
_LABELS = {"type": "object", "additionalProperties": _TEXT}
_LEGACY = "LegacyCluster"
_LONGEST_NAME = 63
_UPDATE_POLICY = _TEXT | {"enum": ["Automatic", "Manual"]}
_DELETE_POLICY = _TEXT | {"enum": ["Background", "Foreground"]}


def crds_of(xrd: Document) -> list[Document]:
    """The composite resource's, and the claim's if it offers one."""
    place = place_of(xrd, "XRD")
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
        return crd_document(xrd.origin, spec.get("group"), names, namespaced, versions)

    names = place.required(spec, "names", dict)
    # The schema of XRDs gives these two policies their defaults.
    updates = place.optional(spec, "defaultCompositionUpdatePolicy", str) or "Automatic"
    deletes = place.optional(spec, "defaultCompositeDeletePolicy", str) or "Background"
    crds = [crd(names, scope == "Namespaced", _composite_fields(scope, updates))]
    if claim_names := place.optional(spec, "claimNames", dict):
        if scope != _LEGACY:
            raise place.error(f"only the scope {_LEGACY} has claims; drop `claimNames`")
        crds.append(crd(claim_names, True, _claim_fields(deletes)))
    return crds


def _version(version: Json, to_spec: Json, to_status: Json, place: Place) -> Json:
    """Of the author's root, Crossplane takes only these parts."""
    holder = place.optional(version, "schema", dict)
    root = place.optional(holder, "openAPIV3Schema", dict)
    given = place.optional(root, "properties", dict)

    def extended(key: str, added: Json, *more: str) -> Json:
        part = place.optional(given, key, dict)
        kept = _only(part, "description", "required", "oneOf", CEL, *more)
        return _object(place.optional(part, "properties", dict) | added) | kept

    name = place.optional(extended("metadata", {})["properties"], "name", dict)
    limit = place.optional(name, "maxLength", int) or _LONGEST_NAME
    properties = {
        "metadata": _object({"name": _TEXT | {"maxLength": min(limit, _LONGEST_NAME)}}),
        "spec": extended("spec", to_spec, OPEN),
        "status": extended("status", to_status),
    }
    schema = _only(root, "description", CEL) | _object(properties, "spec")
    scale = _only(place.optional(version, "subresources", dict), "scale")
    kept = "name", "served", "deprecated", "deprecationWarning"
    return _only(version, *kept, "additionalPrinterColumns") | {
        "storage": version.get("referenceable") is True,
        "schema": {"openAPIV3Schema": schema},
        "subresources": {"status": {}} | scale,
    }


def _only(holder: Json, *keys: str) -> Json:
    return {key: holder[key] for key in keys if key in holder}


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
        "compositionUpdatePolicy": _UPDATE_POLICY,
    }


def _composite_fields(scope: str, updates: str) -> Json:
    local = _texts("apiVersion", "kind", optional=("name",))
    anywhere = _texts("apiVersion", "kind", optional=("name", "namespace"))
    resource = local if scope == "Namespaced" else anywhere
    fields = _composition_fields() | {
        "compositionUpdatePolicy": _UPDATE_POLICY | {"default": updates},
        "resourceRefs": {"type": "array", "items": resource, LIST_TYPE: "atomic"},
    }
    if scope != _LEGACY:
        return {"crossplane": _object(fields)}
    return fields | {
        "claimRef": _texts("apiVersion", "kind", "namespace", "name"),
        "environmentConfigRefs": {"type": "array", "items": local},
        "publishConnectionDetailsTo": _publishing(),
        "writeConnectionSecretToRef": _texts("name", "namespace"),
    }


def _claim_fields(deletes: str) -> Json:
    return _composition_fields() | {
        "compositeDeletePolicy": _DELETE_POLICY | {"default": deletes},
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
    keyed = {LIST_TYPE: "map", LIST_KEYS: ["type"]}
    fields = {"conditions": {"type": "array", "items": condition} | keyed}
    if scope != _LEGACY:
        return fields
    return fields | {
        "claimConditionTypes": {"type": "array", "items": _TEXT, LIST_TYPE: "set"},
        "connectionDetails": _object({"lastPublishedTime": _TIME}),
    }
