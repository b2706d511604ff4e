"""Objects for people to read: what is set, but never what `secrets` hides."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from .encode import by_step, parts_of
from .errors import Steps, format_path
from .secrets import HIDDEN, Place
from .state import Stateful, fields_of, misspelt
from .strict import Outline, outline_at, outline_of

_UNKNOWN = "<unknown fields>"
_MOST_DIFFERENCES = 50


class _Text(str):
    __repr__ = str.__str__


class Call:
    """Stands for an object in `repr`, and in the printers of rich and IPython."""

    def __init__(self, arguments: list[tuple[str, Any]]) -> None:
        self.arguments = arguments

    def __repr__(self) -> str:
        shown = (
            f"<unknown fields: {value!r}>" if name == _UNKNOWN else f"{name}={value!r}"
            for name, value in self.arguments
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def __rich_repr__(self) -> list[tuple[str, Any]]:
        return self.arguments

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        with printer.group(2, f"{type(self).__name__}(", ")"):
            for index, (name, value) in enumerate(self.arguments):
                printer.text("," if index else "")
                printer.breakable(" " if index else "")
                printer.text(f"{name}=")
                printer.pretty(value)


def stand_in(instance: object) -> Call:
    call: Call = _shown(instance, Place(), {}, ())
    return call


def has_own_repr(value: object) -> bool:
    """A user's `repr` may hide more than ours does."""
    method = type(value).__repr__
    return isinstance(value, Stateful) and method.__qualname__ != "Model.__repr__"


def _shown(value: Any, place: Place, outline: Outline, around: tuple[int, ...]) -> Any:
    """Plain values and `Call`s. `around` has the ids of what holds the value."""
    if id(value) in around:
        return _Text("...")
    parts = parts_of(value)
    if parts is None:
        is_hidden = place.hides(value) or (value and "password" in outline)
        return _Text(HIDDEN) if is_hidden else value
    if around and has_own_repr(value) and not place.in_secret:
        return _Text(repr(value))
    around = (*around, id(value))
    place, outline = _entered(value, place, outline)

    def entry(step: Any, part: Any) -> tuple[Any, Any]:
        inside = place.inside(parts, step)
        return inside.key(step), _shown(part, inside, outline_at(outline, step), around)

    if parts.__class__ is list:
        items = [entry(0, item)[1] for item in parts]
        return tuple(items) if isinstance(value, tuple) else items
    if not isinstance(value, Stateful):
        return dict(entry(*pair) for pair in parts.items())
    fields = fields_of(type(value)).by_wire
    arguments = [
        (fields[wire].name, entry(wire, part)[1])
        for wire, part in parts.items()
        if wire in fields and part is not None and fields[wire].in_repr
    ]
    arguments += [entry(name, getattr(value, name)) for name in misspelt(value)]
    if unknown := dict(entry(w, part) for w, part in parts.items() if w not in fields):
        arguments.append((_UNKNOWN, unknown))
    return _call_class(type(value).__qualname__)(arguments)


def _entered(value: object, place: Place, outline: Outline) -> tuple[Place, Outline]:
    """Adds what the class of an object says."""
    if not isinstance(value, Stateful):
        return place, outline
    cls: type = type(value)
    kind = getattr(value, "KIND", "") or place.kind
    return place._replace(kind=kind), outline_of(cls) | outline


@cache
def _call_class(name: str) -> type[Call]:
    """Rich takes the name from the class."""
    return type(name, (Call,), {})


def pytest_assertrepr_compare(op: str, left: Any, right: Any) -> list[str] | None:
    """The pytest hook that names each path at which two objects differ."""
    if op != "==" or not (_has_objects(left) or _has_objects(right)):
        return None
    lines = islice(_differences(left, right, (), Place(), {}), _MOST_DIFFERENCES)
    return [f"{type(left).__name__} == {type(right).__name__}, but:", *lines]


def _has_objects(value: Any, depth: int = 0) -> bool:
    items = by_step((depth < 4 and parts_of(value)) or {}).values()
    return isinstance(value, Stateful) or any(_has_objects(i, depth + 1) for i in items)


def _differences(
    left: Any, right: Any, steps: Steps, place: Place, outline: Outline
) -> Iterator[str]:
    if left == right:
        return
    ours, theirs = parts_of(left), parts_of(right)
    lines: list[str] = []
    # A frozen object's class has the name of its mutable one.
    is_alike = type(left).__name__ == type(right).__name__ and not has_own_repr(left)
    if ours is not None and is_alike:
        holder = theirs | ours if ours.__class__ is dict else ours
        here, whole = _entered(left, *_entered(right, place, outline))
        ours, theirs = by_step(ours), by_step(theirs)
        fields = fields_of(left.__class__).by_wire if isinstance(left, Stateful) else {}
        for step in ours | theirs:
            at = here.inside(holder, step)
            path, inner = (*steps, at.key(step)), outline_at(whole, step)
            if step in fields and not fields[step].in_repr:
                at = at._replace(depth=2)  # As in a Secret.
            lines += _differences(ours.get(step), theirs.get(step), path, at, inner)
    if not lines:
        one, other = (_shown(side, place, outline, (0,)) for side in (left, right))
        lines = [f"{format_path(steps) or 'the whole'}: {one!r} != {other!r}"]
    yield from lines
