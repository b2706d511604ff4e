"""Prepares a graph's rules for the evaluator, or takes them out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ..rules import CEL, CEL_OMITTED, REACHES_CEL, Rules, rules_of
from ..structs import Graph, Struct
from ..types import ListOf, MapOf, OneOf, Type, refs_in

_Rule = Mapping[str, Any]
_Change = Callable[[_Rule], _Rule | None]


def with_cel_trees(graph: Graph) -> Graph:
    """Adds each rule's tree, and marks each struct with rules in or below it."""
    return _rewritten(graph, _with_trees, {REACHES_CEL: True})


def without_cel_trees(graph: Graph) -> Graph:
    """From schema modules back to what a lock holds."""
    return _rewritten(graph, _without_trees, {REACHES_CEL: None})


def without_cel(graph: Graph) -> Graph:
    """For `cel = false`. Where there were rules, `validate` will warn."""
    return _rewritten(graph, lambda rule: None, {CEL_OMITTED: True})


def calls_in(graph: Graph) -> set[str]:
    """The functions in the rules' trees, such as `.matches()`."""
    trees: list[object] = []
    _rewritten(graph, lambda rule: trees.append(rule["parsed"]), {})
    return {*re.findall(r"[\w.]+\(\)", repr(trees))}


def constraints_of(rules: Rules) -> Rules:
    """All but the CEL rules."""
    return _rules(rules, lambda rule: None) if rules.mentions(CEL) else rules


def with_unknown_cel(graph: Graph) -> Graph:
    """For a lock that was written without rules: any CRD in it may have some."""
    return {
        id_: _marked(struct, {CEL_OMITTED: True}) if struct.home else struct
        for id_, struct in graph.items()
    }


def _with_trees(rule: _Rule) -> _Rule:
    from .parser import with_trees  # A graph without rules needs no parser.

    return with_trees(rule)


def _without_trees(rule: _Rule) -> _Rule:
    return {key: value for key, value in rule.items() if key != "parsed"}


def _rewritten(graph: Graph, change: _Change, marks: Mapping[str, Any]) -> Graph:
    """Changes every rule, and marks the structs from which one can be reached."""
    result, pending = dict(graph), []
    holders: dict[str, list[str]] = {}
    for struct in (struct for struct in graph.values() if struct.home):
        types = [field.type for field in struct.fields]
        for id_ in (id_ for type_ in types for id_ in refs_in(type_)):
            holders.setdefault(id_, []).append(struct.id)
        if struct.rules.mentions(CEL) or any(map(_has_cel, types)):
            result[struct.id] = _struct(struct, change)
            pending.append(struct.id)
    while pending:
        id_ = pending.pop()
        result[id_] = _marked(result[id_], marks)
        pending += holders.pop(id_, ())
    return result


def _marked(struct: Struct, marks: Mapping[str, Any]) -> Struct:
    """A mark of None is removed."""
    kept = {key: value for key, value in struct.rules.items() if key not in marks}
    return struct._replace(rules=rules_of(kept | {k: v for k, v in marks.items() if v}))


def _has_cel(type_: Type) -> bool:
    if type_.rules.mentions(CEL):
        return True
    if isinstance(type_, OneOf):
        return any(map(_has_cel, type_.options))
    return isinstance(type_, ListOf | MapOf) and _has_cel(type_.item)


def _struct(struct: Struct, change: _Change) -> Struct:
    fields = (
        (
            field._replace(type=_type(field.type, change))
            if _has_cel(field.type)
            else field
        )
        for field in struct.fields
    )
    return struct._replace(fields=tuple(fields), rules=_rules(struct.rules, change))


def _type(type_: Type, change: _Change) -> Type:
    if isinstance(type_, ListOf | MapOf):
        type_ = replace(type_, item=_type(type_.item, change))
    elif isinstance(type_, OneOf):
        type_ = replace(type_, options=tuple(_type(o, change) for o in type_.options))
    return replace(type_, rules=_rules(type_.rules, change))


def _rules(rules: Rules, change: _Change) -> Rules:
    return rules_of(_keywords(rules, change))


def _keywords(keywords: Mapping[str, Any], change: _Change) -> dict[str, Any]:
    """A resource's own `metadata` keeps its schema, rules and all, under `allOf`."""
    result = dict(keywords)
    if rules := [*filter(None, map(change, result.pop(CEL, ())))]:
        result[CEL] = rules
    if "allOf" in result:
        result["allOf"] = [_keywords(branch, change) for branch in result["allOf"]]
    if "properties" in result:
        parts = result["properties"].items()
        result["properties"] = {key: _keywords(part, change) for key, part in parts}
    for key in result.keys() & {"items", "additionalProperties"}:
        result[key] = _keywords(result[key], change)
    return result
