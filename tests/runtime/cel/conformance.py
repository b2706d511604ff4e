"""Reads the test cases of google/cel-spec, which are protobuf's text format."""

import ast
import re
from typing import NamedTuple

from kubetypes.runtime.cel.values import Duration, Type, Uint, to_key
from tests.support.upstream import SHARED

_STRING = r"""'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*\""""
_TOKEN = rf"#.*|{_STRING}|\[[\w./]+\]|[-+\w.]+|[{{}}]"
_NEEDS_MESSAGE = r"TestAllTypes|google\.protobuf\.\w+ *\{|NestedT|proto[23]"
ERROR = object()


class Case(NamedTuple):
    name: str
    source: str
    variables: dict
    expected: object


def conformance_cases():
    """Those that need no protobuf message, and the count of those that do."""
    cases, others = [], 0
    for path in sorted((SHARED / "cel-spec").glob("*.textproto")):
        tokens = re.findall(_TOKEN, path.read_text(encoding="utf-8"))
        file = _message(iter(token for token in tokens if token[0] != "#"))
        for section in file["section"]:
            for test in section.get("test", ()):
                names = path.stem, _text(section["name"]), _text(test["name"])
                if re.search(_NEEDS_MESSAGE, repr(test)):
                    others += 1
                else:
                    cases.append(_case("/".join(names), test))
    return cases, others


def _message(tokens):
    """From each field's name to all its values."""
    fields, name, last = {}, None, None
    for token in tokens:
        if token == "}":
            break
        if token[0] in "'\"":
            text = re.sub(r"\\(u\w{4}|U\w{8})|\\.|[^\0-\x7f]", _as_bytes_literal, token)
            fields.setdefault(name or last, []).append(ast.literal_eval(f"b{text}"))
        elif name:
            value = _message(tokens) if token == "{" else token
            fields.setdefault(name, []).append(value)
        else:
            name = last = token
            continue
        name = None
    return fields


def _as_bytes_literal(found):
    if found[0][0] == "\\" and not found[1]:
        return "?" if found[0] == r"\?" else found[0]
    character = chr(int(found[1][1:], 16)) if found[1] else found[0]
    return repr(character.encode())[2:-1]


def _text(parts):
    return b"".join(parts).decode()


def _case(name, test):
    variables = {
        _text(binding["key"]): _value(binding["value"][0]["value"][0])
        for binding in test.get("bindings", ())
    }
    expected = _value(test["value"][0]) if "value" in test else True
    expected = ERROR if "eval_error" in test else expected
    return Case(name, _text(test["expr"]), variables, expected)


def _value(message):
    ((field, parts),) = message.items()
    match field.removesuffix("_value"), parts[0]:
        case "list", items:
            return [*map(_value, items.get("values", ()))]
        case "map", entries:
            return {
                to_key(_value(entry["key"][0])): _value(entry["value"][0])
                for entry in entries.get("entries", ())
            }
        case "object", packed:
            ([span],) = packed.values()
            return Duration(int(span["seconds"][0]) * 10**9 + int(span["nanos"][0]))
        case "bytes", _:
            return b"".join(parts)
        case "string", _:
            return _text(parts)
        case "type", _:
            return Type(_text(parts))
        case "null", _:
            return None
        case "bool", word:
            return word == "true"
        case kind, number:
            return {"int64": int, "uint64": Uint, "double": float}[kind](number)


KUBERNETES_DIFFERS = {
    "fields/qualified_identifier_resolution/map_key_float",
    "fields/qualified_identifier_resolution/map_value_repeat_key",
    "fields/qualified_identifier_resolution/map_value_repeat_key_heterogeneous",
    "network_ext/ipv4/ipv4_equals_ipv6",
    "network_ext/ipv4/ipv4_not_equals_ipv6",
    "optionals/optionals/map_null_entry_no_such_key",
    "optionals/optionals/map_present_key_invalid_field",
    "string_ext/format/scientific notation formatting clause",
    "string_ext/format/default precision for scientific notation",
    "string_ext/format/default precision for scientific notation with int",
    "string_ext/format/default precision for scientific notation with uint",
    "string_ext/format/NaN support for scientific notation",
    "string_ext/format/positive infinity support for scientific notation",
    "string_ext/format/negative infinity support for scientific notation",
    "string_ext/format/positive infinity support for fixed-point",
    "string_ext/format/negative infinity support for fixed-point",
    "string_ext/format/list support for string",
    "string_ext/format/map support for string",
    "string_ext/format/map support (all key types)",
    "string_ext/format/dyntype support for scientific notation",
    "string_ext/format/dyntype NaN/infinity support",
    "string_ext/format/dyntype support for lists",
    "string_ext/format/dyntype support for maps",
    "string_ext/format/scientific notation formatting clause in a string variable",
    "string_ext/value_errors/indexof_out_of_range",
    "string_ext/value_errors/lastindexof_out_of_range",
    "timestamps/duration_converters/get_milliseconds",
}
"""Cases that a real server answers otherwise, as we do, or refuses to compile."""
