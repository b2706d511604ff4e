"""The values of expressions."""

import json

import pytest

from kubetypes.runtime.cel.cost import TooCostly
from kubetypes.runtime.cel.values import CelError
from tests.runtime.cel.evaluating import evaluate, validator, widget
from tests.runtime.cel.laboratory import (
    ANSWERS,
    answers_in,
    laboratory_crd,
    recorded_specs,
    revealing,
)


def test_every_function_gives_what_a_server_gave():
    rows = [*map(json.loads, ANSWERS.read_text().splitlines())]
    validate = validator(laboratory_crd("Widget", [revealing(row[0]) for row in rows]))
    for column, spec in enumerate(recorded_specs(), 1):
        found = answers_in(problem.message for problem in validate(widget(spec)))
        assert found == {row[0]: row[column] for row in rows}


@pytest.mark.parametrize(
    "source",
    [
        "[1, 2, 3].slice(1, 3) == [2, 3]",
        "[[1], [[2]], 3].flatten() == [1, [2], 3] && [[[2]]].flatten(2) == [2]",
        "[1, 1.0, true, 1u].distinct() == [1, true]",
        "[1, 2].reverse() == [2, 1] && 'aé'.reverse() == 'éa'",
        "['b', 'a'].sort() == ['a', 'b']",
        "['bb', 'c', 'a'].sortBy(s, size(s)) == ['c', 'a', 'bb']",
        "lists.range(3) == [0, 1, 2]",
        "quantity('-1').sign() == -1",
    ],
)
def test_functions_that_newer_servers_add(source):
    assert evaluate(source) is True


@pytest.mark.parametrize(
    "source",
    [
        "{true: 'a', 1: 'b'}[true] == 'a' && {1: 'b'}[1u] == 'b' && !(true in [1])",
        "[1].all(x, [2].all(x, x == 2) && x == 1)",
        "['::1'].all(ip, ip.isCanonical(ip) && ip.size() == 3)",
        "[{'a': 1}].all(type, type.a == 1) && type(1) == int",
        "9007199254740993 != 9007199254740992u && 1 == 1u",
        "1 / 0 == 1 || true",
        "type(ip('::1')) == net.IP && type(null) == null_type",
        "'aab'.find('a+?') == 'a' && 'ab'.find('a|ab') == 'a'",
        "'baac'.findAll('a*') == ['', 'aa', '']",
    ],
)
def test_corners(source):
    assert evaluate(source) is True


@pytest.mark.parametrize(
    "source", ["[1].slice(1, 0)", "[1].flatten(-1)", "[1, 'a'].sort()", "1 + 1.0"]
)
def test_errors(source):
    with pytest.raises(CelError):
        evaluate(source)


@pytest.mark.parametrize(
    "source",
    [
        "['ab']" + ".map(s, s + s)" * 60,
        "[[1]]" + ".map(l, l + l)" * 60,
        "['ab']" + ".map(s, s.replace('', s))" * 9,
        f"'a'.matches('{'a{1000}' * 2000}')",
        "lists.range(9223372036854775807)",
        "lists.range(2000).all(a, lists.range(2000).size() > 0) || true",
    ],
    ids=range(6),
)
def test_work_is_bounded(source):
    with pytest.raises(TooCostly):
        evaluate(source)


def test_a_pattern_that_backtracks_badly_is_harmless():
    assert evaluate(
        "!s.matches('^(a+)+$') && s.find('(a|a)*c') == ''", s="a" * 5000 + "b"
    )
