"""With `old`, the verdict is that of a strict dry run of an update."""

import json
import time
from collections import Counter
from random import Random

import pytest

from kubetypes.runtime.validate.verdict import problems_in
from tests.runtime.validate.mutations import mutated
from tests.runtime.validate.update_cases import CASES, FIELDS, LOOSE, TIGHT, stored
from tests.support.nodes import node_of
from tests.support.server import running_server

pytestmark = pytest.mark.server

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
PATH = "/apis/checks.example.com/v1/namespaces/default/storeds"
STRICT = "?dryRun=All&fieldValidation=Strict"
NODE = node_of(TIGHT)
EVERYTHING = stored(
    "everything", spec={k: case[1] for k, case in FIELDS.items() if k != "repeats"}
)
DELETED = stored("deleted", {"finalizers": ["example.com/a"]})


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("updating")) as server:
        server.install(LOOSE)
        for old in (*(old for old, _, _ in CASES), EVERYTHING, DELETED):
            status, body = server.request("POST", PATH, old)
            assert status in (201, 409), body
        assert server.request("DELETE", f"{PATH}/deleted")[0] == 200
        status, body = server.request(
            "PATCH",
            f"{CRDS}/{TIGHT['metadata']['name']}",
            {"spec": TIGHT["spec"]},
            "application/merge-patch+json",
        )
        assert status == 200, body
        while server.request("POST", PATH + STRICT, stored("too-long"))[0] == 201:
            time.sleep(0.1)
        yield server


def live(server, name):
    return json.loads(server.request("GET", f"{PATH}/{name}")[1])


def refusal(server, old, new):
    name = old["metadata"]["name"]
    version = {"resourceVersion": live(server, name)["metadata"]["resourceVersion"]}
    body = new | {"metadata": new["metadata"] | version}
    status, body = server.request("PUT", f"{PATH}/{name}{STRICT}", body)
    assert status in (200, 400, 409, 422), body
    return None if status == 200 else json.loads(body)["message"]


def test_the_table_holds_the_servers_verdicts(server):
    answers = ((new, valid, refusal(server, old, new)) for old, new, valid in CASES)
    assert [a for a in answers if a[1] != (a[2] is None)] == []


@pytest.mark.parametrize(
    "metadata",
    [{}, {"finalizers": ["example.com/b"]}, {"uid": "1"}, {"namespace": "other"}],
)
def test_the_metadata_of_a_live_object(server, metadata):
    old, new = live(server, "deleted"), stored(
        "deleted", DELETED["metadata"] | metadata
    )
    assert bool(refusal(server, old, new)) == bool(metadata)
    assert bool(problems_in(new, NODE, old)) == bool(metadata)


def test_mutations_get_the_servers_verdict(server):
    schema = TIGHT["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    old, random = live(server, "everything"), Random(4)
    base = EVERYTHING | {"spec": EVERYTHING["spec"] | {"open": {"a": ""}}}
    verdicts, disagreements = Counter(), []
    for _ in range(600):
        new = mutated(base, schema, random, spared=["metadata"])
        message, problems = refusal(server, old, new), problems_in(new, NODE, old)
        verdicts[message is None] += 1
        if bool(message) != bool(problems):
            disagreements.append((message, problems))
    assert disagreements == []
    assert min(verdicts[True], verdicts[False]) > 100
