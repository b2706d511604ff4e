"""Every statement is laid out as black lays it out."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kubetypes.render.imports import import_block
from kubetypes.render.layout import declaration, format_statement, statement

FIELDS = [
    ("{t} | None", "None"),
    ("{t} | None", 'json_field("{n}", default=None)'),
    ("{t} | None", 'json_field("] = ({n}", default=None)'),
    ("list[{t}]", 'json_field("{n}")'),
    ("list[{t}] | None | UnsetType", "UNSET"),
    ("{t} | UnsetType", 'field(name="{n}", default=UNSET)'),
    ('Annotated[{t} | None, Field(alias="{n}")]', "None"),
    ("NotRequired[{t} | None]", ""),
    ('NotRequired["list[{t}]"]', ""),
    ('"list[{t}]"', ""),
    ("list[{t}]", ""),
    ("dict[str, list[{t}]]", ""),
    ("str | list[{t}]", ""),
    ("list[list[{t}]] | dict[str, {t}]", ""),
    ("{t}", ""),
    ("{t} | None", ""),
]
STATEMENTS = {
    "alias": ("{t} = ", 'Literal["{n}", "b"]', "", '"{n}",', '"b",'),
    "lone alias": ("{t} = ", 'Literal["{n}"]', ""),
    "class": ("class ", "{t}{n}(Model, a=True)", ":"),
    "constant": ("    GROUP = ", '"{n}{t}"', ""),
    "method": ("    def ", "{n}(self)", " -> list[{t}]:"),
    "local": ("        a: int = ", 'f("{n}{t}")', ""),
    "call": ("        return ", 'self._get("{n}{t}")', ""),
    "either": ("        return ", "self.{n}{t} or NONE", "", "self.{n}{t}", "or NONE"),
}
NAMES = st.integers(1, 70).map("n".__mul__)
TYPES = st.integers(1, 70).map("T".__mul__)
WIDTHS = st.integers(60, 110)


@settings(max_examples=400)
@given(st.sampled_from(FIELDS), NAMES, TYPES, WIDTHS)
def test_a_field(form, name, type_, width):
    parts = name, *(part.format(n=name, t=type_) for part in form)
    expected = format_statement(declaration(*parts, 1000), width)
    assert declaration(*parts, width) == expected


@pytest.mark.parametrize("form", STATEMENTS)
@settings(max_examples=40)
@given(NAMES, TYPES, WIDTHS)
@example("n" * 50, "T" * 55, 60)
def test_another_statement(form, name, type_, width):
    start, value, end, *pieces = (p.format(n=name, t=type_) for p in STATEMENTS[form])
    expected = format_statement(start + value + end, width)
    assert statement(start, value, end, width, pieces) == expected


@settings(max_examples=40)
@given(NAMES, TYPES, WIDTHS)
def test_an_import(module, name, width):
    imported = [(f"..{module}", each, each) for each in (name, "other")]
    expected = format_statement(import_block(imported, width=1000), width)
    assert import_block(imported, width=width) == expected
