"""Spells a pattern in the syntax that `re` and JavaScript, with its `u` flag, share."""

from __future__ import annotations

from functools import cache

from ..validate.patterns import foreign_pattern
from ..validate.patterns.characters import ANYTHING, LAST, Ranges, complement
from ..validate.patterns.syntax import (
    SHORT_COUNTS,
    Anchor,
    Characters,
    Choice,
    Node,
    NotGoSyntax,
    Repeat,
    parse,
)

_WORD = "[0-9A-Z_a-z]"
_ANCHORS = {
    Anchor.TEXT_START: "^",
    Anchor.TEXT_END: r"$(?!\n)",  # Python's `$` also matches before a last newline.
    Anchor.LINE_START: r"(^|(?<=\n))",
    Anchor.LINE_END: r"($|(?=\n))",
    Anchor.WORD_EDGE: f"((?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    Anchor.NO_WORD_EDGE: f"((?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
}
_SHORT_COUNTS: dict[tuple[int, int | None], str] = {
    counts: sign for sign, counts in SHORT_COUNTS.items()
}
_SPECIAL = r"\^$.|?*+()[]{}"
_SPECIAL_IN_BRACKETS = r"\^-[]"


@cache
def portable_pattern(pattern: str) -> str:
    try:
        return _spell(parse(pattern))
    except NotGoSyntax:
        return foreign_pattern(pattern).pattern


def _spell(tree: Choice) -> str:
    return "|".join("".join(map(_spell_node, branch)) for branch in tree.branches)


def _spell_node(node: Node) -> str:
    if isinstance(node, Anchor):
        return _ANCHORS[node]
    if isinstance(node, Characters):
        return _spell_characters(node.ranges)
    if isinstance(node, Choice):
        return f"({_spell(node)})"
    item = _spell_node(node.item)
    if isinstance(node.item, Anchor | Repeat):
        item = f"({item})"
    if sign := _SHORT_COUNTS.get((node.least, node.most)):
        return item + sign
    upper = "" if node.most == node.least else f",{node.most or ''}"
    return f"{item}{{{node.least}{upper}}}"


def _spell_characters(ranges: Ranges) -> str:
    if ranges in (ANYTHING, ()):
        return r"[\s\S]" if ranges else r"[^\s\S]"
    if ranges[0][0] == ranges[-1][1]:
        return _spell_code(ranges[0][0], _SPECIAL)
    negated = ranges[-1][1] == LAST
    parts = ["^"] if negated else []
    for low, high in complement(ranges) if negated else ranges:
        ends = (_spell_code(code, _SPECIAL_IN_BRACKETS) for code in sorted({low, high}))
        parts.append(("-" if high > low + 1 else "").join(ends))
    return f"[{''.join(parts)}]"


def _spell_code(code: int, special: str) -> str:
    character = chr(code)
    if character in special:
        return "\\" + character
    if character == "\n":
        return r"\n"
    # The two have no escape in common for what lies beyond 16 bits.
    return character if " " <= character <= "~" or code > 0xFFFF else rf"\u{code:04x}"
