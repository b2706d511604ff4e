"""Prepares a graph's rules for the evaluator, or takes them out."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from .. import Graph, Struct, Type, parts_of
from ..rules import CEL, CEL_OMITTED, REACHES_CEL, Rules, rules_of, with_subschemas

_Holder = TypeVar("_Holder", Type, Struct)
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
    marked = {id_: s for id_, s in graph.items() if REACHES_CEL in s.rules}
    _rewritten(marked, lambda rule: trees.append(rule["parsed"]), {})
    return {*re.findall(r"[\w.]+\(\)", repr(trees))}


def constraints_of(rules: Rules) -> Rules:
    """All but the CEL rules."""
    return rules_of(_keywords(rules, lambda rule: None))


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

    def changed(holder: _Holder) -> _Holder:
        if not holder.rules.mentions(CEL):
            return holder
        return holder._replace(rules=rules_of(_keywords(holder.rules, change)))

    result, pending = dict(graph), []
    holders: dict[str, list[str]] = {}
    for struct in (struct for struct in graph.values() if struct.home):
        for id_ in struct.held:
            holders.setdefault(id_, []).append(struct.id)
        parts = (part for field in struct.fields for part in parts_of(field.type))
        if struct.rules.mentions(CEL) or any(p.rules.mentions(CEL) for p in parts):
            result[struct.id] = changed(struct).with_types(changed)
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


def _keywords(keywords: Mapping[str, Any], change: _Change) -> dict[str, Any]:
    """A resource's own `metadata` keeps its schema, rules and all, under `allOf`."""
    result = with_subschemas(keywords, lambda part: _keywords(part, change))
    if rules := [*filter(None, map(change, result.pop(CEL, ())))]:
        result[CEL] = rules
    if "allOf" in result:
        result["allOf"] = [_keywords(branch, change) for branch in result["allOf"]]
    return result
