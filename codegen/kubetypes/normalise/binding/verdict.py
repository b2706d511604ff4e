"""Weighs the evidence that an inline struct is a copy of one built-in type.

Own types are often written by pasting from a built-in one, so the smaller a shape,
the more its name, descriptions and `required` list must all agree.
"""

from typing import NamedTuple

from ...graph import Struct
from ..reserved import FAMILIAR_MODULES
from .clues import Clues
from .comparison import LARGE, SMALL, Comparison, count_gaps

_FIELDS_PER_GAP = 12
"""Projects trim a field here and there from a large copy."""


class Verdict(NamedTuple):
    original: Struct
    comparison: Comparison
    evidence: str
    strength: tuple[float, ...]
    tie_break: tuple[float, ...]
    is_close: bool
    """Even if it does not fit, it is near enough to be named after the original."""
    needs_old_release: bool
    """It is small, lacks fields and is worded otherwise: an old copy, or none."""


def likeliest(verdicts: list[Verdict]) -> list[Verdict]:
    """The best of them, or all that are equally good."""
    strongest = max((verdict.strength for verdict in verdicts), default=None)
    strong = [verdict for verdict in verdicts if verdict.strength == strongest]
    # VolumeResourceRequirements needs more evidence than ResourceRequirements does.
    endings = {verdict.original.name for verdict in strong}
    general = [
        verdict
        for verdict in strong
        if not verdict.original.name[1:].endswith(tuple(endings))
    ]
    best = max((verdict.tie_break for verdict in general), default=None)
    return [verdict for verdict in general if verdict.tie_break == best]


def judge(
    copy: Struct, original: Struct, comparison: Comparison, clues: Clues
) -> Verdict | None:
    if clues.claims_other_name or not (
        clues.expected or _may_stand_alone(copy, original, comparison, clues)
    ):
        return None
    is_described = 2 * clues.described >= len(copy.fields) > 0
    convinces = _text_convinces if is_described else _shape_convinces
    if not convinces(copy, original, comparison, clues):
        return None

    evidence = {
        f"{comparison.leaves} values have its names and types": comparison.leaves > 1,
        "its parent's original has it here": clues.expected,
        f"{clues.agreeing} of {clues.described} descriptions match": clues.agreeing,
        "its description matches": clues.same_description,
        "Kubernetes has it in a field of this name": clues.held and not clues.expected,
        "its path names it": clues.name_spelt and not clues.held,
    }
    strength = (
        clues.expected,
        comparison.fits,
        comparison.leaves,
        clues.agreeing,
        clues.same_description,
        clues.words_spelt if clues.name_spelt else 0,
    )
    tie_break = (
        clues.whole,
        clues.verbatim,
        clues.words_spelt,
        clues.held,
        _required(copy) == _required(original),
        original.module in FAMILIAR_MODULES,
    )
    is_exact = clues.whole or clues.verbatim == len(copy.fields)
    return Verdict(
        original,
        comparison,
        "; ".join(text for text, holds in evidence.items() if holds)
        or "its shape matches",
        strength,
        tie_break,
        is_close=not clues.is_spec_or_status
        and (
            clues.expected
            or (comparison.rare > SMALL and not _has_own_fields(copy, original))
        ),
        needs_old_release=comparison.leaves < SMALL
        and not (is_exact or clues.expected),
    )


def _may_stand_alone(
    copy: Struct, original: Struct, comparison: Comparison, clues: Clues
) -> bool:
    """False on any sign that someone wrote this type anew."""
    if count_gaps(copy, original) > len(copy.fields) // _FIELDS_PER_GAP:
        return False
    if original.kind and not clues.whole:
        return False
    # A kind's own spec or status often starts out like a built-in one.
    if clues.is_spec_or_status and min(len(copy.fields), comparison.rare) <= SMALL:
        return False
    # A few plain words, such as key and name, are a part of many things.
    if comparison.leaves < SMALL and not (clues.whole or comparison.rare):
        return False
    if comparison.leaves <= SMALL:
        # Rust's types require more than Go's, but repeat their every word.
        is_verbatim = clues.whole and clues.verbatim == len(copy.fields)
        return is_verbatim or not comparison.stricter
    return len(copy.fields) >= SMALL or _required(copy) <= _required(original)


def _text_convinces(
    copy: Struct, original: Struct, comparison: Comparison, clues: Clues
) -> bool:
    is_verbatim = clues.verbatim == clues.described
    requires_otherwise = _required(copy) not in (set(), _required(original))
    if (
        requires_otherwise
        and comparison.rare < 2
        and not (is_verbatim or clues.expected)
    ):
        return False
    if 2 * clues.agreeing + clues.named <= clues.described:
        if clues.expected:
            return comparison.leaves > SMALL or clues.agreeing > 0
        is_hinted = clues.named or (clues.held and comparison.rare > 1)
        return is_hinted and _is_unmistakable(comparison)
    if clues.named or clues.same_description or comparison.rare > 1:
        return True
    if clues.other_description or (clues.held and clues.words_spelt):
        # `conditions` may hold any of a dozen types, all pasted from each other.
        return is_verbatim and (clues.whole or not clues.other_description)
    return clues.whole or comparison.leaves > SMALL or (is_verbatim and clues.held)


def _is_unmistakable(comparison: Comparison) -> bool:
    """So exact a shape that descriptions in other words cannot outweigh it."""
    if comparison.leaves >= LARGE:
        return comparison.gaps <= comparison.leaves // LARGE
    exact = not (comparison.missing or comparison.stricter)
    return exact and (comparison.rare > 1 or comparison.leaves > SMALL)


def _shape_convinces(
    copy: Struct, original: Struct, comparison: Comparison, clues: Clues
) -> bool:
    required = _required(copy)
    if required != _required(original) and not comparison.rare:
        # Some generators write no `required` at all, but those write no pattern either.
        constrained = any("pattern" in field.type.rules for field in copy.fields)
        if (required and not clues.expected) or (constrained and comparison.leaves < 3):
            return False
    if clues.expected:
        return True
    if comparison.rare > 1:
        return clues.whole or clues.hinted or len(copy.fields) >= SMALL
    is_most = 3 * len(copy.fields) >= 2 * len(original.fields)
    if comparison.leaves > SMALL:
        return clues.named and is_most
    # Kubernetes has a small type for many a plain word: `user`, `port`, `options`.
    if original.module not in FAMILIAR_MODULES:
        return False
    if not clues.whole:
        return clues.named and is_most and comparison.leaves == SMALL
    if clues.both_atomic and required == _required(original):
        return True
    if comparison.rare:
        return clues.hinted
    is_spelt = clues.words_spelt > 0 and comparison.leaves > 2
    return clues.has_compound_name and (clues.named or is_spelt)


def _has_own_fields(copy: Struct, original: Struct) -> bool:
    """More of them than one release or two would add."""
    own = sum(original.field(field.wire) is None for field in copy.fields)
    return own > len(copy.fields) // 8


def _required(struct: Struct) -> set[str]:
    return {field.wire for field in struct.fields if field.required}
