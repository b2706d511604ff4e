"""Runs the passes in order."""

from collections.abc import Sequence

from ..graph import Graph
from .binding import bind
from .class_names import name_classes
from .compact import compact
from .field_names import name_fields
from .history import trace_history
from .module_names import name_modules
from .overrides import Overrides
from .prune import prune
from .share import describe_shared, share


def normalise(
    built_in: Graph,
    custom: Graph,
    previous: Graph,
    overrides: Overrides,
    include: Sequence[str] = (),
    *,
    keep_bindings: bool = False,
) -> Graph:
    """`previous` is the last generation, whose names are always kept."""
    history = trace_history({**built_in, **custom}, previous)
    custom = bind(custom, built_in, overrides, history if keep_bindings else {})
    custom = share(custom, history)
    custom = name_modules(custom, built_in, previous, overrides)
    custom = name_classes(custom, built_in, history, overrides)
    custom = describe_shared(custom)
    graph = name_fields({**built_in, **custom}, history)
    return prune(compact(graph), include)
