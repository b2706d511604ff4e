"""Regular expressions with Go's meaning, which is the one the API server gives them.

`syntax` parses one into a tree. `Matcher` runs the tree in linear time, since `re` can
take for ever on a pattern that is harmless in Go.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from .characters import PERL, contains
from .syntax import Anchor, Characters, Choice, Node, Repeat

_MAX_TRANSITIONS = 20_000
_EDGE = ""
"""Stands for the character before the text, and the one after it."""


class _Step(NamedTuple):
    """An instruction: if the test passes, go on to each of the next ones."""

    test: Characters | Anchor | None
    following: list[int]


class _State(dict[str, "_State"]):
    """The instructions that are under way. Maps a character to the next state."""

    def __init__(self, matcher: Matcher, steps: frozenset[int], previous: str) -> None:
        self.matcher, self.steps, self.previous = matcher, steps, previous

    def __missing__(self, character: str) -> _State:
        state = self[character] = self.matcher.advance(self, character)
        return state


class Matcher:
    """An automaton whose states are made as they are met."""

    _ACCEPT = 0

    def __init__(self, tree: Node) -> None:
        self._program = [_Step(None, [])]
        self.entry = self._compile(tree, self._ACCEPT)
        self._start = _State(self, frozenset(), _EDGE)
        self._matched = _State(self, frozenset({self._ACCEPT}), _EDGE)
        self._states: dict[tuple[frozenset[int], str], _State] = {}
        self._transitions = 0

    def search(self, text: str) -> bool:
        state = self._start
        for character in text:
            state = state[character]
        return state[_EDGE] is self._matched

    def advance(self, state: _State, character: str) -> _State:
        self._transitions += 1
        if self._transitions > _MAX_TRANSITIONS:
            self._forget()
        paths = dict.fromkeys((self.entry, *state.steps), 0)
        reached, accepted = self.follow(paths, state.previous, character)
        if accepted is not None:
            return self._matched
        # Anchors tell only three kinds of character apart.
        previous = "\n" if character == "\n" else "a" if _in_word(character) else " "
        key = frozenset(reached), previous
        return self._states.setdefault(key, _State(self, *key))

    def follow(
        self, paths: dict[int, int], before: str, character: str
    ) -> tuple[dict[int, int], int | None]:
        """Advances every path by one character, and gives the label of any that match.

        `paths` maps each instruction under way to a label that the caller chooses. The
        preferred paths come first, and a match discards those after it.
        """
        pending = [*reversed(paths.items())]
        seen: set[int] = set()
        reached: dict[int, int] = {}
        while pending:
            index, label = pending.pop()
            if index == self._ACCEPT:
                return reached, label
            if index not in seen:
                seen.add(index)
                test, following = self._program[index]
                if isinstance(test, Characters):
                    if character and contains(test.ranges, ord(character)):
                        reached.setdefault(following[0], label)
                elif test is None or _holds(test, before, character):
                    pending += [(step, label) for step in reversed(following)]
        return reached, None

    def _forget(self) -> None:
        states, self._states, self._transitions = self._states, {}, 0
        for state in (self._start, self._matched, *states.values()):
            state.clear()

    def _add(self, test: Characters | Anchor | None, *following: int) -> int:
        self._program.append(_Step(test, list(following)))
        return len(self._program) - 1

    def _compile(self, node: Node, then: int) -> int:
        """Add instructions that match the node and go on to `then`. Gives the first."""
        if isinstance(node, Repeat):
            return self._repeat(node, then)
        if not isinstance(node, Choice):
            return self._add(node, then)
        entries: list[int] = []
        for branch in node.branches:
            entry = then
            for item in reversed(branch):
                entry = self._compile(item, entry)
            entries.append(entry)
        return self._add(None, *entries)

    def _repeat(self, node: Repeat, then: int) -> int:
        entry, copies = then, node.least
        order = -1 if node.is_lazy else 1
        if node.most is None:
            loop = self._add(None)
            body = self._compile(node.item, loop)
            self._program[loop].following.extend([body, then][::order])
            entry, copies = (body, copies - 1) if copies else (loop, 0)
        else:
            for _ in range(node.most - node.least):
                body = self._compile(node.item, entry)
                entry = self._add(None, *[body, then][::order])
        for _ in range(copies):
            entry = self._compile(node.item, entry)
        return entry


def _in_word(character: str) -> bool:
    return character != _EDGE and contains(PERL["w"], ord(character))


def _holds(anchor: Anchor, before: str, after: str) -> bool:
    match anchor:
        case Anchor.TEXT_START:
            return before == _EDGE
        case Anchor.TEXT_END:
            return after == _EDGE
        case Anchor.LINE_START:
            return before in (_EDGE, "\n")
        case Anchor.LINE_END:
            return after in (_EDGE, "\n")
        case Anchor.WORD_EDGE:
            return _in_word(before) != _in_word(after)
        case Anchor.NO_WORD_EDGE:
            return _in_word(before) == _in_word(after)


def foreign_pattern(pattern: str) -> re.Pattern[str]:
    """No server accepts such a CRD, but other OpenAPI documents may use lookarounds."""
    try:
        return re.compile(pattern, re.ASCII)
    except (re.error, ValueError, OverflowError, RecursionError):
        return re.compile("")
