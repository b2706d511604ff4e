"""The values of expressions."""

import json

import pytest

from kubetypes.runtime.cel.cost import TooCostly
from kubetypes.runtime.cel.values import CelError
from tests.runtime.cel.evaluating import evaluate, ruled, validator, widget
from tests.runtime.cel.laboratory import (
    ANSWERS,
    answers_in,
    laboratory_crd,
    recorded_specs,
    revealing,
)
from tests.support.schemas import array, crd, obj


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
    "source",
    [
        "double('0X1.8P1') == 3.0 && double('-0x.8p0') == -0.5",
        "double('0x1_0p0') == 16.0 && double('0x1p-9999') == 0.0",
        "[2.0, double('NaN'), 1.0, 3.0].min() == 1.0",
        "[2.0, double('NaN'), 1.0, 3.0].isSorted()",
        "string([double('NaN'), 1.0].max()) == 'NaN'",
        "string(timestamp('2027-01-02T3:04:05Z')) == '2027-01-02T03:04:05Z'",
        "string(timestamp('2027-01-02T03:04:05+24:60')) == '2027-01-02T03:04:05+25:00'",
        "string(timestamp('2027-01-02T03:04:05-24:59')) == '2027-01-02T03:04:05-24:59'",
    ],
)
def test_oddities_of_a_1_34_server(source):
    assert evaluate(source) is True


@pytest.mark.parametrize(
    "source",
    ["double('0x10')", "double('0x1p9999')", "timestamp('2027-01-02T03:04:05+01:61')"],
)
def test_texts_that_a_1_34_server_cannot_read(source):
    with pytest.raises(CelError):
        evaluate(source)


def test_a_whole_number_in_a_set_of_numbers_matches_nothing():
    numbers = array({"type": "number"}, **{"x-kubernetes-list-type": "set"})
    validate = validator(crd(obj({"a": ruled(numbers, "self == self")})))
    assert validate(widget({"a": [1.5, 2.5]})) == []
    assert len(validate(widget({"a": [1, 1.5]}))) == 1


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
