"""Decides whether one struct is a copy, and of which built-in type."""

from typing import NamedTuple

from ...graph import OBJECT_META, Graph, Struct, struct_in
from ...runtime.model.errors import suggest
from ..history import History
from ..overrides import Overrides
from . import rules
from .catalogue import Catalogue, maturity
from .comparer import LABELS_ONLY, LARGE, SMALL, Comparer, Comparison
from .evidence import Evidence, Expectation, gather_evidence
from .other_releases import unknown_to_releases


def citing(rule: str, why: str) -> str:
    return f"{why} (rule {rule.replace('_', '-')})"


_FORBIDDEN = "the config forbids binding it"
_FORCED = "the config binds it"
_DECLARED = citing("declared", "its source says that it is this type")


class BindingVerdict(NamedTuple):
    why: str
    original: Struct | None = None
    """The type that it binds to, or else the one that it resembles."""
    binds: bool = False
    evidence: Evidence | None = None

    @property
    def name(self) -> str:
        """That of the original, if a near copy is close enough to be named after it."""
        e = self.evidence
        if e is None or e.name.is_spec_or_status:
            return ""
        has_own_fields = len(unknown_to_releases(e.copy, e.original)) > e.size // 8
        is_close = e.expected or (e.shape.rare > SMALL and not has_own_fields)
        return e.original.name if is_close else ""

    @property
    def needs_old_release(self) -> bool:
        """Whether it is so small, cut and reworded that only an old copy would be."""
        e = self.evidence
        if e is None or e.expected or e.shape.is_whole or e.is_verbatim:
            return False
        return e.shape.leaves < SMALL


class Settled:
    """What the config, a lock or the source has decided before any rule is asked."""

    def __init__(
        self, custom: Graph, catalogue: Catalogue, overrides: Overrides, kept: History
    ) -> None:
        self.custom, self.catalogue = custom, catalogue
        self.overrides, self.kept = overrides, kept
        targets = {key: self._target(key, name) for key, name in overrides.bind.items()}
        bindable = {id_: s for id_, s in custom.items() if targets and not s.kind}
        self.forced = overrides.locate("bind", targets, bindable)
        """From a struct's id to a built-in one, or to "" where binding is forbidden."""

    def verdict(self, copy: Struct, comparer: Comparer) -> BindingVerdict | None:
        """Only the config can bind a struct to a class that does not fit it."""
        if copy.id in self.forced:
            return self._of_config(copy, comparer)
        former = self.kept.get(copy.id)
        if former is None or self._lost_its_entry(copy):
            id_, why = copy.same_as, _DECLARED
        elif former.class_.home:
            return BindingVerdict(former.why)
        else:
            id_, why = former.class_.id, former.why or _DECLARED
        original = self.catalogue.graph.get(id_)
        if original is None:
            return None
        shape = comparer.compare(copy, original)
        # A source that names the type may spell it loosely, as with text for a time.
        fits = shape.fits or (id_ == copy.same_as and not shape.misfits)
        if shape.optional and former is None:
            why = f"like {id_}, but that requires {_within(shape.optional, copy)}"
            return BindingVerdict(citing("optional-field", why), original)
        return BindingVerdict(why, original, binds=True) if fits else None

    def _of_config(self, copy: Struct, comparer: Comparer) -> BindingVerdict:
        if not self.forced[copy.id]:
            return BindingVerdict(_FORBIDDEN)
        original = self.catalogue.graph[self.forced[copy.id]]
        if conflict := comparer.compare(copy, original).conflict:
            problem = f"{original.id} cannot hold it: they disagree at {conflict}"
            raise self.overrides.error("bind", copy.origin, problem)
        return BindingVerdict(_FORCED, original, binds=True)

    def _lost_its_entry(self, copy: Struct) -> bool:
        """Whether a `bind` entry for this path or one below has left the config."""
        former = self.kept.get(copy.id)
        if former and former.why in (_FORBIDDEN, _FORCED):
            return copy.id not in self.forced
        children = (self.custom.get(struct_in(field.type)) for field in copy.fields)
        return any(self._lost_its_entry(c) for c in children if c and c.inline)

    def _target(self, key: str, name: str) -> str:
        built_in = self.catalogue.graph
        if not name or name in built_in:
            return name
        if found := self.catalogue.named(name):
            return min(found, key=maturity).id
        problem = f"no built-in class is called {name}{suggest(name, built_in)}"
        raise self.overrides.error("bind", key, problem)


