"""Absolute URLs and absolute paths, as Go's net/url reads them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, unquote_plus, unquote_to_bytes

from ...validate.addresses import is_uri
from ..cost import traverse
from ..functions import function
from ..values import CelError

_PARTS = (
    r"(?s)(?:([A-Za-z][-+.A-Za-z0-9]*):)?(?:(?!^///)//([^/?#]*@)?([^/?#]*))?"
    r"([^?#]*)\??([^#]*)#?(.*)"
)
_BAD_ESCAPE = "%(?![0-9A-Fa-f]{2})"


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
    scheme, user, host, path, query, fragment = re.findall(_PARTS, text)[0]
    if not is_url(text) or re.search(_BAD_ESCAPE, fragment):
        raise CelError("the string is not an absolute URL or path")
    if not re.fullmatch(r"(?a)[-\w.~!$&'()*+,;=:@\[\]%/]*", path):
        path = quote(unquote_to_bytes(path.encode(errors="replace")), "$&+,/:;=@")
    return Url(scheme.lower(), user, unquote(host), path, query, fragment)


@function("<url>.getScheme()")
def get_scheme(url: Url) -> str:
    return url.scheme


@function("<url>.getHost()")
def get_host(url: Url) -> str:
    return url.host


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
