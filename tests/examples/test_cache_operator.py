import time

import pytest

from tests.examples.running import Example
from tests.support.cluster import attempt, send
from tests.support.server import running_server

pytestmark = pytest.mark.server

CACHE = "/apis/example.com/v1/namespaces/default/caches/sessions"
DEPLOYMENT = "/apis/apps/v1/namespaces/default/deployments/sessions-cache"
MERGE_PATCH = "application/merge-patch+json"


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """Other tests may have a Cache of another shape."""
    with running_server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="module")
def example(own_server, tmp_path_factory):
    found = Example("cache-operator", tmp_path_factory.mktemp("operator"), own_server)
    _, generate, install, create, _ = found.commands
    found.run(f"{generate} && {install}")
    own_server.wait_for("/apis/example.com/v1/caches")
    found.run(create)
    return found


@pytest.fixture
def log(example):
    """Of the operator, which runs during the test."""
    path = example.folder / "operator.log"
    with path.open("w") as output:
        process = example.start(
            f"RESYNC_SECONDS=0.3 exec {example.commands[-1]}", output
        )
        yield path
        process.kill()
        process.wait()


def test_the_operator_under_kopf(own_server, log):
    def until(path, holds):
        deadline = time.monotonic() + 60
        while not ((found := attempt(own_server, "GET", path)) and holds(found)):
            assert time.monotonic() < deadline, log.read_text()[-4000:]
            time.sleep(0.1)
        return found

    def edit(path, **fields):
        return send(own_server, "PATCH", path, fields, MERGE_PATCH)

    def condition(cache):
        return cache.get("status", {}).get("conditions", [{}])[0]

    cache = until(CACHE, lambda c: condition(c).get("status") == "False")
    deployment = send(own_server, "GET", DEPLOYMENT)
    assert (
        deployment["metadata"]["ownerReferences"][0]["uid"] == cache["metadata"]["uid"]
    )
    pod = deployment["spec"]["template"]["spec"]
    assert pod["containers"][0]["resources"]["requests"]["cpu"] == "500m"
    assert {"affinity", "tolerations", "topologySpreadConstraints"} <= pod.keys()

    # No controller runs here, so the test reports the rollout.
    counts = dict.fromkeys(("replicas", "updatedReplicas", "readyReplicas"), 2)
    edit(f"{DEPLOYMENT}/status", status=counts | {"observedGeneration": 1})
    until(CACHE, lambda c: condition(c)["status"] == "True")
    assert "Drift" not in log.read_text()  # Not 500m for 0.5, nor any default.

    edit(DEPLOYMENT, spec={"replicas": 5})
    until(DEPLOYMENT, lambda d: d["spec"]["replicas"] == 2)
    assert "spec.replicas: change 5 to 2" in log.read_text()

    edit(CACHE, spec={"tolerations": None})
    until(DEPLOYMENT, lambda d: "tolerations" not in d["spec"]["template"]["spec"])
    until(CACHE, lambda c: condition(c)["observedGeneration"] == 2)
    assert "Traceback" not in log.read_text()


def test_types(example):
    assert "Success" in example.run("python -m mypy --strict cache_operator.py")
