"""Amounts such as `500m` and `1Gi`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from fractions import Fraction

from ...model.quantity import parse_quantity
from ..cost import traverse
from ..functions import function, succeeds
from ..values import CelError
from .operators import comparable

_NANO = -9
_PARTS = r"(?s)([-+]?)0*([0-9]*)\.?([0-9]*)(.*)"


@dataclass(frozen=True, order=True)
class Quantity:
    amount: Fraction
    scale: int = field(compare=False)
    """The power of ten that Go counts it in. So `1000m` and `1.5Gi` are no integers."""


@function("quantity(string)")
def quantity(text: str) -> Quantity:
    traverse(len(text))
    sign, whole, fraction, suffix = re.findall(_PARTS, text)[0]
    try:
        # Go reads a missing number as 0, and here trims no space.
        number = f"{sign}{whole or 0}.{fraction}{suffix}"
        amount = parse_quantity(number if text and " " not in text else "")
    except ValueError:
        raise CelError("the string is not a quantity") from None
    digits = len(whole or "0") + len(fraction)
    if suffix.endswith("i"):
        fits = not fraction and digits + 3 * "KMGTPE".index(suffix[0]) <= 11
        return Quantity(Fraction(amount), 0 if fits else _NANO)
    scale = _exponent(suffix) - len(fraction) if digits <= 18 else _NANO
    return Quantity(Fraction(amount), max(scale, _NANO) if amount else min(scale, 0))


def _exponent(suffix: str) -> int:
    if len(suffix) > 1:
        return int(suffix[1:])
    return 3 * "num kMGTPE".index(suffix or " ") - 9


function("isQuantity(string)")(succeeds(quantity))
comparable("quantity")


@function("sign(quantity)", "<quantity>.sign()")
def sign(given: Quantity) -> int:
    return (given.amount > 0) - (given.amount < 0)


@function("<quantity>.isInteger()")
def is_integer(given: Quantity) -> bool:
    return given.scale >= 0 and -(2**63) <= given.amount < 2**63


@function("<quantity>.asInteger()")
def as_integer(given: Quantity) -> int:
    if not is_integer(given):
        raise CelError("the quantity is not an integer")
    return int(given.amount)


@function("<quantity>.asApproximateFloat()")
def as_float(given: Quantity) -> float:
    count = given.amount and given.amount / Fraction(10) ** given.scale
    return float(str(count)) * float(f"1e{given.scale}")


@function("<quantity>.add(quantity|int)")
def add(left: Quantity, right: Quantity | int, sign: int = 1) -> Quantity:
    if isinstance(right, int):
        right = Quantity(Fraction(right), 0)
    # Adding a zero leaves the other side as it was written.
    scale = min((s.scale for s in (left, right) if s.amount), default=left.scale)
    return Quantity(left.amount + sign * right.amount, scale)


@function("<quantity>.sub(quantity|int)")
def subtract(left: Quantity, right: Quantity | int) -> Quantity:
    return add(left, right, -1)
