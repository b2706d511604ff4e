"""The rules for built-in kinds, against a real API server."""

import json
import random

import pytest

from kubetypes.runtime.model.text import load_yaml_documents
from kubetypes.runtime.server.gates import ON_SINCE
from tests.runtime.rules.cases import MANIFESTS, read_cases
from tests.runtime.rules.mutating import Mutator
from tests.runtime.rules.verdicts import (
    GATED_RELEASE,
    SERVER_RELEASE,
    apply,
    kinds,
    node_of,
    problems,
    refusal,
    url_of,
)
from tests.support.server import running_server
from tests.support.upstream import CNPG_SAMPLES, SHARED, cnpg_release

pytestmark = pytest.mark.server

_LEFT_OUT = ("WebhookConfiguration", "CustomResourceDefinition", "APIService")
_UNGATED = [m for m in MANIFESTS.values() if not m["kind"].startswith("Mutating")]
_NOT_IN_SERVER = """
    CSIServiceAccountTokenSecrets MutablePodResourcesForSuspendedJobs
    RestartAllContainersOnContainerExits VolumeLimitScaling
"""


@pytest.fixture(scope="module")
def gated_server(tmp_path_factory):
    later = {gate for gate, first in ON_SINCE.items() if first > SERVER_RELEASE}
    gates = later - {*_NOT_IN_SERVER.split()}
    gates |= {"ClusterTrustBundle", "MutatingAdmissionPolicy"}
    flag = "--feature-gates " + ",".join(f"{gate}=true" for gate in gates)
    folder = tmp_path_factory.mktemp("gated")
    with running_server(folder, flag, "--allow-privileged") as running:
        yield running


def share_caught(server, manifests, seed, count, release=SERVER_RELEASE):
    """Of the mutations that the server refuses. It fails on a false alarm."""
    corpus = [(manifest, node_of(manifest)) for manifest in manifests]
    chance = random.Random(seed)
    mutator = Mutator(corpus, chance, SERVER_RELEASE)
    weights = [len(json.dumps(manifest)) ** 0.5 for manifest in manifests]
    caught = refused = 0
    for pair in chance.choices(corpus, weights, k=count):
        mutated = mutator.mutated(*pair)
        reason, found = refusal(server, mutated), problems(mutated, None, release)
        assert reason != "" or not found, (found, mutated)
        refused += bool(reason)
        caught += bool(reason and found)
    print(f"seed {seed}: caught {caught} of {refused} refused, in {count} mutations")
    assert refused > count / 5
    return caught / refused


def misjudged(server, *tables):
    return [
        (case.title, reason)
        for table in tables
        for case in read_cases(table)
        if bool(reason := refusal(server, case.after)) != bool(case.paths)
    ]


def test_the_tables_of_creates(server):
    assert [m["metadata"] for m in _UNGATED if refusal(server, m) != ""] == []
    assert misjudged(server, "cases.txt", "bounds.txt") == []


def test_the_table_of_later_gates(gated_server):
    assert [t for t, m in MANIFESTS.items() if refusal(gated_server, m) != ""] == []
    assert misjudged(gated_server, "gated.txt") == []


def test_mutations_with_later_gates(gated_server):
    sound = [case.after for case in read_cases("gated.txt") if not case.paths]
    assert share_caught(gated_server, sound, 11, 600, GATED_RELEASE) >= 0.9


def test_the_table_of_updates(server):
    cases = read_cases("updates.txt")
    stored = {url_of(case.before, named=True): case.before for case in cases}
    try:
        for case in cases:
            reason, live = apply(server, case.before, dry_run=False)
            assert reason == "", case.title
            assert bool(apply(server, case.after)[0]) == bool(case.paths), case.title
            assert bool(problems(case.after, live)) == bool(case.paths), case.title
            assert problems(live) == problems(live, case.before) == [], case.title
    finally:
        for url in stored:
            no_finalizers = {"metadata": {"finalizers": None}}
            server.request("PATCH", url, no_finalizers, "application/merge-patch+json")
            server.request("DELETE", f"{url}?propagationPolicy=Background")


def test_mutations_of_our_manifests(server):
    assert share_caught(server, _UNGATED, seed=11, count=1000) >= 0.9


@pytest.mark.upstream
def test_mutations_of_published_manifests(server):
    """No rule was learnt from these."""
    found = {}
    for path in [cnpg_release("1.30.0"), *sorted(CNPG_SAMPLES.rglob("*.yaml"))]:
        for manifest in load_yaml_documents(path.read_bytes()):
            key = manifest.get("apiVersion"), manifest.get("kind")
            # The server would call a webhook, and we have no rules for CRDs.
            if key in kinds(SERVER_RELEASE) and not key[1].endswith(_LEFT_OUT):
                manifest.get("metadata", {}).pop("namespace", None)
                found[json.dumps(manifest)] = manifest
    assert share_caught(server, [*found.values()], seed=11, count=600) >= 0.9


def test_the_servers_own_objects_have_no_problem(server):
    seen = 0
    for (version, name), node in kinds(SERVER_RELEASE).items():
        prefix = f"/apis/{version}" if node.kind.group else "/api/v1"
        # To list ComponentStatus, the server would call other components.
        if "items" not in node.fields and name != "ComponentStatus":
            status, body = server.request("GET", f"{prefix}/{node.kind.plural}")
            for item in (json.loads(body).get("items") or ()) if status == 200 else ():
                item |= {"apiVersion": version, "kind": name}
                assert problems(item) == problems(item, item) == [], item["metadata"]
                seen += 1
    assert seen > 50


@pytest.mark.upstream
def test_stored_pods_have_no_problem():
    pods = json.loads((SHARED / "bench/pods.json").read_bytes())
    assert problems(pods) == problems(pods, pods) == []
