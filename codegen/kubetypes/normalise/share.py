"""Gives a CRD's own equal shapes one class, where they are the same thing.

A type that its source uses twice is inlined twice, descriptions and all. So shapes
are the same thing when their fields' descriptions are equal too. Without descriptions
it takes the same name, or a shape too large to be equal by chance.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache

from ..graph import Container, Graph, OneOf, Ref, Struct, Type, struct_in
from ..graph.paths import is_item, keys_of
from ..graph.rules import OPEN
from ..graph.words import singular, words_of
from .history import History, former_name

_PATHS_SHOWN = 3
_EQUAL_BY_CHANCE = 3
"""The most values that two different undescribed types are likely to share."""


def share(custom: Graph, history: History) -> Graph:
    """Sets `same_as` on all but the first struct of each group."""
    own = {id_: s for id_, s in custom.items() if s.inline and not s.same_as}

    @cache
    def measure(id_: str) -> tuple[int, int]:
        """How many levels of own structs it has, and how many values."""
        if id_ not in own:
            return 0, 1
        parts = [measure(struct_in(field.type)) for field in own[id_].fields]
        height = max((below for below, _ in parts), default=0)
        return height + 1, sum(size for _, size in parts)

    # What a struct is depends on what its children are, so the lowest go first.
    by_height: dict[int, list[Struct]] = defaultdict(list)
    for struct in sorted(own.values(), key=prominence):
        by_height[measure(struct.id)[0]].append(struct)
    result = dict(custom)
    for _, level in sorted(by_height.items()):
        groups: dict[Hashable, list[Struct]] = defaultdict(list)
        for struct in level:
            groups[_identity(struct, measure(struct.id)[1], result)].append(struct)
        for group in groups.values():
            result |= {struct.id: struct for struct in _followers(group, history)}
    return result


def _followers(group: list[Struct], history: History) -> Iterator[Struct]:
    """Paths that had different classes keep them. New paths join the first."""
    names = [former_name(history, struct) for struct in group]
    usual = next(filter(None, names), "")
    first: dict[str, Struct] = {}
    for struct, name in zip(group, names, strict=True):
        leader = first.setdefault(name or usual, struct)
        if leader is not struct:
            yield struct._replace(same_as=leader.id)


def _identity(struct: Struct, size: int, graph: Graph) -> Hashable:
    shape = [(f.wire, f.mandatory, _python_type(f.type, graph)) for f in struct.fields]
    texts = tuple(field.description for field in struct.fields)
    noun = singular(words_of(keys_of(struct.origin)[-1])[-1]).lower()
    meaning = noun if size <= _EQUAL_BY_CHANCE and not any(texts) else texts
    return struct.home, tuple(shape), OPEN in struct.rules, meaning


def _python_type(type_: Type, graph: Graph) -> Hashable:
    """All of a type that shows in an annotation."""
    nullable = "nullable" in type_.rules
    if isinstance(type_, Container):
        return type_.mark, nullable, _python_type(type_.item, graph)
    if isinstance(type_, OneOf):
        return tuple(_python_type(option, graph) for option in type_.options), nullable
    if isinstance(type_, Ref):
        held = graph.get(type_.id)
        return (held and held.same_as) or type_.id, nullable
    return type_.primitive, nullable, repr(type_.rules.get("enum"))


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
