"""With the rules left in, `validate` and a real server give the same verdict."""

import json
import os
import re
from collections import Counter
from random import Random

import pytest

from kubetypes.graph.rules import CEL
from tests.runtime.cel.cases import CASES, cases_crd, documents_of
from tests.runtime.cel.conformance import KUBERNETES_DIFFERS, conformance_cases
from tests.runtime.cel.evaluating import validator, widget
from tests.runtime.cel.gateway_mistakes import gateway_mistakes
from tests.runtime.cel.laboratory import (
    ANSWERS,
    EXPRESSIONS,
    answers_in,
    laboratory_crd,
    random_spec,
    recorded_specs,
    revealing,
)
from tests.runtime.cel.serving import causes, dotted, install
from tests.runtime.cel.steering import Steering, crds_with_rules, distinct_sites
from tests.runtime.validate.mutations import mutated
from tests.runtime.validate.operators import operator_crds, operator_examples
from tests.support.schemas import crd, obj

pytestmark = pytest.mark.server


class Tally(Counter):
    """Compares verdicts and, where only rules fail, the paths that they blame."""

    def __init__(self, server):
        self.server, self.disagreements = server, []

    def compare(self, definition, validate, data, old=None):
        theirs = causes(self.server, definition, data, old)
        if theirs is None:
            return
        ours = validate(data, old)
        by_rule = bool(ours) and all(problem.reason == "rule" for problem in ours)
        paths = {dotted(problem.path) for problem in ours}
        if bool(ours) != bool(theirs) or (by_rule and paths != {*dict(theirs)}):
            self.disagreements.append((data, old, ours, theirs))
        outcome = "by rule" if by_rule else "by schema" if ours else "accepted"
        self["update" if old else "create", outcome] += 1

    def assert_agreed(self, fewest):
        print(self.total(), sorted(self.items()))
        assert self.disagreements == []
        assert self.total() >= fewest
        for request in ("create", "update"):
            assert min(self[request, "by rule"], self[request, "accepted"]) >= 20


def test_the_server_gives_the_problems_that_the_cases_expect(server):
    definition = install(server, cases_crd("Case"))
    for case in CASES:
        found = dict(causes(server, definition, *documents_of(case, "Case")))
        expected = [problem.partition("=") for problem in case.problems]
        assert found.keys() == {dotted(path) for path, _, _ in expected}, case
        for path, _, message in expected:
            assert found[dotted(path)].endswith(message), case


def test_every_function_gives_the_servers_value(server):
    definition = install(server, laboratory_crd("Lab", map(revealing, EXPRESSIONS)))
    validate, random = validator(definition), Random(1)

    def ask(spec):
        found = causes(server, definition, widget(spec, "Lab"))
        return answers_in(message for _, message in found)

    columns = [*map(ask, recorded_specs())]
    lines = [json.dumps([e, *(column[e] for column in columns)]) for e in EXPRESSIONS]
    if os.environ.get("KUBETYPES_UPDATE_SNAPSHOTS"):
        ANSWERS.write_text("\n".join(lines) + "\n")
    assert ANSWERS.read_text().splitlines() == lines
    for spec in (random_spec(random) for _ in range(100)):
        ours = validate(widget(spec, "Lab"))
        assert answers_in(problem.message for problem in ours) == ask(spec), spec


def test_our_own_rules_decide_creates_and_updates_as_on_the_server(server):
    rules = [
        {"rule": f"self.chosen != {number} || {rule}", "message": str(number)}
        for number, rule in enumerate(
            f"[{expression}] == [dyn({expression.replace('self.', other)})]"
            for expression in EXPRESSIONS
            for other in ("oldSelf.", "self.twin.")
        )
    ]
    definition = laboratory_crd("Twin", rules)
    spec = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    fields = spec["properties"]["spec"]["properties"]
    fields |= {"twin": obj(dict(fields)), "chosen": {"type": "integer"}}
    definition = install(server, definition)
    validate, random, tally = validator(definition), Random(2), Tally(server)
    for chosen in range(len(rules)):
        new, other = random_spec(random), random_spec(random)
        other = random.choice([new, other, other])
        data = widget({**new, "twin": other, "chosen": chosen}, "Twin")
        old = None if chosen % 2 else widget(other, "Twin")
        tally.compare(definition, validate, data, old)
    tally.assert_agreed(500)


