"""`drift`. test_against_server.py compares it with server-side apply."""

import base64
import json
import pickle

import k8s_models as k8s
import pytest
from k8s_models.apps.v1 import Deployment
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import ConfigMap, Pod, Secret, Service

from tests.support.cluster import as_stored, everyday_objects
from tests.support.generating import generate
from tests.support.merging import BLEND, GROUP
from tests.support.schemas import STRING, array, crd, obj


def changes(cls, desired, live, manager=None):
    found = k8s.drift(cls.from_dict(desired), cls.from_dict(live), manager=manager)
    return [str(difference) for difference in found]


def owned(value, **trees):
    entries = [
        {"manager": name, "operation": "Apply", "fieldsV1": tree}
        for name, tree in trees.items()
    ]
    return value | {"metadata": value.get("metadata", {}) | {"managedFields": entries}}


def pod(*containers, **spec):
    return {"spec": {"containers": list(containers), **spec}}


def test_differences_are_listed_by_path():
    a, b, c = ({"name": name, "image": "a:1"} for name in "abc")
    desired = Pod.from_dict(pod(b | {"image": "b:2", "args": ["a"]}, c, hostname="a"))
    found = k8s.drift(desired, Pod.from_dict(pod(a, b)))
    assert [(d.path, d.live is None) for d in found] == [
        ("spec.containers[1].image", False),
        ("spec.containers[1].args", True),
        ("spec.containers[2]", True),
        ("spec.hostname", True),
    ]
    assert (found[0].live, found[0].desired) == ("a:1", "b:2")
    assert str(found[0]) == "spec.containers[1].image: change 'a:1' to 'b:2'"
    [reordered] = k8s.drift(Pod.from_dict(pod(b, a)), Pod.from_dict(pod(a, b)))
    assert reordered.path == "spec.containers"


@pytest.mark.parametrize(
    ("desired", "live", "is_drift"),
    [
        (0.5, "500m", False),
        ("1000m", "1", False),
        ("1024Mi", "1Gi", False),
        ("1.5Gi", "1536Mi", False),
        ("0.0001", "1m", False),
        ("10e2", "1e3", False),
        ("2", "1", True),
        (2**30, "1Gi", True),  # The server keeps the family of the suffix.
        ("much", "1", True),
    ],
)
def test_quantities(desired, live, is_drift):
    pods = (pod({"resources": {"limits": {"cpu": q}}}) for q in (desired, live))
    assert bool(changes(Pod, *pods)) == is_drift


def test_dropped_zeros_are_no_drift_but_others_are():
    zeros = pod({"name": "a", "tty": False, "env": [], "resources": {"limits": {}}})
    assert changes(Pod, zeros, pod({"name": "a"})) == []
    assert changes(
        Pod, pod(hostUsers=False, affinity={}, hostPID=False), pod(hostPID=True)
    ) == [
        "spec.hostPID: remove True",
        "spec.hostUsers: add False",
        "spec.affinity: add {}",
    ]


def test_defaults_count_inside_what_is_replaced_whole():
    def volume(**token):
        sources = [{"serviceAccountToken": {"path": "a", **token}}]
        return pod(volumes=[{"name": "a", "projected": {"sources": sources}}])

    assert changes(Pod, volume(), volume(expirationSeconds=3600)) == []
    [change] = changes(Pod, volume(), volume(expirationSeconds=600))
    assert change.endswith("expirationSeconds: change 600 to 3600")


def test_a_field_that_the_manager_no_longer_wants():
    live = {"data": {"a": "1", "b": "2", "c": "3", "d": "4"}}
    mine, theirs = {"f:a": {}, "f:b": {}, "f:c": {}}, {"f:c": {}, "f:d": {}}
    live = owned(live, me={"f:data": mine}, other={"f:data": theirs})
    desired = {"data": {"a": "1"}}
    assert changes(ConfigMap, desired, live, "me") == ["data.b: remove '2'"]
    assert changes(ConfigMap, {}, live, "other") == ["data.d: remove '4'"]
    assert changes(ConfigMap, desired, live) == []
    live["metadata"]["managedFields"][0]["operation"] = "Update"
    assert changes(ConfigMap, desired, live, "me") == []


