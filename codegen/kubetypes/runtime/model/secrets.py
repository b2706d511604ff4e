"""Hiding what a Secret holds, wherever values are shown to people."""

from __future__ import annotations

import re
from typing import Any

_PUBLIC_FIELDS = frozenset({"apiVersion", "kind", "metadata", "type", "immutable"})
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_SECRET_KIND = re.compile(r"""\bkind["']?\s*:\s*["']?Secret(List)?\b""")


class _Hidden:
    def __repr__(self) -> str:
        return "<hidden>"


HIDDEN: Any = _Hidden()


def is_secret_field(wire: str) -> bool:
    """Of a Secret. An unknown field counts, as it may be a misspelt `stringData`."""
    return wire not in _PUBLIC_FIELDS


def copies_secret(key: object, text: object, *, of_secret: bool) -> bool:
    """Whether text holds a Secret's JSON or YAML, as kubectl's annotation does."""
    if of_secret and key == LAST_APPLIED:
        return True
    return isinstance(text, str) and bool(_SECRET_KIND.search(text))
