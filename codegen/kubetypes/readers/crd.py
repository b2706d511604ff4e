"""CustomResourceDefinitions."""

from collections.abc import Iterator
from typing import Any

from ..graph import Field, Kind, ListOf, Ref, Scalar, Struct
from ..sources.documents import CRD_KIND, HELM_REMEDY, Document
from .place import Place
from .schema import Definition, SchemaReader


def crd_name(document: Document) -> str:
    metadata = document.data.get("metadata")
    return str(metadata.get("name", "")) if isinstance(metadata, dict) else ""


def place_of(document: Document, noun: str = "CRD") -> Place:
    return Place(document.origin, f"{noun} {crd_name(document)}".rstrip())


def is_patch(document: Document) -> bool:
    """Kustomize patches look like CRDs, but name no kind."""
    spec = document.data.get("spec")
    names = spec.get("names") if isinstance(spec, dict) else None
    return not isinstance(names, dict) or "kind" not in names


def crd_document(
    origin: str, group: Any, names: dict[str, Any], namespaced: bool, versions: Any
) -> Document:
    scope = "Namespaced" if namespaced else "Cluster"
    data = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": CRD_KIND,
        "metadata": {"name": f"{names.get('plural')}.{group}"},
        "spec": {"group": group, "names": names, "scope": scope, "versions": versions},
    }
    return Document(data, origin)


def crd_of_json_schema(
    schema: dict[str, Any], origin: str, group: str, version: str, kind: str
) -> Document:
    """The CRD behind a file that kubeconform's converter made.

    The file lacks the plural, scope and subresources, so the usual ones are assumed.
    """
    only = {
        "name": version,
        "schema": {"openAPIV3Schema": _unsealed(schema)},
        "subresources": {"status": {}},
    }
    names = {"kind": kind, "plural": f"{kind.lower()}s"}
    return crd_document(origin, group, names, True, [only])


def _unsealed(value: Any) -> Any:
    """Removes the `additionalProperties: false` that the converter puts beside every
    key called `properties`, even where that key is a field's name."""
    if not isinstance(value, dict):
        return value
    result = {key: _unsealed(part) for key, part in value.items()}
    if "properties" in result and result.get("additionalProperties") is False:
        del result["additionalProperties"]
    return result


def read_crd(document: Document) -> Iterator[Definition]:
    place = place_of(document)
    if document.data.get("apiVersion") == "apiextensions.k8s.io/v1beta1":
        raise place.error(
            "apiextensions.k8s.io/v1beta1 was removed in Kubernetes 1.22; use the"
            " operator's v1 CRDs, or convert this one to apiextensions.k8s.io/v1"
        )
    spec = place.required(document.data, "spec", dict)
    names = place.required(spec, "names", dict)
    scope = place.optional(spec, "scope", str) or "Namespaced"
    if scope not in ("Namespaced", "Cluster"):
        raise place.error(f"`scope` must be Namespaced or Cluster, not {scope!r}")
    for entry in place.required(spec, "versions", list):
        version = place.mapping(entry)
        subresources = place.optional(version, "subresources", dict)
        kind = Kind(
            group=_identity(place, spec, "group"),
            version=_identity(place, version, "name"),
            name=_identity(place, names, "kind"),
            plural=_identity(place, names, "plural"),
            namespaced=scope == "Namespaced",
            unserved=version.get("served") is False,
            status_subresource=subresources.get("status") is not None,
        )
        schema = place.optional(version, "schema", dict).get("openAPIV3Schema")
        if not isinstance(schema, dict):
            raise place.error(
                f"version {kind.version} has no schema; add `schema.openAPIV3Schema`"
            )
        # The server bounds the replica counts that the scale subresource names.
        scale = place.optional(subresources, "scale", dict)
        for key in ("specReplicasPath", "statusReplicasPath"):
            schema = _bounded(schema, place.optional(scale, key, str).split(".")[1:])
        reader = SchemaReader(kind.api_version)
        at = Place(f"{document.origin}: {kind.api_version}", kind.name)
        root = reader.struct(schema, at, resource=True)
        if version.get("deprecated") is True:
            warning = place.optional(version, "deprecationWarning", str)
            root = root._replace(deprecated=True, deprecation_warning=warning)
        yield Definition(root._replace(kind=kind), reader.structs, document.origin)

        list_name = place.optional(names, "listKind", str) or f"{kind.name}List"
        list_kind = kind._replace(name=list_name, status_subresource=False)
        list_root = _list_struct(list_kind, root)
        yield Definition(list_root, [], document.origin, implied=True)


def _identity(place: Place, holder: dict[str, Any], key: str) -> str:
    text = place.required(holder, key, str)
    if "{{" in text:
        raise place.error(f"`{key}` is an unrendered Helm template; {HELM_REMEDY}")
    return text


def _bounded(schema: Any, path: list[str]) -> Any:
    match path, schema:
        case [key, *rest], {"properties": dict(parts)} if key in parts:
            return schema | {"properties": parts | {key: _bounded(parts[key], rest)}}
        case [], {"type": "integer"}:
            return {"minimum": 0, "maximum": 2**31 - 1} | schema
    return schema


def _list_struct(kind: Kind, item: Struct) -> Struct:
    fields = (
        Field("apiVersion", Scalar("string")),
        Field("items", ListOf(Ref(item.id)), required=True),
        Field("kind", Scalar("string")),
        Field("metadata", Ref("meta.v1.ListMeta")),
    )
    return Struct(f"{item.home}:{kind.name}", kind.name, fields, item.home, kind=kind)
