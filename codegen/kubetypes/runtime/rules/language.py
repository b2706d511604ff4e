"""How rules are written. A rule is one of these:

a function          from a value to its problems
a NameForm          which the text must have
{"a.b c[]": rule}   for the values at these paths, where there are any
[rule, rule]        all of them
when(...), since(...), with_gate(...) and the like, around other rules

Spaces separate several fields or paths. A path is spelt as in a problem, and `[]` with
no index stands for each item.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from ..model.errors import Steps
from ..model.reading import Object
from ..server.gates import is_off, is_on
from ..server.names import DNS_SUBDOMAIN, NameForm
from ..server.problems import Problem, Reason, below, inside, missing
from ..server.schema import release_of

Check = Callable[[Any], Iterable[Problem]]
Rule: TypeAlias = (
    "Check | NameForm | dict[str, Rule] | Sequence[Rule] | _When | _Sometimes | Trait"
)
Rules: TypeAlias = "dict[str, Rule]"
"""By struct id. One with `*` for its version holds in every version."""
Sort = Literal["added", "removed", "altered"]


class Request(NamedTuple):
    release: tuple[int, ...]
    """Such as `(1, 36)`. Empty if it is not known."""
    is_update: bool = False
    is_part: bool = False
    """Whether the value is in a custom resource, for an operator to complete."""
    trusts_stored: bool = False
    """Whether to leave out the rules in `unless_stored`."""


# Paths


@cache
def steps_of(path: str) -> tuple[str, ...]:
    return tuple(path.replace("[]", ".[]").split("."))


def get(value: Any, path: str, default: Any = None) -> Any:
    for key in steps_of(path):
        if key not in value:
            return default
        value = value[key]
    return value


def select(value: Any, paths: str) -> list[tuple[Steps, Any]]:
    """Each value that is there, with its steps."""
    found: list[tuple[Steps, Any]] = []
    for path in map(steps_of, paths.split()):
        if path[0] in value:
            found += _follow(value, path)
    return found


def _follow(
    value: Any, path: tuple[str, ...], steps: Steps = ()
) -> list[tuple[Steps, Any]]:
    for depth, key in enumerate(path, 1):
        if key == "[]":
            found: list[tuple[Steps, Any]] = []
            rest = path[depth:]
            for index, item in enumerate(value):
                if not rest:
                    found.append(((*steps, index), item))
                elif rest[0] in item:
                    found += _follow(item, rest, (*steps, index))
            return found
        if key not in value:
            return []
        value, steps = value[key], (*steps, key)
    return [(steps, value)]


# Checks


def must(
    test: Callable[[Any], object], message: str, reason: Reason = "invalid"
) -> Check:
    problems = (Problem((), message, reason),)
    return lambda value: () if test(value) else problems


def required(fields: str) -> Check:
    """Empty text and an empty list do not count."""
    keys = fields.split()
    return lambda value: [missing(k) for k in keys if value.get(k, "") in ("", [])]


def forbidden(fields: str, message: str = "must not be given") -> Rule:
    return {fields: must(lambda _: False, message, "forbidden")}


def at_most_one(fields: str) -> Check:
    keys = fields.split()

    def problems(value: Object) -> list[Problem]:
        found = [key for key in value if key in keys]
        return [
            Problem((key,), f"must not be given with {found[0]}", "forbidden")
            for key in found[1:]
        ]

    return problems


def at_least_one(fields: str) -> Check:
    keys = fields.split()
    return must(lambda value: value.keys() & keys, f"needs {_either(keys)}", "required")


def exactly_one(fields: str) -> Rule:
    return [at_most_one(fields), at_least_one(fields)]


def only(*options: object) -> Check:
    """Narrows what an enum allows. `one_of` is for a field that has no enum."""
    return must(options.__contains__, f"must be {_either(options)}", "unsupported")


def one_of(*options: str) -> Rule:
    """An unknown release may have more values, but none that differs only in case."""
    check, lowered = only(*options), {option.lower() for option in options}

    def check_case(value: str) -> Iterable[Problem]:
        return check(value) if value.lower() in lowered else ()

    return [
        _Sometimes(lambda request: bool(request.release), check),
        _Sometimes(lambda request: not request.release, check_case),
    ]


def at_least(least: int) -> Check:
    return must(lambda number: number >= least, f"must be at least {least}")


def between(least: int, most: int) -> Check:
    return must(lambda n: least <= n <= most, f"must be from {least} to {most}")


def at_most(most: int, unit: str = "items") -> Check:
    return must(lambda value: len(value) <= most, f"must have at most {most} {unit}")


def keys(form: NameForm) -> Check:
    return lambda entries: [
        Problem((key,), f"the key {form.message}")
        for key in entries
        if not form.test(key)
    ]


def values(check: Check) -> Check:
    return lambda entries: [
        replace(problem, steps=(key, *problem.steps))
        for key, value in entries.items()
        for problem in check(value)
    ]


def unique(
    paths: str, key: Callable[[Any], Hashable] = lambda value: value, what: str = ""
) -> Rule:
    """Values are compared by `key`, which `what` describes. A key of None is exempt."""
    message = f"repeats an earlier {what or 'one'}"

    def problems(value: Object) -> Iterator[Problem]:
        seen: set[Hashable] = set()
        for steps, item in select(value, paths):
            if (identity := key(item)) is not None and identity in seen:
                yield Problem(steps, message, "duplicate")
            seen.add(identity)

    return problems


def among(paths: str, targets: str, message: str) -> Rule:
    """Each value at `paths` must be one of those at `targets`."""

    def problems(value: Object) -> Iterable[Problem]:
        references = select(value, paths)
        known = {name for _, name in select(value, targets)} if references else ()
        return [Problem(s, message) for s, name in references if name not in known]

    return in_whole(problems)


def _either(options: Iterable[object]) -> str:
    words = [str(o).lower() if isinstance(o, bool) else str(o) for o in options]
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


# When rules apply


class Condition:
    def __init__(self, holds: Callable[[Any], object], text: str, field: str = ""):
        self.holds, self.text = holds, text
        self.field = field
        """The condition is false if this field is absent."""


class _When:
    def __init__(self, condition: Condition, expected: bool, rule: Rule) -> None:
        self.condition, self.expected, self.rule = condition, expected, rule


class _Sometimes:
    def __init__(self, applies: Callable[[Request], bool], rule: Rule) -> None:
        self.applies, self.rule = applies, rule


def given(path: str) -> Condition:
    text, field = f"{path} is given", steps_of(path)[0]
    return Condition(lambda value: get(value, path) is not None, text, field)


def equals(path: str, *options: str | bool) -> Condition:
    text, field = f"{path} is {_either(options)}", steps_of(path)[0]
    return Condition(lambda value: get(value, path) in options, text, field)


def when(condition: Condition, *rules: Rule) -> Rule:
    return _When(condition, True, rules)


def unless(condition: Condition, *rules: Rule) -> Rule:
    return _When(condition, False, rules)


def since(version: str, *rules: Rule) -> Rule:
    """Rules for this release and later ones. An unknown release gets none."""
    return _Sometimes(lambda request: request.release >= release_of(version), rules)


def before(version: str, *rules: Rule) -> Rule:
    return _Sometimes(lambda request: () < request.release < release_of(version), rules)


def with_gate(gate: str, *rules: Rule) -> Rule:
    """Rules about a gated field need none of this, as the field is dropped first."""
    return _Sometimes(lambda request: is_on(gate, request.release), rules)


def without_gate(gate: str, *rules: Rule) -> Rule:
    return _Sometimes(lambda request: is_off(gate, request.release), rules)


def on_create(*rules: Rule) -> Rule:
    return _Sometimes(lambda request: not request.is_update, rules)


def unless_stored(*rules: Rule) -> Rule:
    """An update may keep a value that breaks these, if the old object has it."""
    return _Sometimes(lambda request: not request.trusts_stored, rules)


def in_whole(*rules: Rule) -> Rule:
    """Not for a part of a custom resource, whose operator may add what is missing."""
    return _Sometimes(lambda request: not request.is_part, rules)


def in_part(*rules: Rule) -> Rule:
    return _Sometimes(lambda request: request.is_part, rules)


# Traits say how a struct is checked. They stand at the top of its row.


@dataclass
class Unchecked:
    """The server passes over the parts of these fields."""

    fields: str


@dataclass
class Defaulted:
    """The rules need these fields' defaults filled in."""

    fields: str


