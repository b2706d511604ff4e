"""A table of a config file, read with checks."""

import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ..errors import UserError
from ..runtime.model.errors import suggest
from ..sources.source import Source, kubernetes_source

T = TypeVar("T")

_NOUNS: dict[type, str] = {
    str: "a string in quotes",
    bool: "true or false",
    int: "a whole number",
    list: "a list",
    dict: "a table",
}


class Table:
    def __init__(self, values: Mapping[str, Any], file: Path, path: str = "") -> None:
        self.values, self.file, self.path = values, file, path

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, key: str, problem: str) -> UserError:
        return UserError(f"{self.file}: {self.path}{key}: {problem}")

    def allow_only(self, keys: Collection[str]) -> None:
        for key in sorted(self.values.keys() - set(keys)):
            hint = (
                suggest(key, keys)
                or f"; the settings here are {', '.join(sorted(keys))}"
            )
            raise self.error(key, f"there is no such setting{hint}")

    def read(self, readers: "Readers") -> dict[str, Any]:
        """The settings that are present, each under its Python name."""
        return {
            key.replace("-", "_"): reader(self, key)
            for key, reader in readers.items()
            if key in self
        }

    def get(self, key: str, expected: type[T]) -> T:
        if key not in self.values:
            raise self.error(key, "this setting is missing; add it")
        value = self.values[key]
        if type(value) is not expected:
            raise self.error(key, f"must be {_NOUNS[expected]}")
        return value

    def flag(self, key: str) -> bool:
        return self.get(key, bool)

    def text(self, key: str) -> str:
        """A string that is not empty."""
        return self._filled(key, self.get(key, str))

    def _filled(self, key: str, text: str) -> str:
        if not text.strip() or "\0" in text:
            raise self.error(key, f"cannot be {text!r}; fill it in")
        return text

    def choice(self, key: str, options: Collection[str]) -> str:
        if self.get(key, str) not in options:
            raise self.error(key, f"must be one of {', '.join(options)}")
        return self.get(key, str)

    def strings(self, key: str) -> tuple[str, ...]:
        """A list of strings, or one string alone."""
        value = self.values.get(key)
        items = [value] if isinstance(value, str) else self.get(key, list)
        if not all(isinstance(item, str) for item in items):
            raise self.error(key, "must be a list of strings")
        return tuple(self._filled(key, item) for item in items)

    def table(self, key: str) -> "Table":
        values = self.get(key, dict) if key in self.values else {}
        return Table(values, self.file, f"{self.path}{key}.")

    def text_entries(self, key: str) -> dict[str, str]:
        """A table of strings, in which false stands for the empty string."""
        inner = self.table(key)
        for name, value in inner.values.items():
            if isinstance(value, dict):
                raise inner.error(name, "put a key that has dots in quotes")
        return {
            name: "" if value is False else inner.get(name, str)
            for name, value in inner.values.items()
        }

    def local_path(self, key: str) -> Path:
        """Relative to the config, so that it means the same from any folder."""
        return self.file.parent / os.path.expanduser(self.text(key))

    def release(self, key: str) -> Source:
        return kubernetes_source(self.text(key), self.file.parent)


Readers = Mapping[str, Callable[[Table, str], object]]
"""How the value of each key is read."""
