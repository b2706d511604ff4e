"""Regular expressions with Go's meaning, which is the one the API server gives them.

`syntax` parses one into a tree. `matcher` runs the tree in linear time, since `re`
can take for ever on a pattern that is harmless in Go. `portable` spells the tree so
that JavaScript and `re` read it alike.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from .matcher import Matcher
from .portable import spell
from .syntax import NotGoSyntax, parse


@cache
def searcher(pattern: str) -> Callable[[str], object]:
    """A test of whether the pattern matches anywhere in a text."""
    try:
        return Matcher(parse(pattern)).search
    except NotGoSyntax:
        return _foreign(pattern).search


@cache
def portable_pattern(pattern: str) -> str:
    try:
        return spell(parse(pattern))
    except NotGoSyntax:
        return _foreign(pattern).pattern


def _foreign(pattern: str) -> re.Pattern[str]:
    """No server accepts such a CRD, but other OpenAPI documents may use lookarounds."""
    try:
        return re.compile(pattern, re.ASCII)
    except (re.error, ValueError, OverflowError, RecursionError):
        return re.compile("")
