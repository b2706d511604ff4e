"""Recognises a source's copies of built-in types.

Shape alone cannot: many built-in types are equal, and many own types look like one.

    catalogue       finds the built-in types that a struct might be
    comparer        checks that one of them could stand for it
    other_releases  tells another release's fields from those that an operator added
    evidence        reads the struct's name and descriptions
    rules           says which evidence rules a type out, and which proves it
    verdict         applies the rules to one struct

This module walks each custom type from its root. A wrong binding is worse than a
missed one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...graph import Graph, Struct, struct_in
from ...graph.description_fingerprints import Likeness, fingerprint_of, likeness
from ...graph.paths import keys_of
from ...runtime.model.errors import suggest
from ..history import History
from ..overrides import Overrides
from .catalogue import Catalogue, maturity
from .comparer import LARGE, SMALL, Comparer
from .evidence import Evidence, Expectation
from .other_releases import NewField, is_up_to_date, unknown_to_releases
from .verdict import Verdict, citing, judge, within

_FEATURE_GATE = re.compile(r"feature[\s-]?(?:gate|flag)", re.IGNORECASE)
_INSIDE = citing("inside-a-copy", "it is part of a bound type")
_DECLARED = citing("declared", "its source says that it is this type")
_FORBIDDEN = "the config forbids binding it"
_FORCED = "the config binds it"


def bind(custom: Graph, built_in: Graph, overrides: Overrides, kept: History) -> Graph:
    """Sets `same_as` on each copy, and `name` on one that differs from its original.

    A binding in `kept`, or one that a reader has set from the source, is kept if that
    class can still hold the struct.
    """
    if not custom:
        return custom
    binder = _Binder(custom, Catalogue(built_in), overrides, kept)
    binder.run(set())
    if newer := _fields_of_a_newer_release(binder.extended):
        binder.run(newer)
    return {**custom, **binder.result}


class _Binder:
    def __init__(
        self, custom: Graph, catalogue: Catalogue, overrides: Overrides, kept: History
    ) -> None:
        self.custom, self.catalogue = custom, catalogue
        self.overrides, self.kept = overrides, kept
        targets = {key: self._target(key, name) for key, name in overrides.bind.items()}
        bindable = {id_: s for id_, s in custom.items() if targets and not s.kind}
        self.forced = overrides.locate("bind", targets, bindable)
        """From a struct's id to a built-in one, or to "" where binding is forbidden."""

    def _target(self, key: str, name: str) -> str:
        built_in = self.catalogue.graph
        if not name or name in built_in:
            return name
        if found := self.catalogue.named[name]:
            return min(found, key=maturity).id
        problem = f"no built-in class is called {name}{suggest(name, built_in)}"
        raise self.overrides.error("bind", key, problem)

    def run(self, newer: set[NewField]) -> None:
        self.result: dict[str, Struct] = {}
        self.doubtful: list[tuple[Struct, Struct, str]] = []
        """Small structs that would be copies only if taken from an old release."""
        self.up_to_date: set[str] = set()
        """The homes that have a large copy with no field missing."""
        self.extended: list[tuple[Evidence, Evidence | None]] = []
        """The evidence on each near copy that has added fields, and on its parent."""

        # Any struct may hold a named one, so those are decided first.
        self.comparer = Comparer(self.custom, self.catalogue, self.forced, newer)
        named = [struct for struct in self.custom.values() if not struct.inline]
        verdicts = {s.id: self._verdict(s, Expectation()) for s in named if not s.kind}
        for id_, verdict in verdicts.items():
            if verdict.binds and verdict.original:
                self._accept(self.custom[id_], verdict.original, verdict.why)

        decided = {struct.id: self._class_of(struct) for struct in named} | self.forced
        self.comparer = Comparer(self.custom, self.catalogue, decided, newer)
        for struct in [struct for struct in named if not self._class_of(struct)]:
            verdict = verdicts.get(struct.id, Verdict())
            is_worth_explaining = verdict.original or struct.id in self.forced
            self._keep(struct, verdict if is_worth_explaining else Verdict())

        # A CRD that is built on a new release has no copies from an old one.
        while self.doubtful:
            copy, original, why = self.doubtful.pop()
            if copy.home in self.up_to_date:
                why = citing("too-old", f"it is only a part of {original.id}")
                self._keep(copy, Verdict(why))
            else:
                self._accept(copy, original, why)

    def _class_of(self, struct: Struct) -> str:
        """The built-in class that it has been bound to so far, if any."""
        return self.result[struct.id].same_as if struct.id in self.result else ""

    def _verdict(self, copy: Struct, expectation: Expectation) -> Verdict:
        """The config decides first, then the lock or the source, and then the rules."""
        if copy.id in self.forced:
            return self._of_config(copy, self.forced[copy.id])
        if verdict := self._of_lock_or_source(copy):
            return verdict
        if declared := self.catalogue.graph.get(copy.same_as):
            expectation = Expectation(declared, is_firm=True)
        return judge(copy, self.comparer, expectation)

    def _of_config(self, copy: Struct, id_: str) -> Verdict:
        """Only the config can bind a struct to a class that does not fit it."""
        if not id_:
            return Verdict(_FORBIDDEN)
        original = self.catalogue.graph[id_]
        if conflict := self.comparer.compare(copy, original).conflict:
            problem = f"{id_} cannot hold it: they disagree at {conflict}"
            raise self.overrides.error("bind", copy.origin, problem)
        return Verdict(_FORCED, original, binds=True)

    def _of_lock_or_source(self, copy: Struct) -> Verdict | None:
        former = self.kept.get(copy.id)
        if former is None or self._lost_its_entry(copy):
            id_, why = copy.same_as, _DECLARED
        elif former.home:
            return Verdict(former.why)
        else:
            id_, why = former.id, former.why or _DECLARED
        original = self.catalogue.graph.get(id_)
        if original is None:
            return None
        shape = self.comparer.compare(copy, original)
        if shape.optional and former is None:
            why = f"like {id_}, but that requires {within(shape.optional, copy)}"
            return Verdict(citing("optional-field", why), original)
        # A source that names the type may spell it loosely, as with text for a time.
        fits = shape.fits or (id_ == copy.same_as and not shape.misfits)
        return Verdict(why, original, binds=True) if fits else None

    def _lost_its_entry(self, copy: Struct) -> bool:
        """Whether a `bind` entry for this path or one below has left the config."""
        former = self.kept.get(copy.id)
        if former and former.why in (_FORBIDDEN, _FORCED):
            return copy.id not in self.forced
        children = self._children(copy, None)
        return any(self._lost_its_entry(child) for child, _ in children if child.inline)

    def _visit(self, copy: Struct, expectation: Expectation) -> Verdict:
        verdict = self._verdict(copy, expectation)
        if not (verdict.binds and verdict.original):
            self._keep(copy, verdict)
        elif verdict.needs_old_release:
            self.doubtful.append((copy, verdict.original, verdict.why))
        else:
            self._accept(copy, verdict.original, verdict.why)
            shape = verdict.evidence and verdict.evidence.shape
            if shape and shape.leaves >= LARGE and not shape.missing:
                self.up_to_date.add(copy.home)
        return verdict

    def _accept(self, copy: Struct, original: Struct, why: str) -> None:
        self.result[copy.id] = copy._replace(same_as=original.id, why=why)
        for child, twin in self._children(copy, original):
            if twin is None:
                if child.inline:
                    self._visit(child, Expectation())
            elif not self._class_of(child):
                self._accept(child, twin, _INSIDE)

    def _keep(self, copy: Struct, verdict: Verdict) -> None:
        name = verdict.name if copy.inline else ""
        self.result[copy.id] = copy._replace(same_as="", why=verdict.why, name=name)
        for child, twin in self._children(copy, verdict.original):
            if child.inline:
                expectation = Expectation(twin, is_firm=verdict.evidence is not None)
                near = self._visit(child, expectation).evidence
                if near and near.shape.added:
                    self.extended.append((near, verdict.evidence))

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


