"""What validation reports. No message holds the value, which may be a secret."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from ..model.errors import Steps, format_path

Reason = Literal[
    "syntax",
    "unknown-kind",
    "unknown-field",
    "type",
    "required",
    "unsupported",
    "too-long",
    "duplicate",
    "forbidden",
    "invalid",
    "rule",
    "deprecated",
]
Severity = Literal["error", "warning"]

REQUIRED = "is required"
STOPS_RULES = {"type", "required", "unsupported", "too-long"}
"""After a problem with one of these reasons, the server runs no CEL rule."""


@dataclass(frozen=True, slots=True, repr=False)
class Problem:
    """One reason for which the server would refuse an object, or a warning."""

    steps: Steps
    """The wire names, keys and indexes that lead to the value."""
    message: str
    reason: Reason = field(default="invalid", compare=False)
    """The sort of problem, for programs. A message's wording may change."""
    severity: Severity = "error"
    """The server accepts an object that has only warnings."""

    @property
    def path(self) -> str:
        return format_path(self.steps)

    def __str__(self) -> str:
        text = f"{self.path}: {self.message}" if self.steps else self.message
        return f"warning: {text}" if self.severity == "warning" else text

    def __repr__(self) -> str:
        return f"<Problem {self}>"


def missing(*steps: str | int) -> Problem:
    return Problem(steps, REQUIRED, "required")


def warning(steps: Steps, message: str, reason: Reason = "invalid") -> Problem:
    return Problem(steps, message, reason, "warning")


def inside(step: str | int, problems: Iterable[Problem]) -> list[Problem]:
    return below((step,), problems)


def below(steps: Steps, problems: Iterable[Problem]) -> list[Problem]:
    return [replace(problem, steps=(*steps, *problem.steps)) for problem in problems]


def beyond(known: Iterable[Problem], problems: Iterable[Problem]) -> list[Problem]:
    """The problems that are not at or below a value that is known to be wrong."""
    if not (places := {problem.steps for problem in known}):
        return list(problems)
    return [
        problem
        for problem in problems
        if places.isdisjoint(problem.steps[:n] for n in range(len(problem.steps) + 1))
    ]
