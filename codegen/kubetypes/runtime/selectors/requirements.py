"""A selector as alternatives, each of which is requirements that must all hold."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..server.labels import holds
from ..server.names import LABEL_VALUE, QUALIFIED_NAME

MAX_ALTERNATIVES = 1000
"""Bounds `&`, `~` and `place`, which multiply alternatives."""

_NEGATIONS = {"=": "!=", "in": "notin", "exists": "!", ">": "not >", "<": "not <"}
_OPPOSITES = _NEGATIONS | {negation: test for test, negation in _NEGATIONS.items()}
_is_integer = re.compile("[-+]?0*[0-9]{1,19}").fullmatch
_is_path = re.compile(r"[-\w]+(\.[-\w]+)*", re.ASCII).fullmatch


class Requirement(NamedTuple):
    key: str
    operator: str
    """As a query spells it, or `exists`, `not >` or `not <`."""
    values: tuple[str, ...] = ()
    is_field: bool = False

    def holds(self, found: str | None) -> bool:
        """`found` is the label's value, or None if it is absent."""
        if self.operator[-1] not in "<>":
            return holds(self.operator, self.values, found)
        is_negated = self.operator.startswith("not ")
        return compares(found, self.operator[-1], self.values[0]) != is_negated

    def opposite(self) -> Requirement:
        return Requirement(self.key, _OPPOSITES[self.operator], *self[2:])


Term = tuple[Requirement, ...]
Terms = tuple[Term, ...]
EVERYTHING: Terms = ((),)
NOTHING: Terms = ()


def on_label(key: object, operator: str, values: Iterable[object] = ()) -> Requirement:
    """Raises ValueError for what the server refuses, so no text can alter a query."""
    name = label_key(key)
    texts = list(dict.fromkeys(_label_value(name, value) for value in values))
    if operator in ("exists", "!"):
        if texts:
            raise ValueError(f"a test of whether {name!r} exists takes no values")
    elif not texts:
        raise ValueError(f"the label {name!r} needs a value to be compared with")
    elif operator in (">", "<") and (len(texts) > 1 or _int64(texts[0]) is None):
        raise ValueError(f"{name} {operator} needs one integer from 0 to 2**63 - 1")
    return Requirement(name, operator, tuple(texts))


def on_field(path: object, operator: str, value: object) -> Requirement:
    if not isinstance(value, str | int):
        found = type(value).__name__
        raise TypeError(f"a field's value is a str, an int or a bool, not {found}")
    return Requirement(field_path(path), operator, (field_text(value),), is_field=True)


def label_key(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(f"a label's key is a str, not {type(key).__name__}")
    if not QUALIFIED_NAME.test(key):
        raise ValueError(f"the label key {key[:400]!r} {QUALIFIED_NAME.message}")
    return str.__str__(key)


def field_path(path: object) -> str:
    if not isinstance(path, str):
        raise TypeError(f"a field's path is a str, not {type(path).__name__}")
    if not _is_path(path):
        raise ValueError(f"{path[:400]!r} is not a field's path, such as spec.nodeName")
    return str.__str__(path)


def field_text(value: str | int) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return str.__str__(value) if isinstance(value, str) else str(int(value))


def _label_value(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"a value of {key!r} must be a str, not {type(value).__name__}")
    if not LABEL_VALUE.test(value):
        raise ValueError(f"the value {value[:400]!r} of {key!r} {LABEL_VALUE.message}")
    return str.__str__(value)


def compares(left: str | None, operator: str, right: str) -> bool:
    """False unless both are integers."""
    first, second = _int64(left or ""), _int64(right)
    if first is None or second is None:
        return False
    return first > second if operator == ">" else first < second


def _int64(text: str) -> int | None:
    fits = len(text) < 100 and _is_integer(text) and -(2**63) <= int(text) < 2**63
    return int(text) if fits else None


def all_of(selectors: Iterable[Terms]) -> Terms:
    products: list[list[Requirement]] = [[]]
    for terms in selectors:
        if len(terms) == 1:
            for product in products:
                product += terms[0]
        elif len(products) > 1 and len(products) * len(terms) > MAX_ALTERNATIVES:
            raise ValueError(f"the selector has over {MAX_ALTERNATIVES} alternatives")
        else:
            products = [[*product, *term] for product in products for term in terms]
    return any_of(tuple(dict.fromkeys(product)) for product in products)


def any_of(terms: Iterable[Term]) -> Terms:
    """Alternatives for one label's value become one `in`, which every form can say."""
    groups: dict[object, list[Term]] = {}
    for term in terms:
        if not term:
            return EVERYTHING
        first = term[0]
        joins = len(term) == 1 and first.operator in ("=", "in") and not first.is_field
        groups.setdefault(first.key if joins else frozenset(term), []).append(term)
    return tuple(
        _joined(key, group) if isinstance(key, str) and group[1:] else group[0]
        for key, group in groups.items()
    )


def _joined(key: str, terms: list[Term]) -> Term:
    values = dict.fromkeys(value for term in terms for value in term[0].values)
    return (Requirement(key, "in", tuple(values)),)


def negated(terms: Terms) -> Terms:
    return all_of(any_of((part.opposite(),) for part in term) for term in terms)


def only_term(terms: Terms, form: str) -> Term:
    """For a form that has no "or"."""
    if len(terms) == 1:
        return terms[0]
    if not terms:
        raise ValueError(f"{form} cannot say that nothing matches")
    raise ValueError(
        f"{form} cannot say 'or', which |, ~(a & b) and a field's is_in need;"
        " only a NodeSelector can"
    )


def require_sayable(part: Requirement, form: str) -> None:
    if part.operator.startswith("not "):
        raise ValueError(
            f"{form} cannot say ~({part.key} {part.operator[-1]} {part.values[0]}),"
            " which also holds where the label is absent or no integer;"
            " compare the other way instead"
        )
