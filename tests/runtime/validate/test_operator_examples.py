"""`validate` and `json_schema` on upstream's fixtures and on operators' examples."""

import json
from functools import cache
from random import Random

import k8s_models as k8s
import pytest
from jsonschema import Draft202012Validator

from tests.runtime.validate.json_schemas import checked
from tests.runtime.validate.mutations import mutated
from tests.runtime.validate.operators import operator_examples, operator_package
from tests.support.upstream import FIXTURES, SHARED

pytestmark = pytest.mark.upstream

BEYOND_JSON_SCHEMA = ("has the same", "format date-time")


def test_a_servers_pods_are_valid():
    pods = k8s.from_json((SHARED / "bench/pods.json").read_bytes())
    assert k8s.validate(pods) == []
    Draft202012Validator(k8s.json_schema(type(pods))).validate(pods.to_dict())


def test_fixtures_have_the_right_shape():
    """Their values are made up, so they break enums and the server's own rules."""
    seen = 0
    for path in sorted(FIXTURES.glob("*.json")):
        data = json.loads(path.read_bytes())
        try:
            cls = k8s.kind_class(data.get("apiVersion", ""), data.get("kind", ""))
        except k8s.UnknownKind:
            continue
        reasons = {problem.reason for problem in k8s.validate(cls.from_dict(data))}
        assert reasons.isdisjoint({"type", "unknown-field"}), path.name
        errors = Draft202012Validator(k8s.json_schema(cls)).iter_errors(data)
        assert {error.validator for error in errors} <= {"enum"}, path.name
        seen += 1
    assert seen >= 100


def test_json_schema_agrees_with_validate(tmp_path_factory):
    package = operator_package(tmp_path_factory.getbasetemp())
    validator = cache(lambda cls: checked(package.json_schema(cls)))
    examples, random = operator_examples(), Random(4)
    mutants = [
        mutated(*random.choice(examples), random, spared=("metadata", "status"))
        for _ in range(2000)
    ]
    refused = 0
    for data in [data for data, _ in examples] + mutants:
        try:
            instance = package.from_dict(data)
        except package.DecodeError:
            continue
        problems = [
            problem
            for problem in package.validate(instance)
            if problem.steps[:1] not in (("metadata",), ("status",))
            and problem.reason != "rule"
        ]
        if any(words in str(problems) for words in BEYOND_JSON_SCHEMA):
            continue
        errors = [e.message for e in validator(type(instance)).iter_errors(data)]
        assert bool(errors) == bool(problems), (data["kind"], errors, problems)
        refused += bool(problems)
    assert refused > 300
