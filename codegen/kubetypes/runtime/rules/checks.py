"""The checks that rules are made of. Spaces separate several fields or paths."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from ..model.json_values import Object
from ..server.names import NameForm
from ..server.problems import Problem, missing
from .paths import select
from .rule_language import Check, Rule, before, must

_FIRST_UNKNOWN_RELEASE = "1.37"


def required(fields: str) -> Check:
    """Empty text and an empty list do not count."""
    keys = fields.split()
    return lambda value: [missing(k) for k in keys if value.get(k, "") in ("", [])]


def forbidden(fields: str) -> Rule:
    problems = (Problem((), "must not be given", "forbidden"),)
    return {fields: lambda _: problems}


def at_most_one(fields: str) -> Check:
    keys = fields.split()

    def problems(value: Object) -> Iterator[Problem]:
        found = [key for key in value if key in keys]
        for key in found[1:]:
            yield Problem((key,), f"must not be given with {found[0]}", "forbidden")

    return problems


def at_least_one(fields: str) -> Check:
    keys = fields.split()
    problems = (Problem((), f"needs {_either(keys)}", "required"),)
    return lambda value: problems if value.keys().isdisjoint(keys) else ()


def exactly_one(fields: str) -> Rule:
    return [at_most_one(fields), at_least_one(fields)]


def only(*options: object) -> Check:
    """Narrows what an enum allows. `one_of` is for a field that has no enum."""
    shown = [str(o).lower() if isinstance(o, bool) else str(o) for o in options]
    problems = (Problem((), f"must be {_either(shown)}", "unsupported"),)
    return lambda value: () if value in options else problems


def one_of(*options: str) -> Rule:
    """A later release may add a value, but not one that differs only in its case."""
    check, lowered = only(*options), {option.lower() for option in options}
    return [
        before(_FIRST_UNKNOWN_RELEASE, check),
        lambda value: check(value) if value.lower() in lowered else (),
    ]


def at_least(least: int) -> Check:
    return must(lambda number: number >= least, f"must be at least {least}")


def between(least: int, most: int) -> Check:
    return must(lambda n: least <= n <= most, f"must be from {least} to {most}")


def at_most_items(most: int) -> Check:
    return must(lambda items: len(items) <= most, f"must have at most {most} items")


def keys(form: NameForm) -> Check:
    return lambda entries: [
        Problem((key,), f"the key {form.message}")
        for key in entries
        if not form.test(key)
    ]


def unique(
    paths: str, key: Callable[[Any], Hashable] = lambda value: value, what: str = ""
) -> Check:
    """Values are compared by `key`, which `what` describes. A key of None is exempt."""
    message = f"repeats an earlier {what or 'one'}"

    def problems(value: Object) -> Iterator[Problem]:
        seen: set[Hashable] = set()
        for steps, item in select(value, paths):
            if (identity := key(item)) is not None and identity in seen:
                yield Problem(steps, message, "duplicate")
            seen.add(identity)

    return problems


def among(paths: str, targets: str, message: str) -> Check:
    """Each value at `paths` must be one of those at `targets`."""

    def problems(value: Object) -> Iterable[Problem]:
        references = select(value, paths)
        known = {name for _, name in select(value, targets)} if references else ()
        return [Problem(s, message) for s, name in references if name not in known]

    return problems


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
