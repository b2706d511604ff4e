"""Methods of lists, and lists as sets."""

from __future__ import annotations

from functools import cmp_to_key, reduce
from itertools import pairwise
from math import isnan

from ..cost import spend, traverse
from ..functions import call, function
from ..typed import equal
from ..values import CelError, EmptySum, Map, Value, expect, type_of
from .operators import is_item

Items = list[Value]


def _compare(left: Value, right: Value) -> int:
    traverse(1)
    if any(type(side) is float and isnan(side) for side in (left, right)):
        return 0  # The server passes over the error that `<` gives.
    return -1 if call("<", left, right) else int(call(">", left, right))


_ORDER = cmp_to_key(_compare)


@function("<list>.isSorted()")
def is_sorted(items: Items) -> bool:
    return all(_compare(left, right) <= 0 for left, right in pairwise(items))


@function("<list>.min()")
def least(items: Items) -> Value:
    return min(_not_empty(items), key=_ORDER)


@function("<list>.max()")
def greatest(items: Items) -> Value:
    return max(_not_empty(items), key=_ORDER)


def _not_empty(items: Items) -> Items:
    if not items:
        raise CelError("an empty list has no min or max")
    return items


@function("<list>.sum()")
def total(items: Items) -> Value:
    traverse(len(items))
    return reduce(lambda left, right: call("+", left, right), items, EmptySum())


@function("<list>.indexOf(any)")
def index_of(items: Items, wanted: Value) -> int:
    return next((n for n, item in enumerate(items) if equal(item, wanted)), -1)


@function("<list>.lastIndexOf(any)")
def last_index_of(items: Items, wanted: Value) -> int:
    backwards = reversed(range(len(items)))
    return next((n for n in backwards if equal(items[n], wanted)), -1)


@function("<any>.includes(any)")
def includes(target: Value, wanted: Value) -> bool:
    """A value that is no list stands for a list of itself."""
    return is_item(wanted, target if type_of(target) == "list" else [target])


@function("<list>.slice(int, int)")
def sliced(items: Items, start: int, end: int) -> Items:
    if not 0 <= start <= end <= len(items):
        raise CelError("index out of range")
    traverse(end - start)
    return items[start:end]


@function("<list>.flatten()", "<list>.flatten(int)")
def flatten(items: Items, depth: int = 1) -> Items:
    if depth < 0:
        raise CelError("the depth is negative")
    traverse(len(items))
    result: Items = []
    for item in items:
        is_nested = depth and type_of(item) == "list"
        result += flatten(item, depth - 1) if is_nested else [item]
    return result


@function("<list>.distinct()")
def distinct(items: Items) -> Items:
    result: Items = []
    for item in items:
        if not is_item(item, result):
            result.append(item)
    return result


@function("<list>.reverse()")
def reverse(items: Items) -> Items:
    traverse(len(items))
    return items[::-1]


@function("<list>.sort()")
def sort(items: Items) -> Items:
    return sorted(items, key=_ORDER)


@function("@sortPairs(list)")
def sort_pairs(pairs: Items) -> Items:
    """The last step of `sortBy`."""
    return [item for _, item in sorted(pairs, key=lambda pair: _ORDER(pair[0]))]


@function("@joinMaps(list)")
def join_maps(maps: Items) -> Map:
    """The last step of `transformMap` and `transformMapEntry`."""
    count = sum(len(expect(part, "map")) for part in maps)
    traverse(count)
    joined = {key: part[key] for part in maps for key in part}
    if len(joined) < count:
        raise CelError("a key is repeated")
    return joined


@function("lists.range(int)")
def numbers_below(end: int) -> Items:
    spend(max(end, 0))
    return list(range(end))


@function("sets.contains(list, list)")
def contains(items: Items, others: Items) -> bool:
    return all(is_item(other, items) for other in others)


@function("sets.equivalent(list, list)")
def equivalent(items: Items, others: Items) -> bool:
    return contains(items, others) and contains(others, items)


@function("sets.intersects(list, list)")
def intersects(items: Items, others: Items) -> bool:
    return bool(items) and any(is_item(other, items) for other in others)
