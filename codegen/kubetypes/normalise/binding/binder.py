"""Walks each custom type from its root, and decides what every struct is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set

from ...graph import Graph, Struct, struct_in
from ...graph.description_fingerprints import Likeness, fingerprint_of, likeness
from ...graph.paths import keys_of
from ..history import History
from ..overrides import Overrides
from .catalogue import Catalogue
from .comparer import LARGE, SMALL, Comparer
from .evidence import Evidence, Expectation
from .other_releases import NewField, is_up_to_date, unknown_to_releases
from .verdict import BindingVerdict, Judge, Settled, citing

_FEATURE_GATE = re.compile(r"feature[\s-]?(?:gate|flag)", re.IGNORECASE)


_INSIDE = citing("inside-a-copy", "it is part of a bound type")


def bind(custom: Graph, built_in: Graph, overrides: Overrides, kept: History) -> Graph:
    """Sets `same_as` on each copy, and `name` on one that differs from its original.

    A binding in `kept`, or one that a reader has set from the source, is kept if that
    class can still hold the struct.
    """
    if not custom:
        return custom
    settled = Settled(custom, Catalogue(built_in), overrides, kept)
    binder = _Binder(settled, frozenset())
    binder.run()
    if newer := binder.newer_release.fields():
        binder = _Binder(settled, newer)
        binder.run()
    return {**custom, **binder.result}


class _Binder:
    def __init__(self, settled: Settled, newer: Set[NewField]) -> None:
        self.settled, self.newer = settled, newer
        self.custom, self.catalogue = settled.custom, settled.catalogue
        self.judge = self._judge_given(settled.forced)
        self.result: dict[str, Struct] = {}
        self.doubtful: list[tuple[Struct, BindingVerdict]] = []
        self.up_to_date: set[str] = set()
        """The homes that have a large copy with no field missing."""
        self.newer_release = NewerRelease()

    def run(self) -> None:
        # Any struct may hold a named one, so those are decided first.
        named = [struct for struct in self.custom.values() if not struct.inline]
        verdicts = {s.id: self._verdict(s, Expectation()) for s in named if not s.kind}
        for id_, verdict in verdicts.items():
            if verdict.binds and verdict.original:
                self._accept(self.custom[id_], verdict.original, verdict.why)
        decided = {struct.id: self._class_of(struct) for struct in named}
        self.judge = self._judge_given(decided | self.settled.forced)
        for struct in named:
            if not decided[struct.id]:
                verdict = verdicts.get(struct.id, BindingVerdict(""))
                is_worth_explaining = (
                    verdict.original or struct.id in self.settled.forced
                )
                self._keep(
                    struct, verdict if is_worth_explaining else BindingVerdict("")
                )
        self._settle_doubts()

    def _class_of(self, struct: Struct) -> str:
        """The built-in class that it has been bound to so far, if any."""
        return self.result[struct.id].same_as if struct.id in self.result else ""

    def _judge_given(self, decided: dict[str, str]) -> Judge:
        comparer = Comparer(self.custom, self.catalogue, decided, self.newer)
        return Judge(self.catalogue, comparer)

    def _verdict(self, copy: Struct, expectation: Expectation) -> BindingVerdict:
        if settled := self.settled.verdict(copy, self.judge.comparer):
            return settled
        if declared := self.catalogue.graph.get(copy.same_as):
            expectation = Expectation(declared, is_firm=True)
        return self.judge.verdict(copy, expectation)

    def _visit(self, copy: Struct, expectation: Expectation) -> BindingVerdict:
        verdict = self._verdict(copy, expectation)
        if not (verdict.binds and verdict.original):
            self._keep(copy, verdict)
        elif verdict.needs_old_release:
            self.doubtful.append((copy, verdict))
        else:
            self._accept(copy, verdict.original, verdict.why)
            shape = verdict.evidence and verdict.evidence.shape
            if shape and shape.leaves >= LARGE and not shape.missing:
                self.up_to_date.add(copy.home)
        return verdict

    def _settle_doubts(self) -> None:
        """A CRD that is built on a new release has no copies from an old one."""
        while self.doubtful:
            copy, verdict = self.doubtful.pop()
            assert verdict.original
            if copy.home in self.up_to_date:
                why = f"it is only a part of {verdict.original.id}"
                self._keep(copy, BindingVerdict(citing("too-old", why)))
            else:
                self._accept(copy, verdict.original, verdict.why)

    def _accept(self, copy: Struct, original: Struct, why: str) -> None:
        self.result[copy.id] = copy._replace(same_as=original.id, why=why)
        for child, twin in self._children(copy, original):
            if twin is None:
                if child.inline:
                    self._visit(child, Expectation())
            elif not self._class_of(child):
                self._accept(child, twin, _INSIDE)

    def _keep(self, copy: Struct, verdict: BindingVerdict) -> None:
        name = verdict.name if copy.inline else ""
        self.result[copy.id] = copy._replace(same_as="", why=verdict.why, name=name)
        for child, twin in self._children(copy, verdict.original):
            if child.inline:
                expectation = Expectation(twin, is_firm=verdict.evidence is not None)
                near = self._visit(child, expectation).evidence
                if near and near.shape.added:
                    self.newer_release.consider(near, verdict.evidence)

    def _children(
        self, struct: Struct, original: Struct | None
    ) -> Iterator[tuple[Struct, Struct | None]]:
        """Each custom struct in a field, with what the original has in that field."""
        for field in struct.fields:
            child = self.custom.get(struct_in(field.type))
            if child and not child.kind:
                twin = original.field(field.wire) if original else None
                held = self.catalogue.graph.get(struct_in(twin.type)) if twin else None
                yield child, held


class NewerRelease:
    """Finds the fields of a Kubernetes release that is newer than our facts.

    An operator adds a field by embedding a built-in type in one of its own. That type
    has another comment, and no built-in type holds it. So an unknown field is taken for
    Kubernetes' if its struct has every known field, and has either Kubernetes' comment
    or a built-in parent.
    """

    def __init__(self) -> None:
        self._seen: set[NewField] = set()
        self._nested: dict[str, set[NewField]] = defaultdict(set)
        self._gated_homes: set[str] = set()

    def consider(self, near: Evidence, parent: Evidence | None) -> None:
        """Notes the unknown fields of a near copy, if they may be Kubernetes'."""
        copy, original = near.copy, near.original
        fields = unknown_to_releases(copy, original)
        # Kubernetes never adds a required field.
        if any(f.mandatory for f in fields) or not is_up_to_date(copy, original):
            return
        is_nested = parent is not None and _has_built_in_parent(near, parent)
        if not (is_nested or near.text.same_type):
            return
        for field in fields:
            new = NewField(copy.home, original.id, field.wire)
            self._seen.add(new)
            if is_nested:
                self._nested[copy.home].add(new)
            if _FEATURE_GATE.search(field.description):
                self._gated_homes.add(copy.home)

    def fields(self) -> set[NewField]:
        """A lone field may be a patch to the CRD. It takes a feature gate in one's
        description, or different fields in two nested types, to show a release."""
        homes = self._gated_homes | {
            home
            for home, nested in self._nested.items()
            if len({new.original for new in nested}) > 1
            and len({new.wire for new in nested}) > 1
        }
        return {new for new in self._seen if new.home in homes}


def _has_built_in_parent(near: Evidence, parent: Evidence) -> bool:
    if not near.expected or near.text.other_type:
        return False
    wire = keys_of(near.copy.origin)[-1]
    ours, theirs = parent.copy.field(wire), parent.original.field(wire)
    if ours and theirs and ours.description and fingerprint_of(theirs):
        found = likeness(fingerprint_of(ours), fingerprint_of(theirs))
        return found >= Likeness.SENTENCE
    # Many a project has its own `{metadata, spec}`.
    is_template = parent.size <= SMALL and not parent.expected
    return not is_template and is_up_to_date(parent.copy, parent.original)
