"""`validate` gives the verdict of a strict dry run."""

import json
from collections import Counter
from random import Random

import k8s_models as k8s
import pytest
from k8s_models._kinds import KINDS

from kubetypes.runtime.validate.formats import format_test, searcher
from tests.runtime.validate import cases, sparse_objects
from tests.runtime.validate.mutations import mutated
from tests.runtime.validate.operators import (
    operator_crds,
    operator_examples,
    operator_package,
)
from tests.runtime.validate.random_patterns import random_pattern, random_text
from tests.support.generating import generate
from tests.support.schemas import STRING, array, crd, obj
from tests.support.server import running_server

pytestmark = pytest.mark.server

STRICT = "?dryRun=All&fieldValidation=Strict"
MUTATIONS = 1500


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server of its own, as these tests install many CRDs."""
    with running_server(tmp_path_factory.mktemp("validating")) as running:
        yield running


def refusal(server, package, data):
    """The server's message, or None if it accepts the object."""
    cls = package.kind_class(data["apiVersion"], data["kind"])
    path = cls.url_path("default" if cls.NAMESPACED else None)
    status, body = server.request("POST", path + STRICT, data)
    assert status in (201, 400, 422), body
    return None if status == 201 else json.loads(body)["message"]


def test_the_tables_hold_the_servers_verdicts(server, tmp_path):
    server.install(*cases.CRDS)
    package = generate(tmp_path, *cases.CRDS)
    for data, valid in cases.CASES:
        message = refusal(server, package, data)
        assert (message is None) == valid, (data, message)


def test_the_server_does_without_some_required_fields(server):
    for data in sparse_objects.OBJECTS:
        assert refusal(server, k8s, data) is None


def test_mutated_examples_get_the_servers_verdict(server, tmp_path_factory):
    package = operator_package(tmp_path_factory.getbasetemp())
    server.install(*operator_crds())
    examples, random = operator_examples(), Random(1)
    for data, _ in examples:
        data["metadata"].pop("namespace", None)
    mutants = [mutated(*random.choice(examples), random) for _ in range(MUTATIONS)]

    verdicts, disagreements = Counter(), []
    for data in [data for data, _ in examples] + mutants:
        message = refusal(server, package, data)
        problems = cases.problems_of(package, data)
        # No class can hold a malformed time, even in a status that the server drops.
        unreadable = problems and isinstance(problems[0], package.DecodeError)
        if unreadable and problems[0].steps[0] == "status" and not message:
            verdicts["dropped status"] += 1
            continue
        if bool(message) != bool(problems):
            disagreements.append((data["kind"], message, problems))
        verdicts[type(problems[0]).__name__ if problems else "valid"] += 1
    assert disagreements == []
    assert min(verdicts["valid"], verdicts["Problem"]) > MUTATIONS / 5


def refused_texts(server, kind, schemas, texts):
    """For each schema, which of its texts the server refuses."""
    fields = {f"f{number}": array(schema) for number, schema in enumerate(schemas)}
    server.install(crd(obj(fields), kind, "checks.example.com"))
    path = f"/apis/checks.example.com/v1/namespaces/default/{kind.lower()}s{STRICT}"
    for name, values in zip(fields, texts, strict=True):
        _, body = server.request(
            "POST", path, cases.document(kind, spec={name: values})
        )
        causes = json.loads(body).get("details", {}).get("causes", [])
        places = {cause["field"] for cause in causes}
        yield {text for n, text in enumerate(values) if f"spec.{name}[{n}]" in places}


def test_random_patterns_match_as_in_go(server):
    random = Random(2)
    patterns = [random_pattern(random) for _ in range(400)]
    texts = [random_text(random) for _ in range(40)]
    schemas = [{**STRING, "pattern": pattern} for pattern in patterns]
    results = refused_texts(server, "Pattern", schemas, [texts] * len(patterns))
    for pattern, refused in zip(patterns, results, strict=True):
        assert {t for t in texts if not searcher(pattern)(t)} == refused, pattern


def test_formats_agree_on_near_misses(server):
    random = Random(3)

    def near(text):
        at = random.randrange(len(text) + 1)
        inserted = random.choice(["", "", *"019afTz -.:/@%[]<é"])
        return text[:at] + inserted + text[at + random.randrange(2) :]

    names = [name for name in cases.FORMATS if format_test(name)]
    seeds = [[*good, *bad] for good, bad in map(cases.FORMATS.get, names)]
    texts = [[near(random.choice(known)) for _ in range(300)] for known in seeds]
    schemas = [{**STRING, "format": name} for name in names]
    results = refused_texts(server, "Format", schemas, texts)
    wrong = {
        (name, text, text in refused)
        for name, values, refused in zip(names, texts, results, strict=True)
        for text in values
        if bool(format_test(name)(text)) == (text in refused)
    }
    assert not wrong, "\n".join(map(str, sorted(wrong)))


def test_what_the_server_returns_has_no_problems(server):
    event = {
        "metadata": {"name": "a"},
        "involvedObject": {"namespace": "default"},
    }
    pod = {"spec": {"containers": [{"name": "a", "image": "a"}]}}
    labels = {"a": "b"}
    workload = {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, **pod},
    }
    for path, data in {
        "/api/v1/namespaces/default/events": event,
        "/api/v1/namespaces/default/pods": pod,
        "/api/v1/nodes": {},
        "/apis/apps/v1/namespaces/default/daemonsets": {"spec": workload},
        "/apis/apps/v1/namespaces/default/statefulsets": {"spec": workload},
        "/apis/storage.k8s.io/v1/csinodes": {"spec": {}},
    }.items():
        status, body = server.request("POST", path, {"metadata": {"name": "a"}, **data})
        assert status == 201, body

    seen = set()
    for kind, versions in KINDS.items():
        for cls in (k8s.kind_class(version, kind) for version in versions):
            # Asked for ComponentStatuses, the server would probe other programs.
            if kind.endswith("List") and cls.PLURAL not in ("", "componentstatuses"):
                status, body = server.request("GET", cls.url_path())
                if status == 200:
                    listed = cls.from_json(body)
                    assert k8s.validate(listed) == [], kind
                    seen.update(item.KIND for item in listed.items)
    assert seen > {"Event", "Pod", "Node", "DaemonSet", "StatefulSet", "CSINode"}
