"""The addresses behind a Service."""

from __future__ import annotations

from ...server.names import DNS_LABEL, DNS_SUBDOMAIN, QUALIFIED_NAME
from ...validate.formats import is_ipv4, is_ipv6
from ..checks import at_least_one, required, unique
from ..forms import PORT, or_empty
from ..rule_language import Rule, Rules, equals, must, when
from .services import NAMED_PORTS, ROUTABLE_IP

_HOST: Rule = {"hostname": DNS_LABEL, "nodeName": DNS_SUBDOMAIN}

RULES: Rules = {
    "core.v1.EndpointSubset": [
        at_least_one("addresses notReadyAddresses"),
        NAMED_PORTS,
    ],
    "core.v1.EndpointAddress": [{"ip": ROUTABLE_IP}, _HOST],
    "core.v1.EndpointPort": {"port": PORT},
    "discovery.v1.EndpointSlice": [
        unique("ports[]", lambda port: port.get("name", ""), "name"),
        [
            when(
                equals("addressType", family),
                {
                    "endpoints[].addresses[]": [
                        must(test, f"must be {family}"),
                        ROUTABLE_IP,
                    ]
                },
            )
            for family, test in (("IPv4", is_ipv4), ("IPv6", is_ipv6))
        ],
    ],
    "discovery.v1.Endpoint": [required("addresses"), _HOST],
    "discovery.v1.EndpointPort": {
        "name": or_empty(DNS_LABEL),
        "appProtocol": QUALIFIED_NAME,
    },
}
