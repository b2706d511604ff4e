"""A free-form part of checked JSON that stays text until it is used."""

from __future__ import annotations

import json
from typing import Any


class JsonText:
    """Managed fields are most of a server's reply, and are seldom looked at."""

    def __init__(self, text: bytes) -> None:
        self.text = text

    def __bytes__(self) -> bytes:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JsonText) and self.text == other.text


def parsed(part: Any) -> Any:
    """For a JSON library to call on a `JsonText`, or on msgspec's `Raw`."""
    return json.loads(bytes(part))