def test_items_that_the_manager_no_longer_wants():
    item = {".": {}, "f:name": {}}
    tree = {
        "f:metadata": {"f:finalizers": {'v:"a"': {}}},
        "f:spec": {"f:containers": {'k:{"name":"a"}': item, 'k:{"name":"b"}': item}},
    }
    live = pod(*({"name": name} for name in ("sidecar", "a", "b")))
    live = owned(live | {"metadata": {"finalizers": ["a", "b"]}}, me=tree)
    desired = Pod.from_dict(pod({"name": "a"}) | {"metadata": {"finalizers": []}})
    found = k8s.drift(desired, live, "me")
    assert {d.path for d in found} == {"metadata.finalizers[0]", "spec.containers[2]"}


def test_an_abandoned_field_goes_back_to_its_default():
    def after(replicas):
        live = owned(
            {"spec": {"replicas": replicas}}, me={"f:spec": {"f:replicas": {}}}
        )
        return changes(Deployment, {"spec": {}}, live, "me")

    assert (after(1), after(3)) == ([], ["spec.replicas: change 3 to 1"])


def test_what_the_server_allocated_is_no_drift():
    desired = {"clusterIP": "", "ports": [{"port": 80, "nodePort": 0, "targetPort": 0}]}
    port = {"port": 80, "nodePort": 30000, "targetPort": 80}
    live = {"type": "NodePort", "clusterIP": "10.0.0.1", "ports": [port]}
    assert changes(Service, {"spec": desired}, {"spec": live}) == []
    tolerations = [{"key": "a"}, {"key": "node.kubernetes.io/not-ready"}]
    desired, live = pod(tolerations=tolerations[:1]), pod(tolerations=tolerations)
    assert changes(Pod, desired, live) == []


def test_status_and_the_servers_metadata_are_ignored():
    def state(text):
        return {"metadata": {"uid": text}, "status": {"phase": text}}

    for cls in (Pod, Cluster):
        assert changes(cls, state("a"), state("b")) == []


def test_a_field_that_the_package_lacks_still_counts():
    assert changes(Pod, pod(novel=1), pod(novel=1)) == []
    assert changes(Pod, pod(novel=True), pod(novel=1)) == [
        "spec.novel: change 1 to True"
    ]


def test_a_custom_resource_has_its_crds_defaults_and_none_of_gos():
    def cluster(cpu, **spec):
        return {"spec": {"resources": {"limits": {"cpu": cpu}}, **spec}}

    tree = {"f:spec": {"f:logLevel": {}}}
    live = owned(cluster("1", logLevel="info"), me=tree)
    assert changes(Cluster, cluster("1"), live, "me") == []
    assert changes(Cluster, cluster("1000m", description=""), live) == [
        "spec.resources.limits.cpu: change '1' to '1000m'",
        "spec.description: add ''",
    ]


def test_a_status_counts_where_it_is_no_subresource(tmp_path):
    package = generate(tmp_path, BLEND)
    blend = {"apiVersion": f"{GROUP}/v1", "kind": "Blend"}
    [found] = package.drift(blend | {"status": {"a": 1}}, blend)
    assert found.path == "status.a"


def test_string_data_is_compared_with_data():
    live = Secret(data={"a": b"one"}, type="Opaque")
    assert k8s.drift(Secret(string_data={"a": "one"}), live) == []
    [found] = k8s.drift(Secret(string_data={"a": "two"}), live)
    assert found.path == "data.a"


def secret(text):
    annotation = "kubectl.kubernetes.io/last-applied-configuration"
    metadata = {"annotations": {annotation: json.dumps({"stringData": {"a": text}})}}
    data = {"a": base64.b64encode(text.encode()).decode()}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data}


