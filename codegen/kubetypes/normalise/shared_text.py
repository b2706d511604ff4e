"""Gives a shared class a description that is true of all its uses.

An inline object carries the description of the field that holds it, which each field
keeps. Only a list's item or a map's value carries that of its type.
"""

from ..graph import Graph, Struct
from ..graph.paths import is_item
from .share import uses_of_classes

_PATHS_SHOWN = 3


def describe_shared(custom: Graph) -> Graph:
    shared = {
        id_: uses for id_, uses in uses_of_classes(custom).items() if len(uses) > 1
    }
    return {
        id_: (
            struct._replace(description=_description(shared[id_]))
            if id_ in shared
            else struct
        )
        for id_, struct in custom.items()
    }


def _description(uses: list[Struct]) -> str:
    of_type = {use.description for use in uses if is_item(use.origin)}
    for texts in {use.description for use in uses}, of_type:
        if len(texts) == 1 and all(texts):
            return texts.pop()
    paths = ", ".join(f"`{use.origin}`" for use in uses[:_PATHS_SHOWN])
    more = len(uses) - _PATHS_SHOWN
    return f"The object at {paths}{f' and {more} more paths' * (more > 0)}."
