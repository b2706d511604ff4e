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
from .cost import Budget, TooCostly
from .evaluation import Tree, evaluate
from .typed import typed
from .values import NONE, CelError, expect, some

_LONGEST_MESSAGE = 5 * 1024
_FIRST_RELEASES = {"includes": "1.37"}
"""A server of an earlier release cannot compile a rule that calls the method."""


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
                if expect(budget.run(_run, rule.tree, rule, node, value, old), "bool"):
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


def _run(tree: Tree, rule: CelRule, node: Node, value: Any, old: Any) -> Any:
    for name, first in _FIRST_RELEASES.items():
        may_call = name in rule.source or tree is rule.message_tree
        is_early = () < release_of(node.schemas.release) < release_of(first)
        if is_early and may_call and _calls(tree, f".{name}()"):
            raise CelError(f"there is no {name} before Kubernetes {first}")
    scope = {"self": typed(value, node)}
    if rule.optional_old_self:
        scope["oldSelf"] = NONE if old is None else some(typed(old, node))
    elif old is not None:
        scope["oldSelf"] = typed(old, node)
    return evaluate(tree, scope)


def _calls(tree: Tree, name: str) -> bool:
    if tree.__class__ is not list:
        return False
    return tree[:1] == [name] or any(_calls(part, name) for part in tree)


def _named(rule: CelRule) -> str:
    return f"rule: {' '.join((rule.message or rule.source).split())}"


def _message(rule: CelRule, node: Node, value: Any, old: Any) -> str:
    """The value of `messageExpression`, unless the server would not show it."""
    text = _run(rule.message_tree, rule, node, value, old)
    message: str = expect(text, "string").strip()
    return message if len(message) <= _LONGEST_MESSAGE and "\n" not in message else ""