@pytest.mark.parametrize(
    ("desired", "live"),
    [
        (secret("hunter22"), secret("hunter33")),
        (
            {"items": [{"stringData": {"a": "hunter22"}}]},
            {"apiVersion": "v1", "kind": "SecretList"},
        ),
        (secret("hunter22") | {"stringData": {"b": "hunter44"}}, None),
        ({"metadata": {}}, owned(secret("hunter22"), me={"f:data": {"f:a": {}}})),
        (
            {"apiVersion": "v1", "kind": "Pod", "inside": [secret("hunter22")]},
            {"apiVersion": "v1", "kind": "Pod"},
        ),
    ],
)
def test_no_difference_holds_a_secret(desired, live):
    found = k8s.drift(desired, live and k8s.from_dict(live), "me")
    assert found
    for text in (repr(found), str([*map(str, found)]), str(pickle.dumps(found))):
        assert "hunter" not in text
        assert "aHVudGVy" not in text


def test_all_of_an_object_that_does_not_exist_is_drift():
    found = k8s.drift(ConfigMap(data={"a": "1"}), None)
    assert "data.a: add '1'" in map(str, found)


@pytest.mark.parametrize("pair", [(Pod(), Service()), (None, Pod()), (Pod(), 1)])
def test_other_classes_are_refused(pair):
    with pytest.raises(TypeError, match="two objects of one class"):
        k8s.drift(*pair)


def test_malformed_managed_fields_are_refused():
    live = owned(pod({"name": "a"}), me={"f:spec": {"f:containers": {"k:{": {}}}})
    with pytest.raises(k8s.DecodeError, match="managedFields"):
        changes(Pod, pod({"name": "a"}), live, "me")


def test_a_wrong_type_is_refused_with_its_path():
    for function in (lambda pod: k8s.drift(pod, Pod()), k8s.without_server_fields):
        with pytest.raises(k8s.DecodeError, match="spec: expected an object"):
            function(Pod(spec="a"))


@pytest.mark.parametrize(
    ("first", "stored"),
    list(zip(everyday_objects(), as_stored(), strict=True)),
    ids=lambda value: value["kind"],
)
def test_what_the_server_stored_has_settled(first, stored):
    first = first | {"metadata": first["metadata"] | {"name": "recorded"}}
    assert k8s.drift(first, stored) == []


def test_a_field_whose_gate_is_off_counts_only_where_it_is_in_use():
    def stopped_by(*signals):
        parts = [{"lifecycle": {"stopSignal": s}} if s else {} for s in signals]
        return pod(*({"name": str(n), **it} for n, it in enumerate(parts)))

    assert changes(Pod, stopped_by("SIGINT"), stopped_by(None)) == []
    assert changes(Pod, stopped_by("SIGINT", "SIGHUP"), stopped_by("SIGINT", None)) == [
        "spec.containers[1].lifecycle.stopSignal: add 'SIGHUP'"
    ]
    assert changes(Pod, pod(hostnameOverride="a"), pod()) == [
        "spec.hostnameOverride: add 'a'"
    ]


def test_an_autoscalers_metrics_in_an_annotation_are_compared_by_value():
    def scaler(percent, **options):
        resource = {"name": "memory", "targetAverageUtilization": percent}
        text = json.dumps([{"type": "Resource", "resource": resource}], **options)
        annotations = {"autoscaling.alpha.kubernetes.io/metrics": text}
        return {"metadata": {"annotations": annotations}}

    cls = k8s.kind_class("autoscaling/v1", "HorizontalPodAutoscaler")
    assert changes(cls, scaler(50, indent=2), scaler(50)) == []
    [change] = changes(cls, scaler(60), scaler(50))
    assert change.startswith("metadata.annotations.autoscaling.alpha")


def test_a_reference_to_a_secret_is_shown():
    def naming(name):
        return {"data": {"a.yaml": f"ref: {{kind: Secret, name: {name}}}"}}

    [found] = k8s.drift(ConfigMap.from_dict(naming("a")), naming("b"))
    assert found.desired == "ref: {kind: Secret, name: a}"


