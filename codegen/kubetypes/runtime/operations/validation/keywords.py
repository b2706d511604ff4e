"""A check for each constraint. One on strings passes whatever is not a string."""

from __future__ import annotations

import json
import math
import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from ...objects.copying import frozen
from ...values.errors import format_path, suggest
from ...values.schemas import Record
from .dialects import LIST_TYPE, named_types
from .formats import format_test
from .patterns import searcher
from .problems import REQUIRED, Check, Finding, Findings, all_of, inside, mistyped

_NUMBERS = (int, float)
_SHOWN_VALUES = 12
_SIZES = {
    "Length": (str, "character"),
    "Items": (list, "item"),
    "Properties": (dict, "field"),
}
_BOUNDS = {
    ("minimum", False): (operator.ge, "at least"),
    ("minimum", True): (operator.gt, "greater than"),
    ("maximum", False): (operator.le, "at most"),
    ("maximum", True): (operator.lt, "less than"),
}


def keyword_checks(rules: Record) -> Iterator[Check]:
    if "enum" in rules:
        yield _enum(rules["enum"])
    if test := format_test(rules.get("format", "")):
        yield demand((str,), test, f"must have the format {rules['format']}")
    if "pattern" in rules:
        pattern = rules["pattern"]
        yield demand((str,), searcher(pattern), f"must match the pattern {pattern}")
    for keyword in ("minimum", "maximum"):
        if keyword in rules:
            yield _bound(keyword, rules)
    if rules.get("multipleOf"):
        yield _multiple(rules["multipleOf"])
    for name in _SIZES:
        for end in ("min", "max"):
            if end + name in rules:
                yield _size(end, name, rules[end + name])
    if "required" in rules:
        yield _required(rules["required"])
    if rules.get("uniqueItems") or rules.get(LIST_TYPE) == "set":
        yield _unique(())
    elif keys := rules.get("x-kubernetes-list-map-keys"):
        yield _unique(keys)
    yield from map(branch_check, rules.get("allOf", ()))
    for junctor in ("anyOf", "oneOf"):
        if rules.get(junctor):
            yield _alternatives(junctor, rules[junctor])
    if "not" in rules:
        yield _negation(rules["not"])


def demand(
    kinds: tuple[type, ...], test: Callable[[Any], object], message: str
) -> Check:
    def check(value: Any) -> Findings:
        return [Finding(message)] if type(value) in kinds and not test(value) else None

    return check


def is_whole(value: object) -> bool:
    """The server takes 1.0 for an integer, as long as a float holds it exactly."""
    return type(value) is float and value.is_integer() and abs(value) < 2**53


def branch_check(schema: Record) -> Check:
    """A junctor's branch is a bare schema: it declares nothing and prunes nothing."""
    constraints = all_of([*keyword_checks(schema)])
    kinds = named_types(schema.get("type", "any"))
    parts = {key: branch_check(s) for key, s in schema.get("properties", {}).items()}
    item_check = branch_check(schema["items"]) if "items" in schema else None

    def check(value: Any) -> Findings:
        if value is None:
            if kinds and type(None) not in kinds and "nullable" not in schema:
                return mistyped(value, *kinds)
            return constraints(value) if "enum" in schema else None
        if (
            kinds
            and type(value) not in kinds
            and not (int in kinds and is_whole(value))
        ):
            return mistyped(value, *kinds)
        found = constraints(value) or []
        if type(value) is dict:
            for key, part in parts.items():
                if key in value:
                    found += inside(key, part(value[key]) or ())
        elif item_check and type(value) is list:
            for index, item in enumerate(value):
                found += inside(index, item_check(item) or ())
        return found

    return check


def _enum(values: list[Any]) -> Check:
    allowed = frozenset(map(frozen, values))
    texts = [value for value in values if isinstance(value, str)]
    shown = [json.dumps(value, ensure_ascii=False) for value in values[:_SHOWN_VALUES]]
    if len(values) > _SHOWN_VALUES:
        shown.append(f"or {len(values) - _SHOWN_VALUES} more")

    def check(value: Any) -> Findings:
        if frozen(value) in allowed:
            return None
        hint = suggest(value, texts) if type(value) is str else ""
        return [Finding(f"must be one of {', '.join(shown)}{hint}")]

    return check


def _bound(keyword: str, rules: Record) -> Check:
    limit = rules[keyword]
    holds, words = _BOUNDS[keyword, f"exclusive{keyword.title()}" in rules]
    return demand(_NUMBERS, lambda n: holds(n, limit), f"must be {words} {limit}")


def _multiple(factor: float) -> Check:
    def divides(number: float) -> bool:
        if type(number) is int and factor % 1 == 0:
            return number % int(factor) == 0
        try:
            return math.isclose(number / factor, round(number / factor))
        except OverflowError:
            return False

    return demand(_NUMBERS, divides, f"must be a multiple of {factor}")


def _size(end: str, name: str, limit: int) -> Check:
    kind, unit = _SIZES[name]
    holds, words = _BOUNDS[f"{end}imum", False]
    message = f"must have {words} {limit} {unit}{'' if limit == 1 else 's'}"
    return demand((kind,), lambda value: holds(len(value), limit), message)


def _required(names: list[str]) -> Check:
    def check(value: Any) -> Findings:
        if type(value) is not dict:
            return None
        return [Finding(REQUIRED, (name,)) for name in names if name not in value]

    return check


def _unique(keys: Sequence[str]) -> Check:
    verb = f"has the same {' and '.join(keys)} as" if keys else "is a duplicate of"

    def check(items: Any) -> Findings:
        if type(items) is not list or len(items) < 2:
            return None
        found = []
        seen: dict[Hashable, int] = {}
        for index, item in enumerate(items):
            if keys:
                if type(item) is not dict or item.keys().isdisjoint(keys):
                    continue
                item = [item.get(key) for key in keys]
            first = seen.setdefault(frozen(item), index)
            if first != index:
                found.append(Finding(f"{verb} item {first}", (index,)))
        return found

    return check


def _alternatives(junctor: str, branches: list[Record]) -> Check:
    checks = [*map(branch_check, branches)]
    amount = "exactly one" if junctor == "oneOf" else "at least one"

    def check(value: Any) -> Findings:
        results = [branch(value) for branch in checks]
        fitting = [b for b, found in zip(branches, results, strict=True) if not found]
        if len(fitting) == 1 or (fitting and junctor == "anyOf"):
            return None
        if fitting:
            detail = f"{len(fitting)}: {'; '.join(map(_describe, fitting))}"
        else:
            detail = (
                f"none: {'; or '.join(_tell(found[0]) for found in results if found)}"
            )
        return [
            Finding(f"must fit {amount} alternative of {junctor}, but fits {detail}")
        ]

    return check


def _negation(branch: Record) -> Check:
    forbidden = branch_check(branch)
    message = f"must not fit this: {_describe(branch)}"
    return lambda value: None if forbidden(value) else [Finding(message)]


def _tell(finding: Finding) -> str:
    return f"{format_path(finding.steps)} {finding.message}".lstrip()


def _describe(branch: Record) -> str:
    if branch.keys() == {"required"}:
        return f"has {' and '.join(branch['required'])}"
    if branch.keys() == {"anyOf"}:
        return " or ".join(map(_describe, branch["anyOf"]))
    return json.dumps(branch, ensure_ascii=False)
