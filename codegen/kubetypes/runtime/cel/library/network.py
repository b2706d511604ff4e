"""IP addresses, CIDR ranges and URLs, as Go reads them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from operator import attrgetter
from urllib.parse import quote, unquote, unquote_plus, unquote_to_bytes

from ...validate.formats import is_uri
from ..cost import traverse
from ..functions import function, succeeds
from ..values import CelError

_LONGEST_IP = 45
_URL_PARTS = (
    r"(?s)(?:([A-Za-z][-+.A-Za-z0-9]*):)?(?:(?!^///)//([^/?#]*@)?([^/?#]*))?"
    r"([^?#]*)\??([^#]*)#?(.*)"
)
_BAD_ESCAPE = "%(?![0-9A-Fa-f]{2})"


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
        address = ip_address(text[: _LONGEST_IP + 1])
    except ValueError:
        raise CelError("the string is not an IP address") from None
    if isinstance(address, IPv6Address) and (address.scope_id or address.ipv4_mapped):
        raise CelError("an IP address must have no zone, and not be IPv4-mapped")
    return Ip(address)


@function("cidr(string)")
def cidr(text: str) -> Cidr:
    found = re.fullmatch(f"(.{{,{_LONGEST_IP}}})/(0|[1-9][0-9]{{,2}})", text)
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


@function("string(ip|cidr)")
def spell(given: Ip | Cidr) -> str:
    if isinstance(given, Ip):
        return str(given.address)
    return f"{given.ip.address}/{given.length}"


@dataclass(frozen=True)
class Url:
    scheme: str
    user: str
    host: str
    path: str
    query: str
    fragment: str


@function("isURL(string)")
def is_url(text: str) -> bool:
    traverse(len(text))
    return is_uri(text)


@function("url(string)")
def url(text: str) -> Url:
    scheme, user, host, path, query, fragment = re.findall(_URL_PARTS, text)[0]
    if not is_url(text) or re.search(_BAD_ESCAPE, fragment):
        raise CelError("the string is not an absolute URL or path")
    if not re.fullmatch(r"(?a)[-\w.~!$&'()*+,;=:@\[\]%/]*", path):
        path = quote(unquote_to_bytes(path.encode(errors="replace")), "$&+,/:;=@")
    return Url(scheme.lower(), user, unquote(host), path, query, fragment)


@function("<url>.getHostname()")
def get_hostname(url: Url) -> str:
    traverse(len(url.host))
    name = re.sub(r":[0-9]*\Z", "", url.host)
    return name[1:-1] if name.startswith("[") and name.endswith("]") else name


@function("<url>.getPort()")
def get_port(url: Url) -> str:
    traverse(len(url.host))
    return "".join(re.findall(r":([0-9]*)\Z", url.host))


@function("<url>.getEscapedPath()")
def get_escaped_path(url: Url) -> str:
    """An opaque URL, such as `mailto:a@example.com`, has none."""
    return "" if url.scheme and not url.path.startswith("/") else url.path


@function("<url>.getQuery()")
def get_query(url: Url) -> dict[str, list[str]]:
    traverse(len(url.query))
    found: dict[str, list[str]] = {}
    for pair in url.query.split("&"):
        if pair and not re.search(f";|{_BAD_ESCAPE}", pair):
            key, _, value = pair.partition("=")
            found.setdefault(unquote_plus(key), []).append(unquote_plus(value))
    return found


_GETTERS = {
    "<ip>.family()": "address.version",
    "<ip>.isUnspecified()": "address.is_unspecified",
    "<ip>.isLoopback()": "address.is_loopback",
    "<ip>.isLinkLocalUnicast()": "address.is_link_local",
    "<cidr>.ip()": "ip",
    "<cidr>.prefixLength()": "length",
    "<url>.getScheme()": "scheme",
    "<url>.getHost()": "host",
}
for signature, attribute in _GETTERS.items():
    function(signature)(attrgetter(attribute))
