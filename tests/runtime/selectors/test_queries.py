"""test_against_server.py proves the tables here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models.batch.v1 import Job
from k8s_models.core.v1 import Event, Node, Pod, ReplicationController
from k8s_models.selectors import field, label, matches, parse, to_query

from tests.runtime.selectors.cases import (
    INVALID_FIELD_QUERIES,
    INVALID_QUERIES,
    LABELS,
    QUERIES,
)


@pytest.mark.parametrize("expected", QUERIES)
def test_label_queries(expected):
    for query in QUERIES[expected]:
        assert matches(query, LABELS) is expected, query
        assert parse(to_query(query)) == parse(query)


@pytest.mark.parametrize("query", INVALID_QUERIES)
def test_invalid_label_queries(query):
    with pytest.raises(ValueError, match=r"expected a requirement|must be|needs"):
        parse(query)


@pytest.mark.parametrize("query", INVALID_FIELD_QUERIES)
def test_invalid_field_queries(query):
    with pytest.raises(ValueError, match="path"):
        parse(query, fields=True)


@pytest.mark.parametrize("text", ["a,b", "a)", "a=b", "!a", "a b", "a\n"])
def test_text_cannot_change_a_querys_meaning(text):
    for build in (
        label,
        field,
        label("a").equals,
        label("a").is_in,
        label("a").less_than,
    ):
        with pytest.raises(ValueError, match=r"must be|not a field's path"):
            build(text)


def test_a_fields_value_is_escaped():
    assert to_query(field("type") != "a,b=\\") == r"type!=a\,b\=\\"


@given(st.text("a\\,=! \n"))
def test_any_value_of_a_field_survives_a_query(value):
    selector = field("spec.a").equals(value) & field("spec.b").not_in(value, "b")
    assert parse(to_query(selector)) == selector
    assert matches(to_query(selector), {"spec": {"a": value, "b": "c"}})


def test_text_is_on_fields_if_it_compares_a_path():
    assert parse("spec.nodeName==a") == field("spec.nodeName").equals("a")
    assert parse("type=a,metadata.name!=b") == (field("type") == "a") & (
        field("metadata.name") != "b"
    )
    assert parse("spec.x=a", fields=False) == label("spec.x").equals("a")
    assert parse("metadata.example.com/x=a") == (label("metadata.example.com/x") == "a")
    assert matches("spec.x=a", {"spec.x": "a"})


@pytest.mark.parametrize(
    ("cls", "data", "query"),
    [
        (Pod, {}, "spec.nodeName=,spec.hostNetwork=false,status.phase!=Running"),
        (Pod, {"spec": {"nodeName": "a"}}, "spec.host=a"),
        (Pod, {"spec": {"hostNetwork": True}}, "spec.hostNetwork=true"),
        (Node, {}, "spec.unschedulable=false,metadata.namespace="),
        (ReplicationController, {}, "status.replicas=0"),
        (Job, {}, "status.successful=0,,="),
        (Job, {"status": {"succeeded": 2}}, "status.successful=2"),
        (Event, {"reportingComponent": "a"}, "source=a"),
        (Event, {"reportingComponent": "a", "source": {"component": "b"}}, "source=b"),
    ],
)
def test_fields_read_as_on_the_server(cls, data, query):
    selector, instance = parse(query, fields=True), cls.from_dict(
        data | {"metadata": {}}
    )
    assert matches(selector, instance) and matches(selector, instance.to_dict())
    assert not matches(~selector, instance)


def test_fields_that_cannot_be_matched_are_refused():
    with pytest.raises(ValueError, match="did you mean 'nodeName'"):
        matches("spec.nodename=a", Pod())
    with pytest.raises(ValueError, match="not a string, an integer or a boolean"):
        matches(field("spec") == "a", {"spec": {}})
    with pytest.raises(TypeError, match="needs an object, not labels"):
        matches(field("spec.nodeName") == "a", {"a": "b"})