class Judge:
    """Applies the rules to each type that a struct might be, and chooses among them."""

    def __init__(self, catalogue: Catalogue, comparer: Comparer) -> None:
        self.catalogue, self.comparer = catalogue, comparer

    def verdict(self, copy: Struct, expectation: Expectation) -> BindingVerdict:
        expected = expectation.original if expectation.is_firm else None
        if self._is_object_meta(copy, expected):
            why = citing("metadata", "it is nested metadata")
            return BindingVerdict(why, self.catalogue.graph[OBJECT_META], binds=True)
        proved: list[tuple[Evidence, str]] = []
        lookalikes: list[tuple[Evidence, str]] = []
        for original in self._candidates(copy, expected):
            shape = self.comparer.compare(copy, original)
            evidence = gather_evidence(
                copy, original, shape, self.catalogue, expectation
            )
            holds, rule = _deciding_rule(evidence)
            if holds:
                proved.append((evidence, rule))
            elif shape.is_whole or shape.rare:
                lookalikes.append((evidence, rule))
        return _choose(proved) if proved else _refuse(lookalikes)

    def _candidates(self, copy: Struct, expected: Struct | None) -> list[Struct]:
        found = self.comparer.near_types(copy)
        if expected is None or expected.id in {OBJECT_META, *(s.id for s in found)}:
            return found
        # Another release may have doubled a small type, or replaced its fields.
        shape = self.comparer.compare(copy, expected)
        is_alike = shape.is_whole or (shape.fits and not shape.own_gaps)
        if (is_alike and shape.leaves) or expected in self.catalogue.candidates(copy):
            return [*found, expected]
        return found

    def _is_object_meta(self, copy: Struct, expected: Struct | None) -> bool:
        original = self.catalogue.graph.get(OBJECT_META)
        if original is None or not copy.origin.lower().endswith(("metadata", "meta")):
            return False
        if not copy.inline and original not in self.catalogue.candidates(copy):
            return False
        # Many projects have a type of their own with just labels and annotations.
        is_common = tuple(field.wire for field in copy.fields) == LABELS_ONLY
        if is_common and expected is not original:
            return False
        return self.comparer.compare(copy, original).fits


def _deciding_rule(evidence: Evidence) -> tuple[bool, str]:
    """Whether the struct is a copy, and the name of the rule that says so."""
    for holds, listed in (False, rules.OBJECTIONS), (True, rules.PROOFS):
        for rule in listed:
            if rule(evidence):
                return holds, rule.__name__
    return False, "no-proof"


def _choose(proved: list[tuple[Evidence, str]]) -> BindingVerdict:
    strongest = max(_strength(evidence) for evidence, _ in proved)
    best = [pair for pair in proved if _strength(pair[0]) == strongest]
    if len(rivals := {evidence.original.name for evidence, _ in best}) > 1:
        return BindingVerdict(
            citing("tie", f"nothing tells {' from '.join(sorted(rivals))}")
        )
    e, rule = min(best, key=lambda pair: maturity(pair[0].original))
    if e.shape.fits:
        return BindingVerdict(citing(rule, _summary(e)), e.original, True, e)
    why = f"like {e.original.id}, but {_misfit(e.shape, e.copy)}"
    return BindingVerdict(why, e.original, False, e)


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


def _refuse(lookalikes: list[tuple[Evidence, str]]) -> BindingVerdict:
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
    return BindingVerdict(why, next(trimmed, None))


def _misfit(shape: Comparison, copy: Struct) -> str:
    if shape.added:
        return citing("own-field", f"that lacks {_within(shape.added, copy)}")
    path = _within(shape.mismatch or shape.optional, copy)
    return citing("other-type", f"they differ at {path}")


def _within(path: str, copy: Struct) -> str:
    return path.removeprefix(copy.origin + ".")
