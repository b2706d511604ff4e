import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubetypes.runtime.json_schema.patterns import portable_pattern
from kubetypes.runtime.validate.formats import searcher
from kubetypes.runtime.validate.patterns.syntax import NotGoSyntax, parse
from tests.runtime.validate.random_patterns import random_pattern, random_text


@given(st.randoms(use_true_random=True))
def test_the_portable_spelling_matches_the_same_texts(random):
    pattern = random_pattern(random)
    portable = re.compile(portable_pattern(pattern))
    for text in (random_text(random) for _ in range(30)):
        assert bool(portable.search(text)) == searcher(pattern)(text), (pattern, text)


@pytest.mark.filterwarnings("ignore:Possible")
@given(st.text(r"ab1()[]{}^$|*+?\-:,QEx&~", max_size=8))
def test_any_text_is_a_usable_pattern(pattern):
    matches = bool(searcher(pattern)("ab1"))
    assert bool(re.search(portable_pattern(pattern), "ab1")) == matches


@pytest.mark.parametrize("pattern", ["^(a+)+$", "^(a|aa)*$", "a*a*a*a*a*c"])
def test_patterns_that_would_backtrack_for_ever(pattern):
    assert not searcher(pattern)("a" * 100_000 + "b")


def test_a_pattern_with_more_states_than_are_kept():
    text = "".join(Random(0).choices("ab", k=30_000))
    search = searcher("a[ab]{16}$")
    assert search(text + "a" + "b" * 16)
    assert not search(text + "b" * 17)


@pytest.mark.parametrize(
    "pattern",
    ["(", ")", "[a", "*", "a**", "a{2,1}", "(a{50}){50}", r"\1", "[b-a]", r"\p{Qq}"],
)
def test_what_go_refuses(pattern):
    with pytest.raises(NotGoSyntax):
        parse(pattern)


def test_a_pattern_that_only_other_engines_read_is_still_used():
    assert searcher("^(?!a)")("b")
    assert not searcher("^(?!a)")("a")
