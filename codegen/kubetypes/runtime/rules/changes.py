"""Where two versions of an object differ, once both have their defaults."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

from ..model.errors import Steps
from ..model.json_values import Object
from ..model.quantity import parse_quantity
from ..server.problems import Problem
from ..server.schema import Node
from ..server.stored_form import stored
from .ignored import dropped_fields
from .paths import parts_of

Sort = Literal["added", "removed", "altered"]


class Changes:
    def __init__(self, new: Object, old: Object, node: Node) -> None:
        self.new, self.old = stored(new, node), stored(old, node)
        self.places = [*_changes(self.new, self.old, node, ())]

    def fixed(self, paths: str, but: str = "", *may_be: Sort) -> list[Problem]:
        """A problem for each change at `paths`. The keys in `but` may change."""
        return [
            Problem(steps, "cannot be changed", "forbidden")
            for start in map(parts_of, paths.split())
            for steps, sort in self.places
            if steps[: len(start)] == start and sort not in may_be
            if {*steps[len(start) :]}.isdisjoint(but.split())
        ]

    def kept(self, paths: str) -> list[Problem]:
        """For what the cluster fills in or adds to, which a manifest may leave out."""
        return self.fixed(paths, "", "added", "removed")


def _changes(
    new: Any, old: Any, node: Node, steps: Steps
) -> Iterator[tuple[Steps, Sort]]:
    if new == old:
        return
    if node.form in ("struct", "map"):
        mine: Object = new or {}
        theirs: Object = old or {}
        for key in mine | theirs:
            if key not in dropped_fields(node):
                part = node.fields.get(key, node.item)
                yield from _changes(mine.get(key), theirs.get(key), part, (*steps, key))
    elif new is None or old is None:
        yield steps, "removed" if new is None else "added"
    elif node.form == "list" and len(new) != len(old):
        yield steps, "removed" if len(new) < len(old) else "added"
    elif node.form == "list":
        for index, (item, old_item) in enumerate(zip(new, old, strict=True)):
            yield from _changes(item, old_item, node.item, (*steps, index))
    # `1Ki` and `1024` are stored as they were written, but are equal.
    elif node.form != "quantity" or parse_quantity(new) != parse_quantity(old):
        yield steps, "altered"
