"""The changes between two graphs.

Both are walked side by side from each named type, so types are compared by path,
whatever their classes are called. Changes are grouped by Python name: one that happens
in a class and in each CRD's copy of it is listed once, with all its places.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..graph import Container, Field, Graph, OneOf, Ref, Struct, Type, class_of, classes
from ..graph.paths import child_path
from ..graph.rules import CEL_OMITTED, Rules
from .cel_differences import cel_differences
from .changes import Change, SchemaDifference, Sort, WirePath, in_order
from .differences import constraint_differences, field_differences, kind_differences
from .spelling import annotation, as_declared, by_wire, wire_name

_REMOVALS = Sort.VERSION_REMOVED, Sort.KIND_REMOVED, Sort.CLASS_REMOVED
_ADDITIONS = Sort.VERSION_ADDED, Sort.KIND_ADDED, Sort.CLASS_ADDED
_UNKNOWN = "kept as an unknown field"


class _Spot(NamedTuple):
    python: str
    place: WirePath

    def further(self, mark: str) -> "_Spot":
        return _Spot(self.python, WirePath(self.place.module, self.place.path + mark))


def compare(old: Graph, new: Graph) -> tuple[list[Change], bool]:
    """Also says whether there may be CEL rules that one side lacks."""
    comparison = _Comparison(old, new)
    return comparison.changes(), comparison.skipped_rules


class _Comparison:
    def __init__(self, old: Graph, new: Graph) -> None:
        self.old, self.new = old, new
        self.found: dict[tuple[str, SchemaDifference], dict[WirePath, None]] = {}
        self.pending: deque[tuple[Struct, Struct, _Spot]] = deque()
        self.crossed: set[tuple[str, str]] = set()
        self.compared: set[str] = set()
        self.renamed_from: set[str] = set()
        self.renamed_to: set[str] = set()
        self.skipped_rules = False

    def changes(self) -> list[Change]:
        old_roots, new_roots = _named_types(self.old), _named_types(self.new)
        for key in sorted(old_roots.keys() & new_roots.keys()):
            old, new = old_roots[key], new_roots[key]
            spot = _spot_of(new)
            if old.id != new.id:
                self._rename(old, new, spot.place)
            self._add(spot, *kind_differences(old, new))
            self.pending.append((old, new, spot))
        self._walk()
        # Programs use a class by its name, so also compare one whose path changed.
        for new in sorted(classes(self.new), key=lambda struct: struct.origin):
            if new.id in self.old and new.id not in self.compared:
                self.pending.append((self.old[new.id], new, _spot_of(new)))
                self._walk()
        self._absences(self.old, self.new, self.renamed_from, _REMOVALS)
        self._absences(self.new, self.old, self.renamed_to, _ADDITIONS)
        return in_order(Change(*key, tuple(at)) for key, at in self.found.items())

    def _walk(self) -> None:
        while self.pending:
            self._structs(*self.pending.popleft())

    def _add(self, spot: _Spot, *differences: SchemaDifference) -> None:
        for difference in differences:
            self.found.setdefault((spot.python, difference), {})[spot.place] = None

    def _rename(self, old: Struct, new: Struct, place: WirePath) -> None:
        self.renamed_from.add(old.id)
        self.renamed_to.add(new.id)
        renaming = SchemaDifference(Sort.CLASS_RENAMED, "now", new=new.id)
        self._add(_Spot(old.id, place), renaming)

    def _cel(self, old: Rules, new: Rules, spot: _Spot) -> None:
        for below, difference in cel_differences(old, new):
            self._add(spot.further(below), difference)

    def _structs(self, old: Struct, new: Struct, holder: _Spot) -> None:
        was, is_ = class_of(self.old, old.id), class_of(self.new, new.id)
        place = holder.place
        if was.id == is_.id:
            self.compared.add(is_.id)
        with_cel = CEL_OMITTED not in old.rules and CEL_OMITTED not in new.rules
        self.skipped_rules |= not with_cel
        self._add(_Spot(is_.id, place), *constraint_differences(old.rules, new.rules))
        if with_cel:  # Rules differ between uses of a class, so name the field.
            self._cel(old.rules, new.rules, holder)
        olds, news = by_wire(old), by_wire(new)
        old_names, new_names = as_declared(self.old, old), as_declared(self.new, new)
        kept = by_wire(self.new[was.id]) if was.id in self.new else {}
        had, has = by_wire(was), by_wire(is_)
        for wire in sorted({*olds, *news}):
            at = WirePath(place.module, child_path(place.path, wire))
            if wire not in olds:
                field, declared = news[wire], new_names[wire]
                sort = Sort.FIELD_REQUIRED if field.mandatory else Sort.FIELD_ADDED
                note = "new, of type" if wire in has else f"new, {_UNKNOWN}, of type"
                type_ = annotation(self.new, declared.type)
                added = SchemaDifference(sort, note, new=type_)
                self._add(_Spot(f"{is_.id}.{declared.name}", at), added)
                continue
            former = _Spot(f"{was.id}.{old_names[wire].name}", at)
            if wire not in news:
                note = "the class keeps it" if wire in kept else ""
                self._add(former, SchemaDifference(Sort.FIELD_REMOVED, note))
                continue
            name = new_names[wire].name
            if wire in had and wire not in has:
                note = f"now {_UNKNOWN}"
                self._add(former, SchemaDifference(Sort.FIELD_REMOVED, note))
            elif wire in had and name != had[wire].name:
                self._add(former, SchemaDifference(Sort.FIELD_RENAMED, "now", new=name))
            spot = _Spot(f"{is_.id}.{name}", at)
            self._fields(olds[wire], news[wire], spot, is_, with_cel)

    def _fields(
        self, old: Field, new: Field, spot: _Spot, owner: Struct, with_cel: bool
    ) -> None:
        self._add(spot, *field_differences(old, new))
        olds, news = [*_parts(old.type)], [*_parts(new.type)]
        if [(at, _form(t)) for at, t in olds] != [(at, _form(t)) for at, t in news]:
            types = annotation(self.old, old.type), annotation(self.new, new.type)
            self._add(spot, SchemaDifference(Sort.TYPE_CHANGED, "", *types))
            return
        for (_, was), (marks, is_) in zip(olds, news, strict=True):
            at = spot.further(marks)
            self._add(at, *constraint_differences(was.rules, is_.rules))
            if with_cel:
                self._cel(was.rules, is_.rules, at)
            if isinstance(was, Ref) and isinstance(is_, Ref):
                self._held(self.old[was.id], self.new[is_.id], at, owner)

    def _held(self, old: Struct, new: Struct, spot: _Spot, owner: Struct) -> None:
        is_inline = old.inline and new.inline
        if not is_inline and (old.home, old.origin) == (new.home, new.origin):
            return  # A named type is compared once, under its own name.
        was, is_ = class_of(self.old, old.id), class_of(self.new, new.id)
        if was.id != is_.id:
            both_own = was.home and is_.home
            if both_own and was.id not in self.new and is_.id not in self.old:
                self._rename(was, is_, spot.place)
            else:
                is_binding = owner.home and not both_own
                sort = Sort.BINDING_CHANGED if is_binding else Sort.TYPE_CHANGED
                reason = new.why if is_.home and not was.home else ""
                self._add(spot, SchemaDifference(sort, "", was.id, is_.id, reason))
        # Inline structs form a tree, but named ones can hold themselves.
        if is_inline or (old.id, new.id) not in self.crossed:
            self.crossed.add((old.id, new.id))
            self.pending.append((old, new, spot))

    def _absences(
        self, graph: Graph, other: Graph, renamed: set[str], sorts: tuple[Sort, ...]
    ) -> None:
        """Adds what `other` lacks."""
        of_version, of_kind, of_class = map(SchemaDifference, sorts)
        versions = {struct.home or struct.module for struct in other.values()}
        twins = _named_types(other)
        for struct in classes(graph):
            kind, module = struct.kind, struct.module
            twin = twins.get((struct.home, struct.origin))
            if kind and not (twin and twin.kind):
                path = f"{kind.api_version}/{kind.name}"
                self._add(_Spot(struct.id, WirePath(module, path)), of_kind)
            elif struct.id not in other and struct.id not in renamed:
                self._add(_spot_of(struct), of_class)
            if (struct.home or module) not in versions and (kind or struct.home):
                path = kind.api_version if kind else struct.home
                self._add(_Spot(module, WirePath(module, path)), of_version)


def _named_types(graph: Graph) -> dict[tuple[str, str], Struct]:
    return {(s.home, s.origin): s for s in graph.values() if not s.inline}


def _spot_of(struct: Struct) -> _Spot:
    return _Spot(struct.id, WirePath(struct.module, wire_name(struct)))


def _parts(type_: Type, marks: str = "") -> Iterator[tuple[str, Type]]:
    """The type, its items and its options, each with the marks that lead to it."""
    yield marks, type_
    if isinstance(type_, Container):
        yield from _parts(type_.item, marks + type_.mark)
    elif isinstance(type_, OneOf):
        for option in sorted(type_.options, key=_form):
            yield from _parts(option, marks)


def _form(type_: Type) -> str:
    """A type without its rules, and without what it holds."""
    return getattr(type_, "primitive", type(type_).__name__)
