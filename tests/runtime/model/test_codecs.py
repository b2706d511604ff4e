"""Nothing is lost, nothing is added, and nothing is coerced."""

import copy
import enum
import gc
import json
import random
from datetime import UTC, datetime, timedelta, timezone
from itertools import permutations

import k8s_models as k8s
import pytest
from k8s_models.apiextensions.v1 import JSONSchemaProps
from k8s_models.apps.v1 import ControllerRevision, StatefulSet
from k8s_models.cnpg.v1 import Cluster
from k8s_models.coordination.v1 import LeaseSpec
from k8s_models.core import v1 as core
from k8s_models.events.v1 import Event
from k8s_models.meta.v1 import DeleteOptions, ObjectMeta

from tests.support.checkers import assert_round_trips
from tests.support.objects import POD, touched

SERVICE = {"apiVersion": "v1", "kind": "Service"}


def containers_of(value):
    if isinstance(value, k8s.Model):
        value = vars(value)
    if isinstance(value, dict | list):
        yield id(value)
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers_of(item)


@pytest.mark.parametrize(
    ("cls", "data"),
    [
        (
            ObjectMeta,
            {"creationTimestamp": None, "labels": {"a": None}, "finalizers": []},
        ),
        (
            ObjectMeta,
            {"novel": {"a": [None, {}, []]}, "_unknown": 1, "owner_refs": 2},
        ),
        (ObjectMeta, {"creationTimestamp": "2027-01-02t03:04:05.123456789-00:00"}),
        (core.PodSpec, {"containers": None}),
        (core.PodSpec, {}),
        (core.ServicePort, {"port": 0, "targetPort": "80"}),
        (core.ResourceRequirements, {"limits": {"a": 1, "b": 0.5, "c": "1Gi"}}),
        (
            core.Secret,
            {"apiVersion": "v1", "kind": "Secret", "data": {"a": "aG\nk=", "b": ""}},
        ),
        (
            JSONSchemaProps,
            {"items": [{}], "additionalProperties": False, "default": None},
        ),
        (
            JSONSchemaProps,
            {"items": {"$ref": "a"}, "dependencies": {"a": ["b"], "c": {}}},
        ),
        (DeleteOptions, {"apiVersion": "apps/v1", "kind": "DeleteOptions"}),
    ],
)
def test_round_trip(cls, data):
    assert_round_trips(cls, data)
    instance = cls.from_dict(data)
    written = instance.to_dict()
    assert set(containers_of(instance)).isdisjoint(containers_of([data, written]))


def test_an_absent_required_field_reads_as_zero_and_is_written_once_changed():
    event = Event.from_dict({"eventTime": None})
    assert event.event_time == datetime(1, 1, 1, tzinfo=UTC)
    assert event.to_dict()["eventTime"] is None

    port = core.ServicePort.from_dict({})
    assert (port.port, port.to_dict()) == (0, {})
    port.port = 0
    assert port.to_dict() == {"port": 0}

    term = core.WeightedPodAffinityTerm.from_dict({"weight": 1})
    assert term.pod_affinity_term.topology_key == ""
    assert term.to_dict() == {"weight": 1}
    term.pod_affinity_term.topology_key = "zone"
    assert term.to_dict()["podAffinityTerm"] == {"topologyKey": "zone"}


def test_nulls_and_unknown_fields_can_be_set_and_cleared():
    meta = ObjectMeta.from_dict({"uid": None, "name": "a", "novel": 1})
    meta.uid = None
    k8s.set_null(meta, "name")
    k8s.unknown_fields(meta)["other"] = core.HTTPHeader(name="a", value="b")
    del k8s.unknown_fields(meta)["novel"]
    assert meta.to_dict() == {"name": None, "other": {"name": "a", "value": "b"}}


def test_only_the_outermost_object_gains_its_identity():
    spec = {"volumeClaimTemplates": [{}, {"kind": "PersistentVolumeClaim"}]}
    written = StatefulSet.from_dict({"spec": spec}).to_dict()
    assert written == {"apiVersion": "apps/v1", "kind": "StatefulSet", "spec": spec}
    assert (
        ControllerRevision(revision=1, data=core.Service()).to_dict()["data"] == SERVICE
    )


