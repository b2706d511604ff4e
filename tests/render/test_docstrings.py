"""Docstrings say something, in black's style, and a schema's text stays text."""

import ast
import inspect

import black
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.lock import embedded_lock
from kubetypes.render.descriptions import OWN_DESCRIPTIONS
from kubetypes.render.literals import (
    accessor_docstring,
    docstring,
    first_sentence,
    literal,
)
from tests.support.generating import generate, module_of, run, succeed, tree
from tests.support.schemas import STRING, array, crd, obj

widths = st.integers(60, 120)
MARKS = ['"', '"""', "\\", "\n", "\n\n", "  ", " ", " ", "\t", "\r", "\0", "\x0c"]
WORDS = ["word", "Word", "é", "漢字", "\u2028", "\u202e", "\xa0", "\ud800", "x" * 37]
texts = (
    st.lists(st.sampled_from(MARKS + WORDS), max_size=60).map("".join).filter(str.strip)
)


def blackened(source, width):
    return black.format_str(source, mode=black.Mode(line_length=width))


@settings(max_examples=500)
@given(widths, texts)
def test_a_docstring_keeps_its_words_and_satisfies_black(width, text):
    quoted = docstring(text, 4, width)
    source = f"class A:\n    {quoted}\n\n    b: int\n    {quoted}\n"
    assert source == blackened(source, width)
    (cls,) = ast.parse(source.encode()).body
    assert len(cls.body) == 3
    assert ast.get_docstring(cls, clean=False).split() == text.split()


def test_a_short_docstring_that_ends_in_a_quote_is_one_line():
    assert docstring('`size`: default "1Gi"', 4, 88) == '"""`size`: default "1Gi" """'


@given(st.text(st.characters()))
def test_a_literal_is_its_text(text):
    assert ast.literal_eval(literal(text)) == text


@settings(max_examples=300)
@given(widths, texts, st.sampled_from(["", "Raises if unset."]))
def test_an_accessors_docstring_fits(width, text, remark):
    quoted = accessor_docstring(first_sentence(text, width), remark, width)
    source = f"class A:\n    def f():\n        {quoted}\n        return 1\n"
    assert source == blackened(source, width)
    assert max(map(len, source.split("\n"))) <= width
    assert ast.literal_eval(quoted).removesuffix(remark).strip()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The size. It may\nchange.", "The size."),
        ("A zone,\ne.g. East. More.", "A zone, e.g. East."),
        ("One of\n- a\n- b", "One of"),
        ("word " * 30, "word word word word word word word word..."),
    ],
)
def test_an_accessors_docstring_is_the_first_sentence(text, expected):
    assert accessor_docstring(first_sentence(text, 60), "", 60) == f'"""{expected}"""'


def test_only_what_adds_something_is_documented(tmp_path):
    fields = {
        "bare": STRING,
        "echo": STRING | {"description": "Echo."},
        "short": STRING | {"maxLength": 3},
        "zones": array(STRING, description="Where it runs. Any will do."),
    }
    package = generate(tmp_path, crd(obj(fields)))
    spec = module_of(package, "example_com.v1").WidgetSpec
    body = ast.parse(inspect.getsource(spec)).body[0].body[1:]
    assert [node.value.value for node in body if isinstance(node, ast.Expr)] == [
        "`short`: maximum length 3",
        "Where it runs. Any will do.",
    ]
    assert spec.get_zones.__doc__ == "Where it runs. Raises UndefinedField if unset."
    assert spec.zones_or_empty.__doc__.endswith("runs. Empty and read-only if unset.")
    assert spec.ensure_zones.__doc__.endswith("runs. Created empty if unset.")
    assert spec.get_bare.__doc__ == "Raises UndefinedField if unset."


def test_our_own_descriptions_cover_their_classes():
    graph = embedded_lock().graph
    ids = {*OWN_DESCRIPTIONS} & {*graph}
    fields = {f"{id_}.{field.wire}" for id_ in ids for field in graph[id_].fields}
    assert {*OWN_DESCRIPTIONS} == ids | fields


def test_our_own_descriptions_reach_only_docstrings(tmp_path):
    succeed("generate", "-o", tmp_path, "--include", "Toleration")
    about = OWN_DESCRIPTIONS["core.v1.Toleration"].encode()
    assert [p for p, text in tree(tmp_path).items() if about in text] == ["core/v1.py"]


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ([], "pass --kubernetes 1.36.0\n"),
        (["--no-descriptions"], "pass --kubernetes 1.36.0 --descriptions\n"),
        (["--no-descriptions", "--kubernetes=1.36.0"], "pass --descriptions\n"),
    ],
)
def test_a_run_says_how_to_get_upstreams_docstrings(tmp_path, options, remedy):
    options = "--include=Toleration", "--features=none", *options
    hint = run("generate", "-o", tmp_path, *options).stderr
    assert hint.endswith(remedy) and hint.count("\n") == 1


@pytest.mark.upstream
def test_upstreams_descriptions_replace_ours_and_need_no_hint(tmp_path):
    options = "--include=Toleration", "--features=none", "--kubernetes=1.36.0"
    assert not run("generate", "-o", tmp_path, *options).stderr
    about = OWN_DESCRIPTIONS["core.v1.Toleration"].encode()
    assert about not in tree(tmp_path)["core/v1.py"]
