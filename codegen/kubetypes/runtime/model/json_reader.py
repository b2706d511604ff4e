"""JSON text to an object."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .text import load_json


def read_json(
    text: str | bytes, strict: bool, cls: Any, pick: Callable[[Any], Any] | None = None
) -> Any:
    """`pick` gives the class for the parsed JSON, where `cls` does not."""
    data = load_json(text, strict=strict)
    return (pick(data) if pick else cls)._read(data, strict)
