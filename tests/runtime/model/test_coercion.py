"""`coerce` takes what existing programs hold."""

from datetime import UTC, datetime
from decimal import Decimal

import k8s_models as k8s
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models.cnpg.v1 import Pooler
from k8s_models.core.v1 import (
    Container,
    Pod,
    PodSecurityContext,
    PodStatus,
    Secret,
    SecurityContext,
    Toleration,
)
from kubernetes import client
from lightkube.models import core_v1, meta_v1

from tests.support.generating import generate, import_package, module_of, succeed
from tests.support.schemas import STRING, crd, obj

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)
POD = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {
        "labels": {"my_app": "a"},
        "creationTimestamp": "2027-01-02T12:00:00Z",
    },
    "spec": {
        "hostIPC": True,
        "containers": [{"name": "a", "livenessProbe": {"exec": {"command": ["b"]}}}],
    },
}


def official_pod():
    probe = client.V1Probe(_exec=client.V1ExecAction(command=["b"]))
    containers = [client.V1Container(name="a", liveness_probe=probe)]
    return client.V1Pod(
        metadata=client.V1ObjectMeta(labels={"my_app": "a"}, creation_timestamp=NOON),
        spec=client.V1PodSpec(host_ipc=True, containers=containers),
    )


def lightkube_pod():
    probe = core_v1.Probe(exec=core_v1.ExecAction(command=["b"]))
    containers = [core_v1.Container(name="a", livenessProbe=probe)]
    return core_v1.Pod(
        metadata=meta_v1.ObjectMeta(labels={"my_app": "a"}, creationTimestamp=NOON),
        spec=core_v1.PodSpec(hostIPC=True, containers=containers),
    )


def mixed_pod():
    probe = client.V1Probe(_exec=client.V1ExecAction(command=["b"]))
    return {
        "metadata": {"labels": {"my_app": "a"}, "creation_timestamp": NOON},
        "spec": {
            "hostIPC": True,
            "containers": ({"name": "a", "liveness_probe": probe},),
        },
    }


@pytest.mark.parametrize(
    "make",
    [
        official_pod,
        lambda: official_pod().to_dict(),
        lightkube_pod,
        mixed_pod,
        lambda: POD,
        lambda: k8s.freeze(Pod.from_dict(POD)),
    ],
)
def test_each_form_gives_the_same_object(make):
    pod = k8s.coerce(Pod, make())
    assert type(pod) is Pod and pod.to_dict() == POD


@pytest.mark.parametrize("target", ["dataclass", "pydantic", "msgspec"])
def test_an_object_of_another_package(tmp_path, target):
    succeed("generate", "-o", tmp_path / "other", "--include=Pod", "--target", target)
    cls = module_of(import_package(tmp_path / "other"), "core.v1").Pod
    data = POD if target == "msgspec" else POD | {"future": {"a_b": 1}}
    if target == "msgspec":
        pod = msgspec.convert(data, cls)
    else:
        pod = cls.from_dict(data) if target == "dataclass" else cls.model_validate(data)
    assert k8s.coerce(Pod, pod).to_dict() == data


@given(st.sampled_from(["podIPs", "pod_ips", "pod_i_ps"]), st.text())
def test_every_spelling_of_a_name(key, ip):
    status = k8s.coerce(PodStatus, {key: [{"ip": ip}]})
    assert status.to_dict() == {"podIPs": [{"ip": ip}]}


def test_text_in_a_secret_is_base64_and_bytes_are_content():
    secret = k8s.coerce(Secret, {"data": {"a": "aGk=", "b": b"hi"}})
    assert secret.data == {"a": b"hi", "b": b"hi"}


def test_one_of_our_objects_may_hold_another_librarys():
    mixed = Container(name="a", env=[client.V1EnvVar(name="A")])
    assert k8s.coerce(Container, mixed).to_dict()["env"] == [{"name": "A"}]


def test_from_dict_refuses_a_python_name_in_a_custom_resources_built_in_part():
    template = {"spec": {"host_network": True}}
    with pytest.raises(k8s.DecodeError, match="hostNetwork"):
        Pooler.from_dict({"spec": {"template": template}})


def test_nothing_is_shared_with_the_input():
    inner = Container(name="a", args=["b"], resources={"limits": {"cpu": Decimal(2)}})
    pod = k8s.coerce(Pod, {"spec": {"containers": [inner]}})
    pod.spec.containers[0].args.append("c")
    assert inner.args == ["b"]
    assert pod.spec.containers[0].resources.limits == {"cpu": "2"}


@pytest.mark.parametrize(
    ("cls", "value", "message"),
    [
        (Pod, {"spec": {"host_netwrok": 1}}, r"spec.host_netwrok: .* 'host_network'"),
        (Pod, {"spec": {"hostPID": True, "host_pid": False}}, "two names"),
        (Pod, {"spec": {"containers": [{"name": 1}]}}, r"containers\[0\].name: exp"),
        (Pod, {"metadata": {"creation_timestamp": datetime.min}}, "no time zone"),
        (Pod, client.V1Service(kind="Service"), "expected 'Pod'"),
        (Pod, "spec: {}", "expected an object"),
        (Toleration, client.V1EnvVar(name="a"), "name: Toleration has no such field"),
        (SecurityContext, client.V1PodSecurityContext(fs_group=1), "fsGroup: "),
        (SecurityContext, PodSecurityContext(fs_group=1), "fsGroup: "),
        (Secret, {"pw:hunter2": "a"}, "^<hidden>: "),
    ],
)
def test_a_mistake_is_named(cls, value, message):
    with pytest.raises(k8s.DecodeError, match=message):
        k8s.coerce(cls, value)


def test_a_dict_that_holds_itself_is_refused():
    data = {}
    data["a"] = data
    with pytest.raises(k8s.DecodeError, match="deeper"):
        k8s.coerce(k8s.Unstructured, data)


def test_a_schema_that_keeps_unknown_fields_takes_any_key(tmp_path):
    spec = obj({"sizeClass": STRING}, **{"x-kubernetes-preserve-unknown-fields": True})
    package = generate(tmp_path, crd(spec))
    cls = package.kind_class("example.com/v1", "Widget")
    widget = package.coerce(cls, {"spec": {"size_class": "a", "my_own": (1,)}})
    assert widget.to_dict()["spec"] == {"sizeClass": "a", "my_own": [1]}
