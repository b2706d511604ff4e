"""The server's checks of built-in kinds, most of which no schema shows.

The modules in `tables/` list them by struct id, in the words of `language`. A struct's
schema names its tables, so a package carries and loads only those that it needs. What
depends on a cluster's own settings or objects is left to the cluster.

Values come here as `decoding` leaves them: each has its field's type, and none is null.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from ..model.errors import Steps
from ..model.quantity import parse_quantity
from ..model.reading import Object
from ..server.gates import dropped_fields
from ..server.names import PATH_SEGMENT
from ..server.pairing import changes
from ..server.problems import Problem, below, beyond, inside, missing
from ..server.schema import Node, release_of
from ..validate.keywords import keyword_checks, keyword_problems, required_fields
from ..validate.metadata import is_resource, metadata_problems
from .language import (
    Changes,
    Check,
    CheckedAs,
    Defaulted,
    Request,
    Sort,
    Stored,
    Unchecked,
    applying,
    compiled,
)

_ANY_KIND = Stored(PATH_SEGMENT, bare_finalizers=True)
_OWN_FINALIZERS = ("kubernetes", "orphan", "foregroundDeletion")


def built_in_problems(value: Object, node: Node, old: Object | None) -> list[Problem]:
    """Why the server would refuse `value`. Checking it drops its gated fields."""
    request = Request(release_of(node.schemas.release), is_update=old is not None)
    if old is None or not node.kind:
        return _problems(value, node, request)
    # By name, as a package with no built-in kind lacks the module.
    stored = import_module("..server.stored_form", __package__).stored
    before = stored(old, node)
    changed = _forbidden_changes(stored(value, node), before, node, request)
    if found := _problems(value, node, request):
        # A problem of a rule in `unless_stored` is forgiven if `old` has the value.
        certain = _problems(value, node, request._replace(trusts_stored=True))
        doubtful = beyond(certain, found)
        found = certain + [p for p in doubtful if not _is_in(before, value, p.steps)]
    return found + beyond(found, changed)


def part_problems(value: Object, node: Node) -> list[Problem]:
    """For a built-in struct in a custom resource, which an operator will complete."""
    request = Request(release_of(node.schemas.release), is_part=True)
    return _problems(value, node, request)


def warning_problems(value: Object, node: Node, *, is_update: bool) -> list[Problem]:
    """What the tables in `warnings/`, whose rows are for whole kinds, find."""
    request = Request(release_of(node.schemas.release), is_update)
    found = _warning_check(node.struct, request)(value)
    return [replace(problem, severity="warning") for problem in found]


def _problems(value: Object, node: Node, request: Request) -> list[Problem]:
    """The schema's problems, and those of the rules where the schema found none."""
    walk = _Walk(request)
    walk.visit(value, node, ())
    found = walk.of_rules
    if is_resource(node) and not request.is_part:
        found = [*inside("metadata", _metadata_problems(value, node, request)), *found]
    if not found:
        return walk.of_schema
    # The first problem in a place is enough: an empty name is also a malformed one.
    firsts = {problem.steps: problem for problem in reversed(found)}
    return walk.of_schema + beyond(walk.of_schema, firsts.values())


class _Plan(NamedTuple):
    """How to check a struct."""

    check: Check
    parts: dict[str, Node]
    """The fields in which there is anything to check."""
    required: Sequence[str]
    dropped: frozenset[str]
    defaults: Sequence[tuple[str, Any]]
    conversions: Sequence[Callable[[Object], Object]]
    as_whole: Sequence[Stored]


class _Walk:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.of_schema: list[Problem] = []
        self.of_rules: list[Problem] = []

    def visit(self, value: Any, node: Node, steps: Steps) -> None:
        if keyword_checks(node) and (found := keyword_problems(value, node)):
            self.of_schema += below(steps, found)
        if node.id:
            self._visit_struct(value, node, steps)
        elif node.form in ("list", "map"):
            for step, item in (
                enumerate(value) if node.form == "list" else value.items()
            ):
                self.visit(item, node.item, (*steps, step))
        elif node.options:
            self.visit(value, node.for_value(value), steps)

    def _visit_struct(self, value: Object, node: Node, steps: Steps) -> None:
        check, parts, required, dropped, defaults, conversions, _ = _plan(
            node, self.request
        )
        for key in dropped:
            value.pop(key, None)
        for key, default in defaults:
            value.setdefault(key, default)
        for convert in conversions:
            value = convert(value)
        for key in required:
            if key not in value:
                self.of_schema.append(missing(*steps, key))
        # The struct's rules must not see its parts' gated fields, so they run last.
        # Their problems are still reported first.
        start = len(self.of_rules)
        for key, item in value.items():
            if key in parts:
                self.visit(item, parts[key], (*steps, key))
        found = check(value)
        if found and not value.keys().isdisjoint(node.newer_fields):
            # A newer field may satisfy a rule that asks for one of several.
            found = [p for p in found if p.steps or p.reason != "required"]
        if found:
            self.of_rules[start:start] = below(steps, found)


