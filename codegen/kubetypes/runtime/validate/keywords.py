"""A check for each keyword of a schema. It passes a value of any other type."""

from __future__ import annotations

import json
import math
import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import Any

from ..model.errors import suggest
from ..server.pairing import hashable_json, identity_by, list_keys
from ..server.problems import Problem, Reason, inside, missing
from ..server.schema import Node
from ..server.value_types import QUANTITY_MESSAGE, is_whole, type_fault
from .formats import format_of, format_test, searcher

_Check = Callable[[Any], Sequence[Problem]]

_NUMBERS = (int, float)
_SHOWN_VALUES = 12
_OPTIONAL = {
    "CSIDriver": "spec",
    "CSINode": "spec",
    "CSINodeSpec": "drivers",
    "ControllerRevision": "revision",
    "Counter": "value",
    "CustomResourceDefinitionVersion": "served storage",
    "DeviceCapacity": "value",
    "DeviceClass": "spec",
    "EndpointSlice": "endpoints",
    "Event": "involvedObject",
    "HTTPHeader": "value",
    "ISCSIPersistentVolumeSource": "lun",
    "ISCSIVolumeSource": "lun",
    "LimitRangeSpec": "limits",
    "NetworkPolicySpec": "podSelector",
    "OwnerReference": "apiVersion kind name uid",
    "PodFailurePolicy": "rules",
    "PodFailurePolicyOnPodConditionsPattern": "status",
    "PodSchedulingContext": "spec",
    "PreferredSchedulingTerm": "preference",
    "PriorityClass": "value",
    "ResourceClaim": "spec",
    "ResourceClaimTemplate": "spec",
    "ResourceClaimTemplateSpec": "spec",
    "ResourcePool": "generation",
    "RoleRef": "apiGroup",
    "SleepAction": "seconds",
    "StatefulSetSpec": "serviceName",
    "Sysctl": "value",
    "TokenRequest": "audience spec",
    "TokenRequestSpec": "audiences",
}
"""Some release's swagger.json requires these, but the server does without them."""


def keyword_problems(value: Any, node: Node) -> list[Problem]:
    """Of the value itself, but not of its type or its parts."""
    if value is None:
        # In a CRD, no `enum` admits a null. No other keyword applies to one.
        if node.enum is None or (None in node.enum and node.dialect != "custom"):
            return []
        return [Problem((), _one_of(node.enum), "unsupported")]
    found: list[Problem] = []
    for check in keyword_checks(node):
        found += check(value)
    return found


def branch_problems(value: Any, branch: Node) -> list[Problem]:
    """A junctor's branch only constrains: it declares nothing and prunes nothing."""
    if fault := type_fault(value, branch):
        return [Problem((), fault, "type")]
    found = keyword_problems(value, branch)
    if value.__class__ is dict:
        for key, part in branch.fields.items():
            if key in value:
                found += inside(key, branch_problems(value[key], part))
    elif value.__class__ is list:
        for index, item in enumerate(value):
            found += inside(index, branch_problems(item, branch.item))
    return found


@cache
def keyword_checks(node: Node) -> Sequence[_Check]:
    checks = [*_text_checks(node), *_number_checks(node), *_size_checks(node)]
    if node.enum is not None:
        checks.insert(0, _enum(node.enum))
    if node.known_values:
        checks.append(_spelling(node.known_values))
    if node.required_keys:
        checks.append(_required(node.required_keys))
    if node.all_of or node.any_of or node.one_of or node.not_:
        checks.append(lambda value: [*_junctor_problems(value, node)])
    return checks


def _demand(
    kinds: tuple[type, ...],
    test: Callable[[Any], object],
    message: str,
    reason: Reason = "invalid",
) -> _Check:
    found = (Problem((), message, reason),)
    return lambda value: found if type(value) in kinds and not test(value) else ()


def _enum(values: Sequence[Any]) -> _Check:
    allowed, message = frozenset(map(hashable_json, values)), _one_of(values)
    texts = tuple(value for value in values if isinstance(value, str))

    def check(value: Any) -> Sequence[Problem]:
        if hashable_json(value) in allowed:
            return ()
        hint = suggest(value, texts) if type(value) is str else ""
        return [Problem((), message + hint, "unsupported")]

    return check


def _spelling(values: Sequence[str]) -> _Check:
    """An unknown release may have more values, but no other spelling of one."""
    lowered = {value.lower() for value in values}
    return _demand(
        (str,),
        lambda text: text in values or text.lower() not in lowered,
        _one_of(values),
        "unsupported",
    )


def _one_of(values: Sequence[Any]) -> str:
    shown = [json.dumps(value, ensure_ascii=False) for value in values[:_SHOWN_VALUES]]
    if len(values) > _SHOWN_VALUES:
        shown.append(f"or {len(values) - _SHOWN_VALUES} more")
    return f"must be one of {', '.join(shown)}"


