"""Kubernetes' special types, whose definitions do not say what they really hold."""

import re

from ..graph import ANY, ListOf, OneOf, Ref, Scalar, Type

_MACHINERY = "io.k8s.apimachinery.pkg"
_EXTENSIONS = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1"
_SCHEMA = Ref("apiextensions.v1.JSONSchemaProps")

SPECIAL_TYPES: dict[str, Type] = {
    f"{_MACHINERY}.api.resource.Quantity": Scalar("quantity"),
    f"{_MACHINERY}.util.intstr.IntOrString": Scalar("int-or-string"),
    f"{_MACHINERY}.apis.meta.v1.Time": Scalar("time"),
    f"{_MACHINERY}.apis.meta.v1.MicroTime": Scalar("micro-time"),
    f"{_MACHINERY}.apis.meta.v1.FieldsV1": ANY,
    f"{_MACHINERY}.runtime.RawExtension": ANY,
    f"{_MACHINERY}.apis.meta.v1.Duration": Scalar("string"),
    f"{_MACHINERY}.apis.meta.v1.unstructured.Unstructured": ANY,
    f"{_EXTENSIONS}.JSON": ANY,
    f"{_EXTENSIONS}.JSONSchemaPropsOrArray": OneOf((_SCHEMA, ListOf(_SCHEMA))),
    f"{_EXTENSIONS}.JSONSchemaPropsOrBool": OneOf((_SCHEMA, Scalar("boolean"))),
    f"{_EXTENSIONS}.JSONSchemaPropsOrStringArray": OneOf(
        (_SCHEMA, ListOf(Scalar("string")))
    ),
}

KEY_DEFAULTS = {
    "core.v1.ContainerPort": {"protocol": "TCP"},
    "core.v1.LocalObjectReference": {"name": ""},
    "core.v1.ServicePort": {"protocol": "TCP"},
}
"""The defaults of optional list keys, which a server has and swagger.json omits."""

QUANTITY_SUFFIXES = "[KMGTPE]i"
"""The part of a pattern by which a CRD's int-or-string is known to be a Quantity."""

_BUILT_IN = re.compile(
    r"io\.k8s\.(?:api|(?:apimachinery|apiextensions-apiserver|kube-aggregator)"
    r"\.pkg\.apis)\.([a-z]+\.v[a-z0-9]+\.[A-Z]\w*)",
    re.ASCII,
)


def built_in_id(definition: str) -> str | None:
    """`core.v1.Pod` for `io.k8s.api.core.v1.Pod`; None if it is not Kubernetes' own."""
    if definition == f"{_MACHINERY}.version.Info":
        return "version.v1.Info"
    match = _BUILT_IN.fullmatch(definition)
    return match[1] if match else None
