"""What a container is given as variables or as projected files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    QUALIFIED_NAME,
    NameForm,
    as_prefix,
    matching,
)
from ...server.problems import Problem
from ...validate.metadata import annotation_problems
from ..forms import DATA_KEY, FILE, FILE_PATH, FILES, NO_PARENT, amount
from ..language import (
    Condition,
    Rule,
    Rules,
    at_least_one,
    at_most_one,
    between,
    exactly_one,
    keys,
    must,
    one_of,
    only,
    required,
    unique,
    when,
    without_gate,
)

_CPU_UNITS = ("1m", "1")
_BYTE_UNITS = ("1", *(f"1{p}" for p in "kMGTPE"), *(f"1{p}i" for p in "KMGTPE"))

_VARIABLE: Rule = [
    matching("[ -<>-~]+", "must be printable ASCII, with no '='"),
    without_gate(
        "RelaxedEnvironmentVariableValidation",
        matching(
            "[-._a-zA-Z][-._a-zA-Z0-9]*",
            "must be letters, digits, '_', '-' or '.', and not start with a digit",
        ),
    ),
]
_KEY_SELECTOR: Rule = [required("name key"), {"name": DNS_SUBDOMAIN, "key": DATA_KEY}]
_WHOLE_SOURCE: Rule = [required("name"), {"name": as_prefix(DNS_SUBDOMAIN)}]

_CERTIFICATE_PATHS = "credentialBundlePath keyPath certificateChainPath"
_PROJECTED_PATHS = """
    configMap.items[].path secret.items[].path downwardAPI.items[].path
    clusterTrustBundle.path podCertificate.credentialBundlePath podCertificate.keyPath
    podCertificate.certificateChainPath
"""
_DAY = 24 * 3600
_PREFIXED = NameForm(lambda key: "/" in key, "must have a prefix, such as example.com/")
_SIGNER = must(
    lambda name: "." in name.partition("/")[0]
    and all(map(DNS_SUBDOMAIN.test, name.partition("/")[::2])),
    "must be a domain and a name, such as example.com/signer",
)
_IS_OWN_SIGNER = Condition(
    lambda it: re.match(r"([^/]*\.)?kubernetes\.io/", it.get("signerName", "")),
    "the signer is Kubernetes' own",
)


def _field_path(paths: str) -> Rule:
    """The value must be one of `paths`, or name one label or annotation."""
    known = ["metadata.name", "metadata.namespace", "metadata.uid", *paths.split()]

    def is_valid(path: str) -> object:
        if found := re.fullmatch(r"(?s)metadata\.(labels|annotations)\['(.*)']", path):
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
        exactly_one(
            "fieldRef resourceFieldRef configMapKeyRef secretKeyRef fileKeyRef"
        ),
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
    "core.v1.FileKeySelector": [
        required("key volumeName path"),
        {"key": _VARIABLE, "volumeName": DNS_LABEL, "path": NO_PARENT},
    ],
    "core.v1.ConfigMapEnvSource": _WHOLE_SOURCE,
    "core.v1.SecretEnvSource": _WHOLE_SOURCE,
    "core.v1.ObjectFieldSelector": {"apiVersion": only("v1")},
    "core.v1.ResourceFieldSelector": [
        {
            "resource": matching(
                r"(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)",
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
    "core.v1.KeyToPath": required("key"),
    "core.v1.ProjectedVolumeSource": [
        FILES,
        unique(" ".join(f"sources[].{path}" for path in _PROJECTED_PATHS.split())),
    ],
    "core.v1.VolumeProjection": at_most_one(
        "configMap secret downwardAPI serviceAccountToken"
        " clusterTrustBundle podCertificate"
    ),
    "core.v1.ConfigMapProjection": [required("name"), FILES],
    "core.v1.SecretProjection": [required("name"), FILES],
    "core.v1.DownwardAPIProjection": FILES,
    "core.v1.ServiceAccountTokenProjection": [
        FILE,
        {"expirationSeconds": between(600, 2**32)},
    ],
    "core.v1.ClusterTrustBundleProjection": [
        FILE,
        exactly_one("name signerName"),
        at_most_one("name labelSelector"),
        {
            "name": must(
                lambda name: DNS_SUBDOMAIN.test(name.rpartition(":")[2]),
                f"{DNS_SUBDOMAIN.message}, after any ':'",
            ),
            "signerName": _SIGNER,
        },
    ],
    "core.v1.PodCertificateProjection": [
        at_least_one(_CERTIFICATE_PATHS),
        {
            _CERTIFICATE_PATHS: FILE_PATH,
            "signerName": _SIGNER,
            "keyType": one_of(
                "RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"
            ),
            "maxExpirationSeconds": between(3600, 91 * _DAY),
            "userAnnotations": [annotation_problems, keys(_PREFIXED)],
        },
        when(_IS_OWN_SIGNER, {"maxExpirationSeconds": between(3600, _DAY)}),
    ],
}
