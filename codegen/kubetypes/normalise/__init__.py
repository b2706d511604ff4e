"""Pure passes that turn what the readers found into the classes to render.

`trace_history` first finds what stood at each path in the last generation. Then each
of these takes a graph and returns a new one:

    bind             mark inline copies of built-in types
    share            mark the CRD's own shapes that are the same thing
    name_modules     give each group and version a module
    name_classes     give each class a name
    describe_shared  give a shared class a description that fits all its uses
    name_fields      give each field a name
    compact          drop repeated structs, and give the rest their final ids
    prune            keep only what was asked for
"""

REVISION = 3
"""Raise it with any change that gives the same sources other classes.

Each lock records it. One of another revision keeps its bindings until a bump or
`--update-pins`.
"""
