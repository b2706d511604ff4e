"""Networking, storage, service accounts and runtime classes."""

from __future__ import annotations

from ..language import Rule, Rules, equals, must, on_create, since, unless, when
from . import (
    CLAIM_SPEC,
    ONE_POD_MODE,
    PLUGINS,
    annotation,
    deprecated,
    deprecated_value,
    node_label,
    node_labels,
)

_IGNORED = must(lambda value: value == "None", "is ignored")
_EXTERNAL_NAME = equals("type", "ExternalName")
_PREFER_CLOSE = deprecated_value("PreferClose", "use PreferSameZone")
_SERVICE_SPEC: Rule = [
    when(
        equals("clusterIP", "None"),
        {"externalIPs loadBalancerIP sessionAffinity": _IGNORED},
    ),
    when(_EXTERNAL_NAME, {"externalIPs": _IGNORED}),
    unless(_EXTERNAL_NAME, {"externalName": _IGNORED}),
    {
        "externalIPs": deprecated("1.36", ", and some clusters ignore it"),
        "trafficDistribution": since("1.35", _PREFER_CLOSE),
    },
]
_BETA = "volume.beta.kubernetes.io"
_CLASS = annotation(f"{_BETA}/storage-class", "1.8", "use spec.storageClassName")

RULES: Rules = {
    "core.v1.PersistentVolume": [
        _CLASS,
        annotation(f"{_BETA}/mount-options", "1.31", "use spec.mountOptions"),
        {
            "spec": [PLUGINS, ONE_POD_MODE],
            "spec.persistentVolumeReclaimPolicy": deprecated_value(
                "Recycle", "provision volumes dynamically"
            ),
            "spec.nodeAffinity.required.nodeSelectorTerms[]": {
                "matchExpressions[].key": node_label
            },
        },
    ],
    "core.v1.PersistentVolumeClaim": [_CLASS, {"spec": CLAIM_SPEC}],
    "storage.v1.StorageClass": {
        "allowedTopologies[].matchLabelExpressions[].key": node_label
    },
    "core.v1.ServiceAccount": annotation(
        "kubernetes.io/enforce-mountable-secrets", "1.32", "use separate namespaces"
    ),
    "node.v1.RuntimeClass": {"scheduling.nodeSelector": node_labels},
    "core.v1.Service": [
        annotation(
            "service.kubernetes.io/topology-aware-hints",
            "1.27",
            "use service.kubernetes.io/topology-mode",
        ),
        {"spec": _SERVICE_SPEC},
    ],
    "networking.v1.Ingress": on_create(
        annotation(
            "kubernetes.io/ingress.class",
            "1.18",
            "use spec.ingressClassName",
            unless_given="spec.ingressClassName",
        )
    ),
}
