"""Changes one setting in a config's text, and leaves every other character alone."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.items import String


def with_setting(text: str, tables: Sequence[str], key: str, value: str) -> str:
    """`tables` leads to the table that has the key, or is to have it."""
    wanted = tomllib.loads(text)
    is_new = key not in _table(wanted, tables)
    _table(wanted, tables)[key] = value
    if is_new:
        # tomlkit would put it between the next table and that table's comment.
        for edited in _with_line(text, tables, key, value):
            with suppress(tomllib.TOMLDecodeError):
                if tomllib.loads(edited) == wanted:
                    return edited
    document = tomlkit.parse(text)
    table = _table(document, tables)
    old = table.get(key)
    is_literal = isinstance(old, String) and old.as_string().startswith("'")
    table[key] = tomlkit.string(value, literal=is_literal)
    return document.as_string()


def _table(document: Any, tables: Sequence[str]) -> Any:
    for name in tables:
        document = document[name]
    return document


def _with_line(text: str, tables: Sequence[str], key: str, value: str) -> Iterator[str]:
    """The text with a line for the setting, in each place that may suit, best first."""
    end = "\r\n" if "\r\n" in text else "\n"
    setting = f"{key} = {tomlkit.string(value).as_string()}"
    for example in re.finditer(rf'(?m)^# ?{re.escape(key)} = "[^"\n]*"(?=\r?$)', text):
        yield text[: example.start()] + setting + text[example.end() :]
    if tables:
        for line in re.finditer(rf"(?m)^.*{re.escape(tables[-1])}.*\n", text):
            yield text[: line.end()] + setting + end + text[line.end() :]
            dotted = f"{tomlkit.key(list(tables)).as_string()}.{setting}"
            for form in (dotted, dotted.partition(".")[2]):
                yield text[: line.end()] + form + end + text[line.end() :]
    else:
        for line in re.finditer(r"(?m)^format\b.*\n", text):
            yield text[: line.end()] + setting + end + text[line.end() :]
        yield setting + end + end + text
