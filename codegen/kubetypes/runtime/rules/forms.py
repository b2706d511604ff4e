"""The forms of values that many structs share, beyond those of names."""

from __future__ import annotations

import re
from decimal import ROUND_UP, Context, Decimal
from functools import lru_cache

from ..model.quantity import parse_quantity
from ..model.scalars import IntOrString, Quantity
from ..server.names import DNS_SUBDOMAIN, NameForm
from ..validate.formats import is_cidr, is_ipv4, is_ipv6
from ..validate.metadata import annotation_problems, label_problems
from .checks import at_least, between
from .rule_language import Rule, must

_is_port_name = re.compile("(?=.*[a-z])(?=.{1,15}$)[a-z0-9]+(-[a-z0-9]+)*").fullmatch
_is_percentage = re.compile("[0-9]{1,18}%").fullmatch
_is_file_name = re.compile(r"(?!\.\.|\.$)[-._a-zA-Z0-9]{1,253}").fullmatch
_WIDE = Context(prec=2000)


@lru_cache(maxsize=256)
def amount(quantity: Quantity) -> Decimal:
    """The server rounds an amount of a resource up to thousandths."""
    return parse_quantity(quantity).quantize(Decimal("0.001"), ROUND_UP, _WIDE)


def count_of(value: IntOrString) -> int | None:
    """The number in `3` or `"25%"`."""
    if isinstance(value, int):
        return value
    return int(value[:-1]) if _is_percentage(value) else None


def is_ip(text: str) -> bool:
    return is_ipv4(text) or is_ipv6(text)


def or_empty(form: NameForm) -> NameForm:
    return NameForm(lambda text: not text or form.test(text), form.message)


LABELS = label_problems
LABELS_AND_ANNOTATIONS: Rule = {"labels": LABELS, "annotations": annotation_problems}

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
PORT = between(1, 65535)
PORT_NAME = NameForm(_is_port_name, f"must be {_PORT_NAME}")
PORT_OR_NAME = must(
    lambda port: 1 <= port <= 65535 if isinstance(port, int) else _is_port_name(port),
    f"must be a number from 1 to 65535, or a port's name: {_PORT_NAME}",
)
IP = NameForm(is_ip, "must be an IP address, such as 10.9.8.7")
CIDR = NameForm(is_cidr, "must be a CIDR, such as 10.9.8.0/24")
HOST = NameForm(
    lambda host: DNS_SUBDOMAIN.test(host.removeprefix("*.")),
    f"{DNS_SUBDOMAIN.message}, after an optional '*.'",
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

DATA_KEY = NameForm(
    _is_file_name,
    "must be at most 253 letters, digits, '-', '_' or '.', and not start with '..'",
)
NO_PARENT = NameForm(lambda path: ".." not in path.split("/"), "must not hold '..'")
RELATIVE_PATH: Rule = [
    NO_PARENT,
    must(lambda path: not path.startswith("/"), "must be a relative path"),
]
TRIMMED = must(lambda text: text == text.strip(), "must not start or end with a space")
