"""What validation reports. No message holds the value, which may be a secret."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...values.errors import format_path, wrong_type

Steps = tuple[str | int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Problem:
    """One way in which an object breaks its schema."""

    steps: Steps
    """The wire names, keys and indexes that lead to the value."""
    message: str

    @property
    def path(self) -> str:
        return format_path(self.steps)

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.steps else self.message

    def __repr__(self) -> str:
        return f"<Problem {self}>"


class Finding(NamedTuple):
    """A problem, with its steps counted from the value that was being checked."""

    message: str
    steps: Steps = ()
    unreadable: bool = False
    """An unknown field or a wrong type, as opposed to a broken constraint."""


Findings = list[Finding] | None
Check = Callable[[Any], Findings]

REQUIRED = "is required"


def inside(step: str | int, findings: Iterable[Finding]) -> list[Finding]:
    return [found._replace(steps=(step, *found.steps)) for found in findings]


def mistyped(value: object, *expected: type) -> list[Finding]:
    return [Finding(wrong_type(value, *expected).reason, unreadable=value is not None)]


def all_of(checks: Sequence[Check]) -> Check:
    def check(value: Any) -> Findings:
        found: list[Finding] = []
        for part in checks:
            found += part(value) or ()
        return found

    return checks[0] if len(checks) == 1 else check
