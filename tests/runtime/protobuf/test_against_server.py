"""A real API server reads our bytes, and we read its own."""

import json

import k8s_models as k8s
import pytest
from k8s_models import protobuf
from k8s_models.core.v1 import ConfigMap, ConfigMapList, Namespace
from k8s_models.meta.v1 import APIResourceList, DeleteOptions, ObjectMeta, Status

from tests.support.schemas import INTEGER, STRING, array, crd, obj

pytestmark = pytest.mark.server

PROTOBUF = protobuf.CONTENT_TYPE
NAMESPACE = "protobuf"
LABELS = {"app": "web"}
POD = {
    "containers": [
        {
            "name": "web",
            "image": "web:1",
            "args": ["", "é && true", None],
            "env": [
                {"name": "A", "valueFrom": {"secretKeyRef": {"name": "s", "key": "k"}}}
            ],
            "resources": {"limits": {"cpu": 0.5, "memory": "1Gi"}},
            "readinessProbe": {"httpGet": {"port": "http"}},
            "livenessProbe": {"tcpSocket": {"port": 80}},
        }
    ],
    "volumes": [{"name": "a", "emptyDir": {}}, {"name": "b"}],
    "automountServiceAccountToken": False,
    "securityContext": {"runAsUser": 0, "supplementalGroups": [1, 300]},
    "tolerations": [
        {"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": -1}
    ],
    "nodeSelector": {"null": None},
}
WORKLOAD = {
    "replicas": 0,
    "selector": {"matchLabels": LABELS},
    "template": {
        "metadata": {"labels": LABELS, "creationTimestamp": None},
        "spec": POD,
    },
}
CLAIM = {
    "apiVersion": "v1",
    "kind": "PersistentVolumeClaim",
    "metadata": {"name": "data", "deletionTimestamp": None},
    "spec": {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": "1Gi"}},
    },
}
SCHEMA = obj(
    {
        "size": {**INTEGER, "default": 0, "minimum": 0, "maximum": 10},
        "mode": {**STRING, "enum": ["<a>", None], "nullable": True},
        "names": array(STRING, **{"x-kubernetes-list-type": "set"}),
        "counts": {"type": "object", "additionalProperties": INTEGER},
        "open": {"type": "object", "additionalProperties": True},
    }
)
TAINT = {"key": "a", "effect": "NoSchedule", "timeAdded": None}
OBJECTS = [
    ("v1", "Pod", {"spec": POD}),
    ("v1", "Secret", {"data": {"a": "/wA=", "b": ""}, "stringData": {"c": "é"}}),
    ("v1", "Service", {"spec": {"clusterIP": "None", "ports": [{"port": 53}]}}),
    ("apps/v1", "Deployment", {"spec": WORKLOAD}),
    ("apps/v1", "StatefulSet", {"spec": {**WORKLOAD, "volumeClaimTemplates": [CLAIM]}}),
    ("apps/v1", "ControllerRevision", {"revision": 1, "data": {"a": ["<", None]}}),
    (
        "coordination.k8s.io/v1",
        "Lease",
        {"spec": {"renewTime": "2027-01-02T03:04:05.000006Z", "acquireTime": None}},
    ),
    ("v1", "Node", {"spec": {"taints": [TAINT]}}),
    (
        "networking.k8s.io/v1",
        "Ingress",
        {"spec": {"rules": [{"host": "a.example.com"}]}},
    ),
    (
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        crd(SCHEMA, group="protobuf.example.com"),
    ),
]


def send(server, method, path, instance=None):
    body = None if instance is None else protobuf.dumps(instance)
    status, reply = server.request(method, path, body, PROTOBUF, PROTOBUF)
    return status, protobuf.loads(reply), reply


def without_stamps(reply):
    data = json.loads(reply)
    for key in ("uid", "creationTimestamp", "managedFields", "resourceVersion"):
        data["metadata"].pop(key, None)
    return data


@pytest.fixture(scope="module", autouse=True)
def _namespace(server):
    namespace = Namespace(metadata=ObjectMeta(name=NAMESPACE))
    assert send(server, "POST", Namespace.url_path(), namespace)[0] == 201


@pytest.mark.parametrize(
    ("api_version", "kind", "content"), OBJECTS, ids=[kind for _, kind, _ in OBJECTS]
)
def test_the_server_stores_the_same_as_from_json(server, api_version, kind, content):
    cls = k8s.kind_class(api_version, kind)
    instance = cls.from_dict({"metadata": {"name": "same"}, **content})
    namespace = NAMESPACE if cls.NAMESPACED else None
    path = cls.url_path(namespace)
    status, from_json = server.request("POST", f"{path}?dryRun=All", instance.to_dict())
    assert status == 201, from_json
    status, stored = server.request("POST", path, protobuf.dumps(instance), PROTOBUF)
    assert status == 201, stored
    assert without_stamps(stored) == without_stamps(from_json)
    if kind == "CustomResourceDefinition":
        server.install(content)  # Waits until the server has finished with it.

    path = cls.url_path(namespace, instance.metadata.name)
    _, read, body = send(server, "GET", path)
    assert protobuf.dumps(read) == body
    as_json = json.loads(server.request("GET", path)[1])
    assert read == cls.from_dict(as_json)
    status, updated, _ = send(server, "PUT", path, read)
    assert status == 200, updated
    assert updated.metadata.generation == read.metadata.generation


def test_lists_watches_and_errors(server):
    path = ConfigMap.url_path(NAMESPACE)
    start = send(server, "GET", path)[1].metadata.resource_version
    config = ConfigMap(metadata=ObjectMeta(name="one"), binary_data={"a": b"\xff"})
    _, created, _ = send(server, "POST", path, config)
    _, listed, body = send(server, "GET", path)
    assert isinstance(listed, ConfigMapList)
    assert listed.items == [created]
    assert protobuf.dumps(listed) == body

    code, conflict, _ = send(server, "POST", path, config)
    assert isinstance(conflict, Status)
    assert (code, conflict.code, conflict.reason) == (409, 409, "AlreadyExists")
    _, invalid, _ = send(server, "POST", path, ConfigMap(metadata=ObjectMeta(name="_")))
    assert [cause.field for cause in invalid.details.causes] == ["metadata.name"]
    assert send(server, "DELETE", f"{path}/one", DeleteOptions())[1].status == "Success"

    watch = f"{path}?watch=1&timeoutSeconds=1&resourceVersion="
    _, stream = server.request("GET", watch + start, accept=PROTOBUF)
    added, deleted = protobuf.watch_events(ConfigMap, [stream])
    assert (added.type, added.object, deleted.type) == ("ADDED", created, "DELETED")
    _, refusal = server.request("GET", watch + "x", accept=PROTOBUF)
    with pytest.raises(k8s.WatchError):
        list(protobuf.watch_events(ConfigMap, [refusal]))


def test_discovery(server):
    _, resources, body = send(server, "GET", "/api/v1")
    assert isinstance(resources, APIResourceList)
    assert "watch" in next(r.verbs for r in resources.resources if r.name == "pods")
    assert protobuf.encode(resources) in body
