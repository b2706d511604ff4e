"""Keeps the cyclic garbage collector out of conversions, which make no cycles."""

from __future__ import annotations

import gc
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def without_collector(work: Callable[..., T], *arguments: Any) -> T:
    """Run work that builds a tree. The cycle collector would scan it many times."""
    if not gc.isenabled():
        return work(*arguments)
    gc.disable()
    try:
        return work(*arguments)
    finally:
        gc.enable()
