"""Parses Go's regular expressions. Flags are resolved, so the tree has none."""

from __future__ import annotations

import re
from enum import Enum
from typing import NamedTuple, TypeAlias

from .characters import (
    ANYTHING,
    PERL,
    POSIX,
    Ranges,
    complement,
    in_any_case,
    unicode_class,
    union,
)


class NotGoSyntax(ValueError):
    """Go would not compile the pattern."""


class Anchor(Enum):
    TEXT_START = "A"
    TEXT_END = "z"
    WORD_EDGE = "b"
    NO_WORD_EDGE = "B"
    LINE_START = "^"
    LINE_END = "$"


class Characters(NamedTuple):
    ranges: Ranges


class Repeat(NamedTuple):
    item: Node
    least: int
    most: int | None
    is_lazy: bool = False


class Choice(NamedTuple):
    branches: list[list[Node]]


Node: TypeAlias = Anchor | Characters | Repeat | Choice

SHORT_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_MAX_COPIES = 1000
_CONTROLS = dict(zip("afnrtv", b"\a\f\n\r\t\v", strict=True))
_NOT_NEWLINE = complement(((10, 10),))


def parse(pattern: str) -> Choice:
    parser = _Parser(pattern)
    try:
        tree = parser.choice(frozenset())
        if _copies(tree) > _MAX_COPIES or parser.position < len(pattern):
            raise NotGoSyntax
    except RecursionError:
        raise NotGoSyntax from None
    return tree


def _copies(node: Node) -> int:
    """How often nested counts repeat their innermost item."""
    if isinstance(node, Repeat):
        return max(node.most or node.least, 1) * _copies(node.item)
    if isinstance(node, Choice):
        return max((_copies(n) for branch in node.branches for n in branch), default=1)
    return 1


def _characters(ranges: Ranges, flags: frozenset[str], negated: bool = False) -> Ranges:
    ranges = in_any_case(ranges) if "i" in flags else ranges
    return complement(ranges) if negated else ranges


def _literal(code: int, flags: frozenset[str]) -> Characters:
    return Characters(_characters(((code, code),), flags))


class _Parser:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.position = 0

    def take(self, token: str) -> re.Match[str] | None:
        found = re.compile(token, re.DOTALL).match(self.pattern, self.position)
        if found:
            self.position = found.end()
        return found

    def choice(self, flags: frozenset[str]) -> Choice:
        """Everything up to a closing bracket. A `(?i)` lasts that long too."""
        branches: list[list[Node]] = [[]]
        while not self.take(r"(?=\))|\Z"):
            branch = branches[-1]
            if self.take(r"\|"):
                branches.append([])
            elif found := self.take(r"\(\?([imsU]*)(?:-([imsU]+))?([:)])"):
                changed = flags.union(found[1]).difference(found[2] or "")
                if found[3] == ":":
                    branch.append(self.group(changed))
                else:
                    flags = changed
            elif found := self.take(r"\\Q(.*?)(?:\\E|\Z)"):
                branch += (_literal(ord(character), flags) for character in found[1])
            elif counts := self.counts():
                is_lazy = bool(self.take(r"\?")) != ("U" in flags)
                if not branch or self.counts():
                    raise NotGoSyntax
                branch[-1] = Repeat(branch[-1], *counts, is_lazy)
            else:
                branch.append(self.atom(flags))
        return Choice(branches)

    def group(self, flags: frozenset[str]) -> Choice:
        inner = self.choice(flags)
        if not self.take(r"\)"):
            raise NotGoSyntax
        return inner

    def counts(self) -> tuple[int, int | None] | None:
        if found := self.take(r"[*+?]"):
            return SHORT_COUNTS[found[0]]
        if found := self.take(r"\{(0|[1-9][0-9]*)(,(0|[1-9][0-9]*)?)?\}"):
            least = int(found[1])
            most = int(found[3]) if found[3] else None if found[2] else least
            if most is not None and most < least:
                raise NotGoSyntax
            return least, most
        return None

    def atom(self, flags: frozenset[str]) -> Node:
        if self.take(r"\((?:\?P?<\w+>)?"):
            return self.group(flags)
        if found := self.take(r"\[(\^?)"):
            return Characters(self.bracketed(flags, bool(found[1])))
        if self.take(r"\."):
            return Characters(ANYTHING if "s" in flags else _NOT_NEWLINE)
        if self.take(r"\^"):
            return Anchor.LINE_START if "m" in flags else Anchor.TEXT_START
        if self.take(r"\$"):
            return Anchor.LINE_END if "m" in flags else Anchor.TEXT_END
        if found := self.take(r"\\([AzbB])"):
            return Anchor(found[1])
        if (named := self.escaped_class(flags)) is not None:
            return Characters(named)
        return _literal(self.character(), flags)

    def bracketed(self, flags: frozenset[str], negated: bool) -> Ranges:
        ranges: list[tuple[int, int]] = []
        start = self.position
        while self.position == start or not self.take(r"\]"):
            if found := self.take(r"\[:(\^?)(.*?):\]"):
                if found[2] not in POSIX:
                    raise NotGoSyntax
                ranges += _characters(POSIX[found[2]], flags, bool(found[1]))
            elif (named := self.escaped_class(flags)) is not None:
                ranges += named
            else:
                low = self.character()
                high = self.character() if self.take(r"-(?!\])") else low
                if high < low:
                    raise NotGoSyntax
                ranges.append((low, high))
        return _characters(union(ranges), flags, negated)

    def escaped_class(self, flags: frozenset[str]) -> Ranges | None:
        if found := self.take(r"\\([dswDSW])"):
            return _characters(PERL[found[1].lower()], flags, found[1].isupper())
        if found := self.take(r"\\([pP])(?:\{(\^?)(\w+)\}|(\w))"):
            if not (ranges := unicode_class(found[3] or found[4])):
                raise NotGoSyntax
            return _characters(ranges, flags, (found[1] == "P") != bool(found[2]))
        return None

    def character(self) -> int:
        if found := self.take(r"[^\\]|\\(?![0-9A-Za-z])[\0-\x7f]"):
            return ord(found[0][-1])
        if found := self.take(r"\\(0[0-7]{0,2}|[1-7][0-7]{1,2})"):
            return int(found[1], 8)
        if found := self.take(
            r"\\x(?i:([0-9a-f]{2})|\{0*((?:10|[0-9a-f])?[0-9a-f]{1,4})\})"
        ):
            return int(found[1] or found[2], 16)
        if found := self.take(r"\\([afnrtv])"):
            return _CONTROLS[found[1]]
        raise NotGoSyntax
