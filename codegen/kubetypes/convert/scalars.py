"""Times and bytes as Python values, where those write the same text again."""

from datetime import UTC, datetime

from ..runtime.model.scalars import read_bytes, read_time, write_bytes, write_time
from .expressions import Expression, call, plain
from .names import Names

TIME_PRECISIONS = {"time": "seconds", "micro-time": "microseconds", "date-time": "auto"}


def time_expression(text: str, precision: str, names: Names) -> Expression | None:
    """None if a datetime would be written otherwise. May raise DecodeError."""
    read = read_time(text)
    parts = [*read.timetuple()[:6], read.microsecond]
    moment = datetime.combine(read.date(), read.time(), UTC)
    if write_time(moment, precision) != text:
        return None
    while len(parts) > 3 and not parts[-1]:
        parts.pop()
    if len(parts) == 4:  # An hour reads better with its minutes.
        parts.append(0)
    return call(names.use("datetime"), *map(str, parts), tzinfo=names.use("UTC"))


def bytes_expression(text: str, names: Names) -> Expression | None:
    """None if the bytes would be written otherwise. May raise DecodeError.

    They stay in base64, so the module shows no more of a Secret than its manifest.
    """
    if write_bytes(bytes(read_bytes(text))) != text:
        return None
    return call(names.use("b64decode"), plain(text)) if text else 'b""'
