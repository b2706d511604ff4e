"""The protobuf codec. Expected bytes are spelt from the wire format's definition."""

import copy
import subprocess
import sys
from dataclasses import FrozenInstanceError
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import k8s_models as k8s
import pytest
from k8s_models import protobuf
from k8s_models.admissionregistration.v1 import NamedRuleWithOperations
from k8s_models.apiextensions.v1 import JSONSchemaProps
from k8s_models.apps.v1 import ControllerRevision
from k8s_models.authentication.v1 import UserInfo
from k8s_models.cnpg.v1 import Cluster
from k8s_models.coordination.v1 import LeaseSpec
from k8s_models.core.v1 import (
    ConfigMap,
    Container,
    Pod,
    PodList,
    PodSecurityContext,
    PodSpec,
    PodStatus,
    ResourceRequirements,
    ServicePort,
    TCPSocketAction,
    Volume,
)
from k8s_models.meta.v1 import (
    APIResource,
    DeleteOptions,
    ObjectMeta,
    Status,
    WatchEvent,
)
from k8s_models.policy.v1 import PodDisruptionBudgetStatus
from k8s_models.version.v1 import Info

from tests.runtime.protobuf.handling import handled, touched
from tests.support.wire import field, message

MINUS_ONE = 2**64 - 1
FORMS = [
    (ObjectMeta, {"name": "é", "generation": -1}, [(1, "é"), (7, MINUS_ONE)]),
    (ObjectMeta, {"deletionGracePeriodSeconds": 0}, [(10, 0)]),
    (ServicePort, {"port": -1}, [(3, MINUS_ONE)]),
    (
        ObjectMeta,
        {"labels": {"b": "", "a": "x" * 200}},
        [(11, [(1, "a"), (2, "x" * 200)]), (11, [(1, "b"), (2, "")])],
    ),
    (
        ObjectMeta,
        {"creationTimestamp": "2001-09-09T01:46:40Z"},
        [(8, [(1, 10**9), (2, 0)])],
    ),
    (
        ObjectMeta,
        {"creationTimestamp": "1969-12-31T23:59:59Z"},
        [(8, [(1, MINUS_ONE), (2, 0)])],
    ),
    (
        LeaseSpec,
        {"renewTime": "1970-01-01T00:00:01.000002Z"},
        [(4, [(1, 1), (2, 2000)])],
    ),
    (
        PodDisruptionBudgetStatus,
        {"disruptedPods": {"a": None}},
        [(2, [(1, "a"), (2, [])])],
    ),
    (TCPSocketAction, {"port": 80}, [(1, [(1, 0), (2, 80), (3, "")])]),
    (TCPSocketAction, {"port": "80"}, [(1, [(1, 1), (2, 0), (3, "80")])]),
    (
        ResourceRequirements,
        {"limits": {"cpu": "1"}},
        [(1, [(1, "cpu"), (2, [(1, "1")])])],
    ),
    (PodSecurityContext, {"supplementalGroups": [1, 300]}, [(4, 1), (4, 300)]),
    (APIResource, {"verbs": []}, [(4, [])]),
    (UserInfo, {"extra": {"k": ["v"]}}, [(4, [(1, "k"), (2, [(1, "v")])])]),
    (Volume, {"emptyDir": {}, "name": "v"}, [(1, "v"), (2, [(2, [])])]),
    (
        NamedRuleWithOperations,
        {"scope": "*", "operations": ["A"]},
        [(2, [(1, "A"), (2, [(4, "*")])])],
    ),
    (JSONSchemaProps, {"$ref": "r", "maximum": 1.5}, [(3, "r"), (9, 1.5)]),
    (JSONSchemaProps, {"minimum": 10}, [(11, 10.0)]),
    (JSONSchemaProps, {"enum": [None, "é"]}, [(20, []), (20, [(1, '"é"')])]),
    (JSONSchemaProps, {"default": False}, [(8, [(1, "false")])]),
    (JSONSchemaProps, {"items": {}}, [(24, [(1, [])])]),
    (JSONSchemaProps, {"items": [{}, {}]}, [(24, [(2, []), (2, [])])]),
    (JSONSchemaProps, {"additionalProperties": False}, [(30, [(1, 0)])]),
    (JSONSchemaProps, {"additionalProperties": {}}, [(30, [(1, 1), (2, [])])]),
    (
        JSONSchemaProps,
        {"dependencies": {"a": ["b"], "c": {}}},
        [(32, [(1, "a"), (2, [(2, "b")])]), (32, [(1, "c"), (2, [(1, [])])])],
    ),
]


