"""How one field, kind or set of constraints changed.

A constraint counts as narrowed where we cannot tell, as with two patterns.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any

from ..graph import Field, Kind, ListOf, MapOf, OneOf, Ref, Rules, Scalar, Struct, Type
from ..graph.cel.passes import constraints_of
from ..graph.rules import CEL_OMITTED, MAP_TYPE, OPEN
from .changes import SchemaDifference, Sort
from .spelling import constraint_text, item_mark, value_text

_LIST_TYPE, _LIST_KEYS = "x-kubernetes-list-type", "x-kubernetes-list-map-keys"
_HINTS = (MAP_TYPE, "x-kubernetes-patch-strategy", "x-kubernetes-patch-merge-key")
_PERMISSIONS = ("nullable", OPEN)
_FLOORS = {"minimum": -inf, "minLength": 0, "minItems": 0, "minProperties": 0}
_CEILINGS = ("maximum", "maxLength", "maxItems", "maxProperties")
_EXCLUSIVE = {"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}
_WIDEST_FORMATS = ("int64", "double")
_ALL_MUST_HOLD = ("allOf", "required")
_ONE_MUST_HOLD = ("anyOf", _LIST_KEYS)


def constraint_differences(old: Rules, new: Rules) -> Iterator[SchemaDifference]:
    if old == new:
        return
    old, new = constraints_of(old), constraints_of(new)
    for keyword in sorted({*old, *new} - {*_EXCLUSIVE.values(), CEL_OMITTED}):
        before, after = _text(old, keyword), _text(new, keyword)
        if before == after:
            continue
        if keyword == "enum":
            yield from _enum_differences(old.get(keyword), new.get(keyword))
        elif sort := _judge(keyword, old, new):
            note = "now" if not before else "no longer" if not after else ""
            yield SchemaDifference(sort, note, before, after)


def _text(rules: Rules, keyword: str) -> str:
    if keyword not in rules:
        return ""
    return constraint_text(keyword, rules[keyword]) + " (exclusive)" * _strict(
        rules, keyword
    )


def _strict(rules: Rules, keyword: str) -> bool:
    return keyword in rules and _EXCLUSIVE.get(keyword) in rules


def _enum_differences(
    old: list[Any] | None, new: list[Any] | None
) -> Iterator[SchemaDifference]:
    before, after = _members(old), _members(new)
    if old is None:
        yield SchemaDifference(
            Sort.ENUM_NARROWED, "now allows only", new=_joined(after)
        )
    elif new is None:
        yield SchemaDifference(
            Sort.ENUM_WIDENED, "no longer limited to", _joined(before)
        )
    else:
        if lost := before - after:
            yield SchemaDifference(
                Sort.ENUM_NARROWED, "no longer allows", _joined(lost)
            )
        if gained := after - before:
            yield SchemaDifference(Sort.ENUM_WIDENED, "now allows", new=_joined(gained))


def _members(values: list[Any] | None) -> set[str]:
    return set(map(value_text, values or ()))


def _joined(members: set[str]) -> str:
    return ", ".join(sorted(members))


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
    if keyword == _LIST_TYPE:  # The other list types forbid duplicates.
        return {before, after} <= {None, "atomic"}
    if keyword == _LIST_KEYS:  # They come and go with the list type.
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
    return after is not None and (keyword, after) != (_LIST_TYPE, "atomic")


def outline(type_: Type) -> str:
    """A type without its rules, and without which class it holds."""
    match type_:
        case Scalar():
            return type_.primitive
        case Ref():
            return "class"
        case ListOf() | MapOf():
            return outline(type_.item) + item_mark(type_)
        case OneOf():
            return f"({'|'.join(map(outline, ordered_options(type_)))})"


def ordered_options(type_: OneOf) -> list[Type]:
    return sorted(type_.options, key=outline)


def presence_differences(old: Field, new: Field) -> Iterator[SchemaDifference]:
    if (old.required, old.mandatory) == (new.required, new.mandatory):
        return
    if new.required:
        yield SchemaDifference(
            Sort.FIELD_REQUIRED if new.mandatory else Sort.FIELD_DEFAULTED
        )
    else:
        yield SchemaDifference(Sort.FIELD_OPTIONAL)


def kind_differences(old: Kind | None, new: Kind | None) -> Iterator[SchemaDifference]:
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


def kind_deprecation(old: Struct, new: Struct) -> Iterator[SchemaDifference]:
    if new.kind and new.deprecated and not old.deprecated:
        yield SchemaDifference(Sort.VERSION_DEPRECATED, reason=new.deprecation_warning)