def test_new_times_are_written_as_kubernetes_writes_them():
    moment = datetime(2027, 1, 2, 4, 0, 5, 120000, timezone(timedelta(hours=1)))
    assert ObjectMeta(creation_timestamp=moment).to_dict() == {
        "creationTimestamp": "2027-01-02T03:00:05Z"
    }
    read = ObjectMeta.from_dict({"creationTimestamp": "2027-01-02T03:00:05Z"})
    lease = LeaseSpec(renew_time=read.creation_timestamp, acquire_time=moment)
    assert lease.to_dict() == {
        "renewTime": "2027-01-02T03:00:05.000000Z",
        "acquireTime": "2027-01-02T03:00:05.120000Z",
    }
    read.creation_timestamp += timedelta(days=1)
    assert read.to_dict() == {"creationTimestamp": "2027-01-03T03:00:05Z"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            {"spec": {"ports": [{"port": "80"}]}},
            "spec.ports[0].port: expected an integer",
        ),
        (
            {"spec": {"ports": [{}, {"port": True}]}},
            "spec.ports[1].port: expected an int",
        ),
        ({"spec": {"ports": [{"targetPort": 1.5}]}}, "expected an integer or a string"),
        ({"spec": {"ports": {}}}, "spec.ports: expected a list, got an object"),
        ({"spec": {"selector": {"a": 1}}}, "spec.selector.a: expected a string"),
        ({"spec": {"selector": {1: "a"}}}, "the key 1 is not a string"),
        ({"spec": {"selector": {b"a": "a"}}}, "the key of type bytes is not a string"),
        (
            {"metadata": {"creationTimestamp": "2027-01-02"}},
            "expected an RFC 3339 time",
        ),
        ({"novel": {1}}, "novel: expected"),
        ({"kind": "Pod"}, "kind: expected 'Service', got 'Pod'"),
        ({"apiVersion": "v2"}, "apiVersion: expected 'v1'"),
        ([], "expected an object, got a list"),
    ],
)
def test_wrong_input_names_its_path(data, message):
    with pytest.raises(k8s.DecodeError) as raised:
        core.Service.from_dict(data)
    assert message in str(raised.value)
    assert gc.isenabled()


def test_a_list_refuses_items_of_another_kind():
    with pytest.raises(k8s.DecodeError, match=r"items\[1\].kind"):
        core.PodList.from_dict({"items": [{}, SERVICE]})


def test_errors_do_not_repeat_a_secret():
    with pytest.raises(k8s.DecodeError, match=r"^data.a: expected base64 text$"):
        core.Secret.from_dict({"data": {"a": "hunter2!"}})


def test_strict_reading():
    with pytest.raises(k8s.DecodeError, match=r"spec.prots: .*did you mean 'ports'"):
        core.Service.from_json('{"spec": {"prots": []}}', strict=True)
    with pytest.raises(k8s.DecodeError, match=r"spec.ports\[0\].port: .*requires"):
        core.Service.from_yaml("spec: {ports: [{port: }]}", strict=True)


@pytest.mark.parametrize("value", [float("nan"), {1}, datetime(2027, 1, 2), {1: 2}])
def test_what_json_cannot_hold_is_refused(value):
    with pytest.raises(k8s.EncodeError, match=r"^data\[0\]"):
        ControllerRevision(revision=1, data=[value]).to_json()
    with pytest.raises(k8s.EncodeError, match=r"^data\.a\.b"):
        ControllerRevision(revision=1, data={"a": {"b": value}}).to_json()


def test_enum_members_are_written_as_plain_values():
    policy = enum.Enum("Policy", {"NEVER": "Never"}, type=str)
    written = core.PodSpec(containers=(), restart_policy=policy.NEVER).to_yaml()
    assert written == "containers: []\nrestartPolicy: Never\n"


def test_the_root_picks_the_class():
    text = "---\n" + k8s.dump_yaml([core.Service(), core.Pod()]) + "---\n# no more\n"
    assert k8s.load_yaml(text) == [core.Service(), core.Pod()]
    listed = {"apiVersion": "v1", "kind": "List", "items": [SERVICE]}
    assert k8s.load_yaml(json.dumps(listed)) == [k8s.from_json(json.dumps(SERVICE))]
    with pytest.raises(k8s.DecodeError, match="did you mean 'Service'"):
        k8s.from_dict(SERVICE | {"kind": "Servise"})
    with pytest.raises(k8s.DecodeError, match="got 2"):
        core.Pod.from_yaml(text)


@pytest.mark.parametrize("text", ["", "{", '{"a": NaN}', b"\xff", "[" * 100_000])
def test_bad_json_is_a_decode_error(text):
    with pytest.raises(k8s.DecodeError):
        core.Pod.from_json(text)


