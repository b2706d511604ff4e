"""The changes between two graphs.

Both are walked side by side from each named type, so what is compared is what stands
at one path, whatever its class is called. A change is known by its Python name: one
that happens in a class and in each CRD's copy of it is one change, in many places.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..graph import (
    Field,
    Graph,
    Kind,
    ListOf,
    MapOf,
    OneOf,
    Ref,
    Scalar,
    Struct,
    Type,
    class_of,
    classes,
)
from ..graph.paths import child_path
from .changes import Change, Difference, Sort, WirePath, in_order
from .constraints import rule_differences
from .spelling import annotation, as_declared, by_wire, item_mark, wire_name

_UNKNOWN = "kept as an unknown field"
_REMOVALS = Sort.VERSION_REMOVED, Sort.KIND_REMOVED, Sort.CLASS_REMOVED
_ADDITIONS = Sort.VERSION_ADDED, Sort.KIND_ADDED, Sort.CLASS_ADDED


class _Spot(NamedTuple):
    python: str
    place: WirePath

    def further(self, mark: str) -> "_Spot":
        return _Spot(self.python, WirePath(self.place.module, self.place.path + mark))


def compare(old: Graph, new: Graph) -> list[Change]:
    return _Comparison(old, new).changes()


class _Comparison:
    def __init__(self, old: Graph, new: Graph) -> None:
        self.old, self.new = old, new
        self.found: dict[tuple[str, Difference], dict[WirePath, None]] = {}
        self.pending: deque[tuple[Struct, Struct, WirePath]] = deque()
        self.crossed: set[tuple[str, str]] = set()
        self.compared: set[str] = set()
        self.renamed_from: set[str] = set()
        self.renamed_to: set[str] = set()

    def changes(self) -> list[Change]:
        old_roots, new_roots = _roots(self.old), _roots(self.new)
        for key in sorted(old_roots.keys() & new_roots.keys()):
            old, new = old_roots[key], new_roots[key]
            place = WirePath(new.module, wire_name(new))
            if old.id != new.id:
                self._rename(old, new, place)
            for difference in _kind_differences(old.kind, new.kind):
                self._add(_Spot(new.id, place), difference)
            self.pending.append((old, new, place))
        self._walk()
        # A class that keeps its name at another path is still what programs use.
        for new in sorted(classes(self.new), key=lambda struct: struct.origin):
            if new.id in self.old and new.id not in self.compared:
                place = WirePath(new.module, wire_name(new))
                self.pending.append((self.old[new.id], new, place))
                self._walk()
        self._list_absent(self.old, self.new, self.renamed_from, _REMOVALS)
        self._list_absent(self.new, self.old, self.renamed_to, _ADDITIONS)
        return in_order(Change(*key, tuple(at)) for key, at in self.found.items())

    def _walk(self) -> None:
        while self.pending:
            self._structs(*self.pending.popleft())

    def _add(self, spot: _Spot, *differences: Difference) -> None:
        for difference in differences:
            self.found.setdefault((spot.python, difference), {})[spot.place] = None

    def _rename(self, old: Struct, new: Struct, place: WirePath) -> None:
        self.renamed_from.add(old.id)
        self.renamed_to.add(new.id)
        renaming = Difference(Sort.CLASS_RENAMED, "now", new=new.id)
        self._add(_Spot(old.id, place), renaming)

    def _list_absent(
        self, graph: Graph, other: Graph, renamed: set[str], sorts: tuple[Sort, ...]
    ) -> None:
        """The versions, kinds and classes that only `graph` has."""
        of_version, of_kind, of_class = sorts
        versions = {struct.home or struct.module for struct in other.values()}
        roots = _roots(other)
        for struct in classes(graph):
            spot = _Spot(struct.id, WirePath(struct.module, wire_name(struct)))
            kind, version = struct.kind, struct.home or struct.module
            twin = roots.get((struct.home, struct.origin))
            if kind and not (twin and twin.kind):
                path = f"{kind.api_version}/{kind.name}"
                self._add(
                    _Spot(struct.id, WirePath(struct.module, path)), Difference(of_kind)
                )
            elif struct.id not in other and struct.id not in renamed:
                self._add(spot, Difference(of_class))
            if version not in versions and (kind or struct.home):
                place = WirePath(struct.module, kind.api_version if kind else version)
                self._add(_Spot(struct.module, place), Difference(of_version))

    def _structs(self, old: Struct, new: Struct, place: WirePath) -> None:
        was, is_ = class_of(self.old, old.id), class_of(self.new, new.id)
        if was.id == is_.id:
            self.compared.add(is_.id)
        self._add(_Spot(is_.id, place), *rule_differences(old.rules, new.rules))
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
                    _Spot(f"{was.id}.{name}", at), Difference(Sort.FIELD_REMOVED, note)
                )
                continue
            declared = new_names[wire]
            spot = _Spot(f"{is_.id}.{declared.name}", at)
            if before is None:
                sort = Sort.FIELD_REQUIRED if after.mandatory else Sort.FIELD_ADDED
                type_ = annotation(self.new, declared.type)
                note = "new" if wire in has else f"new, {_UNKNOWN}"
                self._add(spot, Difference(sort, f"{note}, of type", new=type_))
                continue
            name = old_names[wire].name
            if wire in had and wire not in has:
                removal = Difference(Sort.FIELD_REMOVED, f"now {_UNKNOWN}")
                self._add(_Spot(f"{was.id}.{name}", at), removal)
            elif wire in had and name != declared.name:
                renaming = Difference(Sort.FIELD_RENAMED, "now", new=declared.name)
                self._add(_Spot(f"{was.id}.{name}", at), renaming)
            self._add(spot, *_presence_differences(before, after))
            if _outline(before.type) == _outline(after.type):
                self._types(before.type, after.type, spot, in_own=bool(is_.home))
            else:
                types = annotation(self.old, before.type), annotation(
                    self.new, after.type
                )
                self._add(spot, Difference(Sort.TYPE_CHANGED, "", *types))

    def _types(self, old: Type, new: Type, spot: _Spot, *, in_own: bool) -> None:
        """Compares two types of one outline."""
        self._add(spot, *rule_differences(old.rules, new.rules))
        if isinstance(old, ListOf | MapOf) and isinstance(new, ListOf | MapOf):
            self._types(old.item, new.item, spot.further(item_mark(new)), in_own=in_own)
        elif isinstance(old, OneOf) and isinstance(new, OneOf):
            for pair in zip(_options(old), _options(new), strict=True):
                self._types(*pair, spot, in_own=in_own)
        elif isinstance(old, Ref) and isinstance(new, Ref):
            self._held(self.old[old.id], self.new[new.id], spot, in_own=in_own)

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
                self._add(spot, Difference(sort, "", was.id, is_.id, reason))
        # Inline structs form a tree, but named ones can hold themselves.
        if is_inline or (old.id, new.id) not in self.crossed:
            self.crossed.add((old.id, new.id))
            self.pending.append((old, new, spot.place))


def _roots(graph: Graph) -> dict[tuple[str, str], Struct]:
    return {(s.home, s.origin): s for s in graph.values() if not s.inline}


def _outline(type_: Type) -> str:
    """A type without its rules, and without which class it holds."""
    match type_:
        case Scalar():
            return type_.primitive
        case Ref():
            return "class"
        case ListOf() | MapOf():
            return _outline(type_.item) + item_mark(type_)
        case OneOf():
            return f"({'|'.join(map(_outline, _options(type_)))})"


def _options(type_: OneOf) -> list[Type]:
    return sorted(type_.options, key=_outline)


def _presence_differences(old: Field, new: Field) -> Iterator[Difference]:
    if (old.required, old.mandatory) == (new.required, new.mandatory):
        return
    if new.required:
        yield Difference(Sort.FIELD_REQUIRED if new.mandatory else Sort.FIELD_DEFAULTED)
    else:
        yield Difference(Sort.FIELD_OPTIONAL)


def _kind_differences(old: Kind | None, new: Kind | None) -> Iterator[Difference]:
    # A spec without `paths` tells neither plurals nor scopes.
    if not (old and new and old.plural and new.plural):
        return
    if new.unserved and not old.unserved:
        yield Difference(Sort.KIND_CHANGED, "served", "true", "false")
    if old.plural != new.plural:
        yield Difference(Sort.KIND_CHANGED, "plural", old.plural, new.plural)
    if old.namespaced != new.namespaced:
        scopes = ("Namespaced" if k.namespaced else "Cluster" for k in (old, new))
        yield Difference(Sort.KIND_CHANGED, "scope", *scopes)
