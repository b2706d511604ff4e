"""Whether a built-in class can stand for a struct, and how alike they are."""

from collections.abc import Hashable, Mapping, Set
from functools import cached_property

from ...graph import (
    EMBEDDED_METADATA,
    OBJECT_META,
    Container,
    Graph,
    MapOf,
    OneOf,
    Ref,
    Scalar,
    Struct,
    Type,
    struct_in,
)
from ...graph.paths import child_path
from ..reserved import FAMILIAR_MODULES
from .catalogue import Catalogue, defined_name
from .other_releases import NewField, count_gaps, known_fields

SMALL = 4
"""Up to this many values, an equal shape may well be chance."""
LARGE = 20

# How generators of CRDs spell each built-in primitive, besides by its own name.
_SPELLINGS = {
    "time": {"date-time"},
    "micro-time": {"date-time"},
    "quantity": {"int-or-string", "string"},
    "int-or-string": {"quantity"},
    "any": {"object"},
}

LABELS_ONLY = ("annotations", "labels")
_METADATA_CUTS = ((), LABELS_ONLY, EMBEDDED_METADATA)
_ONCE_OPTIONAL = ("core.v1.HostAlias", "core.v1.HostIP", "core.v1.PodIP")
"""Their `ip` was optional up to 1.30, so a copy that says so is only old."""


class Comparison:
    """Counts over a struct and everything in it."""

    added: str = ""
    """The path of a field that the built-in type has in no release."""
    conflict: str = ""
    """The path of a field whose type differs."""
    looser: str = ""
    """The path of a field that allows more than the original's: any value, or any text
    for a time. Generators do that to true copies, so a large shape may have some."""
    optional: str = ""
    """The path of a field that the class would demand, and that a swagger file makes
    optional, as Argo's does a container's name."""
    misfits: int = 0
    leaves: int = 0
    """Values of the same name and type."""
    rare: int = 0
    """Compound names and quantities, which few other types have."""
    borrowed_leaves: int = 0
    borrowed_rare: int = 0
    """How many of those lie in nested core.v1 or meta.v1 types, and so prove less."""
    missing: int = 0
    gaps: int = 0
    """Missing fields that are no newer than one that the copy has."""
    stricter: int = 0
    """Fields that only the copy requires."""
    is_whole: bool = False
    """Whether the struct itself, whatever is in it, has each of the type's fields."""
    own_gaps: int = 0
    """The gaps in the struct itself."""

    @property
    def fits(self) -> bool:
        return not (self.added or self.mismatch or self.optional)

    @property
    def mismatch(self) -> str:
        return self.conflict or (self.looser if self.leaves < LARGE else "")

    @property
    def is_near(self) -> bool:
        """Few fields misfit, and it is more than a plain part such as `{key, name}`."""
        is_plain_part = self.leaves < SMALL and not (self.is_whole or self.rare)
        return SMALL * self.misfits <= self.leaves and not is_plain_part

    @property
    def is_plain_by_itself(self) -> bool:
        """Whether it is small and plain without the familiar types that it holds."""
        is_small = self.leaves - self.borrowed_leaves <= SMALL
        return is_small and self.rare == self.borrowed_rare

    def differs(self, path: str) -> None:
        self.conflict = self.conflict or path
        self.misfits += 1

    def add(self, inner: "Comparison", *, is_borrowed: bool) -> None:
        self.added = self.added or inner.added
        self.conflict = self.conflict or inner.conflict
        self.looser = self.looser or inner.looser
        self.optional = self.optional or inner.optional
        self.misfits += inner.misfits
        self.leaves += inner.leaves
        self.rare += inner.rare
        self.borrowed_leaves += inner.leaves if is_borrowed else inner.borrowed_leaves
        self.borrowed_rare += inner.rare if is_borrowed else inner.borrowed_rare
        self.missing += inner.missing
        self.gaps += inner.gaps
        self.stricter += inner.stricter


