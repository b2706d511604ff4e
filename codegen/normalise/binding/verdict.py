"""Weighs the evidence that an inline struct is a copy of one built-in type."""

from functools import cache
from typing import NamedTuple

from ...graph import Struct
from ...graph.paths import is_item, keys_of
from ...graph.rules import MAP_TYPE
from ...graph.wording import alike, declared_type_name, fingerprint
from ...graph.words import singular, words_of
from .catalogue import Catalogue
from .comparison import Comparison, count_gaps

_SMALL = 4
"""Up to this many leaves, an equal shape may well be chance."""
_LARGE = 20
_FIELDS_PER_GAP = 12
"""Projects trim a field here and there from a large copy."""
_SECRET_WORDS = {"password", "token", "credential", "key", "username", "secret"}

_fingerprint = cache(fingerprint)


class Verdict(NamedTuple):
    original: Struct
    comparison: Comparison
    evidence: tuple[str, ...]
    rank: tuple[float, ...]
    """Higher is likelier. Two types of equal rank leave the struct unbound."""


def judge(
    copy: Struct,
    original: Struct,
    comparison: Comparison,
    catalogue: Catalogue,
    *,
    expected: bool,
) -> Verdict | None:
    """`expected` says that the parent's original has this very type here."""
    keys = keys_of(copy.origin)
    described, agreeing, verbatim = _compare_descriptions(copy, original)
    says_so = bool(copy.description) and alike(
        _fingerprint(copy.description), original.wording
    )
    declared = declared_type_name(copy.description) if is_item(copy.origin) else ""
    if declared and declared != original.name and verbatim < described:
        return None
    if not expected and _deviates(copy, original, comparison):
        return None

    held = catalogue.is_held_by(original, keys[-1])
    spelt = _share_of_name(original, keys)
    named = expected or spelt >= 1 or (held and catalogue.is_telling(keys[-1]))
    whole = len(copy.fields) >= len(original.fields)
    if 2 * described >= len(copy.fields) > 0:
        if 2 * agreeing > described or (2 * agreeing == described and named):
            accepted = whole or comparison.leaves > _SMALL or named or held or says_so
        elif expected:
            accepted = comparison.leaves > _SMALL or agreeing > 0
        else:
            accepted = (named or held) and _is_unmistakable(comparison)
    else:
        accepted = expected or _convinces_without_text(
            copy, original, comparison, named=named, hinted=held or spelt > 0
        )
    # A kind's own spec or status often starts out like a built-in one.
    if len(keys) == 2 and keys[1] in ("spec", "status"):
        accepted = accepted and len(copy.fields) > _SMALL and comparison.rare > _SMALL
    if not accepted:
        return None

    evidence = {
        f"{comparison.leaves} values have its names and types": comparison.leaves > 1,
        "its parent's original has it here": expected,
        f"{agreeing} of {described} field descriptions match": agreeing,
        "its description matches": says_so,
        f"Kubernetes also calls it {keys[-1]!r}": held and not expected,
        "its path names it": spelt >= 1 and not held,
    }
    rank = (expected, comparison.fits, agreeing + verbatim, says_so, spelt, held, whole)
    found = tuple(text for text, holds in evidence.items() if holds)
    return Verdict(original, comparison, found or ("its shape matches",), rank)


def _compare_descriptions(copy: Struct, original: Struct) -> tuple[int, int, int]:
    """Of the fields that both describe: how many, how many alike, how many equal."""
    wordings = {field.wire: field.wording for field in original.fields}
    pairs = [
        (_fingerprint(field.description), wordings[field.wire])
        for field in copy.fields
        if field.description and wordings.get(field.wire)
    ]
    agreeing = sum(alike(*pair) for pair in pairs)
    return len(pairs), agreeing, sum(one == other for one, other in pairs)


def _deviates(copy: Struct, original: Struct, comparison: Comparison) -> bool:
    """Signs that someone wrote this type anew, if only by pasting from the original."""
    if count_gaps(copy, original) > len(original.fields) // _FIELDS_PER_GAP:
        return True
    if comparison.gaps > comparison.leaves // _SMALL:
        return True
    if comparison.leaves <= _SMALL:
        return comparison.stricter > 0
    return len(copy.fields) < _SMALL and _is_stricter(copy, original)


def _is_stricter(copy: Struct, original: Struct) -> bool:
    return not _required(copy) <= _required(original)


def _required(struct: Struct) -> set[str]:
    return {field.wire for field in struct.fields if field.required}


def _is_unmistakable(comparison: Comparison) -> bool:
    """So exact a shape that descriptions in other words cannot outweigh it."""
    if comparison.leaves >= _LARGE:
        return comparison.gaps <= comparison.leaves // _LARGE
    exact = not (comparison.missing or comparison.stricter)
    return exact and (comparison.rare > 1 or comparison.leaves > _SMALL)


def _convinces_without_text(
    copy: Struct, original: Struct, comparison: Comparison, *, named: bool, hinted: bool
) -> bool:
    whole = len(copy.fields) >= len(original.fields)
    # Some generators write no `required` at all. Those that do, write the original's.
    other_required = _required(copy) not in (set(), _required(original))
    if other_required and not comparison.rare:
        return False
    if named:
        return (
            whole
            or 3 * len(copy.fields) >= 2 * len(original.fields) > 2
            or (comparison.rare > 1)
        )
    if comparison.rare > 1:
        return whole or hinted or len(copy.fields) >= _SMALL
    both_atomic = copy.rules.get(MAP_TYPE) == original.rules.get(MAP_TYPE) == "atomic"
    if both_atomic:
        return whole and _required(copy) == _required(original)
    return (
        whole
        and hinted
        and comparison.rare > 0
        and not other_required
        and (comparison.leaves <= _SMALL or not original.name.endswith("Condition"))
    )


def _share_of_name(original: Struct, keys: list[str]) -> float:
    """How much of the type's name the last keys spell. The very last counts most."""
    name = _words(original.name)
    last = _words(keys[-1])
    if last & _SECRET_WORDS and "config" not in last:
        last = last | {"secret"}
    if not name & last:
        return 0
    near = last.union(*map(_words, keys[-2:-1]))
    # `podAntiAffinity` spells all of PodAffinity too, but more of PodAntiAffinity.
    bonus = len(name & last) / 100 if name <= near else 0
    return len(name & near) / len(name) + bonus


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(singular(word).lower() for word in words_of(name))
