"""Import statements, in the order and grouping that ruff's isort rules ask for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_DIGITS = re.compile(r"\d+")


class Import(NamedTuple):
    module: str
    names: tuple[str, ...]
    """Each is `name` or `name as alias`."""


def import_statements(imported: Iterable[tuple[str, str, str]]) -> list[Import]:
    """Takes each module, name and alias. An aliased name has its own statement."""
    statements: dict[tuple[str, str], list[str]] = {}
    for module, name, alias in sorted(imported, key=_import_order):
        if alias == name:
            statements.setdefault((module, ""), []).append(name)
        else:
            statements[module, alias] = [f"{name} as {alias}"]
    return [Import(module, tuple(names)) for (module, _), names in statements.items()]


def sorted_exports(names: Iterable[str]) -> list[str]:
    """In the order for `__all__`."""
    return sorted(names, key=lambda name: (_name_rank(name), _natural(name)))


def _import_order(entry: tuple[str, str, str]) -> tuple[int, str, int, str]:
    module, name, _ = entry
    path = module.lstrip(".")
    dots = len(module) - len(path)
    return -dots, _natural(path.lower()), _name_rank(name), _natural(name.lower())


def _name_rank(name: str) -> int:
    """Constants come first, then classes."""
    return 0 if name.isupper() else 1 if name[0].isupper() else 2


def _natural(text: str) -> str:
    """So that `v2` sorts before `v10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), text)
