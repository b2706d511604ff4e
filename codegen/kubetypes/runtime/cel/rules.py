"""Runs the rules that validation came across, and words those that fail."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ..model.secrets import follow, masked
from ..server.problems import Problem
from ..server.schema import CelRule, Node, release_of
from ..validate.checking import Located
from ..validate.update import Update
from .compiler import Program, Scope, Tree, compiled
from .cost import Budget, TooCostly
from .typed import typed
from .values import NONE, CelError, expect, some

_LONGEST_MESSAGE = 5 * 1024
_FIRST_RELEASES = {"includes": "1.37"}
"""A server of an earlier release cannot compile a rule that calls the method."""
_programs: dict[tuple[str, str], Program] = {}


def rule_problems(
    root: Located, places: Iterable[Located], update: Update | None
) -> Iterator[Problem]:
    budget = Budget()
    for steps, value, node in places:
        needs_old = any(rule.is_transition for rule in node.cel_rules)
        old = update.old_at(steps) if update and needs_old else None
        for rule in node.cel_rules:
            if rule.is_transition and old is None and not rule.optional_old_self:
                continue
            try:
                if budget.run(_holds, rule, node, value, old):
                    continue
            except CelError as error:
                yield Problem(steps, f"{error}, evaluating {_named(rule)}", "rule")
            except TooCostly:
                yield Problem(steps, f"too costly, evaluating {_named(rule)}", "rule")
                return
            else:
                # An update may leave in place what an old object already broke.
                if not rule.is_transition and update and update.is_unchanged(steps):
                    continue
                message = rule.message.strip() or f"failed {_named(rule)}"
                if rule.message_tree is not None:
                    _, place = follow(root.value, steps, root.node)
                    shown = (masked(data, place, "***") for data in (value, old))
                    with suppress(CelError, TooCostly):
                        message = budget.run(_message, rule, node, *shown) or message
                yield Problem((*steps, *rule.steps), message, "rule")


def _holds(rule: CelRule, node: Node, value: Any, old: Any) -> Any:
    key = rule.source, node.schemas.release
    if key not in _programs:
        _programs[key] = _program(rule.tree, node)
    return expect(_programs[key](_scope(rule, node, value, old)), "bool")


def _program(tree: Tree, node: Node) -> Program:
    for name, first in _FIRST_RELEASES.items():
        is_early = () < release_of(node.schemas.release) < release_of(first)
        if is_early and _calls(tree, f".{name}()"):
            raise CelError(f"there is no {name} before Kubernetes {first}")
    return compiled(tree)


def _calls(tree: Tree, name: str) -> bool:
    if tree.__class__ is not list:
        return False
    return tree[:1] == [name] or any(_calls(part, name) for part in tree)


def _scope(rule: CelRule, node: Node, value: Any, old: Any) -> Scope:
    scope = {"self": typed(value, node)}
    if rule.optional_old_self:
        scope["oldSelf"] = NONE if old is None else some(typed(old, node))
    elif old is not None:
        scope["oldSelf"] = typed(old, node)
    return scope


def _named(rule: CelRule) -> str:
    return f"rule: {' '.join((rule.message or rule.source).split())}"


def _message(rule: CelRule, node: Node, value: Any, old: Any) -> str:
    """The value of `messageExpression`, unless the server would not show it."""
    text = _program(rule.message_tree, node)(_scope(rule, node, value, old))
    message: str = expect(text, "string").strip()
    return message if len(message) <= _LONGEST_MESSAGE and "\n" not in message else ""
