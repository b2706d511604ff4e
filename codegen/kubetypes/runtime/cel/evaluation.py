"""Gives the value of a rule's tree.

A tree is a JSON scalar, which stands for itself, or a list. The list's head is one of
the forms below, an operator, a function such as `size()` or a method such as `.size()`.

    self.ports.all(p, p > 0)
    ["all", [".", ["$", "self"], "ports"], ["p"], [">", ["$", "p"], 0]]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from .cost import spend, traverse
from .functions import OPERATORS, call
from .values import (
    NONE,
    NUMBERS,
    TYPE_NAMES,
    CelError,
    Optional,
    Type,
    Uint,
    Value,
    entries,
    expect,
    some,
    to_key,
    type_of,
)

Tree = Any
Scope = dict[str, Value]

_MOST_ARGUMENTS = 4
"""No function takes more, and finding one by its types doubles with each."""
_ENDS_OF_TYPE_NAMES = {name.rpartition(".")[2] for name in TYPE_NAMES.values()}


def evaluate(tree: Tree, scope: Scope) -> Value:
    if tree.__class__ is not list:
        return tree
    # Most of a rule is variables, fields and calls, so those come first.
    head = tree[0]
    if head == "$":
        spend(1)
        return scope[tree[1]] if tree[1] in scope else _type_named(tree[1])
    if head == ".":
        if tree[2] in _ENDS_OF_TYPE_NAMES and _dotted(tree) in TYPE_NAMES.values():
            return Type(_dotted(tree))
        spend(1)
        return select(evaluate(tree[1], scope), tree[2])
    if head[-1] == ")" or head in OPERATORS:
        spend(1)
        if len(tree) > 1 + _MOST_ARGUMENTS:
            raise CelError(f"{head} has too many arguments")
        return call(head, *map(evaluate, tree[1:], repeat(scope)))
    return _special_form(tree, scope)


def _special_form(tree: Tree, scope: Scope) -> Value:
    match tree:
        case ["has", holder, name]:
            spend(0.1)
            return bool(optional_index(evaluate(holder, scope), name).held)
        case ["[]" | ".?" | "[?]" as form, holder, key]:
            spend(1)
            take = index if form == "[]" else optional_index
            return take(evaluate(holder, scope), evaluate(key, scope))
        case ["?:", test, then, otherwise]:
            return evaluate(then if holds(test, scope) else otherwise, scope)
        case ["&&" | "||" as form, *tests]:
            return _decide(form == "||", ((test, scope) for test in tests))
        case ["all" | "exists" as form, source, names, test]:
            scopes = _loop(source, names, scope)
            return _decide(form == "exists", ((test, inner) for inner in scopes))
        case ["collect", source, names, test, item]:
            scopes = _loop(source, names, scope)
            return [evaluate(item, inner) for inner in scopes if holds(test, inner)]
        case ["or" | "orValue" as form, first, second]:
            if held := _held(first, scope):
                return held[0] if form == "orValue" else some(held[0])
            return evaluate(second, scope)
        case ["optFlatMap", source, name, body]:
            held = _held(source, scope)
            return evaluate(body, scope | {name: held[0]}) if held else NONE
        case ["list", *parts]:
            traverse(1 + len(parts))
            return [item for part in parts for item in _items(part, scope)]
        case ["map", *parts]:
            traverse(1 + len(parts) // 2)
            return {
                to_key(evaluate(key, scope)): item
                for key, part in zip(parts[::2], parts[1::2], strict=True)
                for item in _items(part, scope)
            }
        case ["uint", number]:
            return Uint(number)
        case ["bytes", digits]:
            return bytes.fromhex(digits)
        case _:  # ["error", problem]
            spend(1)
            raise CelError(tree[1])


def holds(tree: Tree, scope: Scope) -> Value:
    value = evaluate(tree, scope)
    return value if type(value) is bool else expect(value, "bool")


def _dotted(tree: Tree) -> str:
    match tree:
        case ["$", name]:
            return str(name)
        case [".", holder, name]:
            return f"{_dotted(holder)}.{name}"
        case _:
            return ""


def _type_named(name: str) -> Type:
    if name not in TYPE_NAMES.values():
        raise CelError(f"there is no variable {name}")
    return Type(name)


def _decide(decisive: bool, tests: Iterable[tuple[Tree, Scope]]) -> bool:
    """`decisive` if any test gives that, even after an error in another test."""
    failure: CelError | None = None
    for test, scope in tests:
        traverse(1)
        try:
            if holds(test, scope) == decisive:
                return decisive
        except CelError as error:
            failure = failure or error
    if failure:
        raise failure
    return not decisive


def _loop(source: Tree, names: list[str], scope: Scope) -> Iterator[Scope]:
    inner = dict(scope)
    for values in entries(evaluate(source, scope), len(names)):
        spend(1)
        inner.update(zip(names, values, strict=True))
        yield inner


def _held(optional: Tree, scope: Scope) -> Value:
    return expect(evaluate(optional, scope), "optional").held


def _items(tree: Tree, scope: Scope) -> Value:
    """What an item of a literal adds: itself, or with a `?` what it holds."""
    match tree:
        case ["?", optional]:
            return _held(optional, scope)
        case _:
            return (evaluate(tree, scope),)


def optional_index(holder: Value, key: Value) -> Optional:
    if type(holder) is Optional:
        return optional_index(holder.held[0], key) if holder.held else NONE
    if type_of(holder) != "list":
        is_there = type_of(holder) == "map" and to_key(key) in holder
        return some(holder[to_key(key)]) if is_there else NONE
    if type_of(key) not in NUMBERS or key % 1:
        raise CelError("a list's index must be a whole number")
    return some(holder[int(key)]) if 0 <= key < len(holder) else NONE


def index(holder: Value, key: Value, missing: str = "no such key or index") -> Value:
    """Once a chain of steps has an optional, the rest are optional too."""
    found = optional_index(holder, key)
    if type(holder) is Optional:
        return found
    if not found.held:
        raise CelError(missing)
    return found.held[0]


def select(holder: Value, name: str) -> Value:
    if type_of(holder) == "map" and name in holder:
        return holder[name]
    return index(holder, name, f"no such key: {name}")
