"""Go's regular expressions, in linear time."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from ...validate.patterns import Matcher
from ...validate.patterns.syntax import NotGoSyntax, parse
from ..cost import spend, traverse
from ..functions import function
from ..values import CelError


@function("<string>.matches(string)", "matches(string, string)")
def matches(text: str, pattern: str) -> bool:
    spend((len(text) + 1) / 10 * max(len(pattern) / 4, 1))
    return _matcher(pattern).search(text)


@function("<string>.find(string)")
def find(text: str, pattern: str) -> str:
    return "".join(find_all(text, pattern, 1))


@function("<string>.findAll(string)", "<string>.findAll(string, int)")
def find_all(text: str, pattern: str, most: int = -1) -> list[str]:
    found: list[str] = []
    position, last_end = 0, -1
    any_match = matches(text, pattern)
    while any_match and position <= len(text) and len(found) != most:
        if not (span := _first_match(_matcher(pattern), text, position)):
            break
        start, end = span
        if end > last_end:  # Go passes over an empty match that touches the last one.
            found.append(text[start:end])
        position, last_end = end + (start == end), end
    return found


def _first_match(matcher: Matcher, text: str, begin: int) -> tuple[int, int] | None:
    """Follows every path at once, in the order that the pattern prefers them."""
    span: tuple[int, int] | None = None
    starts: dict[int, int] = {}  # From each instruction under way to its match's start.
    for position in range(begin, len(text) + 1):
        if not span:
            starts.setdefault(matcher.entry, position)
        before, character = text[position - 1 : position], text[position : position + 1]
        starts, accepted = matcher.follow(starts, before, character)
        span = span if accepted is None else (accepted, position)
        if span and not starts:
            break
    return span


class _Metered(Matcher):
    """A short pattern can make a long program, as `a{1000}` does."""

    def _add(self, test: Any, *following: int) -> int:
        spend(1)
        return super()._add(test, *following)

    def follow(
        self, paths: dict[int, int], before: str, character: str
    ) -> tuple[dict[int, int], int | None]:
        traverse(len(paths))
        return super().follow(paths, before, character)


@lru_cache(maxsize=256)
def _matcher(pattern: str) -> Matcher:
    spend(len(pattern))
    try:
        return _Metered(parse(pattern))
    except NotGoSyntax:
        raise CelError("the pattern is not a regular expression of Go's") from None
