"""The changes to an object that are more than an assignment."""

# pyright: reportPrivateUsage=false

from __future__ import annotations

from ..message_extras import Extras
from .contents import extras_of, misspelt
from .keys import EXTRAS, NULLS, UNKNOWN, ZEROS, Values
from .lazy import Stateful, built, fields_of


def editable(instance: Stateful) -> Values:
    if instance._mutable_class:
        from dataclasses import FrozenInstanceError

        name = type(instance).__name__
        raise FrozenInstanceError(f"this {name} is frozen; thaw gives a mutable copy")
    return built(instance)


def unknown_entries(instance: Stateful) -> Values:
    """The dict of unknown fields itself, so that edits are written."""
    empty: Values = type(instance)._frozen({}) if instance._mutable_class else {}
    values: dict[str, Values] = built(instance)
    return values.setdefault(UNKNOWN, empty)


def set_entry(instance: Stateful, wire: str, value: object) -> None:
    """Sets a field, known or not, by its wire name. None is an explicit null."""
    values, field = editable(instance), fields_of(type(instance)).by_wire.get(wire)
    if field is None:
        unknown_entries(instance)[wire] = value
    elif value is None:
        remove_entry(instance, wire)
        values[NULLS] = (*values.get(NULLS, ()), field.name)
    else:
        values[field.name] = value


def remove_entry(instance: Stateful, wire: str) -> None:
    values, field = editable(instance), fields_of(type(instance)).by_wire.get(wire)
    values.get(UNKNOWN, {}).pop(wire, None)
    if field:
        values.pop(field.name, None)
        values.get(ZEROS, {}).pop(field.name, None)
        if field.name in values.get(NULLS, ()):
            values[NULLS] = tuple(name for name in values[NULLS] if name != field.name)


def remove_all(instance: Stateful) -> None:
    editable(instance).clear()


def take_over_extras(target: Stateful, other: Stateful) -> None:
    """Gives `target` what `other` holds beyond its JSON."""
    mine, theirs = editable(target), built(other)
    mine.update({name: theirs[name] for name in misspelt(other)})
    if EXTRAS in theirs:
        kept = extras_of(target).unknown
        # Merging the same object twice must add nothing.
        unknown = {
            path: raw
            for path, raw in theirs[EXTRAS].unknown.items()
            if not kept.get(path, b"").endswith(raw)
        }
        add_extras(target, Extras(frozenset(), unknown, theirs[EXTRAS].verbatim))


def add_extras(instance: Stateful, extras: Extras) -> None:
    if extras.zeros or extras.unknown or extras.verbatim:
        editable(instance)[EXTRAS] = extras_of(instance).followed_by(extras)
