"""The value of a Quantity."""

from __future__ import annotations

import re
from decimal import ROUND_UP, Context, Decimal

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
    text = _text_of(quantity)
    match = _QUANTITY.fullmatch(text)
    if match is None:
        raise ValueError(f"{text!r} is not a quantity, such as 500m, 1.5Gi or 1e3")
    amount = Decimal(match["number"])
    if match["binary"]:
        amount = _EXACT.multiply(amount, 1024 ** ("KMGTPE".index(match["binary"]) + 1))
        amount = min(amount.copy_abs(), _MAX_BINARY).copy_sign(amount)
    else:
        power = int(match["exponent"] or _POWERS_OF_TEN[match["si"]])
        # Past these bounds, the amount is too large or rounds to 1n all the same.
        bound = 2 * _MAX_DIGITS
        amount = amount.scaleb(max(-bound, min(power, bound)), _EXACT)
    if not amount:
        return Decimal(0)
    if amount.adjusted() >= _MAX_DIGITS:
        raise ValueError(_TOO_LARGE)
    rounded = amount.quantize(_NANO, ROUND_UP, _EXACT)
    return Decimal(f"{rounded:f}".rstrip("0"))


def canonical_quantity(quantity: Quantity, finest: Decimal = _NANO) -> str:
    """The text that the server stores: `500m` for `0.5`, and `1Gi` for `1024Mi`.

    It keeps the family of the suffix. What is finer than `finest` is rounded up.
    """
    amount = parse_quantity(quantity).quantize(finest, ROUND_UP, _EXACT)
    number, power = int(amount.scaleb(9, _EXACT)), -9
    if not number:
        return "0"
    match = _QUANTITY.fullmatch(quantity) if isinstance(quantity, str) else None
    if match and match["binary"] and abs(amount) >= 1024 and amount == int(amount):
        number, power = int(amount), 0
        while number % 1024 == 0 and power < 6:
            number, power = number // 1024, power + 1
        return f"{number}{' KMGTPE'[power]}i" if power else str(number)
    while number % 1000 == 0:
        number, power = number // 1000, power + 3
    if power and (power not in _SUFFIXES or (match and match["exponent"])):
        return f"{number}e{power}"
    return f"{number}{_SUFFIXES[power]}"


def _text_of(quantity: object) -> str:
    if isinstance(quantity, bool) or not isinstance(quantity, str | int | float):
        found = type(quantity).__name__
        raise TypeError(f"a quantity is a str, an int or a float, not {found}")
    if isinstance(quantity, float):
        return float.__repr__(quantity)  # What JSON holds: 0.1, not its binary value.
    if isinstance(quantity, int):
        if abs(quantity) >= 10**_MAX_DIGITS:
            raise ValueError(_TOO_LARGE)
        return int.__repr__(quantity)
    if len(quantity) > _MAX_DIGITS:
        raise ValueError(_TOO_LARGE)
    return quantity
