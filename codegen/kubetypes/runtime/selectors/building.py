"""`label` and `field`, with which a selector starts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .requirements import any_of, field_path, label_key, on_field, on_label
from .selector import Selector, refuse_truth


class Label:
    """A label's key. `==`, `!=`, `>` and `<` stand for the methods of those names."""

    def __init__(self, key: str) -> None:
        self.key = label_key(key)

    def equals(self, value: str) -> Selector:
        return self._test("=", [value])

    def not_equals(self, value: str) -> Selector:
        """Also holds where the label is absent."""
        return self._test("!=", [value])

    def is_in(self, *values: str | Iterable[str]) -> Selector:
        return self._test("in", _flattened(values))

    def not_in(self, *values: str | Iterable[str]) -> Selector:
        """Also holds where the label is absent."""
        return self._test("notin", _flattened(values))

    def exists(self) -> Selector:
        return self._test("exists", [])

    def does_not_exist(self) -> Selector:
        return self._test("!", [])

    def greater_than(self, number: int | str) -> Selector:
        """Holds only where the label is an integer."""
        return self._test(">", [str(number)])

    def less_than(self, number: int | str) -> Selector:
        """Holds only where the label is an integer."""
        return self._test("<", [str(number)])

    def __eq__(self, value: str) -> Selector:  # type: ignore[override]
        return self.equals(value)

    def __ne__(self, value: str) -> Selector:  # type: ignore[override]
        return self.not_equals(value)

    __gt__ = greater_than
    __lt__ = less_than

    def __bool__(self) -> bool:
        return refuse_truth()

    def __repr__(self) -> str:
        return f"label({self.key!r})"

    def _test(self, operator: str, values: Iterable[object]) -> Selector:
        return Selector(((on_label(self.key, operator, values),),))


class Field:
    """A field's path. `==` and `!=` stand for the methods of those names."""

    def __init__(self, path: str) -> None:
        self.path = field_path(path)

    def equals(self, value: str | int) -> Selector:
        return Selector(((on_field(self.path, "=", value),),))

    def not_equals(self, value: str | int) -> Selector:
        return ~self.equals(value)

    def is_in(self, *values: str | int | Iterable[str | int]) -> Selector:
        """With several values this is an "or", which no query can say."""
        terms = any_of((on_field(self.path, "=", v),) for v in _flattened(values))
        if not terms:
            raise ValueError(f"the field {self.path} needs a value to be compared with")
        return Selector(terms)

    def not_in(self, *values: str | int | Iterable[str | int]) -> Selector:
        return ~self.is_in(*values)

    def __eq__(self, value: str | int) -> Selector:  # type: ignore[override]
        return self.equals(value)

    def __ne__(self, value: str | int) -> Selector:  # type: ignore[override]
        return self.not_equals(value)

    def __bool__(self) -> bool:
        return refuse_truth()

    def __repr__(self) -> str:
        return f"field({self.path!r})"


def label(key: str) -> Label:
    """Starts a selector on a label: `label("tier").is_in("db", "cache")`."""
    return Label(key)


def field(path: str) -> Field:
    """Starts a selector on a field: `field("spec.nodeName").equals("node-1")`."""
    return Field(path)


def _flattened(values: tuple[Any, ...]) -> list[object]:
    flat: list[object] = []
    for value in values:
        is_many = hasattr(value, "__iter__") and not isinstance(value, str | bytes)
        flat += value if is_many else [value]
    return flat
