"""The formats that the server checks with Go's own parsers of addresses."""

from __future__ import annotations

import re
from unicodedata import category

from .patterns import searcher

_HEX = "[0-9A-Fa-f]"
_USER = r"^[-\w.~!$&'()*+,;=:@%]*$"
_HOST_PART = rf"""([-\w.~!$&'()*+,;=\]<>"]|[^\x00-\x7f]|%25|%[89A-Fa-f]{_HEX})"""
_HOST = rf"^(({_HOST_PART}|:)*:\d*|{_HOST_PART}*)$"

_ATOM = r"([-\w!#$%&'*+/=?^`{|}~]|[^\x00-\x7f])+"
_DOTTED = rf"{_ATOM}(\.{_ATOM})*"
_QUOTED_PART = r'([^"\\\x00-\x08\n-\x1f\x7f]|\\[^\x00-\x08\n-\x1f\x7f])'
_BLANKS = r"[ \t]*"
_ADDRESS = rf'{_BLANKS}({_DOTTED}|"{_QUOTED_PART}+")@{_BLANKS}({_DOTTED}|\[[\w.:]+\])'
_COMMENTS = rf"({_BLANKS}\([^()]*\))*{_BLANKS}"
_NAME = rf'(({_ATOM}|\.|"{_QUOTED_PART}*"){_COMMENTS})'
_MAILBOX = f"({_ADDRESS}|{_BLANKS}{_NAME}*<{_ADDRESS}>){_COMMENTS}"
_EMAIL = f"^({_MAILBOX}|{_BLANKS}{_NAME}+:{_MAILBOX};{_COMMENTS})$"

_LETTER = "0-9A-Za-z$+<=>^`|~"
_LABEL = f"[{_LETTER}]([-{_LETTER}]*[{_LETTER}])?"
_HOSTNAME = rf"^([{_LETTER}]-?[{_LETTER}]*|({_LABEL}\.)+[A-Za-z]{{2,}})$"


def is_uri(text: str) -> bool:
    """An absolute URI or an absolute path, as in an HTTP request."""
    if text == "*":
        return True
    if re.search(r"[\x00-\x1f\x7f]", text):
        return False
    scheme = re.match("[A-Za-z][-+.A-Za-z0-9]*:", text)
    rest = text[scheme.end() if scheme else 0 :].partition("?")[0]
    if not rest.startswith("/"):
        return bool(scheme)
    if re.search(f"%(?!{_HEX}{_HEX})", rest):
        return False
    if not (scheme and rest.startswith("//")):
        return True
    user, _, host = rest[2:].partition("/")[0].rpartition("@")
    return bool(searcher(_USER)(user)) and _is_host(host)


def _is_host(host: str) -> bool:
    if "[" not in host:
        return bool(searcher(_HOST)(host))
    found = re.fullmatch(r"([^%]*)(%25[-\w.~]+)?\](:[0-9]*)?", host.rpartition("[")[2])
    return found is not None and is_ipv6(found[1])


def is_email(text: str) -> bool:
    return bool(searcher(_EMAIL)(text))


def is_hostname(text: str) -> bool:
    data = text.encode(errors="replace")
    fits = len(data) <= 255 and max(map(len, data.split(b"."))) <= 63
    return fits and bool(searcher(_HOSTNAME)("".join(map(_ascii_peer, text))))


def _ascii_peer(character: str) -> str:
    """Any letter or symbol may be in a hostname, and listing them all is slow."""
    if character.isascii():
        return character
    return {"L": "a", "S": "+"}.get(category(character)[0], "!")


def is_ipv4(text: str) -> bool:
    return "." in text and _is_ip(_without_leading_zeros(text))


def is_ipv6(text: str) -> bool:
    return ":" in text and _is_ip(text)


def is_cidr(text: str) -> bool:
    address, _, bits = _without_leading_zeros(text).partition("/")
    most = 128 if ":" in address else 32
    return (
        _is_ip(address) and bool(re.fullmatch("[0-9]{1,3}", bits)) and int(bits) <= most
    )


def _without_leading_zeros(text: str) -> str:
    return re.sub(f"(?<!{_HEX})0+(?={_HEX})", "", text)


def _is_ip(text: str) -> bool:
    from ipaddress import ip_address

    try:
        ip_address(text)
    except ValueError:
        return False
    return "%" not in text
