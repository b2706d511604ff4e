"""Go's integers, which have 64 bits."""

from __future__ import annotations

from .values import CelError, Uint


def checked_int(number: int) -> int:
    if not -(2**63) <= number < 2**63:
        raise CelError("integer overflow")
    return int(number)


def checked_uint(number: int) -> Uint:
    if not 0 <= number < 2**64:
        raise CelError("unsigned integer overflow")
    return Uint(number)


def quotient(left: int, right: int) -> int:
    """Rounded towards zero, as in Go."""
    if not right:
        raise CelError("division by zero")
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)
