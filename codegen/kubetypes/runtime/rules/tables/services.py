"""Services."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator

from ...model.json_values import Object
from ...server.names import DNS_LABEL, DNS_SUBDOMAIN, QUALIFIED_NAME
from ...server.problems import Problem
from ..checks import (
    between,
    forbidden,
    one_of,
    only,
    required,
    unique,
)
from ..forms import CIDR, IP, LABELS, PORT, PORT_OR_NAME, is_ip
from ..paths import get
from ..rule_language import (
    Check,
    Condition,
    Rule,
    Rules,
    equals,
    must,
    on_create,
    since,
    unless,
    when,
)

_LOCAL_ADDRESS = re.compile(r"0\.0\.0\.0$|127\.|169\.254\.|224\.0\.0\.|::1?$|fe80:")
ROUTABLE_IP: Rule = [
    IP,
    must(lambda ip: not _LOCAL_ADDRESS.match(ip), "must not be a local address"),
]
_CLUSTER_IP = must(lambda ip: ip == "None" or is_ip(ip), "must be an IP or None")
_ONE_FAMILY = must(lambda families: len({*families}) == 1, "must have only one family")

_IS_BALANCED = equals("type", "LoadBalancer")
_IS_ALIAS = equals("type", "ExternalName")
_HAS_NODE_PORTS = equals("type", "NodePort", "LoadBalancer")
_IS_HEADLESS = Condition(
    lambda spec: spec.get("clusterIP") == "None" or spec.get("clusterIPs") == ["None"],
    "clusterIP is None",
)
_IS_EXTERNAL = Condition(
    lambda spec: _HAS_NODE_PORTS.holds(spec) or "externalIPs" in spec,
    f"{_HAS_NODE_PORTS.text}, or there are externalIPs",
)


def _unique_ports(field: str) -> Check:
    def identity(port: Object) -> Hashable:
        return port.get(field) and (port[field], port.get("protocol", "TCP"))

    return unique("ports[]", identity, f"{field} and protocol")


def _is_range(text: str) -> object:
    return CIDR.test(text.strip())


def _ranges_in_annotation(service: Object) -> Iterator[Problem]:
    key = "service.beta.kubernetes.io/load-balancer-source-ranges"
    text = get(service, "metadata.annotations", {}).get(key, "").strip()
    counts = text and not get(service, "spec.loadBalancerSourceRanges")
    if counts and not all(map(_is_range, text.split(","))):
        yield Problem(("metadata", "annotations", key), "must be CIDRs, split by ','")


def _first_cluster_ip(spec: Object) -> Iterator[Problem]:
    if "clusterIPs" in spec and spec["clusterIPs"][0] != spec.get("clusterIP"):
        yield Problem(("clusterIPs",), "must start with clusterIP")


NAMED_PORTS: Rule = [
    when(
        Condition(lambda it: len(it.get("ports", ())) > 1, "there are several ports"),
        {"ports[]": required("name")},
    ),
    {"ports[].name": DNS_LABEL, "ports[].appProtocol": QUALIFIED_NAME},
]
_PORTS: Rule = [
    NAMED_PORTS,
    unique("ports[].name"),
    _unique_ports("port"),
    _unique_ports("nodePort"),
    unless(
        Condition(
            lambda spec: _IS_HEADLESS.holds(spec) or _IS_ALIAS.holds(spec),
            f"{_IS_HEADLESS.text} or {_IS_ALIAS.text}",
        ),
        required("ports"),
    ),
]
FITS_TYPE: Rule = [
    when(
        equals("type", "ClusterIP", default="ClusterIP"),
        {"ports[]": forbidden("nodePort")},
    ),
    unless(_IS_EXTERNAL, forbidden("externalTrafficPolicy")),
    unless(
        _IS_BALANCED,
        forbidden("allocateLoadBalancerNodePorts loadBalancerClass"),
        forbidden("healthCheckNodePort"),
    ),
    unless(equals("externalTrafficPolicy", "Local"), forbidden("healthCheckNodePort")),
]
# An update that changes the type drops the fields that the new type has no use for.
_BY_TYPE: Rule = [
    when(
        _IS_ALIAS,
        required("externalName"),
        on_create(forbidden("clusterIP clusterIPs ipFamilies ipFamilyPolicy")),
        {
            "externalName": must(
                lambda name: DNS_SUBDOMAIN.test(name.removesuffix(".")),
                DNS_SUBDOMAIN.message,
            )
        },
    ),
    when(
        _HAS_NODE_PORTS,
        {"clusterIP": must(lambda ip: ip != "None", "must not be None")},
    ),
    unless(_IS_BALANCED, forbidden("loadBalancerSourceRanges")),
    on_create(FITS_TYPE, _first_cluster_ip),
]

RULES: Rules = {
    "core.v1.Service": [required("spec"), _ranges_in_annotation],
    "core.v1.ServiceSpec": [
        _PORTS,
        _BY_TYPE,
        {
            "selector": LABELS,
            "clusterIP clusterIPs[]": _CLUSTER_IP,
            "clusterIPs": must(
                lambda ips: len(ips) == len({":" in ip for ip in ips}),
                "must have at most one address of each family",
            ),
            "externalIPs[]": ROUTABLE_IP,
            "healthCheckNodePort": PORT,
            "ipFamilies[]": only("IPv4", "IPv6"),
            "loadBalancerClass": QUALIFIED_NAME,
            "loadBalancerSourceRanges[]": must(_is_range, CIDR.message),
            "trafficDistribution": since(
                "1.31", one_of("PreferClose", "PreferSameZone", "PreferSameNode")
            ),
        },
        unique("ipFamilies[]"),
        on_create(
            when(
                equals("ipFamilyPolicy", "SingleStack"),
                {"ipFamilies": _ONE_FAMILY},
            )
        ),
        when(
            equals("sessionAffinity", "ClientIP"),
            {"sessionAffinityConfig.clientIP.timeoutSeconds": between(1, 86400)},
        ),
    ],
    "core.v1.ServicePort": {
        "port": PORT,
        # The server fills in the port for a zero.
        "targetPort": lambda port: PORT_OR_NAME(port) if port else (),
    },
}
