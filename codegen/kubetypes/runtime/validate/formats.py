"""The string formats that the API server checks. It ignores any other."""

from __future__ import annotations

import re
from collections.abc import Callable

from ..server.names import DNS_LABEL, DNS_SUBDOMAIN
from ..server.schema import Node
from ..server.value_types import is_date, is_date_time
from . import addresses
from .patterns import searcher

Test = Callable[[str], object]

_HEX = "[0-9a-fA-F]"
_BASE64 = "[A-Za-z0-9+/]"
_COLOUR = r"\s*([1-9]?\d|1\d\d|2[0-4]\d|25[0-5])\s*"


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
    "cidr": addresses.is_cidr,
    "creditcard": _is_credit_card,
    "date": is_date,
    "datetime": is_date_time,
    "duration": _is_duration,
    "email": addresses.is_email,
    "hostname": addresses.is_hostname,
    "ipv4": addresses.is_ipv4,
    "ipv6": addresses.is_ipv6,
    "isbn": lambda text: _is_isbn10(text) or _is_isbn13(text),
    "isbn10": _is_isbn10,
    "isbn13": _is_isbn13,
    "k8slongname": DNS_SUBDOMAIN.test,
    "k8sshortname": DNS_LABEL.test,
    "uri": addresses.is_uri,
}
