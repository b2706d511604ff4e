"""The text of the `labelSelector` and `fieldSelector` parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from .requirements import (
    Requirement,
    Terms,
    on_field,
    on_label,
    only_term,
    require_sayable,
)

_TOKEN = re.compile(r"[!=]=|[=!(),><]|[^ \t\r\n=!(),><]+")
_FIELD_TERM = re.compile(r"(?:\\.?|[^\\,])+", re.DOTALL)
_FIELD_PARTS = re.compile(r"([^!=]*)(!=|==?)((?:\\[\\,=]|[^\\,=])*)")
_STARTS_WITH_PATH = re.compile(r"(?:metadata|spec|status)\.[\w.]+!?=")


@lru_cache(maxsize=256)
def read_query(text: str, fields: bool | None) -> Terms:
    """With `fields` None, a query is on fields if it compares a path such as spec.x."""
    if fields is None:
        fields = any(map(_STARTS_WITH_PATH.match, text.split(",")))
    if fields:
        # The server passes over a term that has neither a path nor a value.
        terms = (t for t in _FIELD_TERM.findall(text) if t not in ("=", "==", "!="))
        return (tuple(map(_field_requirement, terms)),)
    return (tuple(map(_label_requirement, _clauses(_TOKEN.findall(text)))),)


def _clauses(tokens: list[str]) -> Iterator[list[str]]:
    start, in_brackets = 0, False
    for index, token in enumerate(tokens):
        if token in ("(", ")"):
            in_brackets = token == "("
        elif token == "," and not in_brackets:
            yield tokens[start:index]
            start = index + 1
    if tokens:
        yield tokens[start:]


def _label_requirement(tokens: list[str]) -> Requirement:
    match tokens:
        case [key]:
            return on_label(key, "exists")
        case ["!", key]:
            return on_label(key, "!")
        case [key, "=" | "==" | "!=" | ">" | "<" as operator, *value] if not value[1:]:
            return on_label(key, operator.replace("==", "="), value or [""])
        case [key, "in" | "notin" as operator, "(", *listed, ")"] if _closes(listed):
            values = " ".join(listed).split(",")
            return on_label(key, operator, (value.strip(" ") for value in values))
        case _:
            found = repr(" ".join(tokens)[:400]) if tokens else "nothing beside a comma"
            raise ValueError(
                f"expected a requirement such as a=b, a in (b,c) or !a, got {found}"
            )


def _closes(listed: list[str]) -> bool:
    """The server takes `(a,)` and `(a,,,)`, but not an even run such as `(a,,)`."""
    text = "".join(listed)
    commas = len(text) - len(text.rstrip(","))
    return commas == 0 or commas % 2 == 1


def _field_requirement(text: str) -> Requirement:
    parts = _FIELD_PARTS.fullmatch(text)
    if parts is None:
        raise ValueError(
            f"expected path=value or path!=value, got {text[:400]!r};"
            " in a value, a backslash goes before each backslash, comma and ="
        )
    path, operator, value = parts.groups()
    return on_field(path, operator.replace("==", "="), re.sub(r"\\(.)", r"\1", value))


def write_query(terms: Terms) -> str:
    term = only_term(terms, "a query")
    if len({part.is_field for part in term}) > 1:
        raise ValueError(
            "one query cannot have both labels and fields;"
            " the server takes them as labelSelector and fieldSelector"
        )
    for part in term:
        require_sayable(part, "a query")
    return ",".join(map(requirement_text, term))


def requirement_text(part: Requirement) -> str:
    key, operator, values, _ = part
    if operator in ("in", "notin"):
        return f"{key} {operator} ({','.join(values)})"
    if not values:
        return key if operator == "exists" else f"!{key}"
    if operator.startswith("not "):
        return f"~({requirement_text(part.opposite())})"
    return key + operator + re.sub(r"[\\,=]", r"\\\g<0>", values[0])