def _text_checks(node: Node) -> Iterator[_Check]:
    name = format_of(node)
    if test := format_test(name):
        yield _demand((str,), test, f"must have the format {name}", "type")
    if node.pattern is not None:
        message = f"must match the pattern {node.pattern}"
        is_quantity = node.form == "quantity"
        test = searcher(node.pattern)
        yield _demand((str,), test, QUANTITY_MESSAGE if is_quantity else message)


def _number_checks(node: Node) -> Iterator[_Check]:
    def compare(
        limit: float, holds: Callable[[float, float], bool], words: str
    ) -> _Check:
        # For a whole value, the server cuts a fractional limit to an integer.
        whole = int(limit) if node.dialect == "custom" else limit
        return _demand(
            _NUMBERS,
            lambda n: holds(n, whole if type(n) is int or is_whole(n) else limit),
            f"must be {words} {limit}",
        )

    if node.minimum is not None and node.exclusive_minimum:
        yield compare(node.minimum, operator.gt, "greater than")
    elif node.minimum is not None:
        yield compare(node.minimum, operator.ge, "at least")
    if node.maximum is not None and node.exclusive_maximum:
        yield compare(node.maximum, operator.lt, "less than")
    elif node.maximum is not None:
        yield compare(node.maximum, operator.le, "at most")
    if node.multiple_of:
        yield compare(node.multiple_of, _is_multiple, "a multiple of")


def _is_multiple(number: float, factor: float) -> bool:
    if type(number) is int and factor % 1 == 0:
        return factor > 0 and number % int(factor) == 0
    try:
        return math.isclose(number / factor, round(number / factor))
    except (OverflowError, ZeroDivisionError):
        return False


def _size_checks(node: Node) -> Iterator[_Check]:
    def size(kind: type, unit: str, limit: int, is_most: bool) -> _Check:
        holds, words = (operator.le, "most") if is_most else (operator.ge, "least")
        message = f"must have at {words} {limit} {unit}{'' if limit == 1 else 's'}"
        reason: Reason = "too-long" if is_most else "invalid"
        return _demand((kind,), lambda v: holds(len(v), limit), message, reason)

    for kind, unit, least, most in (
        (str, "character", node.min_length, node.max_length),
        (list, "item", node.min_items, node.max_items),
        (dict, "field", node.min_properties, node.max_properties),
    ):
        if least is not None:
            yield size(kind, unit, least, is_most=False)
        if most is not None:
            yield size(kind, unit, most, is_most=True)


def _required(names: Sequence[str]) -> _Check:
    return lambda value: [
        missing(name) for name in names if value.__class__ is dict and name not in value
    ]


def _junctor_problems(value: Any, node: Node) -> Iterator[Problem]:
    for branch in node.all_of:
        yield from branch_problems(value, branch)
    for junctor, branches in (("anyOf", node.any_of), ("oneOf", node.one_of)):
        results = {branch: branch_problems(value, branch) for branch in branches}
        fitting = [branch for branch in branches if not results[branch]]
        amount = "exactly one" if junctor == "oneOf" else "at least one"
        start = f"must fit {amount} alternative of {junctor}, but fits"
        if branches and not fitting:
            firsts = (found[0] for found in results.values())
            told = (f"{first.path} {first.message}".lstrip() for first in firsts)
            yield Problem((), f"{start} none: {'; or '.join(told)}")
        elif len(fitting) > 1 and junctor == "oneOf":
            described = "; ".join(_describe(branch) for branch in fitting)
            yield Problem((), f"{start} {len(fitting)}: {described}")
    if node.not_ and not branch_problems(value, node.not_):
        yield Problem((), f"must not fit this: {_describe(node.not_)}")


def _describe(branch: Node) -> str:
    if [*branch.keywords] == ["required"]:
        return f"has {' and '.join(branch.required_keys)}"
    if branch.any_of and len(branch.keywords) == 1:
        return " or ".join(map(_describe, branch.any_of))
    return json.dumps(branch.keywords, ensure_ascii=False)


@cache
def required_fields(node: Node) -> Sequence[str]:
    name = node.id.rpartition(".")[2] if node.dialect == "built-in" else ""
    optional = _OPTIONAL.get(name, "").split()
    return [
        key
        for key, field in node.fields.items()
        if field.is_required and key not in optional
    ]


def repeated_items(items: list[Any], node: Node) -> Iterator[Problem]:
    """The items that a set or a map list holds more than once."""
    keys = () if node.unique_items else list_keys(node)
    if keys is None:
        return
    verb = f"has the same {' and '.join(keys)} as" if keys else "is a duplicate of"
    seen: dict[Hashable, int] = {}
    for index, item in enumerate(items):
        if keys and (item.__class__ is not dict or item.keys().isdisjoint(keys)):
            continue
        first = seen.setdefault(identity_by(keys, item, node.item), index)
        if first != index:
            yield Problem((index,), f"{verb} item {first}", "duplicate")