@pytest.mark.parametrize(("cls", "data", "fields"), FORMS)
def test_each_form_of_value(cls, data, fields):
    instance, expected = cls.from_dict(data), message(*fields)
    assert protobuf.encode(instance) == expected
    assert protobuf.encoded_len(instance) == len(expected)
    assert protobuf.decode(cls, expected).to_dict() == data


def test_values_that_have_several_spellings():
    zone = timezone(timedelta(hours=1))
    moment = datetime(1970, 1, 1, 1, 0, 5, 999, tzinfo=zone)
    assert protobuf.encode(ObjectMeta(creation_timestamp=moment)) == message(
        (8, [(1, 5), (2, 0)])
    )
    numeric = ResourceRequirements(limits={"cpu": 0.5, "pods": 2})
    again = protobuf.decode(ResourceRequirements, protobuf.encode(numeric))
    assert again.limits == {"cpu": "0.5", "pods": "2"}
    packed = protobuf.decode(PodSecurityContext, message((4, b"\1\xac\2"), (4, 7)))
    assert packed.supplemental_groups == [1, 300, 7]
    padded_tag = b"\x8a\x80\x00\x01a"
    assert protobuf.decode(ObjectMeta, padded_tag).name == "a"
    odd_entries = message((11, [(2, "v"), (1, "k")]), (11, [(1, "bare")]), (11, []))
    labels = protobuf.decode(ObjectMeta, odd_entries).labels
    assert labels == {"k": "v", "bare": "", "": ""}


def test_nulls_and_absent_required_fields_are_not_written():
    nulls = {"name": None, "labels": None, "deletionTimestamp": None}
    assert protobuf.encode(ObjectMeta.from_dict(nulls)) == b""
    spec = k8s.default(PodSpec)
    assert spec.containers == []
    assert protobuf.encode(spec) == b""
    spec.containers.append(Container(name="c"))
    assert protobuf.encode(spec) == message((2, [(1, "c")]))


def test_a_null_time_is_not_sent_as_the_year_one():
    status = PodStatus.from_dict({"startTime": None})
    lease = LeaseSpec.from_dict({"renewTime": None})
    schema = JSONSchemaProps.from_dict({"default": None})
    for instance in status, lease, schema:
        assert protobuf.encode(instance) == protobuf.encode(touched(instance)) == b""


@pytest.mark.parametrize(
    ("cls", "data", "zeros"),
    [
        (Container, {"args": ["a", None]}, {"args": ["a", ""]}),
        (ObjectMeta, {"labels": {"a": None}}, {"labels": {"a": ""}}),
        (PodSpec, {"containers": [None]}, {"containers": [{}]}),
        (ConfigMap, {"binaryData": {"a": None}}, {"binaryData": {"a": ""}}),
        (ResourceRequirements, {"limits": {"a": None}}, {"limits": {"a": "0"}}),
        (UserInfo, {"extra": {"a": None}}, {"extra": {"a": []}}),
        (
            PodSecurityContext,
            {"supplementalGroups": [None]},
            {"supplementalGroups": [0]},
        ),
    ],
)
def test_a_null_item_is_written_as_its_zero(cls, data, zeros):
    for instance in handled(lambda: cls.from_dict(data)):
        assert protobuf.encode(instance) == protobuf.encode(cls.from_dict(zeros))


def test_a_dict_in_place_of_an_object_is_written_like_one():
    moment = datetime(2020, 1, 1, tzinfo=UTC)
    meta = ObjectMeta(name="a", creation_timestamp=moment)
    for time in moment, "2020-01-01T00:00:00Z":
        pod = Pod(metadata={"creationTimestamp": time, "name": "a"})
        assert protobuf.dumps(pod) == protobuf.dumps(Pod(metadata=meta))


def test_a_subclass_is_checked_against_its_own_types():
    class Numbered(Container):
        image: int | None = None

    assert type(protobuf.decode(Numbered, field(1, "c"))) is Numbered
    with pytest.raises(k8s.DecodeError, match="image: expected an integer"):
        protobuf.decode(Numbered, field(2, "web"))


def test_the_envelope():
    config = ConfigMap(data={"a": "b"})
    body = b"k8s\0" + message(
        (1, [(1, "v1"), (2, "ConfigMap")]),
        (2, protobuf.encode(config)),
        (3, ""),
        (4, ""),
    )
    assert protobuf.dumps(config) == body
    for buffer in (body, bytearray(body), memoryview(body)):
        assert protobuf.loads(buffer) == config
    options = DeleteOptions(api_version="apps/v1")
    assert protobuf.loads(protobuf.dumps(options)).api_version == "apps/v1"
    pods = PodList.from_dict({"items": [{"apiVersion": "v1", "kind": "Pod"}]})
    assert protobuf.loads(protobuf.dumps(pods)) == pods


