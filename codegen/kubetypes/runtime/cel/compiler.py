"""Turns a rule's tree into closures.

A tree is a JSON scalar, which stands for itself, or a list. The list's head is one of
the forms below, an operator, a function such as `size()` or a method such as `.size()`.

    self.ports.all(p, p > 0)
    ["all", [".", ["$", "self"], "ports"], ["p"], [">", ["$", "p"], 0]]
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .cost import spend, traverse
from .functions import call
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
Program = Callable[[Scope], Value]

_MOST_ARGUMENTS = 4
"""No function takes more, and finding one by its types doubles with each."""


def compiled(tree: Tree) -> Program:
    match tree:
        case ["error", problem]:
            return _failing(problem)
        case ["uint", number]:
            return _constant(Uint(number))
        case ["bytes", digits]:
            return _constant(bytes.fromhex(digits))
        case ["$", name]:
            return _variable(name)
        case [".", *_] if _dotted(tree) in TYPE_NAMES.values():
            return _constant(Type(_dotted(tree)))
        case [".", holder, name]:
            return _step(select, holder, name)
        case ["has", holder, name]:
            return _step(has, holder, name)
        case ["[]", holder, key]:
            return _step(index, holder, key)
        case [".?" | "[?]", holder, key]:
            return _step(optional_index, holder, key)
        case ["?:", *parts]:
            test, then, otherwise = map(compiled, parts)
            return lambda s: (then if expect(test(s), "bool") else otherwise)(s)
        case ["&&" | "||" as form, *parts]:
            tests = [*map(compiled, parts)]
            return lambda s: _decide(form == "||", ((test, s) for test in tests))
        case ["all" | "exists" as form, source, names, body]:
            loop, test = _loop(source, names), compiled(body)
            return lambda s: _decide(form == "exists", ((test, i) for i in loop(s)))
        case ["collect", source, names, condition, body]:
            loop, test, item = _loop(source, names), *map(compiled, (condition, body))
            return lambda s: [item(i) for i in loop(s) if expect(test(i), "bool")]
        case ["or" | "orValue" as form, first, second]:
            return _fallback(_held(first), compiled(second), unwraps=form == "orValue")
        case ["optFlatMap", source, name, body]:
            held, then = _held(source), compiled(body)
            return lambda s: next((then(s | {name: v}) for v in held(s)), NONE)
        case ["list", *parts]:
            return _list([*map(_items, parts)])
        case ["map", *parts]:
            return _map([*map(compiled, parts[::2])], [*map(_items, parts[1::2])])
        case [name, *parts] if len(parts) <= _MOST_ARGUMENTS:
            return _call(name, [*map(compiled, parts)])
        case [name, *_]:
            return _failing(f"{name} has too many arguments")
        case _:
            return _constant(tree)


def _constant(value: Value) -> Program:
    return lambda scope: value


def _failing(problem: str) -> Program:
    def run(scope: Scope) -> Value:
        spend(1)
        raise CelError(problem)

    return run


def _dotted(tree: Tree) -> str:
    match tree:
        case ["$", name]:
            return str(name)
        case [".", holder, name]:
            return f"{_dotted(holder)}.{name}"
        case _:
            return ""


def _variable(name: str) -> Program:
    def run(scope: Scope) -> Value:
        spend(1)
        if name in scope:
            return scope[name]
        if name in TYPE_NAMES.values():
            return Type(name)
        raise CelError(f"there is no variable {name}")

    return run


def _step(take: Callable[[Value, Value], Value], holder: Tree, key: Tree) -> Program:
    get_holder, get_key = compiled(holder), compiled(key)

    def run(scope: Scope) -> Value:
        spend(0.1 if take is has else 1)
        return take(get_holder(scope), get_key(scope))

    return run


def _call(name: str, arguments: list[Program]) -> Program:
    def run(scope: Scope) -> Value:
        spend(1)
        return call(name, *[argument(scope) for argument in arguments])

    return run


def _decide(decisive: bool, tests: Iterable[tuple[Program, Scope]]) -> bool:
    """`decisive` if any test gives that, even after an error in another test."""
    failure: CelError | None = None
    for test, scope in tests:
        traverse(1)
        try:
            if expect(test(scope), "bool") == decisive:
                return decisive
        except CelError as error:
            failure = failure or error
    if failure:
        raise failure
    return not decisive


def _loop(source: Tree, names: list[str]) -> Callable[[Scope], Iterator[Scope]]:
    get_source = compiled(source)

    def run(scope: Scope) -> Iterator[Scope]:
        inner = dict(scope)
        for values in entries(get_source(scope), len(names)):
            spend(1)
            inner.update(zip(names, values, strict=True))
            yield inner

    return run


def _held(tree: Tree) -> Program:
    optional = compiled(tree)
    return lambda scope: expect(optional(scope), "optional").held


def _fallback(first: Program, second: Program, *, unwraps: bool) -> Program:
    def run(scope: Scope) -> Value:
        for value in first(scope):
            return value if unwraps else some(value)
        return second(scope)

    return run


def _items(tree: Tree) -> Program:
    """What an item of a literal adds: itself, or with a `?` what it holds."""
    match tree:
        case ["?", optional]:
            return _held(optional)
        case _:
            item = compiled(tree)
            return lambda scope: (item(scope),)


def _list(parts: list[Program]) -> Program:
    def run(scope: Scope) -> Value:
        traverse(1 + len(parts))
        return [item for part in parts for item in part(scope)]

    return run


def _map(keys: list[Program], parts: list[Program]) -> Program:
    def run(scope: Scope) -> Value:
        traverse(1 + len(parts))
        pairs = zip(keys, parts, strict=True)
        return {to_key(key(scope)): item for key, part in pairs for item in part(scope)}

    return run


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


def has(holder: Value, name: str) -> bool:
    return bool(optional_index(holder, name).held)
