"""`fits_node` and the placements against kube-scheduler."""

import json
import subprocess
import time
from random import Random

import pytest
from k8s_models.core.v1 import Pod
from k8s_models.selectors import (
    HOSTNAME,
    ZONE,
    fits_node,
    keep_apart,
    keep_together,
    label,
    place,
    prefer_nodes,
    require_nodes,
    spread,
)

from tests.runtime.selectors.cases import KEYS, VALUES, random_labels
from tests.support.server import binary, running_server

pytestmark = pytest.mark.server

PODS = "/api/v1/namespaces/default/pods"
CONTAINERS = [{"name": "a", "image": "a"}]
CORDON = "node.kubernetes.io/unschedulable"
EFFECTS = ["NoSchedule", "NoExecute", "PreferNoSchedule"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A server of its own, so that no other test's pods are scheduled."""
    folder = tmp_path_factory.mktemp("scheduler")
    with running_server(folder) as server, (folder / "scheduler.log").open("wb") as log:
        flags = ["--secure-port=0", "--leader-elect=false", "--kube-api-qps=1000"]
        command = [binary("kube-scheduler"), *flags, "--kubeconfig", server.kubeconfig]
        with subprocess.Popen(command, stdout=log, stderr=log) as scheduler:
            try:
                yield server
            finally:
                scheduler.kill()


def add_node(server, name, labels, spec):
    room = {"pods": "99", "cpu": "1", "memory": "1Gi"}
    node = {
        "metadata": {"name": name, "labels": labels},
        "status": {"allocatable": room},
    }
    status, reply = server.request("POST", "/api/v1/nodes", node)
    assert status == 201, reply
    # This also takes off the taint that the server gives a new node.
    patch, merge = {"spec": {"taints": None} | spec}, "application/merge-patch+json"
    status, reply = server.request("PATCH", f"/api/v1/nodes/{name}", patch, merge)
    assert status == 200, reply
    return json.loads(reply)


def add_pod(server, pod):
    status, reply = server.request("POST", PODS, pod)
    assert status == 201, reply


def nodes_of_pods(server):
    """Each pod's node, or None, once the scheduler has judged them all."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        pods = json.loads(server.request("GET", PODS)[1])["items"]
        if all(pod["status"].get("conditions") for pod in pods):
            return {p["metadata"]["name"]: p["spec"].get("nodeName") for p in pods}
        time.sleep(0.3)
    raise TimeoutError("the scheduler has not judged every pod")


def wait_until_seen(server, node):
    """The scheduler learns of nodes in order, so it then knows all before this one."""
    spec = {"containers": CONTAINERS, "nodeSelector": {HOSTNAME: node}}
    add_node(server, node, {HOSTNAME: node}, {})
    add_pod(server, {"metadata": {"name": node}, "spec": spec})
    deadline = time.monotonic() + 120
    while not nodes_of_pods(server)[node]:
        assert time.monotonic() < deadline
        time.sleep(0.3)


def random_term(random, name):
    term = {"matchExpressions": [], "matchFields": []}
    for _ in range(random.choice([0, 1, 1, 1, 2])):
        operator = random.choice(["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"])
        count = 0 if "Exist" in operator else 2 if "In" in operator else 1
        values = random.sample(VALUES, count)
        expression = {
            "key": random.choice(KEYS),
            "operator": operator,
            "values": values,
        }
        term["matchExpressions"].append(expression)
    if random.random() < 0.3:
        operator, value = random.choice(["In", "NotIn"]), random.choice([name, "other"])
        expression = {"key": "metadata.name", "operator": operator, "values": [value]}
        term["matchFields"].append(expression)
    return term


def random_toleration(random):
    key, effect = random.choice(["", "a", "b", CORDON]), random.choice(["", *EFFECTS])
    if not key or random.random() < 0.4:
        return {"key": key, "operator": "Exists", "effect": effect}
    operator, value = random.choice(["", "Equal"]), random.choice(["", "x"])
    return {"key": key, "operator": operator, "value": value, "effect": effect}


def random_spec(random, name):
    spec = {"containers": CONTAINERS, "nodeSelector": {"case": name}}
    if random.random() < 0.15:
        spec["nodeSelector"][random.choice(KEYS)] = random.choice(VALUES)
    if random.random() < 0.6:
        terms = [random_term(random, name) for _ in range(random.randint(1, 3))]
        required = "requiredDuringSchedulingIgnoredDuringExecution"
        spec["affinity"] = {"nodeAffinity": {required: {"nodeSelectorTerms": terms}}}
    spec["tolerations"] = [
        random_toleration(random) for _ in range(random.randint(0, 4))
    ]
    return spec


def test_the_placements_do_what_they_say(cluster):
    for name, zone in ("x1", "x"), ("x2", "x"), ("y1", "y"):
        add_node(cluster, name, {HOSTNAME: name, ZONE: zone}, {})
    wait_until_seen(cluster, "seen-zones")
    zoned = require_nodes(label(ZONE).exists())

    def run(app, count, *rules):
        for n in range(count):
            metadata = {"name": f"{app}{n}", "labels": {"app": app}}
            pod = Pod.from_dict(
                {"metadata": metadata, "spec": {"containers": CONTAINERS}}
            )
            add_pod(cluster, place(pod, zoned, *rules).to_dict())
        nodes = nodes_of_pods(cluster)
        return sorted(nodes[f"{app}{n}"] or "" for n in range(count))

    assert run("apart", 4, keep_apart("app=apart")) == ["", "x1", "x2", "y1"]
    assert run("spread", 6, spread("app=spread")).count("y1") == 3
    assert run("db", 1, prefer_nodes({HOSTNAME: "x2"})) == ["x2"]
    assert run("near", 3, keep_together("app=db")) == ["x2"] * 3
    assert run("both", 2, require_nodes(label(ZONE) != "x")) == ["y1"] * 2


def test_random_pods_and_nodes(cluster):
    random, pairs = Random(6), {}
    for name in (f"case{n}" for n in range(300)):
        taints = [
            {"key": key, "value": random.choice(["", "x"]), "effect": effect}
            for key, effect in zip("ab", random.choices(EFFECTS, k=2), strict=True)
            if random.random() < 0.3
        ]
        node_spec = {"taints": taints, "unschedulable": random.random() < 0.15}
        node = add_node(
            cluster, name, random_labels(random) | {"case": name}, node_spec
        )
        pairs[name] = random_spec(random, name), node
    wait_until_seen(cluster, "seen-cases")
    for name, (spec, _) in pairs.items():
        add_pod(cluster, {"metadata": {"name": name}, "spec": spec})
    nodes = nodes_of_pods(cluster)
    for name, (spec, node) in pairs.items():
        assert (fits_node(spec, node) == []) == (nodes[name] == name), (spec, node)
    assert 75 < sum(nodes[name] == name for name in pairs) < 225
