"""The server's checks of built-in kinds, most of which no schema shows.

`rules/` lists them by struct id, in the words of `rule_language`. `kinds` has the rules
for a kind's metadata, and `updates` says what cannot change. Each was learnt from a
real server. What depends on a cluster's own settings or objects is left to the cluster.

Values come here as `decoding` leaves them: each has its field's type, and none is null.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from ..model.errors import Steps
from ..model.json_values import Object
from ..server.problems import Problem, below, beyond, missing
from ..server.schema import Node, release_of
from ..validate.keywords import keyword_checks, keyword_problems, required_fields
from ..validate.metadata import is_resource
from .ignored import AS_CHECKED, ignored_fields
from .kinds import metadata_rule
from .rule_language import Check, Request, compiled, flattened
from .tables import RULES


def built_in_problems(value: Object, node: Node, old: Object | None) -> list[Problem]:
    """The schema's problems, and those of the rules where the schema found none."""
    walk = _Walk(Request(release_of(node.schemas.release), is_update=old is not None))
    found = walk.of_rules
    if is_resource(node):
        found += _metadata_check(node.struct, walk.request)(value)
    walk.visit(value, node, ())
    if old is not None:
        from .updates import forbidden_changes

        found += forbidden_changes(value, old, node)
    # The first problem in a place is enough: an empty name is also a malformed one.
    firsts = {problem.steps: problem for problem in reversed(found)}
    return walk.of_schema + beyond(walk.of_schema, firsts.values())


class _Plan(NamedTuple):
    """How to check a struct."""

    required: Sequence[str]
    checks: Sequence[Check]
    parts: dict[str, Node]
    """The fields in which there is anything to check."""


class _Walk:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.of_schema: list[Problem] = []
        self.of_rules: list[Problem] = []

    def visit(self, value: Any, node: Node, steps: Steps) -> None:
        if keyword_checks(node) and (found := keyword_problems(value, node)):
            self.of_schema += below(steps, found)
        if node.id:
            self._visit_struct(value, node, steps)
        elif node.form in ("list", "map"):
            for step, item in (
                enumerate(value) if node.form == "list" else value.items()
            ):
                self.visit(item, node.item, (*steps, step))
        elif node.options:
            self.visit(value, node.for_value(value), steps)

    def _visit_struct(self, value: Object, node: Node, steps: Steps) -> None:
        required, checks, parts = _plan(node, self.request)
        if node.id in AS_CHECKED:
            value = AS_CHECKED[node.id](value)
        for key in required:
            if key not in value:
                self.of_schema.append(missing(*steps, key))
        for check in checks:
            for problem in check(value):
                self.of_rules += below(steps, [problem])
        for key, item in value.items():
            if key in parts:
                self.visit(item, parts[key], (*steps, key))


@cache
def _plan(node: Node, request: Request) -> _Plan:
    if node is not node.struct:
        return _plan(node.struct, request)
    ignored = ignored_fields(node)
    parts = {
        key: field
        for key, field in node.fields.items()
        if _has_checks(field) and key not in ignored
    }
    checks = flattened(RULES.get(node.id, ()), request)
    return _Plan(required_fields(node), checks, parts)


def _has_checks(node: Node) -> bool:
    holds_checks = node.form in ("list", "map") and _has_checks(node.item)
    return bool(node.id or node.options or holds_checks or keyword_checks(node))


@cache
def _metadata_check(kind: Node, request: Request) -> Check:
    return compiled(metadata_rule(kind), request)
