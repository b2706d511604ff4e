"""How one field, kind or set of constraints changed.

A constraint counts as narrowed where we cannot tell, as with two patterns.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any

from ..graph import Field, Rules, Struct
from ..graph.cel.passes import constraints_of
from ..graph.rules import CEL_OMITTED, LIST_KEYS, LIST_TYPE, MAP_TYPE, OPEN
from .changes import SchemaDifference, Sort
from .spelling import constraint_text, value_text

_HINTS = (MAP_TYPE, "x-kubernetes-patch-strategy", "x-kubernetes-patch-merge-key")
_PERMISSIONS = ("nullable", OPEN)
_FLOORS = {"minimum": -inf, "minLength": 0, "minItems": 0, "minProperties": 0}
_CEILINGS = ("maximum", "maxLength", "maxItems", "maxProperties")
_EXCLUSIVE = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}
_WIDEST_FORMATS = ("int64", "double")
_ALL_MUST_HOLD = ("allOf", "required")
_ONE_MUST_HOLD = ("anyOf", LIST_KEYS)


def constraint_differences(old: Rules, new: Rules) -> Iterator[SchemaDifference]:
    if old == new:
        return
    old, new = constraints_of(old), constraints_of(new)
    for keyword in sorted({*old, *new} - {*_EXCLUSIVE.values(), CEL_OMITTED}):
        before, after = _text(old, keyword), _text(new, keyword)
        if before == after:
            continue
        if keyword == "enum":
            yield from _enum_differences(old, new)
        elif sort := _judge(keyword, old, new):
            note = "now" if not before else "no longer" if not after else ""
            yield SchemaDifference(sort, note, before, after)


def _text(rules: Rules, keyword: str) -> str:
    if keyword not in rules:
        return ""
    text = constraint_text(keyword, rules[keyword])
    return f"{text} (exclusive)" if _strict(rules, keyword) else text


def _strict(rules: Rules, keyword: str) -> bool:
    return keyword in rules and _EXCLUSIVE.get(keyword) in rules


def _enum_differences(old: Rules, new: Rules) -> Iterator[SchemaDifference]:
    before, after = _members(old.get("enum", [])), _members(new.get("enum", []))
    lost, gained = (", ".join(sorted(s)) for s in (before - after, after - before))
    if "enum" not in old:
        yield SchemaDifference(Sort.ENUM_NARROWED, "now allows only", new=gained)
    elif "enum" not in new:
        yield SchemaDifference(Sort.ENUM_WIDENED, "no longer limited to", lost)
    else:
        if lost:
            yield SchemaDifference(Sort.ENUM_NARROWED, "no longer allows", lost)
        if gained:
            yield SchemaDifference(Sort.ENUM_WIDENED, "now allows", new=gained)


def _members(values: list[Any]) -> set[str]:
    return set(map(value_text, values))


def _judge(keyword: str, old: Rules, new: Rules) -> Sort | None:
    """None if both allow the same values."""
    before, after = old.get(keyword), new.get(keyword)
    if keyword == "default":
        return Sort.DEFAULT_CHANGED
    if _is_hint(keyword, before, after):
        return Sort.HINT_CHANGED
    if keyword in _FLOORS or keyword in _CEILINGS:
        was, is_ = _tightness(old, keyword), _tightness(new, keyword)
        same, narrower = was == is_, is_ > was
    elif isinstance(before, list) and isinstance(after, list):
        had, has = _members(before), _members(after)
        widened = (keyword in _ALL_MUST_HOLD and has < had) or (
            keyword in _ONE_MUST_HOLD and has > had
        )
        same, narrower = had == has, not widened
    else:
        same, narrower = before == after, _is_narrower(keyword, before, after)
    if same:
        return None
    return Sort.CONSTRAINT_NARROWED if narrower else Sort.CONSTRAINT_WIDENED


def _is_hint(keyword: str, before: Any, after: Any) -> bool:
    if keyword == LIST_TYPE:  # The other list types forbid duplicates.
        return {before, after} <= {None, "atomic"}
    if keyword == LIST_KEYS:  # They come and go with the list type.
        return before is None or after is None
    if keyword == "format":
        return {before, after} <= {None, *_WIDEST_FORMATS}
    return keyword in _HINTS


def _tightness(rules: Rules, keyword: str) -> tuple[float, bool]:
    if keyword in _FLOORS:
        return rules.get(keyword, _FLOORS[keyword]), _strict(rules, keyword)
    return -rules.get(keyword, inf), _strict(rules, keyword)


def _is_narrower(keyword: str, before: Any, after: Any) -> bool:
    if keyword in _PERMISSIONS:
        return after is None
    if keyword == "multipleOf" and before and after:
        return bool(Fraction(str(before)) % Fraction(str(after)))
    if keyword == "format" and after in _WIDEST_FORMATS:
        return False
    return after is not None and (keyword, after) != (LIST_TYPE, "atomic")


def field_differences(old: Field, new: Field) -> Iterator[SchemaDifference]:
    if new.deprecated and not old.deprecated:
        yield SchemaDifference(Sort.FIELD_DEPRECATED)
    if (old.required, old.mandatory) != (new.required, new.mandatory):
        sort = Sort.FIELD_REQUIRED if new.mandatory else Sort.FIELD_DEFAULTED
        yield SchemaDifference(sort if new.required else Sort.FIELD_OPTIONAL)


def kind_differences(was: Struct, is_: Struct) -> Iterator[SchemaDifference]:
    old, new = was.kind, is_.kind
    if new and is_.deprecated and not was.deprecated:
        yield SchemaDifference(Sort.VERSION_DEPRECATED, reason=is_.deprecation_warning)
    # A spec without `paths` tells neither plurals nor scopes.
    if not (old and new and old.plural and new.plural):
        return
    if new.unserved and not old.unserved:
        yield SchemaDifference(Sort.KIND_CHANGED, "served", "true", "false")
    if old.plural != new.plural:
        yield SchemaDifference(Sort.KIND_CHANGED, "plural", old.plural, new.plural)
    if old.namespaced != new.namespaced:
        scopes = ("Namespaced" if k.namespaced else "Cluster" for k in (old, new))
        yield SchemaDifference(Sort.KIND_CHANGED, "scope", *scopes)