@pytest.mark.upstream
def test_where_we_depart_from_cel_spec_the_server_does_too(server):
    variables = {"str_var": "'%.6e'", "x": "duration('123.321456789s')"}
    sources = [
        re.sub(r"^\w+(?=\.)", lambda name: variables[name[0]], case.source)
        for case in conformance_cases()[0]
        if case.name in KUBERNETES_DIFFERS
    ]
    # A constant that is in error would keep the CRD from being installed.
    sources = [re.sub(r"ip\(", "ip(self.s + ", source) for source in sources]
    path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All"
    rules = [
        rule
        for rule in map(revealing, sources)
        if server.request("POST", path, laboratory_crd("Spec", [rule]))[0] == 201
    ]
    definition = install(server, laboratory_crd("Spec", rules))
    data = widget({"s": ""}, "Spec")
    theirs = answers_in(message for _, message in causes(server, definition, data))
    assert len(theirs) == 23  # It refuses to compile the rest.
    assert answers_in(p.message for p in validator(definition)(data)) == theirs


@pytest.mark.upstream
def test_operators_examples_with_random_edits(server):
    by_kind = {
        (crd["spec"]["group"], crd["spec"]["names"]["kind"]): install(server, crd)
        for crd in operator_crds()
        if CEL in repr(crd)
    }
    validate, random, tally = validator(*by_kind.values()), Random(3), Tally(server)
    for example, schema in operator_examples():
        key = example["apiVersion"].partition("/")[0], example["kind"]
        if key not in by_kind:
            continue
        example = {**example, "metadata": {"name": "a"}}
        steering = Steering(schema["properties"]["spec"], random)
        old = {**example, "spec": steering.changed(example["spec"])}
        data = {**old, "spec": steering.changed(old["spec"])}
        odd = mutated(example, schema, random, spared=["metadata"])
        for pair in (old, None), (odd, None), (data, old), (old, example):
            tally.compare(by_kind[key], validate, *pair)
    for data in gateway_mistakes():
        tally.compare(
            by_kind["gateway.networking.k8s.io", data["kind"]], validate, data
        )
    tally.assert_agreed(600)


@pytest.mark.upstream
def test_every_rule_of_the_catalog_on_values_steered_towards_it(server):
    """Each schema with rules becomes a field of its own, so that values reach it."""
    sites, random, tally = distinct_sites(crds_with_rules()), Random(4), Tally(server)
    groups = {
        f"Site{start}": {
            f"f{n}": _alone(site) for n, site in enumerate(sites[start:][:10])
        }
        for start in range(0, len(sites), 10)
    }
    # All at once, as the server holds back each create just after an install.
    definitions = [install(server, crd(obj(groups[kind]), kind)) for kind in groups]
    validate = validator(*definitions)
    for definition, (kind, fields) in zip(definitions, groups.items(), strict=True):
        for name, site in fields.items():
            steering = Steering(site, random)
            for _ in range(3):
                before = steering.value()
                old = widget({name: before}, kind)
                data = widget({name: steering.changed(before)}, kind)
                tally.compare(definition, validate, old)
                tally.compare(definition, validate, data, old)
    tally.assert_agreed(1200)


def _alone(site):
    """A kind's root has a name without declaring it. A plain field must declare it."""
    if "metadata" not in site.get("properties", ()):
        return site
    metadata = obj({"name": {"type": "string", "maxLength": 253}}, required=["name"])
    return {**site, "properties": site["properties"] | {"metadata": metadata}}
