"""google/cel-spec's cases, and the rules of real CRDs."""

import pytest

from kubetypes.graph.cel.parser import parse
from kubetypes.graph.cel.tokens import CelSyntaxError
from kubetypes.graph.rules import CEL
from kubetypes.runtime.cel.values import CelError
from tests.runtime.cel.conformance import ERROR, KUBERNETES_DIFFERS, conformance_cases
from tests.runtime.cel.evaluating import evaluate, validator
from tests.runtime.cel.gateway_mistakes import gateway_mistakes
from tests.runtime.cel.steering import crds_with_rules, schemas_with_rules
from tests.runtime.validate.operators import operator_crds

pytestmark = pytest.mark.upstream


def passes(case):
    try:
        value = evaluate(case.source, **case.variables)
    except (CelError, CelSyntaxError):
        value = ERROR
    is_same = value == case.expected or repr(value) == repr(case.expected)
    return is_same and type(value) is type(case.expected)


def test_cel_spec():
    cases, needing_messages = conformance_cases()
    assert (len(cases), needing_messages) == (1462, 112)
    failed = [case for case in cases if not passes(case)]
    # A rule has only `self` and `oldSelf`, so no variable can have dots in its name.
    dotted = [case for case in failed if "." in "".join(case.variables)]
    assert len(dotted) == 4
    assert {case.name for case in failed if case not in dotted} == KUBERNETES_DIFFERS


def test_every_rule_of_the_catalog_parses():
    rules = [
        rule
        for crd in crds_with_rules()
        for version in crd["spec"]["versions"]
        for schema in schemas_with_rules(version["schema"]["openAPIV3Schema"])
        for rule in schema[CEL]
    ]
    print(len(rules), len({rule["rule"] for rule in rules}))
    assert len(rules) > 1800
    assert all(parse(rule["rule"]) is not None for rule in rules)


def test_mistakes_in_gateway_apis_kinds_are_caught():
    validate = validator(
        *(c for c in operator_crds() if "gateway" in c["spec"]["group"])
    )
    for data in gateway_mistakes():
        assert {problem.reason for problem in validate(data)} == {"rule"}, data
