"""Compiles records to checks of parsed JSON.

A check changes the value as the server would, pruning nulls and filling in defaults.
Parts go first, so that a constraint on the whole sees them as they would be stored.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from ...objects.decode import copy_any
from ...values.errors import suggest
from ...values.schemas import EMBEDDED, OBJECT_META, OPEN, Record
from . import metadata
from .dialects import (
    EMBEDDED_FIELDS,
    Dialect,
    dialect_of,
    enforced_record,
    has_default,
    is_nullable,
    json_types,
    keeps_null,
    rules_in,
)
from .keywords import is_whole, keyword_checks
from .leaves import UNKNOWN_FIELD, leaf_checks
from .problems import REQUIRED, Check, Finding, Findings, all_of, inside, mistyped


class _Plan(NamedTuple):
    plain: type | None
    """The type whose values need no check."""
    check: Check
    use: Record


@cache
def struct_check(id_: str, keeps_unknown: bool) -> Check:
    return _object_check(enforced_record(id_), dialect_of(id_), keeps_unknown)


def _object_check(record: Record, dialect: Dialect, keeps_unknown: bool) -> Check:
    fields: dict[str, Record] = record["fields"]
    is_open = keeps_unknown or OPEN in rules_in(record)
    defaults = [(key, use) for key, use in fields.items() if has_default(use)]
    required = [key for key, use in fields.items() if use.get("required")]
    drops_status = record.get("kind", {}).get("status_subresource", False)
    whole = [*_whole_checks(record, dialect)]
    # Filled as keys turn up, which keeps the first call cheap and allows recursion.
    table: dict[str, _Plan] = {}

    def plan_field(key: str) -> _Plan:
        plan = _plan(fields[key], dialect)
        if key == "status" and drops_status:
            plan = plan._replace(check=_only_readable(plan.check))
        return table.setdefault(key, plan)

    def check(value: Any) -> Findings:
        if type(value) is not dict:
            return mistyped(value, dict)
        found: list[Finding] = []
        if None in value.values():
            _prune_nulls(value, fields.get, dialect)
        for key, use in defaults:
            if key not in value:
                value[key] = _default(use)
        for key, item in value.items():
            try:
                plain, check_item, _ = table[key]
            except KeyError:
                if key not in fields:
                    if not is_open:
                        message = UNKNOWN_FIELD + suggest(key, fields)
                        found.append(Finding(message, (key,), unreadable=True))
                    continue
                plain, check_item, _ = plan_field(key)
            if type(item) is plain or (item is None and dialect is Dialect.BUILT_IN):
                continue
            if inner := check_item(item):
                found += inside(key, inner)
        for key in required:
            if key not in value:
                found.append(Finding(REQUIRED, (key,)))
        for check_whole in whole:
            found += check_whole(value) or ()
        return found

    return check


def _whole_checks(record: Record, dialect: Dialect) -> Iterator[Check]:
    yield from keyword_checks(rules_in(record))
    kind = record.get("kind")
    if kind and record["fields"].get("metadata", {}).get("ref") == OBJECT_META:
        if dialect is Dialect.CUSTOM and "plural" in kind:
            yield metadata.custom_check(kind.get("namespaced", False))
        else:
            yield metadata.check_built_in
    elif EMBEDDED in rules_in(record):
        yield metadata.check_embedded


def _only_readable(check: Check) -> Check:
    """The server reads a status that has a subresource, then drops it unchecked."""
    return lambda value: [found for found in check(value) or () if found.unreadable]


def _prune_nulls(
    entries: dict[str, Any], use_of: Callable[[str], Record | None], dialect: Dialect
) -> None:
    for key in [key for key, item in entries.items() if item is None]:
        use = use_of(key)
        if use is None or is_nullable(use):
            continue
        if has_default(use):
            entries[key] = _default(use)
        elif not (dialect is Dialect.BUILT_IN and use.get("required")):
            del entries[key]


def _default(use: Record) -> Any:
    return copy_any(use["rules"]["default"], 0)


def _plan(use: Record, dialect: Dialect, keeps_unknown: bool = False) -> _Plan:
    kinds = json_types(use)
    checks = [
        *_part_checks(use, dialect, keeps_unknown),
        *keyword_checks(rules_in(use)),
    ]
    check_typed = all_of(checks)
    takes_whole = int in kinds and dialect is not Dialect.BUILT_IN

    def check(value: Any) -> Findings:
        if type(value) in kinds:
            return check_typed(value)
        if value is None and keeps_null(use, dialect):
            return None
        if not kinds or (takes_whole and is_whole(value)):
            return check_typed(value)
        return mistyped(value, *kinds)

    if not checks and kinds:
        return _Plan(kinds[0], check, use)
    if (
        use.keys() & {"ref", "list", "map"}
        and len(checks) == 1
        and not is_nullable(use)
    ):
        return _Plan(None, check_typed, use)  # It checks the type itself.
    return _Plan(None, check, use)


def _part_checks(use: Record, dialect: Dialect, keeps_unknown: bool) -> Iterator[Check]:
    rules = rules_in(use)
    if "ref" in use:
        yield struct_check(use["ref"], keeps_unknown)
    elif "list" in use:
        # What a list preserves, it preserves in its items.
        yield _list_check(_plan(use["list"], dialect, keeps_unknown or OPEN in rules))
    elif "map" in use:
        yield _map_check(_plan(use["map"], dialect), dialect)
    elif "options" in use:
        yield _options_check(use["options"], dialect)
    elif EMBEDDED in rules:
        record = {"fields": EMBEDDED_FIELDS, "rules": {EMBEDDED: True}}
        yield _object_check(record, dialect, keeps_unknown=True)
    else:
        yield from leaf_checks(use, dialect, keeps_unknown)


def _list_check(plan: _Plan) -> Check:
    plain, check_item, use = plan
    fills_nulls = has_default(use) and not is_nullable(use)

    def check(items: Any) -> Findings:
        if type(items) is not list:
            return mistyped(items, list)
        found: list[Finding] = []
        for index, item in enumerate(items):
            if item is None and fills_nulls:
                item = items[index] = _default(use)
            if type(item) is not plain and (inner := check_item(item)):
                found += inside(index, inner)
        return found

    return check


def _map_check(plan: _Plan, dialect: Dialect) -> Check:
    plain, check_item, use = plan

    def check(entries: Any) -> Findings:
        if type(entries) is not dict:
            return mistyped(entries, dict)
        found: list[Finding] = []
        if None in entries.values():
            _prune_nulls(entries, lambda _: use, dialect)
        for key, item in entries.items():
            if type(item) is not plain and (inner := check_item(item)):
                found += inside(key, inner)
        return found

    return check


def _options_check(options: list[Record], dialect: Dialect) -> Check:
    checks = {
        kind: _plan(option, dialect).check
        for option in options
        for kind in json_types(option)
    }
    return lambda value: checks[type(value)](value) if type(value) in checks else None
