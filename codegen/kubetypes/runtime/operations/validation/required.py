"""The fields that a value must have."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...values.schema import Node

_OPTIONAL = {
    "HTTPHeader": "value",
    "LimitRangeSpec": "limits",
    "OwnerReference": "apiVersion kind name uid",
    "PodFailurePolicy": "rules",
    "PreferredSchedulingTerm": "preference",
    "SleepAction": "seconds",
    "Sysctl": "value",
}
"""swagger.json calls these required, but the server takes an object without them."""


@cache
def required_fields(node: Node) -> Sequence[str]:
    name = node.id.rpartition(".")[2] if node.dialect == "built-in" else ""
    optional = _OPTIONAL.get(name, "").split()
    return [
        key
        for key, field in node.fields.items()
        if field.is_required and key not in optional
    ]
