"""Timestamps and durations, to the nanosecond."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import partial

from ..cost import traverse
from ..functions import function
from ..values import YEAR_ONE, CelError, Duration, Timestamp, checked_int, quotient
from .conversions import same

_SECOND = 10**9
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECONDS_OF_YEARS_1_TO_9999 = range(YEAR_ONE, 253402300800)
_UNITS = {
    "ns": 1,
    "us": 10**3,
    "\u00b5s": 10**3,
    "\u03bcs": 10**3,
    "ms": 10**6,
    "s": _SECOND,
    "m": 60 * _SECOND,
    "h": 3600 * _SECOND,
}
_WORDY_UNITS = {
    "ns|nano.*": 1,
    "us|\u00b5s|micro.*": 10**3,
    "ms|milli.*": 10**6,
    "s|sec.*": _SECOND,
    "m|min.*": 60 * _SECOND,
    "h|hr|hour.*": 3600 * _SECOND,
    "d|day.*": 24 * 3600 * _SECOND,
    "w|wk|week.*": 7 * 24 * 3600 * _SECOND,
}
_TERM = rf"(?=\.?[0-9])([0-9]{{0,99}})(?:\.([0-9]{{0,99}}))?({'|'.join(_UNITS)})"
_TIME = (
    r"(?a)(\d{4}-\d\d-\d\d)T(\d?\d:\d\d:\d\d)(?:[.,](\d+))?"
    r"(?:Z|([-+])([01]\d|2[0-4]):([0-5]\d|60))"
)
_NOT_A_TIME = "the string is not an RFC 3339 time"

function("timestamp(timestamp)", "duration(duration)")(same)


def from_schema(text: str, format_name: str) -> Timestamp | Duration:
    """A field may hold more than a rule's literal may, such as `3 days`."""
    if format_name != "duration":
        return timestamp(f"{text}T00:00:00Z" if format_name == "date" else text)
    try:
        return duration(text)
    except CelError:
        terms = re.findall(r"(?a)(?<!\d)(\d{1,19})\s*([a-z\u00b5]+)", text.lower())
    nanos = [
        int(count) * size
        for count, word in terms
        for unit, size in _WORDY_UNITS.items()
        if re.fullmatch(unit, word)
    ]
    if not nanos:
        raise CelError("the string is not a duration")
    return _duration(sum(nanos))


@function("duration(string)")
def duration(text: str) -> Duration:
    traverse(len(text))
    if not re.fullmatch(f"[-+]?(0|({_TERM})+)", text):
        raise CelError("the string is not a duration")
    nanos = sum(
        int(whole + fraction) * _UNITS[unit] // 10 ** len(fraction)
        for whole, fraction, unit in re.findall(_TERM, text)
    )
    return _duration(-nanos if text[0] == "-" else nanos)


@function("timestamp(string)")
def timestamp(text: str) -> Timestamp:
    traverse(len(text))
    if not (found := re.fullmatch(_TIME, text)):
        raise CelError(_NOT_A_TIME)
    day, time, fraction, sign, hours, minutes = found.groups("0")
    try:
        local = datetime.fromisoformat(f"{day}T{time:0>8}Z")
    except ValueError:
        raise CelError(_NOT_A_TIME) from None
    offset = (int(hours) * 3600 + int(minutes) * 60) * (-1 if sign == "-" else 1)
    nanos = int(fraction.ljust(9, "0")[:9])
    return _timestamp((int(local.timestamp()) - offset) * _SECOND + nanos, offset)


@function("timestamp(int)")
def from_seconds(seconds: int) -> Timestamp:
    return _timestamp(seconds * _SECOND, 0)


def _duration(nanos: int) -> Duration:
    return Duration(checked_int(nanos))


def _timestamp(nanos: int, offset: int) -> Timestamp:
    if nanos // _SECOND not in _SECONDS_OF_YEARS_1_TO_9999:
        raise CelError("the time is out of range")
    return Timestamp(nanos, offset)


@function("duration + duration", "duration + timestamp", "timestamp + duration")
def add(
    left: Timestamp | Duration, right: Timestamp | Duration
) -> Timestamp | Duration:
    for side in (left, right):
        if isinstance(side, Timestamp):
            return _timestamp(left.nanos + right.nanos, side.offset)
    return _duration(left.nanos + right.nanos)


@function("duration - duration", "timestamp - timestamp")
def between(left: Timestamp | Duration, right: Timestamp | Duration) -> Duration:
    return _duration(left.nanos - right.nanos)


@function("timestamp - duration")
def earlier(time: Timestamp, span: Duration) -> Timestamp:
    return _timestamp(time.nanos - span.nanos, time.offset)


@function("int(timestamp)")
def to_seconds(time: Timestamp) -> int:
    return time.nanos // _SECOND


@function("int(duration)")
def to_nanos(span: Duration) -> int:
    return span.nanos


@function("string(duration)")
def spell_duration(span: Duration) -> str:
    whole, nanos = divmod(abs(span.nanos), _SECOND)
    seconds = Decimal(repr(whole + nanos / _SECOND))
    return f"{'-' * (span.nanos < 0)}{seconds:f}".removesuffix(".0") + "s"


@function("string(timestamp)")
def spell_timestamp(time: Timestamp) -> str:
    # Go takes offsets of a day or more, which no `tzinfo` can hold.
    text = _local(Timestamp(time.nanos + time.offset * _SECOND), UTC).isoformat()
    fraction = f".{time.nanos % _SECOND:09}".rstrip("0").rstrip(".")
    hours, minutes = divmod(abs(time.offset) // 60, 60)
    zone = f"{'-' if time.offset < 0 else '+'}{hours:02}:{minutes:02}"
    return text[:19] + fraction + (zone if time.offset else "Z")


def _local(time: Timestamp, zone: tzinfo) -> datetime:
    try:
        return (_EPOCH + timedelta(microseconds=time.nanos // 1000)).astimezone(zone)
    except OverflowError:
        raise CelError("the time is out of range") from None


def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    try:
        if found := re.fullmatch("([-+]?)([0-9]{1,2}):([0-9]{1,2})", name):
            offset = timedelta(hours=int(found[2]), minutes=int(found[3]))
            return timezone(-offset if found[1] == "-" else offset)
        return UTC if name in ("", "UTC") else ZoneInfo(name)
    except (ValueError, LookupError, OSError):
        raise CelError("this machine knows no such time zone") from None


def _part_of(take: Callable[[datetime], int], time: Timestamp, zone: str = "") -> int:
    return take(_local(time, _zone(zone)))


def _count_of(unit: int, span: Duration) -> int:
    return quotient(span.nanos, unit)


_PARTS: dict[str, Callable[[datetime], int]] = {
    "FullYear": lambda time: time.year,
    "Month": lambda time: time.month - 1,
    "Date": lambda time: time.day,
    "DayOfMonth": lambda time: time.day - 1,
    "DayOfWeek": lambda time: time.isoweekday() % 7,
    "DayOfYear": lambda time: time.timetuple().tm_yday - 1,
    "Hours": lambda time: time.hour,
    "Minutes": lambda time: time.minute,
    "Seconds": lambda time: time.second,
    "Milliseconds": lambda time: time.microsecond // 1000,
}
_COUNTS = {"Hours": "h", "Minutes": "m", "Seconds": "s", "Milliseconds": "ms"}

for part, take in _PARTS.items():
    method = f"<timestamp>.get{part}"
    function(f"{method}()", f"{method}(string)")(partial(_part_of, take))
for part, unit in _COUNTS.items():
    function(f"<duration>.get{part}()")(partial(_count_of, _UNITS[unit]))
