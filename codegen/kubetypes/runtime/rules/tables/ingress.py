"""Ingresses and network policies."""

from __future__ import annotations

import re
from collections.abc import Iterator
from ipaddress import ip_network

from ...model.reading import Object
from ...server.names import (
    DNS_1035_LABEL,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    PATH_SEGMENT,
    NameForm,
)
from ...server.problems import Problem
from ...validate.formats import is_ipv4
from ..forms import CIDR, DOMAIN_PATH, PORT, PORT_NAME, PORT_OR_NAME
from ..language import (
    Rule,
    Rules,
    Stored,
    at_least_one,
    at_most,
    equals,
    exactly_one,
    forbidden,
    get,
    given,
    must,
    on_create,
    one_of,
    required,
    unless,
    unless_stored,
    when,
    without_gate,
)

_PLAIN_PATH = must(
    lambda path: not re.search(r"//|/\.\.?(/|$)|%2[fF]", path),
    "must not hold '//', '/./', '/../' or '%2f'",
)
_ABSOLUTE = must(lambda path: path.startswith("/"), "must start with '/'")
_HOST = NameForm(
    lambda host: DNS_SUBDOMAIN.test(host.removeprefix("*.")),
    f"{DNS_SUBDOMAIN.message}, after an optional '*.'",
)
_REFERENCE: Rule = [
    required("kind name"),
    {"kind name": PATH_SEGMENT, "apiGroup": DNS_SUBDOMAIN},
]


def _one_class(ingress: Object) -> Iterator[Problem]:
    name = get(ingress, "spec.ingressClassName")
    annotations = get(ingress, "metadata.annotations", {})
    if (
        name is not None
        and annotations.get("kubernetes.io/ingress.class", name) != name
    ):
        message = "must match the annotation kubernetes.io/ingress.class"
        yield Problem(("spec", "ingressClassName"), message)


def _port_range(port: Object) -> Iterator[Problem]:
    if "endPort" not in port:
        return
    if not isinstance(port.get("port"), int):
        yield Problem(("endPort",), "needs a port that is a number")
    elif port["endPort"] < port["port"]:
        yield Problem(("endPort",), "must not be less than port")


def _exceptions_inside(block: Object) -> Iterator[Problem]:
    for index, text in enumerate(block.get("except", ())):
        try:
            whole, part = (ip_network(t, False) for t in (block.get("cidr", ""), text))
        except ValueError:
            continue
        if part.network_address not in whole or part.prefixlen <= whole.prefixlen:
            yield Problem(("except", index), "must be a smaller part of cidr")


RULES: Rules = {
    "networking.*.Ingress": [Stored(), required("spec"), on_create(_one_class)],
    "networking.v1.IngressSpec": [
        at_least_one("rules defaultBackend"),
        {"ingressClassName": DNS_SUBDOMAIN},
    ],
    "networking.v1.IngressTLS": {"hosts[]": _HOST, "secretName": DNS_SUBDOMAIN},
    "networking.v1.IngressRule": {
        "host": [_HOST, must(lambda host: not is_ipv4(host), "must not be an IP")]
    },
    "networking.v1.HTTPIngressRuleValue": required("paths"),
    "networking.v1.HTTPIngressPath": [
        required("pathType backend"),
        {"path": _ABSOLUTE},
        when(
            equals("pathType", "Exact", "Prefix"),
            required("path"),
            {"path": _PLAIN_PATH},
        ),
    ],
    "networking.v1.IngressBackend": [
        exactly_one("service resource"),
        {"resource": _REFERENCE},
    ],
    "networking.v1.IngressServiceBackend": [
        required("name port"),
        {
            "name": [
                DNS_LABEL,
                without_gate("RelaxedServiceNameValidation", DNS_1035_LABEL),
            ]
        },
    ],
    "networking.v1.ServiceBackendPort": [
        exactly_one("name number"),
        {"name": PORT_NAME, "number": PORT},
    ],
    "networking.*.IngressClass": [Stored(fixed="spec.controller"), required("spec")],
    "networking.v1.IngressClassSpec": [
        required("controller"),
        {"controller": DOMAIN_PATH},
    ],
    "networking.v1.IngressClassParametersReference": [
        _REFERENCE,
        {"scope": one_of("Cluster", "Namespace"), "namespace": DNS_LABEL},
        when(equals("scope", "Namespace"), required("namespace")),
        unless(equals("scope", "Namespace"), forbidden("namespace")),
    ],
    "networking.v1.NetworkPolicy": Stored(),
    "networking.v1.NetworkPolicySpec": {"policyTypes": at_most(2)},
    "networking.v1.NetworkPolicyPort": [
        {"port": PORT_OR_NAME, "endPort": PORT},
        _port_range,
    ],
    "networking.v1.NetworkPolicyPeer": [
        at_least_one("podSelector namespaceSelector ipBlock"),
        when(given("ipBlock"), forbidden("podSelector namespaceSelector")),
    ],
    "networking.v1.IPBlock": [
        {"cidr except[]": unless_stored(CIDR)},
        _exceptions_inside,
    ],
}
