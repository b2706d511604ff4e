"""Every statement is laid out as black lays it out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.render.black_format import format_statement
from kubetypes.render.layout import Layout, call, subscript

FIELDS = [
    lambda n, t: (f"{t} | None", "None"),
    lambda n, t: (f"{t} | None", call("json_field", f'"{n}"', "default=None")),
    lambda n, t: (subscript("list", t), call("json_field", f'"{n}"')),
    lambda n, t: (f"list[{t}] | None | UnsetType", "UNSET"),
    lambda n, t: (f"{t} | UnsetType", call("field", f'name="{n}"', "default=UNSET")),
    lambda n, t: (subscript("Annotated", f"{t} | None", f'Field(alias="{n}")'), "None"),
    lambda n, t: (subscript("NotRequired", f"{t} | None"), ""),
    lambda n, t: (subscript("NotRequired", f'"list[{t}]"'), ""),
    lambda n, t: (f'"list[{t}]"', ""),
    lambda n, t: (subscript("list", t), ""),
    lambda n, t: (subscript("dict", "str", f"list[{t}]"), ""),
    lambda n, t: (f"str | list[{t}]", ""),
    lambda n, t: (t, ""),
    lambda n, t: (f"{t} | None", ""),
]
STATEMENTS = {
    "imports": lambda layout, n, t: layout.imports(f"..{n}", [t, "other"]),
    "alias": lambda layout, n, t: layout.alias(t, "Literal", [f'"{n}"', '"b"']),
    "lone alias": lambda layout, n, t: layout.alias(t, "Literal", [f'"{n}"']),
    "class": lambda layout, n, t: layout.class_opening(t + n, ["Model", "a=True"]),
    "constant": lambda layout, n, t: layout.constant("GROUP", f'"{n}{t}"'),
    "method": lambda layout, n, t: layout.method_opening(n, f"list[{t}]"),
    "local": lambda layout, n, t: layout.local("a", "int", call("f", f'"{n}{t}"')),
    "call": lambda layout, n, t: layout.return_call("self._get", f'"{n}{t}"'),
    "either": lambda layout, n, t: layout.return_either(f"self.{n}{t}", "NO_ITEMS"),
}
NAMES = st.integers(1, 70).map("n".__mul__)
TYPES = st.integers(1, 70).map("T".__mul__)
WIDTHS = st.integers(60, 110)
UNBROKEN = Layout(1000)


@settings(max_examples=400)
@given(st.sampled_from(FIELDS), NAMES, TYPES, WIDTHS)
def test_a_field(form, name, type_, width):
    parts = name, *form(name, type_)
    expected = format_statement(UNBROKEN.field(*parts), width)
    assert Layout(width).field(*parts) == expected


@pytest.mark.parametrize("form", STATEMENTS)
@settings(max_examples=40)
@given(NAMES, TYPES, WIDTHS)
def test_another_statement(form, name, type_, width):
    expected = format_statement(STATEMENTS[form](UNBROKEN, name, type_), width)
    assert STATEMENTS[form](Layout(width), name, type_) == expected
