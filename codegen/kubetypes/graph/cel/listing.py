"""Lists the CEL rules among a schema's keywords, for people to read."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .. import Container, Graph, OneOf, Ref, Type
from ..paths import child_path
from ..rules import CEL


class ListedRule(NamedTuple):
    below: str
    """The path from the keywords' value to the rule's, such as `.name` or `[]`."""
    text: str
    message: str
    optional_old_self: bool

    def __str__(self) -> str:
        place = self.below and f"at `{self.below.removeprefix('.')}`: "
        message = self.message and f" ({self.message})"
        return " ".join(f"{place}`{self.text.strip()}`{message}".split())


def cel_rules(keywords: Mapping[str, Any], below: str = "") -> Iterator[ListedRule]:
    """A resource's own `metadata` keeps its rules under `allOf`."""
    for rule in keywords.get(CEL, ()):
        message = rule.get("message") or rule.get("messageExpression", "")
        yield ListedRule(below, rule["rule"], message, "optionalOldSelf" in rule)
    for branch in keywords.get("allOf", ()):
        yield from cel_rules(branch, below)
    for key, part in keywords.get("properties", {}).items():
        yield from cel_rules(part, child_path(below, key))
    for key, mark in ("items", "[]"), ("additionalProperties", "{}"):
        if key in keywords:
            yield from cel_rules(keywords[key], below + mark)


def cel_rules_of_type(
    graph: Graph, type_: Type, below: str = ""
) -> Iterator[ListedRule]:
    """The rules of a value, of its items, and of the object that it holds."""
    if type_.rules:
        yield from cel_rules(type_.rules, below)
    if isinstance(type_, Container):
        yield from cel_rules_of_type(graph, type_.item, below + type_.mark)
    elif isinstance(type_, OneOf):
        for option in type_.options:
            yield from cel_rules_of_type(graph, option, below)
    elif isinstance(type_, Ref) and type_.id in graph:
        yield from cel_rules(graph[type_.id].rules, below)
