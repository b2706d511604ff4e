"""What we lay out ourselves is what black would write, and text stays text."""

import ast

import black
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.render.literals import docstring, literal
from kubetypes.render.wrapping import wrap_module

widths = st.integers(60, 120)
names = st.integers(1, 90).map("a".__mul__)
classes = st.tuples(
    st.sampled_from(["", "core_v1."]), st.integers(1, 70).map("B".__mul__)
).map("".join)
annotations = st.builds(
    str.format,
    st.sampled_from(
        ["{}", "list[{}]", "dict[str, {}]", "dict[str, list[{}]]", "{} | bool"]
    ),
    classes,
)
members = st.lists(
    st.text('ab, "', max_size=60) | st.integers(-9, 9), min_size=1, max_size=6
)
MARKS = ['"', '"""', "\\", "\n", "\n\n", "  ", " ", " ", "\t", "\r", "\0", "\x0c"]
WORDS = ["word", "Word", "é", "漢字", "\u2028", "\u202e", "\xa0", "\ud800", "x" * 37]
texts = (
    st.lists(st.sampled_from(MARKS + WORDS), max_size=60).map("".join).filter(str.strip)
)

MODULE = '''"""Doc."""

{cls}Enum = Literal[{members}]


class {cls}(Model):
    """Doc."""

    KIND = "{name}"

    {name}: {annotation}
    {name}: {annotation} | None = None
    {name}: {annotation} = json_field("{wire}")
    {name}: {annotation} | None = json_field("{wire}", default=None)

    def get_{name}(self) -> {annotation}:
        return self._get("{name}")

    def {name}_or_empty(self) -> {annotation}:
        return self.{name} or NO_ITEMS

    def {name}_or_empty(self) -> {annotation}:
        return self.{name} or NO_ENTRIES
'''


def blackened(source, width):
    return black.format_str(source, mode=black.Mode(line_length=width))


@settings(max_examples=300)
@given(widths, names, names, annotations, members)
def test_wrapping_is_stable_under_black(width, name, wire, annotation, values):
    source = MODULE.format(
        cls=wire.upper(),
        name=name,
        wire=wire,
        annotation=annotation,
        members=", ".join(map(literal, values)),
    )
    wrapped = wrap_module(source, width)
    assert wrapped == blackened(wrapped, width)
    assert ast.dump(ast.parse(wrapped)) == ast.dump(ast.parse(source))


@settings(max_examples=500)
@given(widths, texts)
def test_a_docstring_keeps_its_words_and_satisfies_black(width, text):
    quoted = docstring(text, 4, width)
    source = f"class A:\n    {quoted}\n\n    b: int\n    {quoted}\n"
    assert source == blackened(source, width)
    (cls,) = ast.parse(source.encode()).body
    assert len(cls.body) == 3
    assert ast.get_docstring(cls, clean=False).split() == text.split()


@given(st.text(st.characters()))
def test_a_literal_is_its_text(text):
    assert ast.literal_eval(literal(text)) == text