@dataclass
class CheckedAs:
    """The server checks another value in this one's place."""

    convert: Callable[[Object], Object]


@dataclass
class Stored:
    """What holds for a kind when it is the whole object of a request."""

    name: NameForm | None = DNS_SUBDOMAIN
    """None for a kind whose metadata is not checked."""
    bare_finalizers: bool = False
    """Whether a finalizer may lack a prefix."""
    fixed: str = ""
    """The paths that an update may not change."""
    update: Callable[[Changes], Iterable[Problem]] | None = None


Trait: TypeAlias = Unchecked | Defaulted | CheckedAs | Stored


class Changes(NamedTuple):
    """An update, with both objects as the server would store them."""

    new: Object
    old: Object
    places: dict[Steps, Sort]
    release: tuple[int, ...]

    def fixed(self, paths: str, but: str = "", *may_be: Sort) -> list[Problem]:
        """A problem for each change at `paths`. The keys in `but` may change."""
        return [
            Problem(steps, "cannot be changed", "forbidden")
            for start in map(steps_of, paths.split())
            for steps, sort in self.places.items()
            if steps[: len(start)] == start and sort not in may_be
            if {*steps[len(start) :]}.isdisjoint(but.split())
        ]

    def kept(self, paths: str) -> list[Problem]:
        """As `fixed`, but either side may lack a value, as the cluster fills it in."""
        return self.fixed(paths, "", "added", "removed")