def test_unknown_fields_keep_their_place_even_in_flattened_messages():
    group = b"\xa3\x06" + field(1, 1) + b"\xa4\x06"
    source = [(2, [(1, "Memory"), (9, 1.5)]), (90, "new")]
    data = message((1, "v"), (2, source), (200, 1), (150, "x")) + group
    volume = protobuf.decode(Volume, data)
    assert volume.to_dict() == {"name": "v", "emptyDir": {"medium": "Memory"}}
    assert volume != Volume.from_dict(volume.to_dict())
    for again in handled(lambda: protobuf.decode(Volume, data)):
        assert protobuf.encode(again) == data
    volume.empty_dir = None
    assert protobuf.encode(volume).startswith(message((1, "v"), (2, source[1:])))

    retired = message((1, "n"), (15, "cluster"), (17, []))
    assert protobuf.encode(protobuf.decode(ObjectMeta, retired)) == retired


def test_an_empty_flattened_message_is_kept_but_makes_no_difference():
    data = message((1, "v"), (2, []))
    assert protobuf.encode(protobuf.decode(Volume, data)) == data
    assert protobuf.decode(Volume, data) == Volume(name="v")


def test_embedded_json_keeps_its_spelling_until_it_changes():
    data = message((2, [(1, '{"a":"&"}')]))
    revision = copy.deepcopy(protobuf.decode(ControllerRevision, data))
    assert revision.data == {"a": "&"}
    assert protobuf.encode(revision) == data
    revision.data["b"] = 1
    assert protobuf.encode(revision) == message((2, [(1, '{"a":"\\u0026","b":1}')]))


def test_merge_is_the_decoding_of_both_messages_in_a_row():
    first = Pod.from_dict(
        {
            "metadata": {"name": "a", "labels": {"x": "1", "y": "1"}},
            "spec": {"containers": [{"name": "one"}], "hostname": "h"},
        }
    )
    first.get_metadata().creation_timestamp = datetime(2020, 1, 1, tzinfo=UTC)
    more = {
        "metadata": {"name": "b", "labels": {"y": "2"}, "creationTimestamp": None},
        "spec": {"containers": [{"name": "two"}]},
    }
    second = protobuf.encode(Pod.from_dict(more)) + field(99, 1)
    both = protobuf.decode(Pod, protobuf.encode(first) + second)
    with pytest.raises(k8s.DecodeError):
        protobuf.merge(first, second[:-1])
    protobuf.merge(first, second)
    assert protobuf.encode(first) == protobuf.encode(both)
    assert first.to_dict()["metadata"] == {"name": "b", "labels": {"x": "1", "y": "2"}}
    assert [container.name for container in first.spec.containers] == ["one", "two"]
    assert first.spec.hostname == "h"

    protobuf.clear(first)
    assert first == k8s.default(Pod)
    assert protobuf.encode(first) == b""


def test_merge_overwrites_with_a_zero():
    pod = Pod(spec=PodSpec(containers=[], hostname="h", host_network=True))
    more = field(2, [(11, 0)])
    protobuf.merge(pod, more)
    assert pod.spec.to_dict() == {"containers": [], "hostname": "h"}
    assert protobuf.encode(pod) == field(2, [(11, 0), (16, "h")])


def test_merge_into_a_dict_or_a_frozen_part():
    frozen = k8s.freeze(ObjectMeta(name="a"))
    for metadata in {"name": "a"}, frozen:
        pod = Pod(metadata=metadata)
        protobuf.merge(pod, field(1, [(3, "prod")]))
        assert pod.metadata == ObjectMeta(name="a", namespace="prod")
    with pytest.raises(FrozenInstanceError):
        protobuf.merge(frozen, b"")


def test_length_delimited_forms():
    meta = ObjectMeta(name="n" * 200)
    data = protobuf.encode_length_delimited(meta)
    assert data == b"\xcb\x01" + protobuf.encode(meta)
    assert protobuf.decode_length_delimited(ObjectMeta, data + b"\xff") == meta
    target = ObjectMeta(uid="u")
    protobuf.merge_length_delimited(target, data)
    assert target == ObjectMeta(name=meta.name, uid="u")
    for cut in (b"", data[:1], data[:-1]):
        with pytest.raises(k8s.DecodeError, match="ends in the middle"):
            protobuf.decode_length_delimited(ObjectMeta, cut)


