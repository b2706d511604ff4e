"""Merging what objects hold beyond their JSON, such as unknown protobuf fields."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from ..model.state import (
    NO_EXTRAS,
    Extras,
    Stateful,
    editable,
    extras_of,
    misspelt,
    rest_of,
)


def add_extras(instance: Stateful, later: Extras) -> None:
    """Unknown protobuf fields have no schema, so they merge by appending."""
    if later is not NO_EXTRAS:
        old, unknown = extras_of(instance), extras_of(instance).unknown.copy()
        for path, raw in later.unknown.items():
            unknown[path] = unknown.get(path, bytearray()) + raw
        both = Extras(old.zeros | later.zeros, unknown, old.verbatim | later.verbatim)
        rest_of(instance).extras = both


def take_over_extras(target: Stateful, other: Stateful) -> None:
    """Gives `target` what `other` holds beyond its JSON."""
    mine, theirs = editable(target), extras_of(other)
    for name in misspelt(other):
        mine[name] = other._held[name]
    if theirs is not NO_EXTRAS:
        kept = extras_of(target).unknown
        # Merging the same object twice must add nothing.
        new = {
            p: b for p, b in theirs.unknown.items() if not kept.get(p, b"").endswith(b)
        }
        add_extras(target, Extras(frozenset(), new, theirs.verbatim))
