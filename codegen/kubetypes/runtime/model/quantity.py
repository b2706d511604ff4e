"""The value of a Quantity, and its text."""

from __future__ import annotations

import re
from decimal import ROUND_UP, Context, Decimal

from .errors import EncodeError
from .scalars import Quantity

_MAX_DIGITS = 1000
"""Bounds the text and the value, so that `1e999999999` costs nothing."""
_EXACT = Context(prec=3 * _MAX_DIGITS, Emin=-999_999, Emax=999_999, traps=[])
_NANO = Decimal("1e-9")
_MAX_BINARY = Decimal(2**63 - 1)
_TOO_LARGE = f"a quantity cannot have more than {_MAX_DIGITS} digits"

_POWERS_OF_TEN = dict(zip([*"num", "", *"kMGTPE"], range(-9, 19, 3), strict=True))
_SUFFIXES = {power: suffix for suffix, power in _POWERS_OF_TEN.items()}
_QUANTITY = re.compile(
    r" *(?P<number>[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+))"
    r"(?:(?P<binary>[KMGTPE])i|[eE](?P<exponent>[-+]?[0-9]+)|(?P<si>[numkMGTPE]?)) *"
)


def parse_quantity(quantity: Quantity) -> Decimal:
    """The amount that the server reads from `"500m"`, `"1Gi"`, `2` or `0.1`.

    Like the server, this rounds what is finer than `1n` away from zero, and caps an
    amount with a binary suffix at 2**63 - 1. Raises ValueError for a malformed one.
    """
    amount, is_binary = _read(quantity)
    if not amount:
        return Decimal(0)
    if is_binary:
        amount = min(amount.copy_abs(), _MAX_BINARY).copy_sign(amount)
    rounded = amount.quantize(_NANO, ROUND_UP, _EXACT)
    return Decimal(f"{rounded:f}".rstrip("0"))


def format_quantity(amount: Quantity, *, binary: bool | None = None) -> str:
    """An amount as the server spells it: `500m` for 0.5, and `1Gi` for 2**30.

    `binary` picks the family of the suffix. By default text keeps its own, and a number
    takes the shorter. Raises ValueError for an amount that the server would round.
    """
    exact, is_binary = _read(amount)
    if exact != parse_quantity(amount):
        raise ValueError(
            f"the server would round {amount}: a quantity has at most nine decimals,"
            " and one with a binary suffix is below 8Ei"
        )
    if binary is None and isinstance(amount, str):
        if not is_binary:
            return canonical_quantity(amount)
        binary = True
    in_tens = canonical_quantity(exact)
    if binary is False or exact.copy_abs() > _MAX_BINARY:
        return in_tens
    kibi, rest = _EXACT.divmod(exact, 1024)
    in_twos = in_tens if rest else canonical_quantity(f"{int(kibi)}Ki")
    return in_twos if binary else min(in_tens, in_twos, key=len)


def write_decimal(value: object) -> str:
    """Any other type is an EncodeError."""
    if not isinstance(value, Decimal):
        raise EncodeError(f"a {type(value).__name__} has no JSON form")
    try:
        return format_quantity(value)
    except ValueError as error:
        raise EncodeError(str(error)) from None


def canonical_quantity(quantity: Quantity, finest: Decimal = _NANO) -> str:
    """The text that the server stores: `500m` for `0.5`, and `1Gi` for `1024Mi`.

    It keeps the family of the suffix. What is finer than `finest` is rounded up.
    """
    amount = parse_quantity(quantity).quantize(finest, ROUND_UP, _EXACT)
    number, power = int(amount.scaleb(9, _EXACT)), -9
    if not number:
        return "0"
    match = _QUANTITY.fullmatch(quantity) if isinstance(quantity, str) else None
    if match and match["binary"] and abs(int(amount)) >= 1024 and amount == int(amount):
        number, power = int(amount), 0
        while number % 1024 == 0 and power < 6:
            number, power = number // 1024, power + 1
        return f"{number}{' KMGTPE'[power]}i" if power else str(number)
    while number % 1000 == 0:
        number, power = number // 1000, power + 3
    if power and (power not in _SUFFIXES or (match and match["exponent"])):
        return f"{number}e{power}"
    return f"{number}{_SUFFIXES[power]}"


def _read(quantity: Quantity) -> tuple[Decimal, bool]:
    """The amount before any rounding, and whether its suffix is binary."""
    text = _text_of(quantity)
    match = _QUANTITY.fullmatch(text)
    if match is None:
        raise ValueError(f"{text!r} is not a quantity, such as 500m, 1.5Gi or 1e3")
    amount = Decimal(match["number"])
    if match["binary"]:
        factor = 1024 ** ("KMGTPE".index(match["binary"]) + 1)
        return _EXACT.multiply(amount, factor), True
    power = int(match["exponent"] or _POWERS_OF_TEN[match["si"]])
    # Past these bounds, the amount is too large or rounds to 1n all the same.
    bound = 2 * _MAX_DIGITS
    amount = amount.scaleb(max(-bound, min(power, bound)), _EXACT)
    if amount and amount.adjusted() >= _MAX_DIGITS:
        raise ValueError(_TOO_LARGE)
    return amount, False


def _text_of(quantity: object) -> str:
    if isinstance(quantity, Decimal):
        quantity = str(quantity)
    if isinstance(quantity, bool) or not isinstance(quantity, str | int | float):
        found = type(quantity).__name__
        raise TypeError(f"a quantity is a str, int, float or Decimal, not {found}")
    if isinstance(quantity, float):
        return float.__repr__(quantity)  # What JSON holds: 0.1, not its binary value.
    if isinstance(quantity, int):
        if abs(quantity) >= 10**_MAX_DIGITS:
            raise ValueError(_TOO_LARGE)
        return int.__repr__(quantity)
    if len(quantity) > _MAX_DIGITS:
        raise ValueError(_TOO_LARGE)
    return quantity