@cache
def _plan(node: Node, request: Request) -> _Plan:
    if node is not node.struct:
        return _plan(node.struct, request)
    rules = applying(node.rows(f"{__name__}.tables", "RULES"), request)
    unchecked = " ".join(r.fields for r in rules if isinstance(r, Unchecked)).split()
    defaulted = " ".join(r.fields for r in rules if isinstance(r, Defaulted)).split()
    return _Plan(
        compiled(rules, request),
        {
            key: field
            for key, field in node.fields.items()
            if _has_checks(field) and key not in unchecked
        },
        required_fields(node),
        dropped_fields(node),
        [pair for pair in node.server_defaults.items() if pair[0] in defaulted],
        [rule.convert for rule in rules if isinstance(rule, CheckedAs)],
        [rule for rule in rules if isinstance(rule, Stored)] or [_ANY_KIND],
    )


@cache
def _warning_check(kind: Node, request: Request) -> Check:
    return compiled(kind.rows(f"{__name__}.warnings", "RULES"), request)


def _has_checks(node: Node) -> bool:
    holds_checks = node.form in ("list", "map") and _has_checks(node.item)
    return bool(node.id or node.options or holds_checks or keyword_checks(node))


def _metadata_problems(
    value: Object, node: Node, request: Request
) -> Iterator[Problem]:
    assert node.kind
    plan = _plan(node, request)
    for convert in plan.conversions:
        value = convert(value)
    metadata = value.get("metadata", {})
    for kind in plan.as_whole:
        if kind.name:
            yield from metadata_problems(metadata, kind.name, node.kind.namespaced)
        for index, name in enumerate(metadata.get("finalizers", ())):
            if not (kind.bare_finalizers or "/" in name or name in _OWN_FINALIZERS):
                message = "must have a prefix, such as example.com/"
                yield Problem(("finalizers", index), message)


def _forbidden_changes(
    new: Object, old: Object, node: Node, request: Request
) -> list[Problem]:
    found: list[Problem] = []
    for kind in _plan(node, request).as_whole:
        if kind.fixed or kind.update:
            update = Changes(new, old, _places(new, old, node), request.release)
            found += update.fixed(kind.fixed)
            found += kind.update(update) if kind.update else ()
    return found


def _places(new: Object, old: Object, node: Node) -> dict[Steps, Sort]:
    """Where they differ. A list that grows or shrinks is one place, with its items."""
    places: dict[Steps, Sort] = {}
    resized: dict[Steps, Sort] = {}
    for steps, was, now, part in changes(old, new, node, by_key=False):
        sort: Sort = "added" if was is None else "removed" if now is None else "altered"
        if sort != "altered" and isinstance(steps[-1], int):
            resized[steps[:-1]] = sort
        elif was and now and part and part.form == "quantity":
            # `1Ki` and `1024` are stored as they were written, but are equal.
            if parse_quantity(was) != parse_quantity(now):
                places[steps] = sort
        elif was not in (None, {}) or now not in (None, {}):
            places[steps] = sort
    return {
        steps: sort
        for steps, sort in (places | resized).items()
        if not any(steps[:length] in resized for length in range(len(steps)))
        if not _is_dropped(node, steps)
    }


def _is_dropped(node: Node, steps: Steps) -> bool:
    for step in steps:
        if step in dropped_fields(node):
            return True
        node = node.fields.get(str(step), node.item)
    return False


def _is_in(old: Object, new: Any, steps: Steps) -> bool:
    """Whether `old` has the value that `new` has at `steps`, at any index."""
    candidates: list[Any] = [old]
    for step in steps:
        holders = [holder for holder in candidates if holder is not None]
        if isinstance(step, int):
            new, candidates = new[step], [item for items in holders for item in items]
        else:
            new, candidates = new.get(step), [holder.get(step) for holder in holders]
    return new in candidates
