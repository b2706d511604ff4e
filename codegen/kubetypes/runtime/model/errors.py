"""Errors and their wording, and limits far above what real input reaches."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

MAX_BYTES = 128 * 1024 * 1024
MAX_DEPTH = 150
"""Nested objects and lists. A level of a schema takes two."""
MAX_ALIAS_NODES = 1_000_000
"""Values that YAML aliases may add to one text. A long string counts as several."""

TOO_LARGE = f"the input is larger than the limit of {MAX_BYTES // 2**20} MiB"
TOO_DEEP = f"values are nested deeper than the limit of {MAX_DEPTH} levels"

EVERY_GROUP = "*"
"""In `_kinds.py`, the API version of a kind that every group serves."""

Steps = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_SHOWN_STEPS = 24
_COMPARED_IN_FULL = 100
_NEIGHBOURS = 8
_JSON_NAMES: dict[type, str] = {
    str: "a string",
    int: "an integer",
    float: "a number",
    bool: "a boolean",
    list: "a list",
    dict: "an object",
    type(None): "null",
}


class AliasBudget:
    """How many values YAML aliases may still add. The parts of one file share one."""

    left = MAX_ALIAS_NODES


class UndefinedField(LookupError):
    """`get_x()` was called on a field that is not set."""


class CodecError(ValueError):
    """A value could not be converted. `path` says where it is."""

    def __init__(self, reason: str, *steps: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.steps = list(steps)

    def inside(self, step: str | int) -> None:
        """Record the key or index that holds the value, as the error unwinds."""
        self.steps.insert(0, step)

    @property
    def path(self) -> str:
        return format_path(self.steps)

    def __str__(self) -> str:
        if len(self.steps) > _SHOWN_STEPS:
            return f"{format_path(self.steps[:_SHOWN_STEPS])}...: {self.reason}"
        return f"{self.path}: {self.reason}" if self.steps else self.reason


class DecodeError(CodecError):
    """The input does not fit the class."""


class UnknownKind(DecodeError, LookupError):
    """The package has no class for an `apiVersion` and `kind`."""


class EncodeError(CodecError):
    """The object holds something that cannot be written."""


def format_path(steps: Iterable[str | int]) -> str:
    """Spell keys and indexes as Kubernetes does: `spec.ports[0].port`."""
    parts = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return "".join(parts).removeprefix(".")


def wrong_type(value: object, *expected: type) -> DecodeError:
    # The value itself stays out of the message: it may be a secret.
    wanted = " or ".join(_JSON_NAMES[kind] for kind in expected)
    found = _JSON_NAMES.get(type(value), f"a Python {type(value).__name__}")
    return DecodeError(f"expected {wanted}, got {found}")


def suggest(name: str, known: Iterable[str]) -> str:
    """A hint to append to a message about a misspelt name; empty if none is near."""
    near = _speller(tuple(known))(name[:200].lower())
    return "" if near is None else f" (did you mean {near!r}?)"


@lru_cache(maxsize=64)
def _speller(known: tuple[str, ...]) -> Callable[[str], str | None]:
    from bisect import bisect
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in sorted(known)}
    forwards = sorted(by_lower_case)
    backwards = sorted(name[::-1] for name in forwards)

    def neighbours(name: str, names: list[str]) -> list[str]:
        at = bisect(names, name)
        return names[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]

    @lru_cache(maxsize=256)
    def nearest(name: str) -> str | None:
        candidates = forwards
        if len(forwards) > _COMPARED_IN_FULL:
            # A typo leaves either the start or the end of a name intact.
            ends = [end[::-1] for end in neighbours(name[::-1], backwards)]
            candidates = neighbours(name, forwards) + ends
        near = get_close_matches(name, candidates, n=1)
        return by_lower_case[near[0]] if near else None

    return nearest
