"""Gives a CRD's own equal shapes one class, where they are the same thing.

A type that its source uses twice is inlined twice, descriptions and all. So shapes
are the same thing when their fields' descriptions are equal too. Without descriptions
it takes the same name, or a shape too large to be equal by chance.
"""

from collections import defaultdict
from collections.abc import Hashable

from ..graph import Graph, ListOf, MapOf, OneOf, Ref, Scalar, Struct, Type, struct_in
from ..graph.paths import is_item, keys_of
from ..graph.rules import OPEN
from ..graph.words import singular, words_of
from .history import History, former_name

_PATHS_SHOWN = 3


_EQUAL_BY_CHANCE = 3
"""The most values that two different undescribed types are likely to share."""


def share(custom: Graph, history: History) -> Graph:
    """Sets `same_as` on all but the first struct of each group."""
    sharer = _Sharer(custom, history)
    # What a struct is depends on what its children are, so the lowest go first.
    by_height: dict[int, list[Struct]] = defaultdict(list)
    for struct in custom.values():
        if struct.inline and not struct.same_as:
            by_height[sharer.measure(struct)[0]].append(struct)
    for _, level in sorted(by_height.items()):
        sharer.share(level)
    return sharer.result


def prominence(struct: Struct) -> tuple[int, str]:
    """Orders structs so that the one nearest its root comes first."""
    return len(keys_of(struct.origin)), struct.id


def uses_of_classes(custom: Graph) -> dict[str, list[Struct]]:
    """The structs that share each own class, the most prominent first."""
    uses: dict[str, list[Struct]] = {}
    own = (s for s in custom.values() if not s.same_as or s.same_as in custom)
    for struct in sorted(own, key=prominence):
        uses.setdefault(struct.same_as or struct.id, []).append(struct)
    return uses


class _Sharer:
    def __init__(self, custom: Graph, history: History) -> None:
        self.result = dict(custom)
        self.history = history
        self.measures: dict[str, tuple[int, int]] = {}

    def measure(self, struct: Struct) -> tuple[int, int]:
        """How many levels of own structs it has, and how many values."""
        if struct.id not in self.measures:
            height = size = 0
            for field in struct.fields:
                child = self.result.get(struct_in(field.type))
                own = child and child.inline and not child.same_as
                below, values = self.measure(child) if child and own else (0, 1)
                height, size = max(height, below), size + values
            self.measures[struct.id] = height + 1, size
        return self.measures[struct.id]

    def share(self, level: list[Struct]) -> None:
        groups: dict[Hashable, list[Struct]] = defaultdict(list)
        for struct in sorted(level, key=prominence):
            groups[self._identity(struct)].append(struct)
        for group in groups.values():
            # Paths that had different classes keep them. New paths join the first.
            names = [former_name(self.history, struct) for struct in group]
            usual = next(filter(None, names), "")
            first: dict[str, Struct] = {}
            for struct, name in zip(group, names, strict=True):
                leader = first.setdefault(name or usual, struct)
                if leader is not struct:
                    self.result[struct.id] = struct._replace(same_as=leader.id)

    def _identity(self, struct: Struct) -> Hashable:
        shape = tuple(
            (field.wire, field.mandatory, self._python_type(field.type))
            for field in struct.fields
        )
        texts = tuple(field.description for field in struct.fields)
        small = self.measure(struct)[1] <= _EQUAL_BY_CHANCE
        noun = singular(words_of(keys_of(struct.origin)[-1])[-1]).lower()
        meaning = noun if small and not any(texts) else texts
        return struct.home, shape, OPEN in struct.rules, meaning

    def _python_type(self, type_: Type) -> Hashable:
        """All of a type that shows in an annotation."""
        nullable = "nullable" in type_.rules
        match type_:
            case Scalar():
                return type_.primitive, nullable, repr(type_.rules.get("enum"))
            case ListOf() | MapOf():
                return (
                    isinstance(type_, ListOf),
                    nullable,
                    self._python_type(type_.item),
                )
            case Ref():
                held = self.result.get(type_.id)
                return (held and held.same_as) or type_.id, nullable
            case OneOf():
                return tuple(map(self._python_type, type_.options)), nullable


def describe_shared(custom: Graph) -> Graph:
    """Gives a shared class a description that is true of all its uses."""
    described = {
        id_: custom[id_]._replace(description=_description(uses))
        for id_, uses in uses_of_classes(custom).items()
        if len(uses) > 1
    }
    return {**custom, **described}


def _description(uses: list[Struct]) -> str:
    # An inline object carries the description of the field that holds it. Only a list's
    # item or a map's value carries that of its type.
    of_type = {use.description for use in uses if is_item(use.origin)}
    for texts in {use.description for use in uses}, of_type:
        if len(texts) == 1 and all(texts):
            return texts.pop()
    paths = ", ".join(f"`{use.origin}`" for use in uses[:_PATHS_SHOWN])
    more = len(uses) - _PATHS_SHOWN
    return f"The object at {paths}{f' and {more} more paths' * (more > 0)}."
