import copy
import dataclasses
import pickle
from datetime import UTC, datetime

import k8s_models as k8s
import pytest
from k8s_models.core.v1 import Container, Pod, PodSpec
from k8s_models.meta.v1 import ObjectMeta

from tests.support.objects import POD, touched

DATA = POD | {"novel": {"a": [{}]}}
EDITS = [
    lambda pod: setattr(pod, "spec", None),
    lambda pod: delattr(pod, "spec"),
    lambda pod: setattr(pod.spec.containers[0], "name", "b"),
    lambda pod: pod.spec.containers.append(Container(name="b")),
    lambda pod: pod.spec.containers[0].args.sort(reverse=True),
    lambda pod: pod.spec.ensure_affinity(),
    lambda pod: pod.metadata.labels.update(b="c"),
    lambda pod: pod.metadata.managed_fields[0].fields_v1["f:spec"].clear(),
    lambda pod: k8s.unknown_fields(pod)["novel"]["a"][0].setdefault("b"),
    lambda pod: k8s.unknown_fields(pod.spec).update(b=1),
    lambda pod: k8s.set_null(pod, "spec"),
    lambda pod: k8s.merge_from(pod, Pod(metadata=ObjectMeta(name="b"))),
    lambda pod: k8s.protobuf.clear(pod),
    lambda pod: k8s.protobuf.merge(pod.metadata, b"\n\x01b"),
]


@pytest.fixture(params=[lambda pod: pod, touched], ids=["as read", "built"])
def pod(request):
    return request.param(Pod.from_dict(DATA))


@pytest.mark.parametrize("edit", EDITS)
def test_nothing_can_be_edited_until_it_is_thawed(pod, edit):
    frozen = k8s.freeze(pod)
    with pytest.raises(dataclasses.FrozenInstanceError):
        edit(frozen)
    for mutable in k8s.thaw(frozen), pod:
        edit(mutable)
        assert mutable.to_dict() != DATA == frozen.to_dict()


def test_it_stands_for_the_original(pod):
    frozen = k8s.freeze(pod)
    assert isinstance(frozen, Pod) and frozen == pod and pod == frozen
    assert (repr(frozen), frozen.to_yaml()) == (repr(pod), pod.to_yaml())
    assert k8s.validate(frozen) == k8s.validate(pod)
    assert type(k8s.thaw(frozen)) is Pod
    assert k8s.freeze(frozen) is copy.deepcopy(frozen) is frozen
    assert {frozen: 1}[pickle.loads(pickle.dumps(frozen))] == 1


def test_equal_objects_have_one_hash():
    moment = datetime(2027, 1, 2, tzinfo=UTC)
    built = ObjectMeta(labels={"a": "1", "b": "2"}, creation_timestamp=moment)
    read = ObjectMeta.from_yaml(
        "{uid: ~, creationTimestamp: '2027-01-02T01:00:00+01:00',"
        " labels: {b: '2', a: '1'}}"
    )
    assert len({k8s.freeze(built), k8s.freeze(read), k8s.freeze(ObjectMeta())}) == 2


def test_replace_gives_a_frozen_one_and_loses_nothing(pod):
    frozen, meta = k8s.freeze(pod), ObjectMeta(name="b")
    results = dataclasses.replace(frozen, metadata=meta), frozen.__replace__(
        metadata=meta
    )
    meta.name = "c"
    for changed in results:
        assert changed.to_dict() == DATA | {"metadata": {"name": "b"}}
        assert hash(changed) != hash(frozen)


def test_an_absent_required_field_is_frozen_and_stays_absent():
    spec = k8s.freeze(k8s.default(PodSpec))
    with pytest.raises(TypeError):
        spec.containers.append(Container(name="a"))
    assert dataclasses.replace(spec).to_dict() == {}
    thawed = k8s.thaw(spec)
    thawed.containers.append(Container(name="a"))
    assert thawed.to_dict() == {"containers": [{"name": "a"}]}


def test_a_merge_replaces_a_frozen_part():
    meta = k8s.freeze(ObjectMeta(name="a"))
    pod = Pod(metadata=meta)
    k8s.merge_from(pod, k8s.freeze(Pod(metadata=ObjectMeta(labels={"b": "c"}))))
    pod.metadata.labels["d"] = "e"
    assert pod.metadata.to_dict() == {"labels": {"b": "c", "d": "e"}, "name": "a"}
    assert meta == ObjectMeta(name="a")


def test_the_class_of_a_frozen_object_makes_mutable_ones():
    cls = type(k8s.freeze(Pod()))
    made = cls.from_json("{}"), cls.from_dict({}), k8s.default(cls), k8s.partial(cls)
    assert [*map(type, made)] == [Pod] * 4


def test_freezing_is_not_seen_by_a_registry_of_subclasses():
    registry = {}

    class Registered(Pod):
        def __init_subclass__(cls):
            super().__init_subclass__()
            registry[cls.__name__] = cls

    class Web(Registered):
        pass

    assert k8s.freeze(Web()) == Web()
    assert registry == {"Web": Web}
