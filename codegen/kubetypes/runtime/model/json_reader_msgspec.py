"""JSON text to an object, checked by msgspec.

The check is a decode into private Structs, which accept less than `checking` does. What
they refuse takes the standard path, which keeps unknown fields and words the errors.

A Struct notices an unknown key but forgets the keys' order, and a TypedDict does the
opposite. So an object's JSON comes from a second decode, when it is first needed.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache, partial, reduce
from types import GenericAlias
from typing import Annotated, Any, Literal, TypedDict

import msgspec

from .checking import checker_of
from .class_fields import Field
from .errors import MAX_DEPTH
from .json_values import check_depth
from .shapes import Shape
from .state import fields_of
from .text import checked_text, load_json

_MAX_CLASS_DEPTH = 40
"""msgspec does not enforce our depth limit, so it checks only shallower classes."""
_TIME: Any = Annotated[datetime, msgspec.Meta(tz=True)]
_MANAGED_FIELDS = "fieldsV1"
"""This field is most of a server's reply, so it stays text until it is read."""
_UNUSUAL = bytes([*b" \t\r\n[", *range(128, 256)])
_IN_NUMBERS = b"123456789+-.eE"
_MARKS = bytes.maketrans(
    _IN_NUMBERS + _UNUSUAL, b"0" * len(_IN_NUMBERS) + b"!" * len(_UNUSUAL)
)
_LONG_NUMBER = b":00000"
"""As marks. The shortest number that no float holds is `1e309`."""


class _Identity(TypedDict):
    apiVersion: str
    kind: str


_read_identity = msgspec.json.Decoder(_Identity).decode


def read_json(
    text: str | bytes, strict: bool, cls: Any, pick: Callable[[Any], Any] | None = None
) -> Any:
    """`pick` gives the class for the parsed JSON, where `cls` does not."""
    text = checked_text(text)
    if not strict:
        with suppress(ValueError, msgspec.MsgspecError, RecursionError):
            chosen = pick(_read_identity(text)) if pick else cls
            if decoders := _decoders(chosen):
                check, decode = decoders
                check(text)
                return chosen._unbuilt(partial(decode, text))
    data = load_json(text, strict=strict)
    return (pick(data) if pick else cls)._read(data, strict)


@cache
def _decoders(cls: type) -> tuple[Any, Any] | None:
    with suppress(_Unfit, ValueError):  # msgspec refuses a key with `"` or `\`.
        struct, typed_dict, _ = _class_types(cls, 0)
        check, decode = map(msgspec.json.Decoder[Any], (struct, typed_dict))
        return check.decode, decode.decode
    return None


class _Unfit(Exception):
    """Only the standard path can check the class."""


Types = tuple[Any, Any, int]
"""The type that checks a value, the one that decodes it, and how deep it nests."""

_known: dict[type, Types] = {}


def _class_types(cls: Any, depth: int) -> Types:
    if cls not in _known and depth < _MAX_CLASS_DEPTH:
        _known[cls] = _new_class_types(cls, depth)
    if cls not in _known or depth + _known[cls][2] > _MAX_CLASS_DEPTH:
        raise _Unfit
    return _known[cls]


def _new_class_types(cls: Any, depth: int) -> Types:
    members: list[Any] = []
    keys: dict[str, Any] = {}
    afterwards: list[tuple[str, Callable[[Any, int], object]]] = []
    height = 0
    for number, field in enumerate(fields_of(cls).by_name.values()):
        name = f"field_{number}"
        checked, keys[field.wire], inner = _field_types(cls, field, depth + 1)
        if checked is msgspec.Raw:
            afterwards.append((name, _check_managed_fields))
        elif checked is Any:
            afterwards.append((name, checker_of(field.shape)))
        members.append((name, checked, msgspec.field(default=None, name=field.wire)))
        height = max(height, inner)

    # Each item of a list is freed once it is checked, so the next reuses its memory.
    dropped = [member[0] for member in members] if hasattr(cls, "KIND") else []

    def check_the_rest(self: object) -> None:
        for name, check in afterwards:
            if (value := getattr(self, name)) is not None:
                check(value, _MAX_CLASS_DEPTH)
        for name in dropped:
            setattr(self, name, None)

    hooks = {"__post_init__": check_the_rest} if afterwards or dropped else {}
    struct = msgspec.defstruct(
        "Checked", members, namespace=hooks, forbid_unknown_fields=True, gc=False
    )
    typed_dict: Any = TypedDict
    return struct, typed_dict("Decoded", keys, total=False), height + 1


def _field_types(cls: Any, field: Field, depth: int) -> Types:
    if field.wire in ("apiVersion", "kind") and isinstance(field.when_absent, str):
        return Literal[field.when_absent], Any, 0
    if field.wire == _MANAGED_FIELDS and field.shape.form == "any":
        return msgspec.Raw, msgspec.Raw, 0
    return _types(field.shape, depth)


def _types(shape: Shape, depth: int) -> Types:
    """msgspec's types for a shape. `Any` leaves the check to `checking.py`."""
    if shape.form == "scalar":
        return reduce(_either, shape.json_types, None), Any, 0
    if shape.form == "time":
        return _TIME | None, Any, 0
    if shape.form == "model":
        struct, typed_dict, height = _class_types(shape.cls, depth)
        return struct | None, typed_dict | None, height
    if shape.form == "union":
        raise _Unfit  # Its check may have to change the value.
    if shape.form in ("list", "map"):
        checked, decoded, height = _types(shape.item, depth + 1)
        if checked is not Any:
            return _holding(shape, checked), _holding(shape, decoded), height + 1
    return Any, Any, 0


def _either(one: Any, other: Any) -> Any:
    return one | other


def _holding(shape: Shape, item: Any) -> Any:
    arguments = item if shape.form == "list" else (str, item)
    return GenericAlias(shape.json_types[0], arguments) | None


def _check_managed_fields(raw: Any, depth: int) -> None:
    """Raises unless the text is a JSON object that can be written back as it is.

    msgspec checks only the syntax of a Raw. A scan of the bytes passes the usual case:
    compact, shallow, with no list and no huge number. Any other text is parsed.
    """
    text = bytes(raw)
    marks, spare = text.translate(_MARKS), MAX_DEPTH - depth
    is_usual = (
        marks.startswith(b"{") and b"!" not in marks and _LONG_NUMBER not in marks
    )
    if (levels := marks.count(b"{")) >= spare:
        levels -= marks.count(b"{}")
    if not is_usual or levels >= spare:
        value = msgspec.json.decode(text)
        check_depth(value, depth)
        if value.__class__ is not dict or msgspec.json.encode(value) != text:
            raise ValueError
