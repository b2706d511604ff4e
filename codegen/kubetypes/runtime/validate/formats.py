"""Tests of text: patterns, and the formats that the server does not ignore."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from ..server.names import DNS_LABEL, DNS_SUBDOMAIN
from ..server.schema import Node
from ..server.value_types import is_date, is_date_time

Test = Callable[[str], object]

_HEX = "[0-9a-fA-F]"
_BASE64 = "[A-Za-z0-9+/]"
_COLOUR = r"\s*([1-9]?\d|1\d\d|2[0-4]\d|25[0-5])\s*"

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


@cache
def searcher(pattern: str) -> Test:
    """A test of whether a pattern of Go's matches anywhere in a text."""
    from .patterns import Matcher, foreign_pattern  # No built-in kind has a pattern.
    from .patterns.syntax import NotGoSyntax, parse

    try:
        return Matcher(parse(pattern)).search
    except NotGoSyntax:
        return foreign_pattern(pattern).search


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
    from unicodedata import category

    return {"L": "a", "S": "+"}.get(category(character)[0], "!")


def is_ipv4(text: str) -> bool:
    is_dotted = "." in text and text[-1].isdigit()
    return is_dotted and _is_ip(_without_leading_zeros(text))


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


def _uuid(version: str = _HEX, variant: str = _HEX) -> str:
    three = f"{_HEX}{{3}}"
    groups = f"{_HEX}{{8}}", f"{_HEX}{{4}}", version + three, variant + three
    return f"^{'-?'.join(groups)}-?{_HEX}{{12}}$"


def _mac(digits: int, separator: str) -> str:
    group = f"{_HEX}{{{digits}}}"
    counts = (length // digits - 1 for length in (12, 16, 40))
    return "|".join(f"{group}({separator}{group}){{{count}}}" for count in counts)


PATTERNS = {
    "bsonobjectid": f"^{_HEX}{{24}}$",
    "byte": f"^({_BASE64}{{4}})*{_BASE64}{{2}}(==|{_BASE64}=|{_BASE64}{{2}})$",
    "hexcolor": f"^#?({_HEX}{{3}}){{1,2}}$",
    "mac": f"^({_mac(2, ':')}|{_mac(2, '-')}|{_mac(4, '[.]')})$",
    "rgbcolor": rf"^rgb\({_COLOUR},{_COLOUR},{_COLOUR}\)$",
    "ssn": r"^\d{3}[- ]\d{2}[- ]\d{4}$",
    "uuid": _uuid(),
    "uuid3": _uuid("3"),
    "uuid4": _uuid("4", "[89abAB]"),
    "uuid5": _uuid("5", "[89abAB]"),
}
"""The formats that a pattern says all about."""

_GO_DURATION = r"^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$"
_WORDY_DURATION = (
    r"\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)($|[^a-zµ])"
    "|nano|micro|milli|sec|min|hour|day|week)"
)
_CARD = (
    r"^(4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}"
    r"|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11})$"
)


_NAMES_SINCE = (1, 35)


def format_of(node: Node) -> str:
    """The format that the node's release holds its strings to, if any."""
    if node.form == "date-time":
        return "date-time"
    if node.form == "bytes" and node.dialect == "custom":
        return "byte"
    is_name = format_key(node.format).startswith("k8s")
    return "" if is_name and not node.schemas.is_at_least(_NAMES_SINCE) else node.format


def format_key(name: str) -> str:
    """The server reads `date-time` and `datetime` alike."""
    return name.replace("-", "")


def format_test(name: str) -> Test | None:
    key = format_key(name)
    return searcher(PATTERNS[key]) if key in PATTERNS else _TESTS.get(key)


def is_go_duration(text: str) -> object:
    return searcher(_GO_DURATION)(text)


def _is_duration(text: str) -> object:
    return is_go_duration(text) or searcher(_WORDY_DURATION)(text.lower())


def _is_credit_card(text: str) -> bool:
    number = re.sub("[^0-9]", "", text)
    if not searcher(_CARD)(number):
        return False
    digits = [*map(int, reversed(number))]
    doubled = (sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return (sum(digits[::2]) + sum(doubled)) % 10 == 0


def _isbn_digits(text: str, form: str) -> list[int]:
    number = re.sub("[-\t\n\f\r ]", "", text)
    return [*map("0123456789X".index, number)] if re.fullmatch(form, number) else []


def _is_isbn10(text: str) -> bool:
    digits = _isbn_digits(text, "[0-9]{9}[0-9X]")
    return (
        bool(digits) and sum(n * digit for n, digit in enumerate(digits, 1)) % 11 == 0
    )


def _is_isbn13(text: str) -> bool:
    digits = _isbn_digits(text, "[0-9]{13}")
    return bool(digits) and (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10 == 0


_TESTS: dict[str, Test] = {
    "cidr": is_cidr,
    "creditcard": _is_credit_card,
    "date": is_date,
    "datetime": is_date_time,
    "duration": _is_duration,
    "email": is_email,
    "hostname": is_hostname,
    "ipv4": is_ipv4,
    "ipv6": is_ipv6,
    "isbn": lambda text: _is_isbn10(text) or _is_isbn13(text),
    "isbn10": _is_isbn10,
    "isbn13": _is_isbn13,
    "k8slongname": DNS_SUBDOMAIN.test,
    "k8sshortname": DNS_LABEL.test,
    "uri": is_uri,
}
