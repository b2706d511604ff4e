"""JSON of any shape, which protobuf carries as text: RawExtension and FieldsV1."""

from __future__ import annotations

import json
from typing import Any

from ...values.json_values import check_depth
from ...values.limits import MAX_DEPTH
from ...values.text import load_json
from ..encode import encode_any
from .wire import read_text

# Built once, since a list holds many small texts. `int` refuses NaN and Infinity.
_loads = json.JSONDecoder(parse_constant=int).decode
_dumps = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False
).encode
_ESCAPED_BY_GO = "<>&\u2028\u2029"
_OTHER_SPELLINGS = (" ", "\n", "\\u", *_ESCAPED_BY_GO)
"""Signs that a text may not be as we would write it."""


class Verbatim(dict[str, Any]):
    """A JSON object that we would spell otherwise, with the bytes it was read from.

    The server compares a ControllerRevision's data as bytes, so spelling matters.
    """

    theirs: bytes
    ours: bytes


def read_json(raw: bytes, depth: int) -> Any:
    if not raw:
        return None
    text = read_text(raw)
    try:
        value = _loads(text)
    except (ValueError, RecursionError):
        value = load_json(text)  # It says what is wrong.
    # Only what has content can nest. Few texts have enough of that to need a walk.
    deepest = depth + text.count("{") + text.count("[")
    if deepest >= MAX_DEPTH and deepest - text.count("{}") + 1 >= MAX_DEPTH:
        check_depth(value, depth)
    if text.lstrip().startswith("{") and any(map(text.__contains__, _OTHER_SPELLINGS)):
        return remembering(value, raw)
    return value


def remembering(value: dict[str, Any], raw: bytes) -> dict[str, Any]:
    """`value`, such that it is written as `raw` for as long as it is unchanged."""
    ours = _spelling(value)
    if ours == raw:
        return value
    verbatim = Verbatim(value)
    verbatim.theirs, verbatim.ours = raw, ours
    return verbatim


def write_json(value: object) -> bytes:
    ours = _spelling(encode_any(value))
    return value.theirs if type(value) is Verbatim and ours == value.ours else ours


def _spelling(value: object) -> bytes:
    text = _dumps(value)
    for character in _ESCAPED_BY_GO:
        text = text.replace(character, f"\\u{ord(character):04x}")
    # The error handler turns a lone surrogate into JSON's own escape for it.
    return text.encode(errors="backslashreplace")
