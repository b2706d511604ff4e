"""A free-form part of checked JSON that stays text until it is used."""

from __future__ import annotations

import json
from typing import Any


class JsonText:
    """Unparsed JSON. It serves managed fields, which are large and seldom read."""

    def __init__(self, text: bytes) -> None:
        self.text = text

    def __bytes__(self) -> bytes:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JsonText) and self.text == other.text


def parsed(part: Any) -> Any:
    """Parses a `JsonText` or msgspec's `Raw`. JSON libraries call it as a hook."""
    return json.loads(bytes(part))
