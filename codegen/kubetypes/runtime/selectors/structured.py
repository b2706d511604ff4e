"""The JSON of a LabelSelector, a NodeSelectorTerm and a NodeSelector."""

from __future__ import annotations

from ..model.errors import suggest
from ..model.reading import Object
from ..server.labels import SET_OPERATORS
from ..server.names import DNS_SUBDOMAIN
from .members import items_at, member, texts_at
from .requirements import (
    NOTHING,
    Requirement,
    Term,
    Terms,
    on_field,
    on_label,
    only_term,
    require_sayable,
)

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"

_NODE_OPERATORS = SET_OPERATORS | {"Gt": ">", "Lt": "<"}
_NAMES = {"=": "In", "!=": "NotIn"} | {o: name for name, o in _NODE_OPERATORS.items()}


def read_mapping(data: Object) -> Terms:
    """Labels that must all be there, as a Service has, or any selector's JSON."""
    structured = {key for key, value in data.items() if not isinstance(value, str)}
    if "nodeSelectorTerms" in structured:
        return read_node_selector(data)
    if "matchFields" in structured:
        return read_node_term(data)
    if structured & {"matchLabels", "matchExpressions"}:
        return read_label_selector(data)
    return (_equalities(data),)


def read_label_selector(data: Object) -> Terms:
    _require_only(data, "matchLabels", "matchExpressions")
    labels = _equalities(texts_at(data, "matchLabels"))
    return (labels + _expressions(data, SET_OPERATORS),)


def read_node_term(data: Object) -> Terms:
    _require_only(data, "matchExpressions", "matchFields")
    fields = map(_node_field, items_at(data, "matchFields", Object))
    term = (*_expressions(data, _NODE_OPERATORS), *fields)
    return (term,) if term else NOTHING


def read_node_selector(data: Object) -> Terms:
    _require_only(data, "nodeSelectorTerms")
    terms = items_at(data, "nodeSelectorTerms", Object)
    return tuple(term for written in terms for term in read_node_term(written))


def _require_only(data: Object, *known: str) -> None:
    """To pass over a misspelt field would select too much."""
    for key in data:
        if key not in known:
            raise ValueError(f"this selector has no field {key!r}{suggest(key, known)}")


def _equalities(labels: Object) -> Term:
    return tuple(on_label(key, "=", [value]) for key, value in labels.items())


def _expressions(data: Object, operators: dict[str, str]) -> Term:
    return tuple(
        on_label(
            member(expression, "key", str),
            _operator(expression, operators),
            items_at(expression, "values", str),
        )
        for expression in items_at(data, "matchExpressions", Object)
    )


def _node_field(expression: Object) -> Requirement:
    operator = _operator(expression, {"In": "=", "NotIn": "!="})
    values = items_at(expression, "values", str)
    if len(values) != 1:
        raise ValueError("each of matchFields takes exactly one value")
    return on_field(member(expression, "key", str), operator, values[0])


def _operator(expression: Object, operators: dict[str, str]) -> str:
    name = member(expression, "operator", str)
    if name not in operators:
        raise ValueError(f"the operator {name!r} is not one of {', '.join(operators)}")
    return operators[name]


def write_label_selector(terms: Terms) -> Object:
    labels: dict[str, str] = {}
    expressions: list[Object] = []
    for part in only_term(terms, "a LabelSelector"):
        if part.is_field:
            raise ValueError(f"a LabelSelector cannot test the field {part.key}")
        if part.operator[-1] in "<>":
            raise ValueError(f"a LabelSelector cannot compare {part.key} by size")
        if part.operator == "=" and part.key not in labels:
            labels[part.key] = part.values[0]
        else:
            expressions.append(_expression(part))
    return _filled(matchLabels=labels, matchExpressions=expressions)


def write_node_term(terms: Terms) -> Object:
    term = only_term(terms, "a NodeSelectorTerm")
    if not term:
        raise ValueError(
            "a NodeSelectorTerm cannot say that every node matches;"
            " an empty one matches none"
        )
    for part in term:
        require_sayable(part, "a NodeSelectorTerm")
        if part.is_field and part.key != "metadata.name":
            raise ValueError(f"nodes are selected by metadata.name, not by {part.key}")
        if part.is_field and not DNS_SUBDOMAIN.test(part.values[0]):
            raise ValueError(f"the name {part.values[0]!r} {DNS_SUBDOMAIN.message}")
    return _filled(
        matchExpressions=[_expression(part) for part in term if not part.is_field],
        matchFields=[_expression(part) for part in term if part.is_field],
    )


def write_node_selector(terms: Terms) -> Object:
    written = [write_node_term((term,)) for term in terms]
    return {"nodeSelectorTerms": written or [{}]}  # The server wants at least one.


def _expression(part: Requirement) -> Object:
    return _filled(key=part.key, operator=_NAMES[part.operator], values=[*part.values])


def _filled(**members: object) -> Object:
    return {key: value for key, value in members.items() if value}
