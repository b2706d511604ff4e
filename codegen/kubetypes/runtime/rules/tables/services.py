"""Services, and the addresses behind them."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import (
    DNS_1035_LABEL,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    QUALIFIED_NAME,
    NameForm,
)
from ...server.problems import Problem
from ...validate.formats import is_ipv4, is_ipv6
from ..forms import (
    CANONICAL,
    LOOSE_CIDR,
    NAMED_PORTS,
    ONE_OF_EACH_FAMILY,
    PORT,
    ROUTABLE_IP,
    STRICT_ADDRESSES,
    STRICT_CIDR,
    or_empty,
)
from ..language import (
    Changes,
    Check,
    Rule,
    Rules,
    Stored,
    Unchecked,
    at_least_one,
    equals,
    get,
    must,
    required,
    unique,
    unless,
    unless_stored,
    when,
    with_gate,
    without_gate,
)

_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges"
_HOST: Rule = {"hostname": DNS_LABEL, "nodeName": DNS_SUBDOMAIN}


def _annotated_ranges(form: NameForm) -> Check:
    def problems(service: Object) -> Iterator[Problem]:
        text = get(service, "metadata.annotations", {}).get(_RANGES, "").strip()
        counts = text and not get(service, "spec.loadBalancerSourceRanges")
        if counts and not all(form.test(each.strip()) for each in text.split(",")):
            message = f"each part between commas {form.message}"
            yield Problem(("metadata", "annotations", _RANGES), message)

    return problems


def _no_annotated_ranges(service: Object) -> Iterator[Problem]:
    if "spec" in service and _RANGES in get(service, "metadata.annotations", ()):
        steps = "metadata", "annotations", _RANGES
        yield Problem(steps, "must not be given", "forbidden")


def _update(update: Changes) -> Iterator[Problem]:
    new, old = update.new["spec"], update.old["spec"]
    if "ExternalName" not in (new["type"], old["type"]):
        is_headless = new.get("clusterIP") == "None"
        yield from (update.fixed if is_headless else update.kept)("spec.clusterIP")
        # An update that leaves `clusterIP` out keeps the old one.
        stays_headless = old.get("clusterIP") == "None" and "clusterIP" not in new
        if stays_headless and new["type"] != "ClusterIP":
            message = "cannot be changed, as the Service is headless"
            yield Problem(("spec", "type"), message, "forbidden")
    if new["type"] == old["type"] == "LoadBalancer":
        yield from update.kept("spec.loadBalancerClass spec.healthCheckNodePort")


RULES: Rules = {
    "core.v1.Service": [
        Stored(DNS_LABEL, update=_update),
        without_gate("RelaxedServiceNameValidation", Stored(DNS_1035_LABEL)),
        required("spec"),
        unless(equals("spec.type", "LoadBalancer"), _no_annotated_ranges),
        unless_stored(
            _annotated_ranges(LOOSE_CIDR),
            with_gate(STRICT_ADDRESSES, _annotated_ranges(STRICT_CIDR)),
        ),
    ],
    "core.v1.Endpoints": Stored(),
    "core.v1.EndpointSubset": [
        at_least_one("addresses notReadyAddresses"),
        NAMED_PORTS,
    ],
    "core.v1.EndpointAddress": [{"ip": unless_stored(ROUTABLE_IP)}, _HOST],
    "core.v1.EndpointPort": {"port": PORT},
    "discovery.*.EndpointSlice": [
        Stored(fixed="addressType"),
        unique("ports[]", lambda port: port.get("name", ""), "name"),
        [
            when(
                equals("addressType", family),
                {
                    "endpoints[].addresses[]": [
                        must(test, f"must be {family}"),
                        unless_stored(ROUTABLE_IP, CANONICAL),
                    ]
                },
            )
            for family, test in (("IPv4", is_ipv4), ("IPv6", is_ipv6))
        ],
    ],
    "discovery.v1.Endpoint": [Unchecked("hints"), required("addresses"), _HOST],
    "discovery.v1.EndpointPort": {
        "name": or_empty(DNS_LABEL),
        "appProtocol": QUALIFIED_NAME,
    },
    "networking.*.ServiceCIDR": [Stored(), required("spec")],
    "networking.*.ServiceCIDRSpec": [
        required("cidrs"),
        {"cidrs": ONE_OF_EACH_FAMILY, "cidrs[]": [LOOSE_CIDR, STRICT_CIDR, CANONICAL]},
    ],
}
