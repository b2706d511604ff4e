"""`strategic_merge_patch`, applied by `overlay`, which is compared with kubectl."""

from random import Random

import k8s_models as k8s
import pytest
from k8s_models.apps.v1 import (
    ControllerRevision,
    Deployment,
    DeploymentSpec,
    StatefulSetSpec,
)
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import Container, PodSpec
from k8s_models.meta.v1 import ObjectMeta
from k8s_models.policy.v1 import PodDisruptionBudgetSpec

from tests.support.workloads import deployment


@pytest.mark.parametrize("seed", range(100))
def test_the_patch_gives_new_and_keeps_a_sidecar(seed):
    random = Random(seed)
    old, new = (Deployment.from_dict(deployment(random, "a")) for _ in "12")
    sidecar = Container(name="sidecar")
    live = k8s.overlay(old, {"spec": {"template": {"spec": {"containers": [sidecar]}}}})
    result = k8s.overlay(live, k8s.strategic_merge_patch(old, new))
    result.spec.template.spec.containers.remove(sidecar)
    for pod in (result.spec.template.spec, new.spec.template.spec):
        pod.init_containers = pod.init_containers or None
    assert result == new
    assert k8s.strategic_merge_patch(old, old) == {}


A, B = {"name": "a"}, {"name": "b"}
TCP, UDP, WEB = (
    {"containerPort": 53},
    {"containerPort": 53, "protocol": "UDP"},
    {"containerPort": 80},
)
CASES = {
    "only what changed is sent": (
        PodSpec,
        {"containers": [A, B], "hostname": "a", "nodeName": "a"},
        {"containers": [B | {"image": "b"}], "nodeName": "a"},
        {
            "$setElementOrder/containers": [B],
            "containers": [B | {"image": "b"}, A | {"$patch": "delete"}],
            "hostname": None,
        },
    ),
    "the last container is removed by name": (
        PodSpec,
        {"initContainers": [A]},
        {},
        {"initContainers": [A | {"$patch": "delete"}]},
    ),
    "a set": (
        ObjectMeta,
        {"finalizers": ["a", "b"]},
        {"finalizers": ["b", "c"]},
        {
            "$setElementOrder/finalizers": ["b", "c"],
            "$deleteFromPrimitiveList/finalizers": ["a"],
            "finalizers": ["c"],
        },
    ),
    "a union loses the server's defaults": (
        DeploymentSpec,
        {"strategy": {"type": "RollingUpdate"}},
        {"strategy": {"type": "Recreate"}},
        {"strategy": {"type": "Recreate", "$retainKeys": ["type"]}},
    ),
    "a union that only the server filled in": (
        DeploymentSpec,
        {},
        {"strategy": {"type": "Recreate"}},
        {"strategy": {"type": "Recreate", "$retainKeys": ["type"]}},
    ),
    "a union that its schema does not mark": (
        StatefulSetSpec,
        {"updateStrategy": {}},
        {"updateStrategy": {"type": "OnDelete"}},
        {"updateStrategy": {"type": "OnDelete", "$retainKeys": ["type"]}},
    ),
    "a struct that the server replaces": (
        PodDisruptionBudgetSpec,
        {"selector": {"matchLabels": {"a": "1"}}},
        {"selector": {"matchLabels": {"a": "1", "b": "2"}}},
        {"selector": {"matchLabels": {"a": "1", "b": "2"}}},
    ),
    "items that share a key": (
        Container,
        {"ports": [TCP]},
        {"ports": [TCP, UDP]},
        {"ports": [TCP, UDP, {"$patch": "replace"}]},
    ),
    "items that share a key, and stand apart": (
        PodSpec,
        {"containers": [A | {"ports": [TCP]}]},
        {"containers": [A | {"ports": [TCP, WEB, UDP]}]},
        {
            "$setElementOrder/containers": [A],
            "containers": [A | {"ports": [TCP, WEB, UDP]}, A | {"$patch": "delete"}],
        },
    ),
    "free-form JSON": (
        ControllerRevision,
        {"data": {"a": {"b": 1}}},
        {"data": {"a": {"b": 2}}},
        {"data": {"$patch": "replace", "a": {"b": 2}}},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_rules(case):
    cls, old, new, expected = CASES[case]
    assert k8s.strategic_merge_patch(cls.from_dict(old), cls.from_dict(new)) == expected


def test_a_custom_resource_is_refused_as_by_the_server():
    with pytest.raises(TypeError, match="use json_patch"):
        k8s.strategic_merge_patch(k8s.default(Cluster), k8s.default(Cluster))


def test_a_list_with_no_schema_is_sent_with_the_object_around_it():
    identity = {"apiVersion": "apps/v1", "kind": "Novel"}
    old, new = (
        k8s.freeze(k8s.Unstructured.from_dict(identity | {"spec": {"list": [item]}}))
        for item in (A, B)
    )
    assert k8s.strategic_merge_patch(old, new) == {"$patch": "replace", **new.to_dict()}
    assert k8s.json_patch(old, new)[0] == {
        "op": "test",
        "path": "/spec/list/0",
        "value": A,
    }