# From a rule to one function


def applying(rule: Rule, request: Request) -> list[Rule]:
    """The single rules that apply to this request."""
    if isinstance(rule, _Sometimes):
        return applying(rule.rule, request) if rule.applies(request) else []
    if not callable(rule) and isinstance(rule, Sequence):
        return [single for part in rule for single in applying(part, request)]
    return [rule]


def compiled(rule: Rule, request: Request) -> Check:
    return _joined(_checks(rule, request))


def _checks(rule: Rule, request: Request) -> list[tuple[str, Check]]:
    """Each check, with any field that must be present for it to run."""
    checks: list[tuple[str, Check]] = []
    for single in applying(rule, request):
        if isinstance(single, NameForm):
            checks.append(("", must(single.test, single.message)))
        elif callable(single):
            checks.append(("", single))
        elif isinstance(single, _When):
            inner = _checks(single.rule, request)
            if inner and single.expected:
                inner = [(single.condition.field, _joined(inner))]
            checks += [(field, _conditional(single, check)) for field, check in inner]
        elif isinstance(single, dict):
            for paths, part in single.items():
                if inner := _checks(part, request):
                    each = map(steps_of, paths.split())
                    checks += [(path[0], _at(path, _joined(inner))) for path in each]
    return checks


def _joined(checks: list[tuple[str, Check]]) -> Check:
    # Most fields are absent, so a value's own keys lead to the checks that it needs.
    by_field: dict[str, list[Check]] = {}
    for field, check in checks:
        by_field.setdefault(field, []).append(check)
    always = by_field.pop("", [])
    if len(always) == 1 and not by_field:
        return always[0]

    def problems(value: Any) -> list[Problem]:
        found: list[Problem] = []
        for check in always:
            found += check(value)
        for key in value if by_field else ():
            if key in by_field:
                for check in by_field[key]:
                    found += check(value)
        return found

    return problems


def _conditional(rule: _When, check: Check) -> Check:
    holds, expected = rule.condition.holds, rule.expected
    clause = f", {'when' if expected else 'unless'} {rule.condition.text}"

    def problems(value: Any) -> Iterable[Problem]:
        if bool(holds(value)) is not expected:
            return ()
        return [replace(p, message=p.message + clause) for p in check(value)]

    return problems


def _at(path: tuple[str, ...], check: Check) -> Check:
    key = path[0]

    def in_field(value: Object) -> Iterable[Problem]:
        return (found := check(value[key])) and inside(key, found)

    def further_down(value: Object) -> list[Problem]:
        problems: list[Problem] = []
        for steps, part in _follow(value, path):
            if found := check(part):
                problems += below(steps, found)
        return problems

    return in_field if len(path) == 1 else further_down
