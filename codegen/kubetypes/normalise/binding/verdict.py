"""Decides by the rules whether one struct is a copy, and of which built-in type."""

from typing import NamedTuple

from ...graph import OBJECT_META, Struct
from . import rules
from .catalogue import maturity
from .comparer import LABELS_ONLY, LARGE, SMALL, Comparer
from .evidence import Evidence, Expectation
from .other_releases import unknown_to_releases


def citing(rule: str, why: str) -> str:
    return f"{why} (rule {rule.replace('_', '-')})"


class Verdict(NamedTuple):
    why: str = ""
    original: Struct | None = None
    """The type that it binds to, or else the one that it resembles."""
    binds: bool = False
    evidence: Evidence | None = None

    @property
    def name(self) -> str:
        """The original's name, if the struct is close enough to be named after it."""
        e = self.evidence
        if e is None or e.name.is_spec_or_status:
            return ""
        has_own_fields = len(unknown_to_releases(e.copy, e.original)) > e.size // 8
        is_close = e.expected or (e.shape.rare > SMALL and not has_own_fields)
        return e.original.name if is_close else ""

    @property
    def needs_old_release(self) -> bool:
        """Whether it is small, lacks fields and is reworded, as only old copies are."""
        e = self.evidence
        if e is None or e.expected or e.shape.is_whole or e.is_verbatim:
            return False
        return e.shape.leaves < SMALL


def judge(copy: Struct, comparer: Comparer, expectation: Expectation) -> Verdict:
    """Applies the rules to each type that a struct might be, and chooses among them."""
    expected = expectation.original if expectation.is_firm else None
    meta = comparer.catalogue.graph.get(OBJECT_META)
    if meta and _is_metadata(copy, meta, comparer, is_expected=expected is meta):
        return Verdict(citing("metadata", "it is nested metadata"), meta, True)
    proved: list[tuple[Evidence, str]] = []
    lookalikes: list[tuple[Evidence, str]] = []
    for original in _candidates(copy, expected, comparer):
        evidence = Evidence(copy, original, comparer, expectation)
        objection = _first_to_hold(rules.OBJECTIONS, evidence)
        if not objection and (proof := _first_to_hold(rules.PROOFS, evidence)):
            proved.append((evidence, proof))
        elif evidence.shape.is_whole or evidence.shape.rare:
            lookalikes.append((evidence, objection or "no-proof"))
    return _choose(proved) if proved else _refuse(lookalikes)


def _first_to_hold(listed: tuple[rules.Rule, ...], evidence: Evidence) -> str:
    return next((rule.__name__ for rule in listed if rule(evidence)), "")


def _candidates(
    copy: Struct, expected: Struct | None, comparer: Comparer
) -> list[Struct]:
    found = comparer.near_types(copy)
    if expected is None or expected.id == OBJECT_META or expected in found:
        return found
    # Another release may have doubled a small type, or replaced its fields.
    shape = comparer.compare(copy, expected)
    is_alike = shape.is_whole or (shape.fits and not shape.own_gaps)
    if (is_alike and shape.leaves) or expected in comparer.catalogue.candidates(copy):
        return [*found, expected]
    return found


def _is_metadata(
    copy: Struct, meta: Struct, comparer: Comparer, *, is_expected: bool
) -> bool:
    if not copy.origin.lower().endswith(("metadata", "meta")):
        return False
    if not copy.inline and meta not in comparer.catalogue.candidates(copy):
        return False
    # Many projects have a type of their own with just labels and annotations.
    is_common = tuple(field.wire for field in copy.fields) == LABELS_ONLY
    return (is_expected or not is_common) and comparer.compare(copy, meta).fits


def _choose(proved: list[tuple[Evidence, str]]) -> Verdict:
    strongest = max(_strength(evidence) for evidence, _ in proved)
    best = [pair for pair in proved if _strength(pair[0]) == strongest]
    if len(rivals := {evidence.original.name for evidence, _ in best}) > 1:
        why = f"nothing tells {' from '.join(sorted(rivals))}"
        return Verdict(citing("tie", why))
    e, rule = min(best, key=lambda pair: maturity(pair[0].original))
    if e.shape.fits:
        return Verdict(citing(rule, _summary(e)), e.original, True, e)
    if e.shape.added:
        why = citing("own-field", f"that lacks {within(e.shape.added, e.copy)}")
    else:
        path = within(e.shape.mismatch or e.shape.optional, e.copy)
        why = citing("other-type", f"they differ at {path}")
    return Verdict(f"like {e.original.id}, but {why}", e.original, False, e)


def _strength(e: Evidence) -> tuple[int, ...]:
    """Orders the types that pass. First sentences outrank a field's name, which tells
    its purpose and not its type. Whole descriptions, which generators often cut,
    outrank the name only if Kubernetes uses that name for the type.
    """
    return (
        e.expected,
        e.shape.fits,
        e.shape.leaves,
        e.text.alike,
        e.text.of_type,
        e.text.same_sentence,
        e.text.verbatim if e.name.held else 0,
        e.suggested,
        e.name.words_spelt if e.name.spelt else 0,
        e.shape.is_whole,
        e.name.held,
        e.is_familiar,
        e.text.verbatim,
        e.name.words_spelt,
        e.requires_the_same,
        # An old Container is also an EphemeralContainer that lacks one more field.
        -e.shape.missing if e.shape.leaves >= LARGE else 0,
    )


def _summary(e: Evidence) -> str:
    findings = {
        f"{e.shape.leaves} values have its names and types": e.shape.leaves > 1,
        "its parent's original has it here": e.expected,
        f"{e.text.alike} of {e.text.described} descriptions match": e.text.alike,
        "its description matches": e.text.of_type,
        "Kubernetes has it in a field of this name": e.name.held and not e.expected,
        "its path names it": e.name.spelt and not e.name.held,
    }
    found = [text for text, holds in findings.items() if holds]
    return "; ".join(found) or "its shape matches"


def _refuse(lookalikes: list[tuple[Evidence, str]]) -> Verdict:
    lookalikes.sort(key=lambda pair: (-pair[0].text.alike, maturity(pair[0].original)))
    likely: dict[str, str] = {}
    for e, rule in lookalikes:
        if e.shape.fits:
            likely.setdefault(e.original.name, citing(rule, e.original.name))
    why = "no built-in type has its fields"
    if names := ", ".join(list(likely.values())[:3]):
        why = f"it has the fields of {names}, but its name, text or rules say otherwise"
    # The fields of a trimmed copy are still likely to be copies.
    trimmed = (
        e.original
        for e, rule in lookalikes
        if rule == rules.cut_down.__name__ and not e.original.kind
        if e.size >= SMALL and e.shape.rare > 1
    )
    return Verdict(why, next(trimmed, None))


def within(path: str, copy: Struct) -> str:
    return path.removeprefix(copy.origin + ".")
