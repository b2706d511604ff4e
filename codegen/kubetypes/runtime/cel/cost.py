"""Bounds the work of rules, in the server's units and with its limits."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

RULE_LIMIT = 1_000_000
OBJECT_LIMIT = 10_000_000


class TooCostly(Exception):
    """Unlike a CelError, no `||` or `&&` can absorb it."""


class Budget:
    """For all the rules of one object."""

    def __init__(self) -> None:
        self.left: float = OBJECT_LIMIT
        self.floor: float = 0

    def run(self, work: Callable[..., Any], *arguments: Any) -> Any:
        self.floor = max(self.left - RULE_LIMIT, 0)
        token = _current.set(self)
        try:
            return work(*arguments)
        finally:
            _current.reset(token)


_current: ContextVar[Budget] = ContextVar("budget")


def spend(cost: float) -> None:
    budget = _current.get()
    budget.left -= cost
    if budget.left < budget.floor:
        raise TooCostly


def traverse(length: int) -> None:
    """Pays for reading or making this many characters or items."""
    spend(length / 10)
