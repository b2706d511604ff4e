"""Checks a manifest in which some values are not known yet: `${...}`, and SOPS's.

A rule may read several values, as a selector must fit its labels. So the manifest is
checked with one set of stand-ins after another, and a problem counts only if it comes
with all of them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from ...runtime.model.errors import Steps
from ...runtime.server.problems import STOPS_RULES, Problem
from ...runtime.server.schema import Node

PLACEHOLDER = re.compile(r"\$\{[^{}]*\}")
ENCRYPTED = re.compile(r"\AENC\[AES256_GCM,data:.*\]")

_HINT = "; if ${...} is filled in later, use --placeholders"
_MOST_ROUNDS = 32
_PRESENCE_TEST = re.compile(r"\bhas\([^()]*\)")
_QUANTITIES = "1", "0", "1Ei"
_SPECIAL_WORDS = "{}", "e30=", "None"
"""A registry's Secret needs JSON, plain or in base64, and a headless Service `None`."""

_Nodes = tuple[Node | None, ...]
"""The root's, and then one for each step to a value."""


def is_encrypted(document: Any) -> bool:
    match document:
        case {"sops": {"mac": _} | {"version": _}}:
            return True
    return False


def with_placeholder_hint(problem: Problem, data: Any) -> Problem:
    steps = problem.steps
    text = steps[-1] if _is_about_key(problem) else _value_at(data, steps)
    if isinstance(text, str) and PLACEHOLDER.search(text):
        return replace(problem, message=problem.message + _HINT)
    return problem


def _is_about_key(problem: Problem) -> bool:
    return problem.reason == "unknown-field" or problem.message.startswith("the key ")


class _Scalar(NamedTuple):
    steps: Steps
    value: Any
    nodes: _Nodes


def certain_problems(
    check: Callable[[Any], list[Problem]],
    data: Any,
    node: Node,
    old: Any,
    unknown: re.Pattern[str],
) -> list[Problem]:
    """Those that `check` finds whatever stands where `unknown` matches."""
    known: list[_Scalar] = []
    unknowns: list[_Scalar] = []
    for scalar in _scalars(data, (), (node,)):
        is_unknown = isinstance(scalar.value, str) and unknown.search(scalar.value)
        (unknowns if is_unknown else known).append(scalar)
    places = {scalar.steps for scalar in unknowns}
    rules = {rule for scalar in unknowns for rule in _rules_that_read(scalar)}
    # A placeholder for a list or an object may supply what other fields refer to.
    nodes = (scalar.nodes[-1] for scalar in unknowns)
    lacks_parts = any(n and n.form in ("struct", "list", "map") for n in nodes)

    def is_open(problem: Problem) -> bool:
        steps = problem.steps
        if any(isinstance(step, str) and unknown.search(step) for step in steps):
            return True
        if problem.reason == "rule":
            message = " ".join(problem.message.split())
            if any(at == steps and words in message for at, words in rules):
                return True
        if lacks_parts and problem.reason in ("required", "invalid"):
            return not _is_about_key(problem)
        return steps in places and not _is_about_key(problem)

    choices = _choices(unknowns, known, old, unknown)
    standing: dict[Problem, None] = {}
    has_run_rules = False
    for number in range(min(max(map(len, choices.values()), default=1), _MOST_ROUNDS)):
        chosen = {at: values[number % len(values)] for at, values in choices.items()}
        found = check(_with_values(data, chosen))
        # A stand-in that the schema refuses stops the CEL rules, as any value would.
        runs_rules = not any(p.reason in STOPS_RULES and is_open(p) for p in found)
        now = dict.fromkeys(problem for problem in found if not is_open(problem))
        standing = {
            p: None
            for p in standing
            if p in now or _is_settled(p) or (p.reason == "rule" and not runs_rules)
        }
        for problem in now:
            if not number or (problem.reason == "rule" and not has_run_rules):
                standing[problem] = None
        has_run_rules |= runs_rules
        if has_run_rules and all(map(_is_settled, standing)):
            break
    return [*standing]


