"""IP addresses and CIDR ranges."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from ..functions import Function, function, succeeds
from ..values import CelError

_LONGEST = 45


@dataclass(frozen=True)
class Ip:
    address: IPv4Address | IPv6Address


@dataclass(frozen=True)
class Cidr:
    ip: Ip
    length: int


@function("ip(string)")
def ip(text: str) -> Ip:
    try:
        address = ip_address(text[: _LONGEST + 1])
    except ValueError:
        raise CelError("the string is not an IP address") from None
    if isinstance(address, IPv6Address) and (address.scope_id or address.ipv4_mapped):
        raise CelError("an IP address must have no zone, and not be IPv4-mapped")
    return Ip(address)


@function("cidr(string)")
def cidr(text: str) -> Cidr:
    found = re.fullmatch(f"(.{{,{_LONGEST}}})/(0|[1-9][0-9]{{,2}})", text)
    if not found or int(found[2]) > ip(found[1]).address.max_prefixlen:
        raise CelError("the string is not a CIDR range")
    return Cidr(ip(found[1]), int(found[2]))


function("isIP(string)")(succeeds(ip))
function("isCIDR(string)")(succeeds(cidr))


@function("ip.isCanonical(string)")
def is_canonical(text: str) -> bool:
    return str(ip(text).address) == text


@function("<ip>.isLinkLocalMulticast()")
def is_link_local_multicast(given: Ip) -> bool:
    first, second, third = given.address.packed[:3]
    if given.address.version == 4:
        return (first, second, third) == (224, 0, 0)
    return (first, second & 0xF) == (0xFF, 2)


@function("<ip>.isGlobalUnicast()")
def is_global_unicast(given: Ip) -> bool:
    a = given.address
    is_special = a.is_unspecified or a.is_loopback or a.is_multicast or a.is_link_local
    return not is_special and str(a) != "255.255.255.255"


@function("<cidr>.masked()")
def masked(given: Cidr) -> Cidr:
    address = given.ip.address
    spare = address.max_prefixlen - given.length
    return Cidr(Ip(type(address)(int(address) >> spare << spare)), given.length)


@function("<cidr>.containsIP(ip|string)")
def contains_ip(outer: Cidr, given: Ip | str) -> bool:
    inner = ip(given) if isinstance(given, str) else given
    is_same_family = inner.address.version == outer.ip.address.version
    return is_same_family and masked(Cidr(inner, outer.length)) == masked(outer)


@function("<cidr>.containsCIDR(cidr|string)")
def contains_cidr(outer: Cidr, given: Cidr | str) -> bool:
    inner = cidr(given) if isinstance(given, str) else given
    return inner.length >= outer.length and contains_ip(outer, inner.ip)


_OF_IP: dict[str, Callable[[Ip], object]] = {
    "string(ip)": lambda ip: str(ip.address),
    "<ip>.family()": lambda ip: ip.address.version,
    "<ip>.isUnspecified()": lambda ip: ip.address.is_unspecified,
    "<ip>.isLoopback()": lambda ip: ip.address.is_loopback,
    "<ip>.isLinkLocalUnicast()": lambda ip: ip.address.is_link_local,
}
_OF_CIDR: dict[str, Callable[[Cidr], object]] = {
    "string(cidr)": lambda cidr: f"{cidr.ip.address}/{cidr.length}",
    "<cidr>.ip()": lambda cidr: cidr.ip,
    "<cidr>.prefixLength()": lambda cidr: cidr.length,
}
_GETTERS: dict[str, Function] = {**_OF_IP, **_OF_CIDR}
for signature, body in _GETTERS.items():
    function(signature)(body)
