"""A selector: how it is built, and the forms that it is read from and written in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from ..model.encode import encode_any
from ..model.kinds import built_in_class
from ..model.model import Model
from ..model.state import fields_of
from . import structured
from .queries import read_query, requirement_text, write_query
from .requirements import (
    NOTHING,
    Terms,
    all_of,
    any_of,
    field_path,
    label_key,
    negated,
    on_field,
    on_label,
)

if TYPE_CHECKING:
    from ..._classes import LabelSelector, NodeSelector, NodeSelectorTerm

_READERS = {
    "matchLabels": structured.read_label_selector,
    "matchFields": structured.read_node_term,
    "nodeSelectorTerms": structured.read_node_selector,
    "matchExpressions": structured.read_label_selector,
}
"""By the field that tells the classes apart, as a CRD may have its own."""
_SET_OPERATORS = {"=": "in", "!=": "notin"}


class Selector:
    """An immutable test of labels and fields, from `label`, `field` or `parse`.

    Combine it with `&`, `|` and `~`. Each `to_` method raises ValueError for what its
    form cannot say.
    """

    __slots__ = ("_terms",)

    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    @property
    def terms(self) -> Terms:
        """Its alternatives. Each is requirements that must all hold."""
        return self._terms

    def to_query(self) -> str:
        """The text for `labelSelector` or `fieldSelector`, not yet URL-encoded."""
        return write_query(self.terms)

    def to_label_selector(self) -> LabelSelector:
        data = structured.write_label_selector(self.terms)
        built: LabelSelector = built_in_class("meta.v1.LabelSelector").from_dict(data)
        return built

    def to_node_selector_term(self) -> NodeSelectorTerm:
        data = structured.write_node_term(self.terms)
        built: NodeSelectorTerm = built_in_class("core.v1.NodeSelectorTerm").from_dict(
            data
        )
        return built

    def to_node_selector(self) -> NodeSelector:
        """One term for each alternative. No other form can say "or"."""
        data = structured.write_node_selector(self.terms)
        built: NodeSelector = built_in_class("core.v1.NodeSelector").from_dict(data)
        return built

    def __and__(self, other: AnySelector) -> Selector:
        return Selector(all_of([self.terms, terms_of(other)]))

    def __rand__(self, other: AnySelector) -> Selector:
        return Selector(all_of([terms_of(other), self.terms]))

    def __or__(self, other: AnySelector) -> Selector:
        return Selector(any_of(self.terms + terms_of(other)))

    def __ror__(self, other: AnySelector) -> Selector:
        return Selector(any_of(terms_of(other) + self.terms))

    def __invert__(self) -> Selector:
        return Selector(negated(self.terms))

    def __bool__(self) -> bool:
        return _refuse_truth()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Selector):
            return NotImplemented
        return self._unordered() == other._unordered()

    def __hash__(self) -> int:
        return hash(self._unordered())

    def __str__(self) -> str:
        return self.to_query()

    def __repr__(self) -> str:
        texts = (",".join(map(requirement_text, t)) or "everything" for t in self.terms)
        return f"<Selector {' | '.join(texts) or 'nothing'}>"

    def _unordered(self) -> frozenset[object]:
        return frozenset(
            frozenset(
                (key, _SET_OPERATORS.get(operator, operator), frozenset(values), field)
                for key, operator, values, field in term
            )
            for term in self.terms
        )


AnySelector: TypeAlias = Selector | str | Model | Mapping[str, Any] | None
"""Also a query, a LabelSelector, a node selector or its term, or a dict of labels."""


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
        return _refuse_truth()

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
        return _refuse_truth()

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


def _refuse_truth() -> NoReturn:
    raise TypeError(
        "a selector is neither true nor false: use &, | and ~ for `and`, `or` and"
        " `not`, put brackets around comparisons, and test one with matches()"
    )


def parse(text: AnySelector, *, fields: bool | None = None) -> Selector:
    """Reads a query, or any other form of selector. Raises ValueError if it is invalid.

    A query is on fields if it compares a path below `metadata`, `spec` or `status`,
    and otherwise on labels. `fields` says which instead.
    """
    return Selector(terms_of(text, fields))


def to_query(selector: AnySelector) -> str:
    """The text for `labelSelector` or `fieldSelector`, not yet URL-encoded."""
    return write_query(terms_of(selector))


def terms_of(selector: object, fields: bool | None = None) -> Terms:
    if isinstance(selector, Selector):
        return selector.terms
    if selector is None:
        return NOTHING  # An absent selector selects nothing, and an empty one all.
    if isinstance(selector, str):
        return read_query(selector, fields)
    if isinstance(selector, Model):
        for wire, read in _READERS.items():
            if wire in fields_of(type(selector)).by_wire:
                return read(selector.to_dict())
    found = type(selector).__name__
    if issubclass(type(selector), Mapping):
        return structured.read_mapping(encode_any(selector))
    hint = "; finish it with a test such as equals()" * (found in ("Label", "Field"))
    raise TypeError(f"expected a selector, a query or labels, got {found}{hint}")