class Comparer:
    def __init__(
        self,
        graph: Graph,
        catalogue: Catalogue,
        decided: Mapping[str, str],
        newer: Set[NewField],
    ) -> None:
        """`decided` goes from a struct's id to its built-in class, or to ""."""
        self._graph, self.catalogue = graph, catalogue
        self._decided, self._newer = decided, newer
        self._known: dict[tuple[str, str], Comparison] = {}
        self._near: dict[Hashable, list[Struct]] = {}

    def compare(self, copy: Struct, original: Struct) -> Comparison:
        key = copy.id, original.id
        if key not in self._known:
            if not copy.inline:
                self._known[key] = Comparison()  # In case it holds itself.
            self._known[key] = self._structs(copy, original)
        return self._known[key]

    def near_types(self, copy: Struct) -> list[Struct]:
        """The built-in types that it is near enough to be judged against."""
        key: Hashable = copy.id
        if copy.inline and not any(struct_in(field.type) for field in copy.fields):
            # Thousands of small structs have the same few shapes.
            shape = [(field.wire, field.type) for field in copy.fields]
            key = copy.home if self._newer else "", *shape
        if key not in self._near:
            self._near[key] = [
                original
                for original in self.catalogue.candidates(copy)
                if original.id != OBJECT_META and self.compare(copy, original).is_near
            ]
        return self._near[key]

    def _structs(self, copy: Struct, original: Struct) -> Comparison:
        if original.id == OBJECT_META:
            return self._metadata(copy, original)
        found, absent = Comparison(), {field.wire: field for field in original.fields}
        is_trusted = not copy.inline and self._states_what_it_requires(copy, original)
        for field in copy.fields:
            twin = absent.pop(field.wire, None)
            if twin is None:
                self._extra(copy, original, field.wire, found)
                continue
            found.rare += self.catalogue.is_rare(field.wire)
            found.stricter += field.required and not twin.required
            if is_trusted and twin.mandatory and not field.required:
                found.optional = found.optional or child_path(copy.origin, field.wire)
            if _is_looser(field.type, twin.type):
                found.looser = found.looser or child_path(copy.origin, field.wire)
            elif not self._types(field.type, twin.type, found):
                found.differs(child_path(copy.origin, field.wire))
        for wire, field in absent.items():
            # The class would demand a field that the CRD does not have.
            if field.required:
                found.differs(child_path(copy.origin, wire))
        found.missing += len(absent)
        found.is_whole = not absent
        if absent:
            found.own_gaps = count_gaps(copy, original, absent)
            found.gaps += found.own_gaps
        return found

    def _states_what_it_requires(self, named: Struct, original: Struct) -> bool:
        """False for a file that requires nothing, like those made from protos."""
        is_declared = named.same_as == original.id and not original.kind
        if not is_declared or original.id in _ONCE_OPTIONAL:
            return False
        return named.home in self._homes_with_required_fields

    @cached_property
    def _homes_with_required_fields(self) -> set[str]:
        structs = self._graph.values()
        return {s.home for s in structs if any(field.required for field in s.fields)}

    def _extra(
        self, copy: Struct, original: Struct, wire: str, found: Comparison
    ) -> None:
        """Another release's field is no misfit. Objects keep it as an unknown one."""
        is_newer = (copy.home, original.id, wire) in self._newer
        if not (is_newer or wire in known_fields(original.id)):
            found.added = found.added or child_path(copy.origin, wire)
            found.misfits += 1

    def _metadata(self, copy: Struct, original: Struct) -> Comparison:
        """Generators cut a nested ObjectMeta to a few fields, and describe none.

        So one that is cut otherwise, or is described, is a type of the CRD's own.
        """
        found = Comparison()
        found.leaves = 1
        for field in copy.fields:
            twin, path = original.field(field.wire), child_path(copy.origin, field.wire)
            if twin is None:
                self._extra(copy, original, field.wire, found)
            elif type(field.type) is not type(twin.type) and not _is_opaque(field.type):
                found.differs(path)
        # Projects patch this one in, as Go sends it even when it is not set.
        fields = [field for field in copy.fields if field.wire != "creationTimestamp"]
        wires = tuple(field.wire for field in fields)
        is_described = any(field.description for field in fields)
        is_cut = 2 * len(wires) < len(original.fields)
        if is_cut and (is_described or wires not in _METADATA_CUTS):
            found.differs(copy.origin)
        return found

    def _types(self, copy: Type, original: Type, found: Comparison) -> bool:
        if isinstance(copy, OneOf) and _is_text_or_number(copy):
            copy = Scalar("int-or-string")
        if isinstance(copy, Scalar):
            if isinstance(original, Scalar) and copy.primitive != "any":
                found.leaves += 1
                ours, theirs = copy.primitive, original.primitive
                found.rare += theirs == "quantity" and ours != "string"
                return ours == theirs or ours in _SPELLINGS.get(theirs, ())
            # Some projects blank out large parts of a schema, to keep it small.
            holds_object = isinstance(original, Ref | MapOf)
            return copy.primitive == "any" or (holds_object and _is_opaque(copy))
        if isinstance(copy, Container) and isinstance(original, Container):
            same = copy.mark == original.mark
            return same and self._types(copy.item, original.item, found)
        if isinstance(copy, OneOf) and isinstance(original, OneOf):
            pairs = zip(copy.options, original.options, strict=False)
            same = len(copy.options) == len(original.options)
            return same and all(self._types(*pair, found) for pair in pairs)
        if not (isinstance(copy, Ref) and isinstance(original, Ref)):
            return False
        inner = self._graph.get(copy.id)
        if inner is None:
            return copy.id == original.id
        twin = self.catalogue.graph[original.id]
        if copy.id in self._decided:
            return self._decided[copy.id] == twin.id
        if not (inner.inline or _is_namesake(inner, twin)):
            return False
        is_borrowed = twin.module in FAMILIAR_MODULES
        found.add(self.compare(inner, twin), is_borrowed=is_borrowed)
        return True


def _is_namesake(named: Struct, original: Struct) -> bool:
    is_called_so = named.same_as == original.id or defined_name(named) == original.name
    return is_called_so and not named.kind


def _is_looser(copy: Type, original: Type) -> bool:
    if not (isinstance(copy, Scalar) and isinstance(original, Scalar)):
        return False
    if copy.primitive == "string":
        return original.primitive in ("time", "micro-time")
    return copy.primitive == "any" != original.primitive


def _is_text_or_number(choice: OneOf) -> bool:
    """Some swagger files spell an IntOrString as `type: [string, number]`."""
    options = {o.primitive if isinstance(o, Scalar) else "" for o in choice.options}
    return options in ({"string", "integer"}, {"string", "number"})


def _is_opaque(type_: Type) -> bool:
    return isinstance(type_, Scalar) and type_.primitive in ("any", "object")
