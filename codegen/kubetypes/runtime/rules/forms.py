"""The forms of values that many structs share, beyond those of names."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_UP, Context, Decimal
from functools import lru_cache
from typing import Any

from ..model.quantity import parse_quantity
from ..model.reading import Object
from ..model.scalars import IntOrString, Quantity
from ..server.labels import selects_labels
from ..server.names import DNS_LABEL, DNS_SUBDOMAIN, QUALIFIED_NAME, NameForm, matching
from ..server.problems import Problem
from ..validate.formats import is_cidr, is_ipv4, is_ipv6
from ..validate.metadata import annotation_problems, label_problems
from .language import (
    Condition,
    Rule,
    at_least,
    between,
    equals,
    forbidden,
    get,
    keys,
    must,
    required,
    when,
    with_gate,
)

_WIDE = Context(prec=2000)


@lru_cache(maxsize=256)
def amount(quantity: Quantity) -> Decimal:
    """The server rounds an amount of a resource up to thousandths."""
    return parse_quantity(quantity).quantize(Decimal("0.001"), ROUND_UP, _WIDE)


def count_of(value: IntOrString) -> int | None:
    """The number in `3` or `"25%"`."""
    if isinstance(value, int):
        return value
    return int(value[:-1]) if re.fullmatch("[0-9]{1,18}%", value) else None


def in_containers(path: str) -> str:
    """The paths from a pod's spec to this one in each container."""
    return f"containers[].{path} initContainers[].{path}"


def selects_template(spec: Object) -> Iterator[Problem]:
    labels = get(spec, "template.metadata.labels", {})
    if not selects_labels(spec.get("selector", {}), labels):
        yield Problem(("template", "metadata", "labels"), "must match the selector")


def without(value: Object, *fields: str) -> Object:
    return {key: value[key] for key in value if key not in fields}


def or_empty(form: NameForm) -> NameForm:
    return NameForm(lambda text: not text or form.test(text), form.message)


LABELS = label_problems
LABELS_AND_ANNOTATIONS: Rule = {"labels": LABELS, "annotations": annotation_problems}
REQUIREMENT: Rule = [
    required("key operator"),
    when(equals("operator", "In", "NotIn"), required("values")),
    when(equals("operator", "Exists", "DoesNotExist"), forbidden("values")),
]

NOT_NEGATIVE = at_least(0)
POSITIVE = at_least(1)
ID = between(0, 2**31 - 1)
NOT_NEGATIVE_AMOUNT = must(lambda value: amount(value) >= 0, "must not be negative")
POSITIVE_AMOUNT = must(lambda value: amount(value) > 0, "must be more than 0")
COUNT_OR_PERCENTAGE = must(
    lambda value: (count := count_of(value)) is not None and count >= 0,
    "must be a number that is not negative, or a percentage such as 25%",
)
SHARE: Rule = [
    COUNT_OR_PERCENTAGE,
    must(
        lambda value: isinstance(value, int) or (count_of(value) or 0) <= 100,
        "must be at most 100%",
    ),
]

_PORT_NAME = "at most 15 lower-case letters, digits or single inner '-', with a letter"
_PORTS = range(1, 65536)
PORT = between(_PORTS[0], _PORTS[-1])
PORT_NAME = matching(
    "(?=.*[a-z])(?=.{1,15}$)[a-z0-9]+(-[a-z0-9]+)*", f"must be {_PORT_NAME}"
)
PORT_OR_NAME = must(
    lambda port: port in _PORTS if isinstance(port, int) else PORT_NAME.test(port),
    f"must be a number from 1 to 65535, or a port's name: {_PORT_NAME}",
)
NAMED_PORTS: Rule = [
    when(
        Condition(lambda it: len(it.get("ports", ())) > 1, "there are several ports"),
        {"ports[]": required("name")},
    ),
    {"ports[].name": DNS_LABEL, "ports[].appProtocol": QUALIFIED_NAME},
]
ROOTED_SUBDOMAIN = NameForm(
    lambda name: DNS_SUBDOMAIN.test(name.removesuffix(".")), DNS_SUBDOMAIN.message
)
DRIVER_NAME = NameForm(
    lambda name: len(name) <= 63 and DNS_SUBDOMAIN.test(name.lower()),
    "must be a domain name of at most 63 characters",
)
DOMAIN_PATH = NameForm(
    lambda text: len(text) <= 250
    and DNS_SUBDOMAIN.test(text.partition("/")[0])
    and re.fullmatch(r"[-\w/.~%!$&'()*+,;=:]+", text.partition("/")[2], re.ASCII),
    "must be a domain and a path, such as example.com/controller",
)

