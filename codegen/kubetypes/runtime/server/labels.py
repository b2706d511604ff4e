"""Whether a label selector selects some labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..model.reading import Object

SET_OPERATORS = {"In": "in", "NotIn": "notin", "Exists": "exists", "DoesNotExist": "!"}
"""From a LabelSelector's spelling to a query's."""


def holds(operator: str, values: Sequence[str], found: str | None) -> bool:
    """`found` is the label's value, or None if it is absent."""
    passes = found is not None if operator in ("exists", "!") else found in values
    return passes == (operator in ("=", "in", "exists"))


def selects_labels(selector: Object, labels: Mapping[str, str]) -> bool:
    """Takes a decoded LabelSelector. It passes over an operator that is not known."""
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        holds(operator, part.get("values", ()), labels.get(part.get("key")))
        for part in selector.get("matchExpressions", ())
        if (operator := SET_OPERATORS.get(part.get("operator")))
    )
