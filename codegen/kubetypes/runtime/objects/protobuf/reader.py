"""Messages to objects. Nested messages are read in place, as spans of the input."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from ...values.errors import DecodeError, EncodeError
from ...values.limits import MAX_DEPTH, TOO_DEEP
from ..kinds import OWN_KINDS, Kinds, kind_class
from ..model import Model
from ..resource import Resource
from ..state import NULLS, UNKNOWN_PROTOBUF, fields_of
from .envelope import MARK, unseal
from .raw_json import remembering
from .slots import Numbers, is_watch_event, why_no_message
from .steps import Filler, Steps, keep
from .value_readers import Values
from .wire import NOT_UTF8, TRUNCATED, read_varint, signed

M = TypeVar("M", bound=Model)

_new = object.__new__


def read_message(cls: type[M], data: bytes) -> M:
    key: type = cls
    if problem := why_no_message(key):
        raise DecodeError(problem)
    if data.startswith(MARK):  # As a message, these bytes are never valid.
        raise DecodeError("the message is in an envelope; loads reads that")
    instance = cls._blank()
    kept: list[Values] = []
    _filler(key, ())(data, 0, len(data), 0, kept, vars(instance))
    for values in kept:
        unknown = sorted(values[UNKNOWN_PROTOBUF].items())
        values[UNKNOWN_PROTOBUF] = tuple((path, bytes(raw)) for path, raw in unknown)
    if is_watch_event(key) and isinstance(vars(instance).get("object"), bytes):
        vars(instance)["object"] = _watched_json(vars(instance)["object"])
    return instance


def read_enveloped(data: bytes, kinds: Kinds = OWN_KINDS) -> Resource:
    api_version, kind, message = unseal(data)
    if not kind:
        return _read_nameless(message)
    api_version = api_version or "v1"  # Discovery under /api leaves it out.
    instance = read_message(kinds.kind_class(api_version, kind), message)
    if "kind" in fields_of(type(instance)).by_name:
        vars(instance).update(api_version=api_version, kind=kind)
    if instance._item_class():
        vars(instance).setdefault("items", [])  # As in the server's JSON.
    return instance


def _read_nameless(message: bytes) -> Resource:
    """A WatchEvent is the one kind that never says so."""
    with suppress(DecodeError):
        event = read_message(kind_class("v1", "WatchEvent"), message)
        if vars(event).keys() == {"type", "object"}:
            return event
    raise DecodeError("the envelope names no kind")


def _watched_json(envelope: bytes) -> dict[str, Any]:
    """A watch event holds its object as JSON, whichever encoding it came in."""
    try:
        if unseal(envelope)[1] in ("", "WatchEvent"):
            raise DecodeError("a watch event must hold an object of another kind")
        watched = read_enveloped(envelope).to_dict()
    except (DecodeError, EncodeError) as error:
        raise DecodeError(error.reason, "object", *error.steps) from None
    return remembering(watched, envelope)


@cache
def _filler(cls: type, path: Numbers) -> Filler:
    """`path` leads to a message that JSON flattens into the class, or is empty."""
    fields, steps = fields_of(cls).by_name, Steps(cls, path, _filler)
    table = steps.table

    def fill(
        data: bytes, at: int, end: int, depth: int, kept: list[Values], values: Values
    ) -> None:
        # A call costs as much as a field, so the common cases are all written out.
        if depth >= MAX_DEPTH:
            raise DecodeError(TOO_DEEP)
        action = name = ""
        try:
            while at < end:
                tag = data[at]
                if tag < 128:
                    start = at + 2
                else:
                    name = ""
                    if data[at + 1] < 128:
                        tag, start = tag + (data[at + 1] - 1) * 128, at + 3
                    else:
                        tag, start = read_varint(data, at)
                        start += 1
                try:
                    action, name, part = table[tag]
                except KeyError:
                    name = ""
                    at = steps.learn_or_read(data, at, end, kept, values)
                    continue
                number = data[start - 1]  # A size, or else the value itself.
                if number > 127:
                    if data[start] < 128:
                        number += (data[start] - 1) * 128
                        start += 1
                    else:
                        number, start = read_varint(data, start - 1)

                if action == "string":
                    at = start + number
                    values[name] = data[start:at].decode() if number else ""
                elif action == "model":
                    if (at := start + number) > end:
                        break
                    kind, fill_inner = part
                    if name in values:
                        inner = values[name].__dict__
                    else:
                        item = values[name] = _new(kind)
                        item.__dict__ = inner = {}
                    fill_inner(data, start, at, depth + 1, kept, inner)
                elif action == "integer":
                    at = start
                    values[name] = signed(number, part) if number >> 31 else number
                elif action == "boolean":
                    at = start
                    values[name] = number != 0
                elif (at := start + number) > end:
                    break
                elif action == "models":
                    kind, fill_inner = part
                    item = _new(kind)
                    item.__dict__ = inner = {}
                    fill_inner(data, start, at, depth + 2, kept, inner)
                    if name in values:
                        values[name].append(item)
                    else:
                        values[name] = [item]
                elif action == "map":
                    key, value = part(data, start, at, depth + 2, kept)
                    values.setdefault(name, {})[key] = value
                elif action == "list":
                    items = values.setdefault(name, [])
                    items.append(part(data, start, at, depth + 2, kept))
                elif action == "flattened":
                    part[1](data, start, at, depth, kept, values)
                    if not number:
                        keep(values, part[0], b"", kept)
                elif action == "boxed":
                    items = values.setdefault(name, [])
                    items += part(data, start, at, depth + 2, kept)
                elif (value := part(data, start, at, depth + 1, kept)) is not None:
                    values[name] = value
                else:
                    values.pop(name, None)
                    if name not in values.get(NULLS, ()):
                        values[NULLS] = (*values.get(NULLS, ()), name)
            if at > end:
                raise DecodeError(TRUNCATED)
            return
        except DecodeError as found:
            error = found
        except (IndexError, UnicodeDecodeError) as found:
            is_cut = at > end or isinstance(found, IndexError)
            error = DecodeError(TRUNCATED if is_cut else NOT_UTF8)
        if name:
            if action in ("list", "models"):
                error.inside(len(values.get(name, ())))
            error.inside(fields[name].wire)
        raise error

    return fill
