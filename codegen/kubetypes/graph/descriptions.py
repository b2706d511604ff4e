"""Takes the descriptions out of a graph."""

from .structs import Graph


def without_descriptions(graph: Graph) -> Graph:
    return {
        id_: struct._replace(
            description="",
            fields=tuple(
                field._replace(description="") if field.description else field
                for field in struct.fields
            ),
        )
        for id_, struct in graph.items()
    }
