"""How rules are put together. A rule is one of these:

a function          from a value to its problems; `checks` makes the usual ones
a NameForm          which the text must have
{"a.b c[]": rule}   for the values at these paths, where there are any
[rule, rule]        all of them
when(...), unless(...), since(...), before(...), on_create(...)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from ..model.json_values import Object
from ..server.names import NameForm
from ..server.problems import Problem, below
from ..server.schema import release_of
from .paths import follow, get, parts_of

Check = Callable[[Any], Iterable[Problem]]
Rule: TypeAlias = (
    "Check | NameForm | dict[str, Rule] | Sequence[Rule] | _When | _Sometimes"
)
Rules: TypeAlias = "dict[str, Rule]"
"""By struct id."""


class Request(NamedTuple):
    release: tuple[int, ...]
    """Such as `(1, 36)`. Empty if it is not known."""
    is_update: bool


@dataclass(frozen=True)
class Condition:
    holds: Callable[[Object], object]
    text: str


@dataclass(frozen=True)
class _When:
    condition: Condition
    expected: bool
    rule: Rule


@dataclass(frozen=True)
class _Sometimes:
    applies: Callable[[Request], bool]
    rule: Rule


def given(path: str) -> Condition:
    return Condition(lambda value: get(value, path) is not None, f"{path} is given")


def equals(path: str, *options: str | bool, default: object = None) -> Condition:
    """`default` is what the server fills in."""
    shown = (str(o).lower() if isinstance(o, bool) else o for o in options)
    text = f"{path} is {' or '.join(shown)}"
    return Condition(lambda value: get(value, path, default) in options, text)


def when(condition: Condition, *rules: Rule) -> Rule:
    return _When(condition, True, rules)


def unless(condition: Condition, *rules: Rule) -> Rule:
    return _When(condition, False, rules)


def since(version: str, *rules: Rule) -> Rule:
    """Rules for this release and later ones. An unknown release gets none."""
    return _Sometimes(lambda request: request.release >= release_of(version), rules)


def before(version: str, *rules: Rule) -> Rule:
    return _Sometimes(lambda request: () < request.release < release_of(version), rules)


def on_create(*rules: Rule) -> Rule:
    return _Sometimes(lambda request: not request.is_update, rules)


def must(test: Callable[[Any], object], message: str) -> Check:
    problems = (Problem((), message),)
    return lambda value: () if test(value) else problems


def compiled(rule: Rule, request: Request) -> Check:
    checks = flattened(rule, request)
    if len(checks) == 1:
        return checks[0]
    return lambda value: [found for check in checks for found in check(value)]


def flattened(rule: Rule, request: Request) -> list[Check]:
    """The checks that a rule has for this request."""
    if isinstance(rule, NameForm):
        return [must(rule.test, rule.message)]
    if isinstance(rule, _Sometimes):
        return flattened(rule.rule, request) if rule.applies(request) else []
    if isinstance(rule, _When):
        return [_conditional(rule, compiled(rule.rule, request))]
    if callable(rule):
        return [rule]
    if isinstance(rule, dict):
        return [_at_paths({paths: compiled(rule[paths], request) for paths in rule})]
    return [check for part in rule for check in flattened(part, request)]


def _conditional(rule: _When, check: Check) -> Check:
    clause = f", {'when' if rule.expected else 'unless'} {rule.condition.text}"

    def problems(value: Any) -> Iterable[Problem]:
        if bool(rule.condition.holds(value)) is not rule.expected:
            return ()
        return [replace(p, message=p.message + clause) for p in check(value)]

    return problems


def _at_paths(checks: Mapping[str, Check]) -> Check:
    # Most fields are absent, so a value's own keys lead to the checks that it needs.
    by_field: dict[str, list[tuple[tuple[str, ...], Check]]] = {}
    for paths, check in checks.items():
        for parts in map(parts_of, paths.split()):
            by_field.setdefault(parts[0], []).append((parts[1:], check))

    def problems(value: Object) -> list[Problem]:
        found: list[Problem] = []
        for key in filter(by_field.__contains__, value):
            for rest, check in by_field[key]:
                for steps, part in follow(value[key], rest):
                    for problem in check(part):
                        found += below((key, *steps), [problem])
        return found

    return problems