DATA_KEY = matching(
    r"(?!\.\.|\.$)[-._a-zA-Z0-9]{1,253}",
    "must be at most 253 letters, digits, '-', '_' or '.', and not start with '..'",
)
NO_PARENT = NameForm(lambda path: ".." not in path.split("/"), "must not hold '..'")
RELATIVE_PATH: Rule = [
    NO_PARENT,
    must(lambda path: not path.startswith("/"), "must be a relative path"),
]
FILE_PATH: Rule = [
    RELATIVE_PATH,
    must(lambda path: not path.startswith(".."), "must not start with '..'"),
]
_MODE = must(lambda mode: 0 <= mode <= 0o777, "must be from 0 to 511, which is 0o777")
FILE: Rule = [required("path"), {"path": FILE_PATH, "mode": _MODE}]
FILES: Rule = {"defaultMode": _MODE, "items[]": FILE}
TRIMMED = must(lambda text: text == text.strip(), "must not start or end with a space")


# Addresses


def _is_plain_range(text: str) -> bool:
    """Whether all programs read it alike. An address is a range of one."""
    from ipaddress import IPv6Address, ip_network

    try:
        first = ip_network(text).network_address
    except ValueError:
        return False
    is_mapped = isinstance(first, IPv6Address) and first.ipv4_mapped is not None
    return not is_mapped and not re.search("/0.", text)


def _address(text: str) -> Any:
    """Of an address or a range, with the leading zeros that Go once took. Or None."""
    from ipaddress import ip_interface

    with suppress(ValueError):
        return ip_interface(re.sub(r"(^|\.)0+(?=\d+(\.|$))", r"\1", text)).ip
    return None


def _is_routable(text: str) -> bool:
    if (ip := _address(text)) is None:
        return True
    ip = getattr(ip, "ipv4_mapped", None) or ip
    is_link_multicast = re.match(r"224\.0\.0\.|ff.2:", str(ip))
    is_local = ip.is_unspecified or ip.is_loopback or ip.is_link_local
    return not (is_local or is_link_multicast)


STRICT_ADDRESSES = "StrictIPCIDRValidation"
LOOSE_CIDR = NameForm(is_cidr, "must be a CIDR, such as 10.9.8.0/24")
STRICT_CIDR = NameForm(
    _is_plain_range,
    "must have no bits set beyond its prefix, no leading zeros, and no IPv4 in IPv6",
)
CIDR: Rule = [LOOSE_CIDR, with_gate(STRICT_ADDRESSES, STRICT_CIDR)]
IP: Rule = [
    must(
        lambda ip: is_ipv4(ip) or is_ipv6(ip), "must be an IP address, such as 10.9.8.7"
    ),
    with_gate(
        STRICT_ADDRESSES,
        must(_is_plain_range, "must have no leading zeros, and no IPv4 in IPv6"),
    ),
]
ONE_OF_EACH_FAMILY = must(
    lambda ips: len(ips) == len({":" in ip for ip in ips}),
    "must have at most one of each IP family",
)
CANONICAL = must(
    lambda text: ":" not in text or str(_address(text)) == text.partition("/")[0],
    "must be in its shortest form, in lower case",
)
ROUTABLE_IP: Rule = [IP, must(_is_routable, "must not be a local address")]


# Resources

HUGE_PAGES = "hugepages-"


def is_extended(name: str) -> bool:
    return "/" in name and "kubernetes.io/" not in name


def _is_resource(name: str) -> bool:
    if "/" in name:
        return not (is_extended(name) and name.startswith("requests."))
    return name in ("cpu", "memory", "ephemeral-storage") or name.startswith(HUGE_PAGES)


def _whole_units(amounts: Object) -> Iterator[Problem]:
    for name, quantity in amounts.items():
        if is_extended(name) and amount(quantity) != int(amount(quantity)):
            yield Problem((name,), "must be a whole number")
        elif name.startswith(HUGE_PAGES) and not _is_whole_pages(name, quantity):
            yield Problem((name,), "must be a whole number of pages")


def _is_whole_pages(name: str, quantity: str) -> bool:
    try:
        size = int(parse_quantity(name.removeprefix(HUGE_PAGES)))
    except ValueError:
        return False
    return size > 0 and math.ceil(amount(quantity)) % size == 0


RESOURCE_NAME = NameForm(
    lambda name: QUALIFIED_NAME.test(name) and _is_resource(name),
    "must be cpu, memory, ephemeral-storage, hugepages-SIZE,"
    " or a name with a prefix such as example.com/",
)
AMOUNTS: Rule = [keys(RESOURCE_NAME), _whole_units]
ACCESS_MODES: Rule = [
    required("accessModes"),
    {
        "accessModes": must(
            lambda modes: "ReadWriteOncePod" not in modes or len(set(modes)) == 1,
            "must not have other modes beside ReadWriteOncePod",
        ),
    },
]
STORAGE: Rule = [required("storage"), {"storage": POSITIVE_AMOUNT}]
