"""A Service's spec, in any object that holds one."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from ...model.reading import Object
from ...server.names import QUALIFIED_NAME, NameForm
from ...server.problems import Problem
from ..forms import (
    IP,
    LABELS,
    LOOSE_CIDR,
    NAMED_PORTS,
    ONE_OF_EACH_FAMILY,
    PORT,
    PORT_OR_NAME,
    ROOTED_SUBDOMAIN,
    ROUTABLE_IP,
    STRICT_ADDRESSES,
    STRICT_CIDR,
)
from ..language import (
    CheckedAs,
    Condition,
    Defaulted,
    Rule,
    Rules,
    between,
    equals,
    forbidden,
    in_part,
    in_whole,
    must,
    on_create,
    one_of,
    only,
    required,
    unique,
    unless,
    unless_stored,
    when,
    with_gate,
    without_gate,
)

_ONE_FAMILY = must(lambda families: len({*families}) == 1, "must have only one family")

_IS_NONE = Condition(lambda ip: ip == "None", "it is None")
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


def _unique_ports(field: str) -> Rule:
    def identity(port: Object) -> Hashable:
        return port.get(field) and (port[field], port.get("protocol"))

    return unique("ports[]", identity, f"{field} and protocol")


def _padded(form: NameForm) -> NameForm:
    return NameForm(lambda text: form.test(text.strip()), form.message)


def _with_fitting_type(spec: Object) -> Object:
    """An operator may give any type to a spec that has none."""
    fitting = "ClusterIP" if _IS_HEADLESS.holds(spec) else "LoadBalancer"
    return {"type": fitting} | spec


def _first_cluster_ip(spec: Object) -> Iterator[Problem]:
    if "clusterIPs" in spec and spec["clusterIPs"][0] != spec.get("clusterIP"):
        yield Problem(("clusterIPs",), "must start with clusterIP")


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
_FITS_TYPE: Rule = [
    when(equals("type", "ClusterIP"), {"ports[]": forbidden("nodePort")}),
    unless(_IS_EXTERNAL, forbidden("externalTrafficPolicy")),
    unless(
        _IS_BALANCED,
        forbidden("allocateLoadBalancerNodePorts loadBalancerClass"),
        forbidden("healthCheckNodePort"),
    ),
    unless(equals("externalTrafficPolicy", "Local"), forbidden("healthCheckNodePort")),
]
_BY_TYPE: Rule = [
    when(
        _IS_ALIAS,
        required("externalName"),
        on_create(forbidden("clusterIP clusterIPs ipFamilies ipFamilyPolicy")),
        {"externalName": ROOTED_SUBDOMAIN},
    ),
    when(
        _HAS_NODE_PORTS,
        {"clusterIP": must(lambda ip: ip != "None", "must not be None")},
    ),
    unless(_IS_BALANCED, forbidden("loadBalancerSourceRanges")),
    on_create(_first_cluster_ip),
    # When the type changes, the server drops unchanged fields that no longer apply.
    unless_stored(_FITS_TYPE),
]

RULES: Rules = {
    "core.v1.ServiceSpec": [
        in_whole(Defaulted("type")),
        in_part(CheckedAs(_with_fitting_type)),
        _PORTS,
        _BY_TYPE,
        {
            "selector": LABELS,
            "clusterIP clusterIPs[]": unless(_IS_NONE, unless_stored(IP)),
            "clusterIPs": ONE_OF_EACH_FAMILY,
            "externalIPs[]": unless_stored(ROUTABLE_IP),
            "healthCheckNodePort": PORT,
            "ipFamilies[]": only("IPv4", "IPv6"),
            "loadBalancerClass": QUALIFIED_NAME,
            "loadBalancerSourceRanges[]": unless_stored(
                _padded(LOOSE_CIDR), with_gate(STRICT_ADDRESSES, _padded(STRICT_CIDR))
            ),
            "trafficDistribution": [
                one_of("PreferClose", "PreferSameZone", "PreferSameNode"),
                without_gate("PreferSameTrafficDistribution", only("PreferClose")),
            ],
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
