"""How rules are found, run and reported."""

import pytest

from tests.runtime.cel.cases import CASES, EMBEDDED, OPEN, cases_crd, documents_of
from tests.runtime.cel.evaluating import ruled, validator, widget
from tests.support.schemas import INTEGER, STRING, array, crd, obj


@pytest.fixture(scope="module")
def validate():
    return validator(cases_crd())


def messages(schema, spec, old=None):
    found = validator(crd(schema))(widget(spec), old and widget(old))
    return [str(problem) for problem in found]


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(case.spec))
def test_the_problems_are_the_servers(validate, case):
    found = {p.path: p.message for p in validate(*documents_of(case))}
    expected = [problem.partition("=") for problem in case.problems]
    assert found.keys() == {path for path, _, _ in expected}
    for path, _, message in expected:
        assert found[path] == message or not message


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("self.n +", "unexpected end at character 9"),
        ("self.n.novel(1)", "there is no novel for (int, int)"),
        ("request.n == 1", "there is no variable request"),
        ("self.n", "expected bool, got int"),
        ("self.m == 1", "no such key: m"),
        ("__import__('os') == 1", "there is no __import__ for (string)"),
        ("self.n.__class__ == 1", "no such key: __class__"),
        ("'a'.matches('(?=a)')", "the pattern is not a regular expression of Go's"),
    ],
)
def test_a_rule_that_cannot_be_evaluated_is_reported_even_if_unchanged(rule, cause):
    schema = ruled(obj({"n": INTEGER}), rule)
    expected = [f"spec: {cause}, evaluating rule: {rule}"]
    assert messages(schema, {"n": 1}) == expected
    assert messages(schema, {"n": 1}, old={"n": 1}) == expected


def test_no_rule_runs_where_the_server_runs_none():
    never = ruled(INTEGER, "false")
    schema = obj(
        {
            "untyped": {**OPEN, "properties": {"n": never}},
            "either": {**INTEGER, "anyOf": [ruled({}, "false")]},
        }
    )
    assert messages(schema, {"untyped": {"n": 1}, "either": 1}) == []


def test_the_rules_of_one_object_share_a_budget():
    schema = array(ruled(INTEGER, "lists.range(900000).size() > 0"))
    (message,) = messages(schema, [1] * 50)
    assert message.startswith("spec[11]: too costly")


def test_an_error_does_not_show_the_value():
    rules = "int(self) > 0", "{'a': true}[self]", "isIP(string(ip(self)))"
    rules += "duration(self) == null", "self.matches(self)", "quantity(self) == null"
    found = messages(ruled(STRING, *rules), "(hunter2")
    assert len(found) == len(rules)
    assert "hunter2" not in str(found)


def test_a_message_expression_sees_no_password_and_no_secrets_data():
    def telling(schema, text):
        return ruled(schema, {"rule": "false", "messageExpression": text})

    data = {"type": "object", "additionalProperties": telling(STRING, "'is ' + self")}
    fields = {
        "user": STRING,
        "word": {**STRING, "format": "password"},
        "secret": obj({"stringData": data}, **EMBEDDED),
    }
    text = "[self.user, self.word.upperAscii(), self.secret.stringData.k].join(' ')"
    secret = {"apiVersion": "v1", "kind": "Secret", "stringData": {"k": "hunter2"}}
    spec = {"user": "ann", "word": "hunter2", "secret": secret}
    assert messages(telling(obj(fields), text), spec) == [
        "spec.secret.stringData.k: is ***",
        "spec: ann *** ***",
    ]


def test_includes_comes_with_1_37():
    rules = "self.tags.includes('a')", "self.tag.includes('a') || self.tag == 'b'"
    definition = crd(ruled(obj({"tags": array(STRING), "tag": STRING}), *rules))
    later = validator(definition, release="1.37.0")
    assert later(widget({"tags": ["b", "a"], "tag": "a"})) == []
    assert [p.message for p in later(widget({"tags": ["ab"], "tag": "ab"}))] == [
        f"failed rule: {rule}" for rule in rules
    ]
    found = validator(definition, release="1.36.0")(widget({"tags": ["a"], "tag": "b"}))
    assert [p.message.partition(",")[0] for p in found] == [
        "there is no includes before Kubernetes 1.37"
    ] * 2