def _fields_of_a_newer_release(
    extended: list[tuple[Evidence, Evidence | None]],
) -> set[NewField]:
    """Finds the fields of a Kubernetes release that is newer than our facts.

    An operator adds a field by embedding a built-in type in one of its own. That type
    has another comment, and no built-in type holds it. So an unknown field is taken for
    Kubernetes' if its struct has every known field, and has either Kubernetes' comment
    or a built-in parent.
    """
    seen: set[NewField] = set()
    nested: dict[str, set[tuple[str, str]]] = defaultdict(set)
    homes = set()
    for near, parent in extended:
        copy, original = near.copy, near.original
        fields = unknown_to_releases(copy, original)
        # Kubernetes never adds a required field.
        if any(f.mandatory for f in fields) or not is_up_to_date(copy, original):
            continue
        if parent and _has_built_in_parent(near, parent):
            nested[copy.home] |= {(original.id, field.wire) for field in fields}
        elif not near.text.same_type:
            continue
        seen |= {(copy.home, original.id, field.wire) for field in fields}
        if any(_FEATURE_GATE.search(field.description) for field in fields):
            homes.add(copy.home)
    # A lone field may be a patch to the CRD. It takes a feature gate in one's
    # description, or different fields in two nested types, to show a release.
    for home, pairs in nested.items():
        if len({id_ for id_, _ in pairs}) > 1 and len({wire for _, wire in pairs}) > 1:
            homes.add(home)
    return {(home, id_, wire) for home, id_, wire in seen if home in homes}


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