def test_a_password_is_hidden(tmp_path):
    login = obj({"user": STRING, "key": STRING | {"format": "password"}})
    package = generate(tmp_path, crd(obj({"logins": array(login)}), "Db", GROUP))

    def db(*keys):
        logins = [{"user": "me", "key": key} for key in keys]
        return {"apiVersion": f"{GROUP}/v1", "kind": "Db", "spec": {"logins": logins}}

    assert [*map(str, package.drift(db("hunter2", "hunter3"), db("hunter1")))] == [
        "spec.logins[0].key: change '<hidden>' to '<hidden>'",
        "spec.logins[1]: add {'user': 'me', 'key': '<hidden>'}",
    ]


def test_a_secret_that_slipped_into_a_key_is_hidden():
    desired = {"stringData": {"password:hunter2": None}}
    [found] = k8s.drift(Secret.from_dict(desired), Secret())
    assert "hunter" not in repr(found) + str(found)


def test_an_unstructured_objects_lists_follow_its_managed_fields():
    def thing(*ports, **more):
        return {"apiVersion": "x/v1", "kind": "A", "spec": {"ports": [*ports], **more}}

    tree = {"f:spec": {"f:ports": {'k:{"n":1}': {".": {}, "f:n": {}}}, "f:whole": {}}}
    live = thing({"n": 1, "defaulted": True}, {"n": 2}, whole={"a": 1, "b": 2})
    live = k8s.freeze(k8s.Unstructured.from_dict(owned(live, me=tree)))
    assert k8s.drift(thing({"n": 1}) | {"status": {"a": 1}}, live) == []
    [found] = k8s.drift(thing({"n": 1}, whole={"a": 1}), live, manager="me")
    assert str(found) == "spec.whole.b: remove 2"
    assert k8s.without_server_fields(live).to_dict()["metadata"] == {}


def test_a_crds_status_subresource_is_drift():
    def defined(**subresources):
        version = {"name": "v1", "subresources": subresources}
        return {"spec": {"versions": [version]}}

    cls = k8s.kind_class("apiextensions.k8s.io/v1", "CustomResourceDefinition")
    path = "spec.versions[0].subresources.status"
    assert changes(cls, defined(status={}), defined()) == [f"{path}: add {{}}"]
    assert changes(cls, defined(), defined(status={})) == [f"{path}: remove {{}}"]


def test_a_node_port_that_another_port_names_is_allocated_anew():
    def service(tcp):
        udp = {"name": "b", "port": 53, "protocol": "UDP", "nodePort": 30053}
        ports = [{"name": "a", "port": 53, "nodePort": tcp}, udp]
        return {"spec": {"type": "NodePort", "ports": ports}}

    assert changes(Service, service(0), service(30054)) == []
    assert changes(Service, service(0), service(30053)) == [
        "spec.ports[0].nodePort: remove 30053"
    ]


def test_a_service_account_keeps_only_its_secrets_names():
    cls = k8s.kind_class("v1", "ServiceAccount")
    desired = {"secrets": [{"name": "a", "namespace": "b"}]}
    assert changes(cls, desired, {"secrets": [{"name": "a"}]}) == []


def test_a_claims_data_source_is_filled_from_its_twin():
    cls = k8s.kind_class("v1", "PersistentVolumeClaim")
    source = {"kind": "PersistentVolumeClaim", "name": "a"}
    live = {"spec": {"dataSource": source, "dataSourceRef": source}}
    live = owned(live, me={"f:spec": {"f:dataSource": {}}})
    assert changes(cls, {"spec": {"dataSourceRef": source}}, live, "me") == []


@pytest.mark.parametrize("kind", ["kind: Secret", "kind: 'Secret'", "kind: SecretList"])
def test_a_secrets_yaml_inside_text_is_hidden(kind):
    desired = {"data": {"a.yaml": f"{kind}\nstringData: {{password: hunter2}}"}}
    [change] = changes(ConfigMap, desired, {})
    assert change.endswith("add '<hidden>'")
