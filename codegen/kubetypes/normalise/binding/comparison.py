"""Whether a built-in class can stand for an inline struct, and how alike they are."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...graph import OBJECT_META, Graph, ListOf, MapOf, Ref, Scalar, Struct, Type
from ...graph.paths import child_path
from .catalogue import Catalogue

# How generators of CRDs spell each built-in primitive, besides by its own name.
_SPELLINGS = {
    "time": {"date-time"},
    "micro-time": {"date-time"},
    "quantity": {"int-or-string", "string"},
    "int-or-string": {"quantity"},
    "any": {"object"},
}

SMALL = 4
"""Up to this many values, an equal shape may well be chance."""
LARGE = 20

LABELS_ONLY = ("annotations", "labels")
METADATA_CUTS = (
    (),
    LABELS_ONLY,
    ("annotations", "finalizers", "labels", "name", "namespace"),
)


@dataclass(slots=True)
class Comparison:
    """Counts over a struct and everything in it."""

    unknown: str = ""
    """The path of a field that the built-in type lacks."""
    conflict: str = ""
    """The path of a field whose type differs."""
    looser: str = ""
    """The path of a field that allows more than the original's: any value, or any text
    for a time. Generators do that to true copies, so a large shape may have some."""
    misfits: int = 0
    leaves: int = 0
    """Values of the same name and type."""
    rare: int = 0
    """Compound names and quantities, which few other types have."""
    missing: int = 0
    gaps: int = 0
    """Missing fields older than one that is there, so no release lacked them."""
    stricter: int = 0
    """Fields that only the copy requires."""

    @property
    def fits(self) -> bool:
        return not (self.unknown or self.mismatch)

    @property
    def mismatch(self) -> str:
        return self.conflict or (self.looser if self.leaves < LARGE else "")

    @property
    def is_near(self) -> bool:
        return SMALL * max(self.gaps, self.misfits) <= self.leaves

    def lacks(self, path: str) -> None:
        self.unknown = self.unknown or path
        self.misfits += 1

    def differs(self, path: str) -> None:
        self.conflict = self.conflict or path
        self.misfits += 1

    def add(self, inner: "Comparison") -> None:
        self.unknown = self.unknown or inner.unknown
        self.conflict = self.conflict or inner.conflict
        self.looser = self.looser or inner.looser
        self.misfits += inner.misfits
        self.leaves += inner.leaves
        self.rare += inner.rare
        self.missing += inner.missing
        self.gaps += inner.gaps
        self.stricter += inner.stricter


class Comparer:
    def __init__(self, graph: Graph, catalogue: Catalogue, forced: Mapping[str, str]):
        self._graph = graph
        self._catalogue = catalogue
        self._forced = forced
        self._known: dict[tuple[str, str], Comparison] = {}

    def compare(self, copy: Struct, original: Struct) -> Comparison:
        key = copy.id, original.id
        if key not in self._known:
            self._known[key] = self._structs(copy, original)
        return self._known[key]

    def _structs(self, copy: Struct, original: Struct) -> Comparison:
        found = Comparison()
        if original.id == OBJECT_META:
            return self._metadata(copy, original)
        absent = {field.wire: field for field in original.fields}
        for field in copy.fields:
            twin = absent.pop(field.wire, None)
            if twin is None:
                found.lacks(child_path(copy.origin, field.wire))
                continue
            found.rare += field.wire in self._catalogue.rare_fields
            found.stricter += field.required and not twin.required
            if _is_looser(field.type, twin.type):
                found.looser = found.looser or child_path(copy.origin, field.wire)
            elif not self._types(field.type, twin.type, found):
                found.differs(child_path(copy.origin, field.wire))
        for wire, field in absent.items():
            # The class would demand a field that the CRD does not have.
            if field.required:
                found.differs(child_path(copy.origin, wire))
        found.missing += len(absent)
        found.gaps += count_gaps(copy, original)
        return found

    def _metadata(self, copy: Struct, original: Struct) -> Comparison:
        """Generators cut a nested ObjectMeta to a few fields, and describe none.

        So one that is cut otherwise, or is described, is a type of the CRD's own.
        """
        found = Comparison(leaves=1)
        for field in copy.fields:
            twin, path = original.field(field.wire), child_path(copy.origin, field.wire)
            if twin is None:
                found.lacks(path)
            elif type(field.type) is not type(twin.type) and not _is_opaque(field.type):
                found.differs(path)
        wires = tuple(field.wire for field in copy.fields)
        is_described = any(field.description for field in copy.fields)
        is_cut = 2 * len(wires) < len(original.fields)
        if is_cut and (is_described or wires not in METADATA_CUTS):
            found.differs(copy.origin)
        return found

    def _types(self, copy: Type, original: Type, found: Comparison) -> bool:
        if isinstance(copy, Scalar):
            if isinstance(original, Scalar) and copy.primitive != "any":
                found.leaves += 1
                found.rare += (
                    original.primitive == "quantity" and copy.primitive != "string"
                )
                spellings = _SPELLINGS.get(original.primitive, ())
                return (
                    copy.primitive == original.primitive or copy.primitive in spellings
                )
            # Some projects blank out large parts of a schema, to keep it small.
            holds_object = isinstance(original, Ref | MapOf)
            return copy.primitive == "any" or (holds_object and _is_opaque(copy))
        if isinstance(copy, ListOf | MapOf) and isinstance(original, ListOf | MapOf):
            same = type(copy) is type(original)
            return same and self._types(copy.item, original.item, found)
        if not (isinstance(copy, Ref) and isinstance(original, Ref)):
            return False
        inner = self._graph.get(copy.id)
        if inner is None or not inner.inline:
            return copy.id == original.id
        if copy.id in self._forced:
            return self._forced[copy.id] == original.id
        found.add(self.compare(inner, self._catalogue.graph[original.id]))
        return True


def count_gaps(copy: Struct, original: Struct) -> int:
    """A message's protobuf numbers rise as fields are added, so they tell their age."""
    wires = {field.wire for field in copy.fields}
    missing = [f.numbers for f in original.fields if f.wire not in wires and f.numbers]
    if not missing:
        return 0
    present = sorted(f.numbers for f in original.fields if f.wire in wires)
    newest_in = {numbers[:-1]: numbers for numbers in present}
    newest = max(present, default=())
    return sum(numbers < newest_in.get(numbers[:-1], newest) for numbers in missing)


def _is_looser(copy: Type, original: Type) -> bool:
    if not (isinstance(copy, Scalar) and isinstance(original, Scalar)):
        return False
    if copy.primitive == "string":
        return original.primitive in ("time", "micro-time")
    return copy.primitive == "any" != original.primitive


def _is_opaque(type_: Type) -> bool:
    return isinstance(type_, Scalar) and type_.primitive in ("any", "object")
