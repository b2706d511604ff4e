"""Services and Ingresses."""

from __future__ import annotations

from ..language import Rule, Rules, equals, must, on_create, since, unless, when
from . import annotation, deprecated, deprecated_value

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

RULES: Rules = {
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