def _is_settled(problem: Problem) -> bool:
    """Whether no other value can cause or mend it."""
    return problem.reason == "type" or _is_about_key(problem)


def _scalars(value: Any, steps: Steps, nodes: _Nodes) -> Iterator[_Scalar]:
    node = nodes[-1] and nodes[-1].for_value(value)
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _scalars(
                part, (*steps, key), (*nodes, node and node.member(key))
            )
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from _scalars(part, (*steps, index), (*nodes, node and node.item))
    else:
        yield _Scalar(steps, value, nodes)


def _rules_that_read(scalar: _Scalar) -> Iterator[tuple[Steps, str]]:
    """Where each CEL rule that names the value reports, and words of its message."""
    name = next(step for step in reversed(scalar.steps) if isinstance(step, str))
    for depth, node in enumerate(scalar.nodes):
        for rule in node.cel_rules if node else ():
            if name in re.findall(r"\w+", _PRESENCE_TEST.sub("", rule.source)):
                words = "" if rule.message_tree else rule.message or rule.source
                yield (*scalar.steps[:depth], *rule.steps), " ".join(words.split())


def _choices(
    unknowns: Sequence[_Scalar],
    known: Sequence[_Scalar],
    old: Any,
    unknown: re.Pattern[str],
) -> dict[Steps, list[Any]]:
    """The stand-ins to try for each value.

    It may have to equal a sibling, or a value under the same key elsewhere.
    """
    peers: defaultdict[object, dict[Any, None]] = defaultdict(dict)
    for steps, value, _ in known:
        peers[steps[-1]][value] = peers[steps[:-1]][value] = None
    # Wherever a placeholder has the same type, it gets the same stand-ins.
    uses: defaultdict[object, list[_Scalar]] = defaultdict(list)
    for scalar in unknowns:
        node = scalar.nodes[-1]
        uses[scalar.value, node and (node.form, str(node.enum))].append(scalar)
    choices = {}
    for number, group in enumerate(uses.values(), 1):
        _, value, (*_, node) = group[0]
        word = unknown.sub(f"x{number:03}", value)  # Valid as a name, and as base64.
        sources = [use.steps[-1] for use in group], [use.steps[:-1] for use in group]
        near = (peer for source in chain(*sources) for peer in peers[source])
        values = _stand_ins(node, number, word, islice(near, _MOST_ROUNDS))
        for use in group:
            before = _value_at(old, use.steps)
            choices[use.steps] = values if before is None else [before, *values]
    return choices


def _stand_ins(
    node: Node | None, number: int, word: str, peers: Iterable[Any]
) -> list[Any]:
    """None leaves the value out, where a made-up one would be refused."""
    if node is None or not node.json_types:
        return [word]
    if node.enum:
        return [*node.enum]
    fitting = [peer for peer in peers if type(peer) in node.json_types]
    if node.form == "quantity":
        return [*_QUANTITIES, *fitting]
    if int in node.json_types:
        return [number, 1, 0, 30_000 + number, *fitting]
    if bool in node.json_types:
        return [True, False]
    if str not in node.json_types:
        return [None]
    words = [word, *_SPECIAL_WORDS, *fitting]
    is_free = node.form in ("string", "bytes") and not (node.format or node.max_length)
    return words if is_free else [None, *words]


def _with_values(data: Any, values: dict[Steps, Any]) -> Any:
    """A copy, which shares with `data` the parts that stay the same."""
    copies: dict[Steps, Any] = {(): data.copy()}
    for steps, value in values.items():
        for end, step in enumerate(steps[:-1], 1):
            if steps[:end] not in copies:
                holder = copies[steps[: end - 1]]
                holder[step] = copies[steps[:end]] = holder[step].copy()
        copies[steps[:-1]][steps[-1]] = value
    return copies[()]


def _value_at(value: Any, steps: Steps) -> Any:
    try:
        for step in steps:
            value = None if isinstance(value, str) else value[step]
    except (LookupError, TypeError):
        return None
    return value
