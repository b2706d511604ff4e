"""What is never shown to people: a Secret's content, a copy of it, and passwords."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from .errors import Steps

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
HIDDEN = "<hidden>"

_PUBLIC_FIELDS = ("apiVersion", "kind", "metadata", "type", "immutable")
_KEY = re.compile(r"[-._a-zA-Z0-9]+")
_SECRET_KIND = re.compile(r"""\bkind[\\"']*\s*:\s*[\\"']*Secret(List)?\b""")
_CONTENT = re.compile(r"""\b(data|stringData)[\\"']*\s*:""")


class Place(NamedTuple):
    """Where a value stands in an object."""

    node: Any = None
    """Its schema node, if there is one."""
    kind: str = ""
    """Its kind, for a value that may not name its own."""
    in_secret: bool = False
    depth: int = 0
    """In a Secret's content: 1 at `data`, 2 at one of its values, and so on."""

    def inside(self, holder: Any, step: Any) -> Place:
        """The place of one of the parts of `holder`, the value that stands here."""
        node = self.node and self.node.for_value(holder)
        if holder.__class__ is not dict:
            depth = self.depth + bool(self.depth)
            return self._replace(node=node and node.item, depth=depth)
        kind = self.kind or (node and node.kind and node.kind.name)
        # A reference to a Secret names that kind too, but has no data or metadata.
        if not kind and holder.get("kind") in ("Secret", "SecretList"):
            ends = ("data", "items")
            kind = any(str(k).lower().endswith(ends) for k in holder) and holder["kind"]
        # An unknown field counts, as it may be a misspelt `stringData`.
        is_content = kind == "Secret" and step not in _PUBLIC_FIELDS
        is_copy = self.in_secret and step == LAST_APPLIED
        return Place(
            node and node.member(step),
            "Secret" if (kind, step) == ("SecretList", "items") else "",
            self.in_secret or kind == "Secret",
            self.depth + bool(self.depth or is_content or is_copy),
        )

    def hides(self, scalar: object) -> bool:
        if self.depth or (self.node and self.node.format == "password"):
            return scalar is not None
        text = scalar if isinstance(scalar, str) and "Secret" in scalar else ""
        return bool(_SECRET_KIND.search(text) and _CONTENT.search(text))

    def key(self, key: Any) -> Any:
        """How to show the key that leads to this place."""
        if not self.depth or isinstance(key, int):
            return key
        return shown_key(str(key)) if self.depth <= 2 else HIDDEN


def shown_key(key: str) -> str:
    """In a Secret, a slip such as `{password:hunter2}` makes a key of the value."""
    return key if _KEY.fullmatch(key) or key == LAST_APPLIED else HIDDEN


def follow(root: Any, steps: Iterable[Any], node: Any = None) -> tuple[Steps, Place]:
    """A path in `root` as it may be shown, and the place that it leads to."""
    place, shown = Place(node), list[Any]()
    for step in steps:
        holder: Any = root if root.__class__ in (dict, list) else dict[str, Any]()
        place = place.inside([] if isinstance(step, int) else holder, step)
        shown.append(place.key(step))
        try:
            root = holder[step]
        except (LookupError, TypeError):
            root = None
    return tuple(shown), place


def masked(value: Any, place: Place, mask: Any = HIDDEN) -> Any:
    """A copy of a JSON value, with `mask` for each scalar that is hidden."""
    if value.__class__ is list:
        return [masked(item, place.inside(value, 0), mask) for item in value]
    if value.__class__ is dict:
        places = {key: place.inside(value, key) for key in value}
        return {at.key(k): masked(value[k], at, mask) for k, at in places.items()}
    return mask if place.hides(value) else value
