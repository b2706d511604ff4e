"""`without_server_fields`, with what controllers add: a test server runs none."""

import k8s_models as k8s
import pytest
from k8s_models._runtime.drift.server_fields import drop_gated_fields
from k8s_models.apps.v1 import Deployment, StatefulSet
from k8s_models.batch.v1 import Job
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import (
    PersistentVolume,
    PersistentVolumeClaim,
    Pod,
    Service,
    ServiceList,
)

from kubetypes.graph.schemas import schemas_of
from kubetypes.lock import embedded_lock

RECORDED = {
    "uid": "a",
    "resourceVersion": "1",
    "generation": 1,
    "creationTimestamp": "2027-01-02T03:04:05Z",
    "managedFields": [{"manager": "a"}],
    "annotations": {
        "kubectl.kubernetes.io/last-applied-configuration": "{}",
        "deployment.kubernetes.io/revision": "3",
    },
}
CHOSEN = {
    "name": "a",
    "namespace": "a",
    "finalizers": ["x.io/a"],
    "ownerReferences": [{"name": "a", "uid": "b"}],
}
BOUND = {
    "annotations": {"pv.kubernetes.io/bound-by-controller": "yes"},
    "finalizers": ["kubernetes.io/pvc-protection"],
}
TOKEN = [{"name": "kube-api-access-x1y2z"}]
JOB_LABELS = {"labels": {"job-name": "a", "batch.kubernetes.io/controller-uid": "a"}}
JOB = {"selector": {"matchLabels": {"a": "1"}}, "template": {"metadata": JOB_LABELS}}
PORTS = [{"port": 1, "nodePort": 30001}, {"port": 2, "nodePort": 30002}]
PINNED = {
    "f:clusterIP": {},
    "f:ports": {'k:{"port":1,"protocol":"TCP"}': {"f:nodePort": {}}},
}
CASES = {
    "a custom resource": (
        Cluster,
        {"metadata": RECORDED | CHOSEN, "spec": {"instances": 1}, "status": {}},
        {"metadata": CHOSEN, "spec": {"instances": 1}},
    ),
    "a template": (
        Deployment,
        {"spec": {"template": {"metadata": {"creationTimestamp": None}}}},
        {"spec": {"template": {"metadata": {}}}},
    ),
    "a claim template": (
        StatefulSet,
        {"spec": {"volumeClaimTemplates": [{"status": {"phase": "Pending"}}]}},
        None,
    ),
    "allocated addresses": (
        ServiceList,
        {"items": [{"spec": {"clusterIP": "a", "clusterIPs": ["a"], "ports": PORTS}}]},
        {"items": [{"spec": {"ports": [{"port": 1}, {"port": 2}]}}]},
    ),
    "chosen addresses": (
        Service,
        {
            "metadata": {"managedFields": [{"fieldsV1": {"f:spec": PINNED}}]},
            "spec": {"clusterIP": "a", "ports": PORTS},
        },
        {"metadata": {}, "spec": {"clusterIP": "a", "ports": [PORTS[0], {"port": 2}]}},
    ),
    "a headless service": (Service, {"spec": {"clusterIP": "None"}}, None),
    "a generated selector": (
        Job,
        {"metadata": JOB_LABELS, "spec": JOB},
        {"metadata": {}, "spec": {"template": {"metadata": {}}}},
    ),
    "a manual selector": (Job, {"spec": JOB | {"manualSelector": True}}, None),
    "a bound claim": (
        PersistentVolumeClaim,
        {"metadata": BOUND, "spec": {"volumeName": "a"}},
        {"metadata": {}, "spec": {}},
    ),
    "a chosen volume": (PersistentVolumeClaim, {"spec": {"volumeName": "a"}}, None),
    "a reserved volume": (
        PersistentVolume,
        {"spec": {"claimRef": {"name": "a", "uid": "a"}}},
        {"spec": {"claimRef": {"name": "a"}}},
    ),
    "a running pod": (
        Pod,
        {
            "spec": {
                "nodeName": "a",
                "priority": 0,
                "volumes": [{"name": "a"}, *TOKEN],
                "containers": [{"volumeMounts": TOKEN}],
                "ephemeralContainers": [{"name": "a"}],
            }
        },
        {"spec": {"volumes": [{"name": "a"}], "containers": [{}]}},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_rules(case):
    cls, data, expected = CASES[case]
    live = cls.from_dict(data)
    assert k8s.without_server_fields(live) == cls.from_dict(expected or data)
    assert live == cls.from_dict(data)


def test_only_an_object_is_taken():
    with pytest.raises(TypeError, match="takes an object"):
        k8s.without_server_fields("a")


def test_the_items_of_kubectls_list_are_cleared():
    item = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}
    live = item | {"metadata": {"name": "a", "uid": "1"}}
    whole = {"apiVersion": "v1", "kind": "List", "items": [live]}
    assert k8s.without_server_fields(whole)["items"] == [item]


def test_an_image_volume_and_its_mounts_go_while_the_gate_is_off():
    container = {"name": "a", "volumeMounts": [{"name": "v", "mountPath": "/v"}]}
    spec = {"containers": [container], "volumes": [{"name": "v", "image": {}}]}
    node = schemas_of(embedded_lock().graph, "1.34.0").struct("core.v1.PodSpec")
    drop_gated_fields({}, spec, node)
    assert spec == {"containers": [{"name": "a"}]}
