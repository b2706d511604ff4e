"""A selector, and the forms that it is read from and written in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from ..model.built_in_classes import built_in_class
from ..model.encode import encode_any
from ..model.model import Model
from ..model.state import fields_of
from . import structured
from .queries import read_query, requirement_text, write_query
from .requirements import NOTHING, Terms, all_of, any_of, negated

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
        return refuse_truth()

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


def refuse_truth() -> NoReturn:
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
