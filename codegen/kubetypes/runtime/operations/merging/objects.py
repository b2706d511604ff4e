"""Merging one object into another, by the rules of server-side apply."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, overload

from ...objects.class_fields import (
    DEMANDED,
    UNKNOWN,
    UNKNOWN_PROTOBUF,
    ZEROS,
    Field,
    layout_of,
)
from ...objects.collector import without_collector
from ...objects.encode import encode_any
from ...objects.model import Model
from ...values.schemas import Record
from .hints import NO_HINTS, is_atomic, list_keys, member_record
from .lists import identity, interleave, is_zero
from .same_class import Exactly, M, are_one_class, require_one_class

_SEQUENCES = (list, tuple)


@overload
def merge_from(target: Exactly[M], other: M) -> None: ...
@overload
def merge_from(target: M, other: Exactly[M]) -> None: ...
def merge_from(target: Any, other: Any) -> None:
    """Merge `other` into `target`, which takes copies of what it gains.

    Scalars overwrite. Objects and maps merge by key, unless they are atomic. Lists
    are replaced, united or merged on their keys, as their schema says. An unset field,
    a null, and a required field left at its zero never overwrite anything.
    """
    require_one_class("merge_from", target, other)
    if target is not other:
        without_collector(_Merger(target, other).merge_root, target, other)


class _Merger:
    """Edits the target's objects in place, and gives them new lists and dicts.

    One dict of labels often serves several fields, so the old ones stay as they are.
    """

    def __init__(self, *roots: object) -> None:
        self.shared = _held_twice(roots)

    def merge_root(self, target: Model, other: Model) -> None:
        if not is_atomic(NO_HINTS, target):
            self.merge_fields(target, other, NO_HINTS)
        elif other != other._blank():
            whole = target._blank()
            self.merge_fields(whole, other, NO_HINTS)
            target.__dict__ = vars(whole)

    def merged(self, mine: Any, theirs: Any, record: Record) -> Any:
        if theirs is None:
            return mine
        if isinstance(theirs, str | int | float):
            return theirs
        if are_one_class(mine, theirs) and not is_atomic(record, mine):
            mine = _copy(mine) if id(mine) in self.shared else mine
            self.merge_fields(mine, theirs, record)
            return mine
        if _both(mine, theirs, Mapping) and not is_atomic(record, mine):
            return self.merged_entries(mine, theirs, record)
        if _both(mine, theirs, _SEQUENCES) and (keys := list_keys(record)) is not None:
            return self.merged_items(mine, theirs, record.get("list", NO_HINTS), keys)
        return _copy(theirs)

    def merge_fields(self, target: Model, other: Model, record: Record) -> None:
        mine, theirs, values = _held(target), _held(other), vars(target)
        own, fields = layout_of(type(target)).fields, layout_of(type(other)).fields
        is_misspelt = layout_of(type(other)).is_misspelt
        unknown = dict(theirs.get(UNKNOWN, ()))
        for name, value in theirs.items():
            field = fields.get(name)
            if field is None:
                if is_misspelt(name):  # Writing will report it.
                    values[name] = _copy(value)
            elif name not in own:
                if value is not None:
                    unknown[field.wire] = encode_any(value)  # Of a subclass only.
            elif type(value) is str and value:
                values[name] = value  # The usual case needs no hints.
            elif value is not None:
                hints = member_record(record, field.wire, target)
                old = mine.get(name)
                if old is None or not _says_nothing(other, field, value, hints):
                    values[name] = self.merged(old, value, hints)
                    values.get(ZEROS, {}).pop(name, None)
        if unknown:
            known = mine.get(UNKNOWN, {})
            values[UNKNOWN] = self.merged_entries(known, unknown, record)
        if UNKNOWN_PROTOBUF in theirs:
            known = mine.get(UNKNOWN_PROTOBUF, ())
            values[UNKNOWN_PROTOBUF] = _joined(known, theirs[UNKNOWN_PROTOBUF])

    def merged_entries(
        self, mine: Mapping[str, Any], theirs: Mapping[str, Any], record: Record
    ) -> dict[str, Any]:
        entries = dict(mine)
        for key, value in theirs.items():
            if value is not None:
                hints = member_record(record, key, None)
                entries[key] = self.merged(mine.get(key), value, hints)
        return entries

    def merged_items(
        self,
        mine: Sequence[Any],
        theirs: Sequence[Any],
        record: Record,
        keys: dict[str, Any],
    ) -> list[Any]:
        old = [(identity(item, keys), item) for item in mine]
        new = [(identity(item, keys), item) for item in theirs]
        if not keys:
            new = list(dict(new).items())
        # As on the server, items that share a key are replaced and not merged into.
        counts = Counter(key for key, _ in old)
        partners = {key: item for key, item in old if keys and counts[key] == 1}
        new = [
            (key, self.merged(partners.pop(key, None), item, record))
            for key, item in new
        ]
        return list(interleave(old, new))


def _says_nothing(other: Model, field: Field, value: object, record: Record) -> bool:
    """An empty required field means "unset", as does a 0 or False that a constructor
    demanded. One that was read, or assigned, is meant."""
    if isinstance(value, Model) and not is_atomic(record, value):
        return False  # Its own fields are judged one by one.
    if isinstance(value, int | float) and field.name not in vars(other).get(
        DEMANDED, ()
    ):
        return False
    return is_zero(field, value)


def _held(instance: Model) -> dict[str, Any]:
    """The instance's values, with the absent required fields that were filled in."""
    values = vars(instance)
    if ZEROS not in values:
        return values
    return {k: v for k, v in values[ZEROS].items() if _is_filled(v)} | values


def _is_filled(zero: Any) -> bool:
    return bool(zero != zero._blank() if isinstance(zero, Model) else zero)


def _joined(mine: Any, theirs: Any) -> tuple[tuple[Any, bytes], ...]:
    """Unknown protobuf fields have no schema. Protobuf merges them by appending."""
    fields = dict(mine)
    for path, raw in theirs:
        if not fields.setdefault(path, b"").endswith(raw):
            fields[path] += raw
    return tuple(sorted(fields.items()))


def _both(mine: object, theirs: object, kind: type | tuple[type, ...]) -> bool:
    return isinstance(mine, kind) and isinstance(theirs, kind)


def _held_twice(roots: Sequence[object]) -> set[int]:
    """The ids of what sits at several paths, where an edit in place would spread."""
    seen: set[int] = set()
    shared: set[int] = set()
    pending: list[Any] = list(roots)
    while pending:
        value = pending.pop()
        if type(value) is str or id(value) in shared:
            continue
        if isinstance(value, Model):
            pending += vars(value).values()
        elif isinstance(value, dict):
            pending += value.values()
        elif isinstance(value, _SEQUENCES):
            pending += value
        else:
            continue
        (shared if id(value) in seen else seen).add(id(value))
    return shared


def _copy(value: Any) -> Any:
    """Unlike `deepcopy`, this gives each use of a shared object a copy of its own."""
    if type(value) is str:
        return value
    if isinstance(value, Model):
        copy = value._blank()
        copy.__dict__ = _copy(vars(value))
        return copy
    if isinstance(value, _SEQUENCES):
        return (tuple if isinstance(value, tuple) else list)(map(_copy, value))
    if isinstance(value, Mapping):
        return {key: _copy(item) for key, item in value.items()}
    return bytes(value) if isinstance(value, bytearray) else value
