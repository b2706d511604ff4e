"""`format` and `strings.quote`, at version 2 of CEL's strings, as Kubernetes pins."""

from __future__ import annotations

import math
import re
from decimal import Decimal

from ..access import entries
from ..cost import traverse
from ..functions import call, function
from ..values import CelError, Value, type_of

_ESCAPES = {
    ord(character): f"\\{letter}"
    for character, letter in zip('\a\b\f\n\r\t\v\\"', 'abfnrtv\\"', strict=True)
}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")


@function("strings.quote(string)")
def quote(text: str) -> str:
    traverse(len(text))
    return f'"{text.translate(_ESCAPES)}"'


@function("<string>.format(list)")
def interpolate(template: str, arguments: list[Value]) -> str:
    unused = iter(arguments)

    def fill(clause: re.Match[str]) -> str:
        if clause[0] == "%%":
            return "%"
        for value in unused:
            text = _formatted(value, clause[2], int(clause[1] or 6))
            traverse(len(text))
            return text
        raise CelError("format() has too few arguments")

    traverse(len(template))
    return re.sub(r"%(?:\.([0-9]{1,3}))?(.?)", fill, template)


def _formatted(value: Value, verb: str, precision: int) -> str:
    match verb, type_of(value):
        case "s", _:
            return _plain(value)
        case ("d" | "o" | "x" | "X" | "b", "int" | "uint") | ("b", "bool"):
            return format(value, verb)
        case "x" | "X", "string" | "bytes":
            digits: str = call("bytes()", value).hex()
            return digits.upper() if verb == "X" else digits
        case "f" | "e", "double" if not math.isfinite(value):
            text = "NaN" if math.isnan(value) else "-∞" if value < 0 else "∞"
            return text.rjust(precision) if verb == "e" else text
        case "d", "double" if not math.isfinite(value):
            return str(Decimal(value))
        case "f", "double" | "int" | "uint":
            return f"{value + 0.0:,.{precision}f}"
        case "e", "double" | "int" | "uint":
            digits, _, power = f"{value + 0.0:.6e}".partition("e")
            return f"{digits}\u00d710{power.translate(_SUPERSCRIPTS)}"
        case _:
            raise CelError(f"format() has no such clause for a {type_of(value)}")


def _plain(value: Value) -> str:
    match type_of(value):
        case "list":
            return f"[{', '.join(map(_literal, value))}]"
        case "map":
            pairs = sorted((_literal(k), _literal(v)) for k, v in entries(value, 2))
            return f"{{{', '.join(map(':'.join, pairs))}}}"
        case "null":
            return "null"
        case name:
            return str(value.name if name == "type" else call("string()", value))


def _literal(value: Value) -> str:
    """How a part of a list or a map is shown."""
    traverse(1)
    match type_of(value):
        case "string" | "bytes" as name:
            return "b" * (name == "bytes") + quote(_plain(value))
        case "timestamp" | "duration" as name:
            return f"{name}({quote(_plain(value))})"
        case "double":
            return f"{value:.6f}" if math.isfinite(value) else quote(_plain(value))
        case _:
            return _plain(value)
