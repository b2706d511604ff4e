"""A container's environment, and the parts of a pod that it and volumes can name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model.json_values import Object
from ...server.names import DNS_SUBDOMAIN, QUALIFIED_NAME, as_prefix
from ...server.problems import Problem
from ..checks import at_least_one, at_most_one, exactly_one, only, required
from ..forms import DATA_KEY, amount
from ..rule_language import Rule, Rules, before, must

_SUBSCRIPT = re.compile(r"metadata\.(labels|annotations)\['(.*)']", re.DOTALL)
_RESOURCE = re.compile(
    r"(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)"
)
_SOURCES = "fieldRef resourceFieldRef configMapKeyRef secretKeyRef"
_CPU_UNITS = ("1m", "1")
_BYTE_UNITS = ("1", *(f"1{p}" for p in "kMGTPE"), *(f"1{p}i" for p in "KMGTPE"))

_VARIABLE: Rule = [
    must(re.compile("[ -<>-~]+").fullmatch, "must be printable ASCII, with no '='"),
    before(
        "1.30",
        must(
            re.compile("[-._a-zA-Z][-._a-zA-Z0-9]*").fullmatch,
            "must be letters, digits, '_', '-' or '.', and not start with a digit",
        ),
    ),
]
_KEY_SELECTOR: Rule = [required("name key"), {"name": DNS_SUBDOMAIN, "key": DATA_KEY}]
_WHOLE_SOURCE: Rule = [required("name"), {"name": as_prefix(DNS_SUBDOMAIN)}]


def _field_path(paths: str) -> Rule:
    """The value must be one of `paths`, or name one label or annotation."""
    known = ["metadata.name", "metadata.namespace", "metadata.uid", *paths.split()]

    def is_valid(path: str) -> object:
        if found := _SUBSCRIPT.fullmatch(path):
            key = found[2] if found[1] == "labels" else found[2].lower()
            return QUALIFIED_NAME.test(key)
        return path in known or (path == "spec.host" and "spec.nodeName" in known)

    message = (
        f"must be {', '.join(known)},"
        " metadata.labels['KEY'] or metadata.annotations['KEY']"
    )
    return {"fieldRef.fieldPath": must(is_valid, message)}


def _divisor(selector: Object) -> Iterator[Problem]:
    units = _CPU_UNITS if selector.get("resource", "").endswith(".cpu") else _BYTE_UNITS
    if amount(selector.get("divisor", 0)) not in (0, *map(amount, units)):
        yield Problem(("divisor",), f"must be one of {', '.join(units)}")


RULES: Rules = {
    "core.v1.EnvVar": [
        required("name"),
        {"name": _VARIABLE},
        at_most_one("value valueFrom"),
    ],
    "core.v1.EnvVarSource": [
        at_most_one(_SOURCES),
        at_least_one(f"{_SOURCES} fileKeyRef"),
        _field_path(
            "spec.nodeName spec.serviceAccountName"
            " status.hostIP status.hostIPs status.podIP status.podIPs"
        ),
    ],
    "core.v1.EnvFromSource": [
        exactly_one("configMapRef secretRef"),
        {"prefix": _VARIABLE},
    ],
    "core.v1.ConfigMapKeySelector": _KEY_SELECTOR,
    "core.v1.SecretKeySelector": _KEY_SELECTOR,
    "core.v1.ConfigMapEnvSource": _WHOLE_SOURCE,
    "core.v1.SecretEnvSource": _WHOLE_SOURCE,
    "core.v1.ObjectFieldSelector": {"apiVersion": only("v1")},
    "core.v1.ResourceFieldSelector": [
        {
            "resource": must(
                _RESOURCE.fullmatch,
                "must be limits. or requests., and then cpu, memory,"
                " ephemeral-storage or hugepages-SIZE",
            )
        },
        _divisor,
    ],
    "core.v1.DownwardAPIVolumeFile": [
        exactly_one("fieldRef resourceFieldRef"),
        _field_path("metadata.labels metadata.annotations"),
        {"resourceFieldRef": required("containerName")},
    ],
}