def frame(type_, instance):
    event = protobuf.encode(WatchEvent(type=type_, object=instance))
    return len(event).to_bytes(4) + event


def test_a_watch_in_chunks_of_any_size():
    pod = Pod(metadata=ObjectMeta(name="p", resource_version="7"))
    body = frame("ADDED", pod) + frame("BOOKMARK", pod)
    added, mark = protobuf.watch_events(Pod, (bytes([byte]) for byte in body))
    assert (added.type, added.object, added.resource_version) == ("ADDED", pod, "7")
    assert (mark.type, mark.resource_version) == ("BOOKMARK", "7")

    gone = Status(code=410)
    for failure in (frame("ERROR", gone), protobuf.dumps(gone)):
        with pytest.raises(k8s.WatchError, match="410"):
            list(protobuf.watch_events(Pod, [failure]))
    for cls, bad in (Pod, body[:-1]), (Pod, b'{"type": "ADDED"}'), (ConfigMap, body):
        with pytest.raises(k8s.DecodeError):
            list(protobuf.watch_events(cls, [bad]))

    bare = frame("ADDED", pod)[4:]
    assert protobuf.decode(WatchEvent, bare).object == pod.to_dict()
    assert protobuf.encode(protobuf.decode(WatchEvent, bare)) == bare


def test_a_built_in_class_inside_a_custom_resource_has_a_message():
    cluster = Cluster.from_dict({"spec": {"resources": {"limits": {"cpu": "1"}}}})
    assert protobuf.encode(cluster.spec.resources) == message(
        (1, [(1, "cpu"), (2, [(1, "1")])])
    )


class Annotated(Container):
    note: str | None = None


def pod_with(container):
    return Pod(spec=PodSpec(containers=[Annotated(name="fine"), container]))


def misspelt():
    container = Container(name="c")
    container.imag = "x"
    return container


def cyclic():
    schema = JSONSchemaProps()
    schema.not_ = schema
    return schema


@pytest.mark.parametrize(
    ("instance", "problem"),
    [
        (k8s.default(Cluster), "Cluster has no protobuf form: only Kubernetes'"),
        (k8s.default(Info), "Info has no protobuf form"),
        (pod_with(Container.from_dict({"x": 1})), r"spec.containers\[1\].x: .*no such"),
        (pod_with(Annotated(name="c", note="n")), r"\[1\].note: .*no protobuf num"),
        (pod_with(misspelt()), "no field 'imag' .did you mean 'image'"),
        (pod_with(Volume(name="v")), "expected Container, got a value of type Volume"),
        (pod_with({"nmae": "c"}), r"containers\[1\].nmae: .*no such field"),
        (pod_with("c"), r"containers\[1\]: expected Container, got a value"),
        (pod_with(Container(name=1)), "name: expected a string"),
        (pod_with(Container(name="\ud800")), "name: .*surrogate"),
        (pod_with(Container(name="c", args="ls")), "args: expected a list"),
        (pod_with(Container(name="c", tty=1)), "tty: expected a boolean"),
        (PodList(items=[Pod(kind="Node")]), r"items\[0\].kind: expected 'Pod'"),
        (ServicePort(port=2**31), "port: the integer does not fit in 32 bits"),
        (ServicePort(port=True), "port: expected an integer"),
        (ObjectMeta(generation=2**63), "does not fit in 64 bits"),
        (ObjectMeta(creation_timestamp="noon"), "creationTimestamp: .*RFC 3339"),
        (JSONSchemaProps(maximum=float("nan")), "maximum: JSON has no nan"),
        (ObjectMeta(labels={1: "a"}), "the key 1 is not a string"),
        (ObjectMeta(labels={b"a": "a"}), "the key of type bytes is not a string"),
        (ObjectMeta(creation_timestamp=datetime(2020, 1, 1)), "no time zone"),
        (ConfigMap(binary_data={"a": "text"}), "binaryData.a: expected bytes"),
        (cyclic(), "contains itself"),
        ({}, "expected an object of a generated class"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_has_no_protobuf_form_is_refused(instance, problem):
    with pytest.raises(k8s.EncodeError, match=problem):
        protobuf.encode(instance)


def test_only_a_kind_has_an_envelope():
    with pytest.raises(k8s.EncodeError, match="not a kind"):
        protobuf.dumps(ObjectMeta())


def test_importing_a_class_loads_nothing_of_protobuf():
    script = "import sys, k8s_models.core.v1; print(*sys.modules)"
    folder = Path(k8s.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=folder)
    assert b"k8s_models.core.v1" in loaded
    assert b"protobuf" not in loaded
