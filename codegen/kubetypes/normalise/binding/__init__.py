"""Recognises a source's copies of built-in types.

Shape alone cannot: many built-in types are equal, and many own types look like one.

    catalogue       finds the built-in types that a struct might be
    comparer        checks that one of them could stand for it
    other_releases  tells another release's fields from those that an operator added
    evidence        reads the struct's name and descriptions
    rules           says which evidence rules a type out, and which proves it
    verdict         obeys the config, the lock and the source, and then the rules
    binder          walks the graph

A wrong binding is worse than a missed one.
"""

from .binder import bind

__all__ = ["bind"]
