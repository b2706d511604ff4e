"""Kubernetes' special scalar types, and the text forms of times and bytes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, SupportsIndex, TypeAlias

from .errors import DecodeError, EncodeError, wrong_type

if TYPE_CHECKING:
    from datetime import UTC, datetime
    from decimal import Decimal

    Quantity: TypeAlias = str | int | float | Decimal
    """An amount such as `"500m"` or `"1Gi"`. `parse_quantity` gives its value."""
else:
    Quantity = str | int | float  # Importing `decimal` would slow every program.

    # Use the real `datetime`, even if a test has mocked it during this import.
    from _datetime import UTC, datetime

    datetime = next(cls for cls in datetime.__mro__ if cls.__module__ == "datetime")

IntOrString: TypeAlias = int | str
Time: TypeAlias = Annotated[datetime, "seconds"]
"""An aware datetime, written in UTC with whole seconds."""
MicroTime: TypeAlias = Annotated[datetime, "microseconds"]
"""An aware datetime, written in UTC with six decimals."""

ZERO_TIME = datetime(1, 1, 1, tzinfo=UTC)


class Timestamp(datetime):
    """A datetime that remembers the text it was read from.

    Arithmetic and `replace` give a value without the text, which is then formatted.
    """

    __slots__ = ("text",)
    text: str

    @classmethod
    def of_checked(cls, text: str) -> Timestamp:
        moment = cls.fromisoformat(text.upper())
        moment.text = text
        return moment

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return datetime.fromisoformat, (self.isoformat(),)  # Names no runtime class.

    def __repr__(self) -> str:
        return repr(datetime.combine(self.date(), self.timetz()))


class MicroTimestamp(Timestamp):
    """Its text has six decimals, and is reused only in another MicroTime field."""

    __slots__ = ()


class OddlySpeltBytes(bytes):
    """Bytes whose base64 text was not the canonical one, such as wrapped lines."""

    text: str

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (self[:],)


def timestamp_class(precision: str) -> type[Timestamp]:
    return MicroTimestamp if precision == "microseconds" else Timestamp


def check_time(text: object, depth: int = 0) -> None:
    if not isinstance(text, str):
        raise wrong_type(text, str)
    try:
        if datetime.fromisoformat(text.upper()).tzinfo is not None:
            return
    except ValueError:
        pass
    raise DecodeError("expected an RFC 3339 time, such as 2027-01-02T03:04:05Z")


def read_time(text: Any, cls: type[Timestamp] = Timestamp) -> Timestamp:
    check_time(text)
    return cls.of_checked(text)


def write_time(moment: datetime, precision: str = "auto") -> str:
    """RFC 3339 text. `precision` is a `timespec` of `datetime.isoformat`."""
    if type(moment) is timestamp_class(precision):
        text: str | None = getattr(moment, "text", None)
        if text is not None:
            return text
    if moment.utcoffset() is None:
        raise EncodeError("the datetime has no time zone; give it a tzinfo")
    try:
        return moment.astimezone(UTC).isoformat(timespec=precision)[:-6] + "Z"
    except OverflowError:
        raise EncodeError("in UTC, the time is outside the years 1 to 9999") from None


def read_bytes(text: object) -> bytes:
    from binascii import a2b_base64

    if not isinstance(text, str):
        raise wrong_type(text, str)
    try:
        # Go skips line breaks in base64, and nothing else.
        data = a2b_base64(text.replace("\n", "").replace("\r", ""), strict_mode=True)
    except ValueError:
        raise DecodeError("expected base64 text") from None
    if write_bytes(data) == text:
        return data
    odd = OddlySpeltBytes(data)
    odd.text = text
    return odd


def write_bytes(data: bytes | bytearray) -> str:
    from binascii import b2a_base64

    if isinstance(data, OddlySpeltBytes):
        return data.text
    return b2a_base64(data, newline=False).decode()


def as_json(number: float) -> int | float:
    """kubectl passes a manifest through JSON text, where 1.0 is written 1."""
    if not number.is_integer() or abs(number) >= 2**63:
        return number
    digits, _, power = repr(number).partition("e")  # As Go does, in the fewest digits.
    whole, _, fraction = digits.partition(".")
    return int(whole + fraction.ljust(int(power), "0")) if power else int(number)
