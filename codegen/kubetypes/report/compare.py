"""The changes between two graphs.

Both are walked side by side from each named type, so what is compared is what stands
at one path, whatever its class is called. A change is known by its Python name: one
that happens in a class and in each CRD's copy of it is one change, in many places.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..graph import (
    Graph,
    ListOf,
    MapOf,
    OneOf,
    Ref,
    Rules,
    Struct,
    Type,
    class_of,
    classes,
)
from ..graph.paths import child_path
from ..graph.rules import CEL_OMITTED
from .cel_differences import cel_differences
from .changes import Change, SchemaDifference, Sort, WirePath, in_order
from .differences import (
    constraint_differences,
    kind_deprecation,
    kind_differences,
    ordered_options,
    outline,
    presence_differences,
)
from .spelling import annotation, as_declared, by_wire, item_mark, wire_name

_REMOVALS = Sort.VERSION_REMOVED, Sort.KIND_REMOVED, Sort.CLASS_REMOVED
_ADDITIONS = Sort.VERSION_ADDED, Sort.KIND_ADDED, Sort.CLASS_ADDED
_UNKNOWN = "kept as an unknown field"


class _Spot(NamedTuple):
    python: str
    place: WirePath

    def further(self, mark: str) -> "_Spot":
        return _Spot(self.python, WirePath(self.place.module, self.place.path + mark))


class Compared(NamedTuple):
    changes: list[Change]
    skipped_rules: bool
    """Whether there may be CEL rules that one side lacks."""


def compare(old: Graph, new: Graph) -> Compared:
    comparison = _Comparison(old, new)
    return Compared(comparison.changes(), comparison.skipped_rules)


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
            place = WirePath(new.module, wire_name(new))
            if old.id != new.id:
                self._rename(old, new, place)
            self._add(_Spot(new.id, place), *kind_differences(old.kind, new.kind))
            self._add(_Spot(new.id, place), *kind_deprecation(old, new))
            self.pending.append((old, new, _Spot(new.id, place)))
        self._walk()
        # Programs use a class by its name, so also compare one whose path changed.
        for new in sorted(classes(self.new), key=lambda struct: struct.origin):
            if new.id in self.old and new.id not in self.compared:
                place = WirePath(new.module, wire_name(new))
                self.pending.append((self.old[new.id], new, _Spot(new.id, place)))
                self._walk()
        for python, place, difference in (
            *_absences(self.old, self.new, self.renamed_from, _REMOVALS),
            *_absences(self.new, self.old, self.renamed_to, _ADDITIONS),
        ):
            self._add(_Spot(python, place), difference)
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
            before, after = olds.get(wire), news.get(wire)
            at = WirePath(place.module, child_path(place.path, wire))
            if after is None:
                name = old_names[wire].name
                note = "the class keeps it" * (wire in kept)
                self._add(
                    _Spot(f"{was.id}.{name}", at),
                    SchemaDifference(Sort.FIELD_REMOVED, note),
                )
                continue
            declared = new_names[wire]
            spot = _Spot(f"{is_.id}.{declared.name}", at)
            if before is None:
                sort = Sort.FIELD_REQUIRED if after.mandatory else Sort.FIELD_ADDED
                type_ = annotation(self.new, declared.type)
                note = "new" if wire in has else f"new, {_UNKNOWN}"
                self._add(spot, SchemaDifference(sort, f"{note}, of type", new=type_))
                continue
            name = old_names[wire].name
            if wire in had and wire not in has:
                removal = SchemaDifference(Sort.FIELD_REMOVED, f"now {_UNKNOWN}")
                self._add(_Spot(f"{was.id}.{name}", at), removal)
            elif wire in had and name != declared.name:
                renaming = SchemaDifference(
                    Sort.FIELD_RENAMED, "now", new=declared.name
                )
                self._add(_Spot(f"{was.id}.{name}", at), renaming)
            self._add(spot, *presence_differences(before, after))
            if after.deprecated and not before.deprecated:
                self._add(spot, SchemaDifference(Sort.FIELD_DEPRECATED))
            if outline(before.type) == outline(after.type):
                self._types(before.type, after.type, spot, is_, with_cel)
            else:
                types = annotation(self.old, before.type), annotation(
                    self.new, after.type
                )
                self._add(spot, SchemaDifference(Sort.TYPE_CHANGED, "", *types))

    def _types(
        self, old: Type, new: Type, spot: _Spot, owner: Struct, with_cel: bool
    ) -> None:
        """Compares two types of one outline."""
        self._add(spot, *constraint_differences(old.rules, new.rules))
        if with_cel:
            self._cel(old.rules, new.rules, spot)
        if isinstance(old, ListOf | MapOf) and isinstance(new, ListOf | MapOf):
            self._types(
                old.item, new.item, spot.further(item_mark(new)), owner, with_cel
            )
        elif isinstance(old, OneOf) and isinstance(new, OneOf):
            for pair in zip(ordered_options(old), ordered_options(new), strict=True):
                self._types(*pair, spot, owner, with_cel)
        elif isinstance(old, Ref) and isinstance(new, Ref):
            self._held(
                self.old[old.id], self.new[new.id], spot, in_own=bool(owner.home)
            )

    def _held(self, old: Struct, new: Struct, spot: _Spot, *, in_own: bool) -> None:
        is_inline = old.inline and new.inline
        if not is_inline and (old.home, old.origin) == (new.home, new.origin):
            return  # A named type is compared once, under its own name.
        was, is_ = class_of(self.old, old.id), class_of(self.new, new.id)
        if was.id != is_.id:
            both_own = was.home and is_.home
            if both_own and was.id not in self.new and is_.id not in self.old:
                self._rename(was, is_, spot.place)
            else:
                is_binding = in_own and not both_own
                sort = Sort.BINDING_CHANGED if is_binding else Sort.TYPE_CHANGED
                reason = new.why if is_.home and not was.home else ""
                self._add(spot, SchemaDifference(sort, "", was.id, is_.id, reason))
        # Inline structs form a tree, but named ones can hold themselves.
        if is_inline or (old.id, new.id) not in self.crossed:
            self.crossed.add((old.id, new.id))
            self.pending.append((old, new, spot))


def _named_types(graph: Graph) -> dict[tuple[str, str], Struct]:
    return {(s.home, s.origin): s for s in graph.values() if not s.inline}


def _absences(
    graph: Graph, other: Graph, renamed: set[str], sorts: tuple[Sort, Sort, Sort]
) -> Iterator[tuple[str, WirePath, SchemaDifference]]:
    """What `other` lacks, each with its Python name."""
    of_version, of_kind, of_class = map(SchemaDifference, sorts)
    versions = {struct.home or struct.module for struct in other.values()}
    twins = _named_types(other)
    for struct in classes(graph):
        kind, version, module = struct.kind, struct.home or struct.module, struct.module
        twin = twins.get((struct.home, struct.origin))
        if kind and not (twin and twin.kind):
            path = f"{kind.api_version}/{kind.name}"
            yield struct.id, WirePath(module, path), of_kind
        elif struct.id not in other and struct.id not in renamed:
            yield struct.id, WirePath(module, wire_name(struct)), of_class
        if version not in versions and (kind or struct.home):
            path = kind.api_version if kind else version
            yield module, WirePath(module, path), of_version
