"""Walks each custom type from its root, and decides what every inline struct is."""

from collections.abc import Iterator

from ...graph import OBJECT_META, Graph, Struct, struct_in
from ...runtime.values.errors import suggest
from ..history import History
from ..overrides import Overrides
from ..reserved import FAMILIAR_MODULES
from .catalogue import Catalogue
from .clues import find_clues
from .comparison import LABELS_ONLY, LARGE, Comparer, Comparison
from .verdict import Verdict, judge, likeliest

_FORBIDDEN = "the config forbids binding it"
_FORCED = "the config binds it"


def bind(custom: Graph, built_in: Graph, overrides: Overrides, kept: History) -> Graph:
    """Sets `same_as` on each copy, and `name` on one that differs from its original.

    What `kept` says of a path stands, for as long as it can.
    """
    if not custom:
        return custom
    binder = _Binder(custom, built_in, overrides, kept)
    for struct in custom.values():
        if not struct.inline:
            binder.visit_children(struct, None)
    binder.settle_doubts()
    return binder.result


class _Binder:
    def __init__(
        self, custom: Graph, built_in: Graph, overrides: Overrides, kept: History
    ) -> None:
        self.custom, self.built_in, self.overrides = custom, built_in, overrides
        self.result, self.kept = dict(custom), kept
        inline = {id_: struct for id_, struct in custom.items() if struct.inline}
        targets = {key: self._target(key, name) for key, name in overrides.bind.items()}
        self.forced = overrides.locate("bind", targets, inline)
        self.catalogue = Catalogue(built_in)
        self.comparer = Comparer(custom, self.catalogue, self.forced)
        self.doubtful: list[tuple[Struct, Verdict]] = []
        self.up_to_date: set[str] = set()
        """The homes that have a large copy with no field missing."""

    def settle_doubts(self) -> None:
        """What only an old release explains is no copy, in a CRD built on a new one."""
        while self.doubtful:
            copy, verdict = self.doubtful.pop()
            if copy.home in self.up_to_date:
                self._keep(copy, f"it is only a part of {verdict.original.id}", None)
            else:
                self._accept(copy, verdict.original, verdict.evidence)

    def visit_children(self, struct: Struct, original: Struct | None) -> None:
        for child, expected in self._children(struct, original):
            self._visit(child, expected)

    def _visit(self, copy: Struct, expected: Struct | None) -> None:
        if copy.id in self.forced:
            self._obey(copy)
            return
        if self._repeat(copy):
            return
        if self._is_object_meta(copy, expected):
            self._accept(copy, self.built_in[OBJECT_META], "it is nested metadata")
            return
        verdicts = likeliest(list(self._verdicts(copy, expected)))
        best = min(verdicts, key=lambda v: _maturity(v.original), default=None)
        rivals = {verdict.original.name for verdict in verdicts}
        if best is None:
            self._keep(copy, self._why_not(copy), None)
        elif len(rivals) > 1:
            self._keep(copy, f"nothing tells {' from '.join(sorted(rivals))}", None)
        elif not best.comparison.fits:
            why = f"like {best.original.id}, but {_misfit(best.comparison, copy)}"
            self._keep(copy, why, best)
        elif best.needs_old_release:
            self.doubtful.append((copy, best))
        else:
            self._accept(copy, best.original, best.evidence)
            if best.comparison.leaves >= LARGE and not best.comparison.missing:
                self.up_to_date.add(copy.home)

    def _repeat(self, copy: Struct) -> bool:
        """Decides as the lock did, unless the copy or the config has since changed."""
        former = self.kept.get(copy.id)
        if former is None or self._lost_override(copy):
            return False
        if former.class_.home:
            self._keep(copy, former.why, None)
            return True
        original = self.built_in.get(former.class_.id)
        if original is None or not self.comparer.compare(copy, original).fits:
            return False
        self._accept(copy, original, former.why)
        return True

    def _lost_override(self, copy: Struct) -> bool:
        """Whether the lock obeyed an entry, here or below, that is now gone."""
        former = self.kept.get(copy.id)
        if former and former.why in (_FORBIDDEN, _FORCED):
            return copy.id not in self.forced
        return any(self._lost_override(c) for c, _ in self._children(copy, None))

    def _verdicts(self, copy: Struct, expected: Struct | None) -> Iterator[Verdict]:
        for original in self.catalogue.candidates(copy):
            is_expected = original is expected
            comparison = self.comparer.compare(copy, original)
            if original.id == OBJECT_META or not (is_expected or comparison.is_near):
                continue
            clues = find_clues(copy, original, self.catalogue, expected=is_expected)
            if verdict := judge(copy, original, comparison, clues):
                yield verdict

    def _is_object_meta(self, copy: Struct, expected: Struct | None) -> bool:
        original = self.built_in.get(OBJECT_META)
        if original is None or not copy.origin.lower().endswith(("metadata", "meta")):
            return False
        # Many projects have a type of their own with just labels and annotations.
        is_common = tuple(field.wire for field in copy.fields) == LABELS_ONLY
        if is_common and expected is not original:
            return False
        return self.comparer.compare(copy, original).fits

    def _accept(self, copy: Struct, original: Struct, why: str) -> None:
        self.result[copy.id] = copy._replace(same_as=original.id, why=why)
        for child, twin in self._children(copy, original):
            if twin is None:
                self._visit(child, None)
            else:
                self._accept(child, twin, "it is part of a bound type")

    def _keep(self, copy: Struct, why: str, resembles: Verdict | None) -> None:
        name = resembles.original.name if resembles and resembles.is_close else ""
        self.result[copy.id] = copy._replace(why=why, name=name)
        self.visit_children(copy, resembles.original if resembles else None)

    def _obey(self, copy: Struct) -> None:
        if not self.forced[copy.id]:
            self._keep(copy, _FORBIDDEN, None)
            return
        original = self.built_in[self.forced[copy.id]]
        if conflict := self.comparer.compare(copy, original).conflict:
            problem = f"{original.id} cannot hold it: they disagree at {conflict}"
            raise self.overrides.error("bind", copy.origin, problem)
        self._accept(copy, original, _FORCED)

    def _why_not(self, copy: Struct) -> str:
        lookalikes = [
            original
            for original in self.catalogue.candidates(copy)
            if len(original.fields) == len(copy.fields)
            and self.comparer.compare(copy, original).fits
        ]
        if not lookalikes:
            return "no built-in type has its fields"
        likely = dict.fromkeys(s.name for s in sorted(lookalikes, key=_maturity))
        names = ", ".join(list(likely)[:3])
        return (
            f"it has the fields of {names}, but its name, text or rules say otherwise"
        )

    def _children(
        self, struct: Struct, original: Struct | None
    ) -> Iterator[tuple[Struct, Struct | None]]:
        """Each inline struct in a field, with what the original has in that field."""
        for field in struct.fields:
            child = self.custom.get(struct_in(field.type))
            if child and child.inline:
                twin = original.field(field.wire) if original else None
                yield child, self.built_in.get(struct_in(twin.type)) if twin else None

    def _target(self, key: str, name: str) -> str:
        if not name or name in self.built_in:
            return name
        found = [struct for struct in self.built_in.values() if struct.name == name]
        if not found:
            problem = (
                f"no built-in class is called {name}{suggest(name, self.built_in)}"
            )
            raise self.overrides.error("bind", key, problem)
        return min(found, key=_maturity).id


def _maturity(struct: Struct) -> tuple[bool, bool, bool, str]:
    """Of types with one name, the stable one in the core groups comes first."""
    version = struct.module.partition(".")[2]
    return (
        "alpha" in version,
        "beta" in version,
        struct.module not in FAMILIAR_MODULES,
        struct.id,
    )


def _misfit(comparison: Comparison, copy: Struct) -> str:
    if comparison.unknown:
        return f"that lacks {comparison.unknown.removeprefix(copy.origin + '.')}"
    return f"they differ at {comparison.mismatch.removeprefix(copy.origin + '.')}"
