"""The order of a module's classes, and of a class's fields."""

from collections.abc import Iterator, Sequence

from ..graph import Field, Graph, Struct, class_of, refs_in

_LEADING = {"apiVersion": 0, "kind": 1, "metadata": 2}


def field_order(field: Field) -> tuple[int, bool, str]:
    return _LEADING.get(field.wire, len(_LEADING)), not field.mandatory, field.name


def dependencies_first(graph: Graph, structs: Sequence[Struct]) -> Iterator[Struct]:
    """Pydantic knows a field's type and alias at once if its class is defined above."""
    unseen = {struct.id for struct in structs}
    pending = [(struct, False) for struct in reversed(structs)]
    while pending:
        struct, is_ready = pending.pop()
        if is_ready:
            yield struct
        elif struct.id in unseen:
            unseen.remove(struct.id)
            pending.append((struct, True))
            pending += [
                (class_of(graph, id_), False)
                for field in reversed(struct.fields)
                for id_ in refs_in(field.type)
            ]
