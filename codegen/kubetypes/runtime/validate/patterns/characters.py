"""Sets of characters, as sorted ranges of code points, and those that have names."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

Ranges = tuple[tuple[int, int], ...]

LAST = 0x10FFFF
ANYTHING: Ranges = ((0, LAST),)
_LAST_CASED = 0x1E943


def union(ranges: Iterable[tuple[int, int]]) -> Ranges:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def complement(ranges: Ranges) -> Ranges:
    lows = (0, *(high + 1 for _, high in ranges))
    highs = (*(low - 1 for low, _ in ranges), LAST)
    return tuple(gap for gap in zip(lows, highs, strict=True) if gap[0] <= gap[1])


def contains(ranges: Ranges, code: int) -> bool:
    index = bisect_right(ranges, (code, LAST))
    return index > 0 and code <= ranges[index - 1][1]


@cache
def in_any_case(ranges: Ranges) -> Ranges:
    held = (case for case in _cases() if any(contains(ranges, code) for code in case))
    return union((*ranges, *((code, code) for case in held for code in case)))


def _between(ends: str) -> Ranges:
    return union(zip(map(ord, ends[::2]), map(ord, ends[1::2]), strict=True))


POSIX = {
    "alnum": _between("09AZaz"),
    "alpha": _between("AZaz"),
    "ascii": _between("\0\x7f"),
    "blank": _between("\t\t  "),
    "cntrl": _between("\0\x1f\x7f\x7f"),
    "digit": _between("09"),
    "graph": _between("!~"),
    "lower": _between("az"),
    "print": _between(" ~"),
    "punct": _between("!/:@[`{~"),
    "space": _between("\t\r  "),
    "upper": _between("AZ"),
    "word": _between("09AZ__az"),
    "xdigit": _between("09AFaf"),
}
PERL = {"d": POSIX["digit"], "s": _between("\t\n\f\r  "), "w": POSIX["word"]}

_SCRIPT_NAMES = {
    "Han": ("CJK UNIFIED", "CJK COMPATIBILITY IDEO", "CJK RADICAL", "KANGXI RADICAL")
}


@cache
def unicode_class(name: str) -> Ranges:
    """A general category or a script. Empty if there is none of that name."""
    if name == "Any":
        return ANYTHING
    if len(name) <= 2 and name != "Yi":
        runs = _runs(unicodedata.category)
        return union(run for key, run in runs if key.startswith(name) and key != "Cn")
    # The standard library has no scripts, but a character's name starts with its own.
    words = _SCRIPT_NAMES.get(name, (name.upper().replace("_", " ") + " ",))
    return union(run for key, run in _runs(_name_start) if key.startswith(words))


def _name_start(character: str) -> str:
    name = unicodedata.name(character, "")
    return name.removeprefix("FULLWIDTH ").removeprefix("HALFWIDTH ")[:22]


@cache
def _runs(key_of: Callable[[str], str]) -> list[tuple[str, tuple[int, int]]]:
    runs: list[tuple[str, tuple[int, int]]] = []
    low = 0
    for key, run in groupby(map(key_of, map(chr, range(LAST + 1)))):
        end = low + len(list(run))
        runs.append((key, (low, end - 1)))
        low = end
    return runs


@cache
def _cases() -> list[list[int]]:
    """The groups of characters that differ only by case, such as k, K and kelvin."""
    groups: dict[str, set[str]] = defaultdict(set)
    for character in map(chr, range(_LAST_CASED + 1)):
        folded = character.casefold()
        if len(folded) > 1:
            folded = character.lower()
        if folded != character and len(folded) == 1:
            groups[folded] |= {folded, character}
    return [[*map(ord, group)] for group in groups.values()]
