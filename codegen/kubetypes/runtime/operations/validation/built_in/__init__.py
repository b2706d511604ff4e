"""The server's own rules for built-in kinds, which no schema shows.

`rules/` lists them by struct id, in the words of `language`. `kinds` has the rules for
a kind's metadata, and `updates` says what cannot change. Each was learnt from a real
server. What depends on a cluster's own settings or objects is left to the cluster.

Values come here as `decoding` leaves them: each has its field's type, and none is null.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from ....values.schema import Node, release_of
from ..checking import Checked
from ..metadata import is_resource
from ..problems import Problem, Steps, below, beyond
from .exceptions import PARTS_AS_CHECKED, drop_ignored
from .kinds import metadata_rule
from .language import Check, Object, Request, compiled
from .rules import RULES


def built_in_problems(value: Object, node: Node, old: Object | None) -> list[Problem]:
    """Those of the schema, and of the rules where the schema has found none."""
    drop_ignored(value, node.id)
    found = Checked(value, node).problems
    return found + beyond(found, _rule_problems(value, node, old))


def _rule_problems(value: Object, node: Node, old: Object | None) -> list[Problem]:
    request = Request(release_of(node.schemas.release), is_update=old is not None)
    found: list[Problem] = []
    if is_resource(node):
        found += _metadata_check(node.struct, request)(value)
    _visit(value, node, (), request, found)
    if old is not None:
        from .updates import forbidden_changes

        found += forbidden_changes(value, old, node)
    # The first problem in a place is enough: an empty name is also a malformed one.
    return [*{problem.steps: problem for problem in reversed(found)}.values()]


def _visit(
    value: Any, node: Node, steps: Steps, request: Request, found: list[Problem]
) -> None:
    if node.form == "list":
        for index, item in enumerate(value):
            _visit(item, node.item, (*steps, index), request, found)
        return
    check, parts = _plan(node.struct, request)
    if check and (problems := list(check(value))):
        found += below(steps, problems)
    if node.id in PARTS_AS_CHECKED:
        value = PARTS_AS_CHECKED[node.id](value, request)
    for key, item in value.items():
        if key in parts:
            _visit(item, parts[key], (*steps, key), request, found)


@cache
def _plan(struct: Node, request: Request) -> tuple[Check | None, dict[str, Node]]:
    """A struct's own check, and its fields that hold a struct or a list of them."""
    parts = {
        key: field
        for key, field in struct.fields.items()
        if (field.item.id if field.form == "list" else field.id)
    }
    rule = RULES.get(struct.id)
    return (compiled(rule, request) if rule else None), parts


@cache
def _metadata_check(kind: Node, request: Request) -> Check:
    return compiled(metadata_rule(kind), request)
