"""Recognises a CRD's inline copies of built-in types.

Shape alone cannot: many built-in types are equal, and many own types look like one.
`catalogue` finds the built-in types that a struct might be, `comparison` checks that
one could stand for it, `clues` reads its name and text, and `verdict` weighs it all.
A wrong binding is worse than a missed one.
"""

from .binder import bind

__all__ = ["bind"]
