"""Combining selectors, and the forms that they are read from and written in."""

import pickle
from contextlib import suppress
from random import Random

import pytest
from k8s_models import freeze
from k8s_models.core.v1 import NodeSelector, NodeSelectorTerm, Pod, Service
from k8s_models.meta.v1 import LabelSelector, ObjectMeta
from k8s_models.selectors import Selector, field, label, matches, parse, to_query

from tests.runtime.selectors.cases import random_labels, random_test

A, B = label("a").equals("1"), label("b").exists()
NAME = field("metadata.name")
FORMS = (
    Selector.to_query,
    Selector.to_label_selector,
    Selector.to_node_selector_term,
    Selector.to_node_selector,
)


def random_formula(random, labels, depth):
    """A selector, and whether Python's own logic says that it holds."""
    if not depth or random.random() < 0.2:
        test = random_test(random)
        return test, matches(test, labels)
    (a, a_holds), (b, b_holds) = (
        random_formula(random, labels, depth - 1) for _ in "ab"
    )
    operator = random.choice("&&|~")
    if operator == "~":
        return ~a, not a_holds
    return (
        (a & b, a_holds and b_holds) if operator == "&" else (a | b, a_holds or b_holds)
    )


def test_any_formula_means_the_same_in_each_form_that_can_say_it():
    random, said = Random(1), set()
    for _ in range(500):
        labels = random_labels(random)
        selector, holds = random_formula(random, labels, 3)
        assert matches(selector, labels) is holds
        for form in FORMS:
            written = selector
            with suppress(ValueError):
                written = form(selector)
                said.add(form)
            assert matches(written, labels) is holds
            assert parse(written) == selector
    assert said == {*FORMS}


def test_the_json_of_each_form():
    selector = A & (label("a") == "2") & (label("c") != "x") & ~B
    assert selector.to_label_selector().to_dict() == {
        "matchLabels": {"a": "1"},
        "matchExpressions": [
            {"key": "a", "operator": "In", "values": ["2"]},
            {"key": "c", "operator": "NotIn", "values": ["x"]},
            {"key": "b", "operator": "DoesNotExist"},
        ],
    }
    assert ((label("a") > 4) & NAME.not_in("x")).to_node_selector_term().to_dict() == {
        "matchExpressions": [{"key": "a", "operator": "Gt", "values": ["4"]}],
        "matchFields": [{"key": "metadata.name", "operator": "NotIn", "values": ["x"]}],
    }
    assert len(NAME.is_in("x", "y").to_node_selector().node_selector_terms) == 2
    assert to_query(A | label("a").is_in(["2", "1"])) == "a in (1,2)"


@pytest.mark.parametrize(
    ("selector", "refusing"),
    [
        (A | B, FORMS[:3]),
        (~(A & B), FORMS[:3]),
        (label("a") > 1, FORMS[1:2]),
        (~(label("a") > 1), FORMS),
        (A & (NAME == "x"), FORMS[:2]),
        (NAME == "not a name", FORMS[1:]),
        (field("spec.nodeName") == "x", FORMS[1:]),
        (parse(""), FORMS[2:]),
        (parse(None), FORMS[:3]),
    ],
    ids=lambda value: repr(value) if isinstance(value, Selector) else "",
)
def test_a_form_refuses_what_it_cannot_say(selector, refusing):
    for form in FORMS:
        if form in refusing:
            with pytest.raises(ValueError, match=r"cannot|metadata\.name|must be"):
                form(selector)
        else:
            assert parse(form(selector)) == selector


def test_negations_hold_where_the_label_is_absent():
    assert matches(~label("a").is_in("1"), {})
    assert matches(~(label("a") > 1), {}) and matches(~(label("a") < 1), {"a": "x"})


def test_pythons_own_logic_is_refused():
    for slip in (
        lambda: A and B,
        lambda: A or B,
        lambda: not A,
        lambda: 1 < label("a") < 5,
    ):
        with pytest.raises(TypeError, match="neither true nor false"):
            slip()
    with pytest.raises(TypeError, match="finish it"):
        A & label("b")


def test_absent_and_empty_selectors():
    for everything in "", {}, LabelSelector(), {"matchLabels": None}:
        assert matches(everything, None) and to_query(everything) == ""
    for nothing in None, NodeSelectorTerm(), NodeSelector(node_selector_terms=[]):
        assert not matches(nothing, {"a": "1"})
        with pytest.raises(ValueError, match="cannot say that nothing matches"):
            to_query(nothing)


def test_every_kind_of_selector_and_subject():
    service = Service.from_dict({"spec": {"selector": {"a": "1"}}})
    written = LabelSelector(match_labels={"a": "1"})
    pod = Pod(metadata=ObjectMeta(labels={"a": "1"}))
    subjects = pod, freeze(pod), pod.to_dict(), pod.metadata, pod.metadata.labels
    for selector in (
        A,
        "a=1",
        written,
        freeze(written),
        written.to_dict(),
        service.spec.selector,
    ):
        assert to_query(selector) == "a=1"
        assert all(matches(selector, subject) for subject in subjects)
        assert not any(matches(selector, other) for other in (Pod(), {}, None))
        assert selector & B == B & selector == A & B
    assert to_query({"matchLabels": "x"}) == "matchLabels=x"
    assert {pickle.loads(pickle.dumps(A))} == {A}


@pytest.mark.parametrize(
    "data",
    [
        {"app": "db"},
        {"matchLabels": {"a": "b,c"}},
        {"matchExpressions": [{"key": "a", "operator": "In"}]},
        {"matchExpressions": [{"key": "a", "operator": "Exists", "values": ["1"]}]},
        {"matchExpressions": [{"key": "a", "operator": "Gt", "values": ["1"]}]},
    ],
)
def test_an_invalid_label_selector_is_refused(data):
    with pytest.raises(ValueError, match=r"no field|must be|value|not one of"):
        matches(LabelSelector.from_dict(data), {})


def test_wrong_types_are_named():
    with pytest.raises(TypeError, match="got Service"):
        matches(Service(), {})
    with pytest.raises(TypeError, match="must be a str, not dict"):
        matches({"matchLabel": {"a": "1"}}, {})
    with pytest.raises(TypeError, match="labels or an object, not str"):
        matches(A, "a=1")
    with pytest.raises(ValueError, match="a: expected a string"):
        matches(A, {"a": 1})
    with pytest.raises(ValueError, match="matchExpressions: expected an object"):
        matches({"matchExpressions": ["a"]}, {})


def test_alternatives_are_bounded():
    selector = A
    with pytest.raises(ValueError, match="over 1000 alternatives"):
        for n in range(40):
            selector &= label(f"a{n}").exists() | label(f"b{n}").exists()