@pytest.mark.parametrize("key", ["not", "novel"])
def test_nesting_is_limited(key):
    data = {}
    for _ in range(140):
        data = {key: data}
    assert_round_trips(JSONSchemaProps, data)
    assert repr(JSONSchemaProps.from_dict(data))
    for _ in range(5000):
        data = {key: data}
    with pytest.raises(k8s.DecodeError, match="limit of 150 levels"):
        JSONSchemaProps.from_dict(data)


def test_an_object_that_contains_itself_is_refused():
    schema = JSONSchemaProps()
    schema.not_ = schema
    assert repr(schema) == "JSONSchemaProps(not_=...)"
    with pytest.raises(k8s.EncodeError, match="contains itself"):
        schema.to_dict()


@pytest.mark.parametrize("copies", [1, 2, 50])
def test_a_long_list_or_free_form_json_that_contains_itself_is_refused(copies):
    schema, free = JSONSchemaProps(), {}
    schema.all_of = [schema] * copies
    free |= {f"key{number}": free for number in range(copies)}
    for cyclic in schema, JSONSchemaProps(default=free):
        with pytest.raises(k8s.EncodeError, match="contains itself"):
            cyclic.to_json()


@pytest.mark.parametrize("indent", [None, 2])
def test_a_long_list_is_written_like_a_short_one(indent):
    ports = [core.ServicePort(port=number) for number in range(100)]
    spec = core.ServiceSpec(ports=[*ports, {"port": 100}, None])
    written = [{"port": number} for number in range(101)]
    assert json.loads(spec.to_json(indent=indent)) == {"ports": [*written, None]}
    ports[70].name = b"dns"
    with pytest.raises(k8s.EncodeError, match=r"^ports\[70\]\.name: "):
        spec.to_json(indent=indent)


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, TimeoutError])
def test_writing_a_long_list_can_be_interrupted(interruption):
    pending = [interruption]

    class Interrupted(dict):
        def get(self, key):
            if pending:
                raise pending.pop()

    with pytest.raises(interruption):
        core.ServiceSpec(ports=[{"extra": Interrupted()}] * 100).to_json()


@pytest.mark.parametrize("odd", [{1: {}}, {("a",): {}}, {"a": float("nan")}])
def test_what_is_not_json_is_refused_deep_in_free_form_json(odd):
    with pytest.raises(k8s.EncodeError, match=r"^default\.a\.b"):
        JSONSchemaProps(default={"a": {"b": odd}, "c": {}}).to_json()


def test_whole_floats_are_integers():
    port = core.ServicePort.from_json('{"port": 8e1, "targetPort": 80.0}')
    assert port.to_json() == '{"port":80,"targetPort":80}'
    groups = core.PodSecurityContext.from_dict({"supplementalGroups": [1.0]})
    assert [*map(type, groups.supplemental_groups)] == [int]
    for number in 1.5, 1e19, float("inf"):
        with pytest.raises(k8s.DecodeError, match="port: "):
            core.ServicePort.from_dict({"port": number})


@pytest.mark.parametrize(
    ("secret", "path"),
    [
        (core.Secret(data={"pw": "hunter22"}), "data.pw"),
        (core.Secret(string_data={"pw": b"hunter22"}), "stringData.pw"),
        (core.Secret(metadata={"name": b"hunter22"}), "metadata.name"),
        (core.ConfigMap(data={"a": bytearray(b"hunter22")}), "data.a"),
    ],
)
def test_text_and_bytes_are_never_mixed_up(secret, path):
    for write in secret.to_dict, secret.to_json, secret.to_yaml:
        with pytest.raises(k8s.EncodeError) as raised:
            write()
        assert raised.value.path == path and "hunter22" not in str(raised.value)
    assert path in [problem.path for problem in k8s.validate(secret)]


def test_constructed_objects_are_written_in_one_order():
    fields = {"type": "a", "data": {}, "metadata": ObjectMeta(), "immutable": True}
    texts = {
        core.Secret(**dict(order)).to_json() for order in permutations(fields.items())
    }
    assigned = core.Secret()
    for name, value in fields.items():
        setattr(assigned, name, value)
    assert texts == {assigned.to_json()}
    assert [*assigned.to_dict()][:3] == ["apiVersion", "kind", "metadata"]


