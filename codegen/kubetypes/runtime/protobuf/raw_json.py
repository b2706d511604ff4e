"""JSON of any shape, which protobuf carries as text: RawExtension and FieldsV1."""

from __future__ import annotations

import json
from typing import Any

from ..model.encode import encode_any
from ..model.errors import MAX_DEPTH
from ..model.json_text import JsonText, parsed
from ..model.json_values import check_depth
from ..model.text import load_json
from .wire import FIRST, delimited, read_text

_dumps = json.JSONEncoder(
    ensure_ascii=False,
    separators=(",", ":"),
    check_circular=False,
    default=parsed,
).encode
_ESCAPED_BY_GO = "<>&\u2028\u2029"


def read_json(raw: bytes, depth: int) -> Any:
    """Checks the text but keeps it as text, since building its dicts is slow."""
    if not raw:
        return None
    value = load_json(read_text(raw))
    # The count of non-empty brackets bounds the depth, so few texts need a walk.
    deepest = depth + raw.count(b"{") + raw.count(b"[")
    if deepest >= MAX_DEPTH and deepest - raw.count(b"{}") + 1 >= MAX_DEPTH:
        check_depth(value, depth)
    return JsonText(raw) if value.__class__ is dict else value


def write_json(value: object) -> bytes:
    """The message that holds the text, spelt as Go spells it."""
    if isinstance(value, JsonText):
        return delimited(FIRST, value.text)
    is_unparsed = type(value).__module__ == "msgspec"  # Its managed fields stay text.
    text = _dumps(value if is_unparsed else encode_any(value, for_text=True))
    for character in _ESCAPED_BY_GO:
        text = text.replace(character, f"\\u{ord(character):04x}")
    # The error handler turns a lone surrogate into JSON's own escape for it.
    return delimited(FIRST, text.encode(errors="backslashreplace"))