def test_what_was_read_keeps_its_order_unless_keys_are_sorted():
    text = '{"uid":"a","novel":{"b":1,"a":2},"generation":null,"name":"b"}'
    meta = ObjectMeta.from_json(text)
    meta.namespace, meta.labels, meta.name = "c", {}, "b"
    assert meta.to_json() == text[:-1] + ',"labels":{},"namespace":"c"}'
    ordered = json.dumps(meta.to_dict(), sort_keys=True, separators=(",", ":"))
    assert meta.to_json(sort_keys=True) == ordered
    assert json.dumps(meta.to_dict(sort_keys=True), separators=(",", ":")) == ordered
    assert meta.to_yaml(sort_keys=True) == k8s.dump_yaml([json.loads(ordered)])
    assert meta.to_yaml(sort_keys=True) == k8s.dump_yaml([meta], sort_keys=True)


def test_partial_sets_only_what_it_is_given():
    assert k8s.partial(core.Container, image="a").to_dict() == {"image": "a"}
    with pytest.raises(TypeError, match="did you mean 'image'"):
        k8s.partial(core.Container, imgae="a")


def test_a_time_that_utc_cannot_hold_is_an_encode_error():
    moment = datetime(1, 1, 1, tzinfo=timezone(timedelta(hours=1)))
    with pytest.raises(k8s.EncodeError, match="creationTimestamp"):
        ObjectMeta(creation_timestamp=moment).to_dict()


def test_the_error_for_text_in_a_secret_names_both_cases():
    with pytest.raises(k8s.EncodeError, match=r"base64\.b64decode.*text\.encode"):
        core.Secret(data={"pw": "aHVudGVyMjI="}).to_dict()


def test_a_secret_inside_free_form_json_takes_no_bytes_for_text():
    secret = {"apiVersion": "v1", "kind": "Secret", "data": {"a": b"a"}}
    revision = ControllerRevision(revision=1, data=[secret])
    assert revision.to_dict()["data"][0]["data"] == {"a": "YQ=="}
    secret["stringData"] = {"b": b"b"}
    with pytest.raises(k8s.EncodeError, match=r"data\[0\]\.stringData\.b"):
        revision.to_dict()


def test_a_path_hides_a_key_that_is_a_slip():
    for fail in (
        lambda: core.Secret.from_dict({"data": {"pw:hunter22": "!"}}),
        core.Secret(data={"pw:hunter22": ""}).to_dict,
    ):
        with pytest.raises(ValueError, match=r"^data\.<hidden>: "):
            fail()


def test_a_python_name_in_a_dict_is_refused():
    spec = {"containers": [{"name": "a", "security_context": {}}]}
    data = {"apiVersion": "v1", "kind": "Pod", "spec": spec}
    message = r"^spec\.containers\[0\]\.security_context: .*mean 'securityContext'"
    for read in core.Pod.from_dict, k8s.from_dict:
        with pytest.raises(k8s.DecodeError, match=message):
            read(data)
    for write in core.Pod(spec=spec).to_json, lambda: k8s.dump_yaml([data]):
        with pytest.raises(k8s.EncodeError, match=message):
            write()
    paths = [problem.path for problem in k8s.validate(core.Pod(spec=spec))]
    assert "spec.containers[0].security_context" in paths


def test_such_a_key_survives_where_it_may_be_meant():
    labelled = {"labels": {"generate_name": "a"}}
    assert ObjectMeta.from_dict(labelled).to_dict() == labelled
    custom = {"apiVersion": Cluster.API_VERSION, "kind": "Cluster"}
    assert_round_trips(Cluster, custom | {"spec": {"image_name": "a"}})
    text = '{"generate_name":"a"}'
    assert touched(ObjectMeta.from_json(text)).to_json() == text


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_are_written_as_on_plain_json(seed):
    chance, data = random.Random(seed), copy.deepcopy(POD)
    pod = core.Pod.from_dict(data)
    for _ in range(12):
        pod = chance.choice([copy.deepcopy, k8s.thaw, touched, lambda same: same])(pod)
        part, expected, names = pod.spec, data["spec"], ["hostname", "subdomain"]
        if chance.random() < 0.5:
            part, expected = part.containers[0], expected["containers"][0]
            names = ["image"]
        name, edit = chance.choice(names), chance.randrange(4)
        if edit == 0:
            setattr(part, name, "x")
            expected[name] = "x"
        elif edit == 1:
            setattr(part, name, None)
            expected.pop(name, None)
        elif edit == 2:
            k8s.set_null(part, name)
            expected[name] = None
        else:
            k8s.unknown_fields(part)["novel"] = expected["novel"] = [seed]
        assert pod.to_dict() == json.loads(pod.to_json()) == data
        assert pod == core.Pod.from_dict(data)
