"""What a message holds beyond its JSON: Go's zeros, unknown fields and spellings."""

import json

import k8s_models as k8s
import pytest
from k8s_models import protobuf
from k8s_models.apiextensions.v1 import JSONSchemaProps
from k8s_models.core.v1 import Container, Pod, PodList, PodSpec, PodStatus, Volume
from k8s_models.meta.v1 import ManagedFieldsEntry, ObjectMeta

from tests.runtime.protobuf.handling import handled, touched
from tests.support.wire import field, message

CONTAINER = [(1, "c"), (2, ""), (5, ""), (16, 0)]


@pytest.mark.parametrize(
    ("cls", "fields", "data"),
    [
        (ObjectMeta, [(1, ""), (7, 0), (10, 0)], {"deletionGracePeriodSeconds": 0}),
        (PodSpec, [(2, CONTAINER), (11, 0)], {"containers": [{"name": "c"}]}),
        (Container, [(4, "")], {"args": [""]}),
        (Volume, [(2, [(19, [(1, [(1, "")])])])], {"configMap": {}}),
        (PodStatus, [(7, [])], {"startTime": None}),
        (ObjectMeta, [(8, [])], {}),
        (JSONSchemaProps, [(8, [])], {"default": None}),
        (JSONSchemaProps, [(24, [(1, [(1, "")])])], {"items": {}}),
        (JSONSchemaProps, [(20, [(1, "1e0")]), (20, [])], {"enum": [1.0, None]}),
        (ManagedFieldsEntry, [(7, [(1, '{ "a":"\\/" }')])], {"fieldsV1": {"a": "/"}}),
    ],
)
def test_they_are_in_no_json_but_are_written_back(cls, fields, data):
    for instance in handled(lambda: protobuf.decode(cls, message(*fields))):
        assert instance.to_dict() == json.loads(instance.to_json(indent=2)) == data
        assert json.loads(instance.to_json()) == data
        assert protobuf.encode(instance) == message(*fields)
        assert instance == cls.from_dict(data)
        assert hash(k8s.freeze(instance)) == hash(k8s.freeze(cls.from_dict(data)))


def test_a_value_takes_the_place_of_its_zero():
    container = protobuf.decode(Container, message(*CONTAINER))
    assert (container.image, container.stdin) == (None, None)
    container.image = "web"
    assert protobuf.encode(container) == message((1, "c"), (2, "web"), *CONTAINER[2:])


def test_the_last_of_a_value_and_a_zero_counts():
    assert protobuf.decode(ObjectMeta, message((1, "a"), (1, ""))).name is None
    assert protobuf.decode(ObjectMeta, message((1, ""), (1, "a"))).name == "a"


def test_a_nested_unknown_field_counts_in_equality():
    one, other = (field(1, [(1, "a"), (99, number)]) for number in (1, 2))
    assert protobuf.decode(Pod, one) == protobuf.decode(Pod, one)
    assert protobuf.decode(Pod, one) != protobuf.decode(Pod, other)
    assert Pod.from_dict({"metadata": {"name": "a"}}) != protobuf.decode(Pod, one)


def test_merge_from_takes_unknown_fields_once():
    data, target = message((1, "a"), (99, 1)), ObjectMeta()
    for _ in range(2):
        k8s.merge_from(target, protobuf.decode(ObjectMeta, data))
    assert protobuf.encode(target) == data


METADATA = 1, [(11, [(1, "k"), (2, "v")]), (17, [(7, [(1, '{"f:a":{}}')])])]
MANY = field(2, [METADATA]) * 1000


def test_equal_items_of_a_large_list_are_independent():
    first, second, *_ = touched(protobuf.decode(PodList, MANY)).items
    first.metadata.labels["k"] = "edited"
    first.metadata.managed_fields[0].fields_v1["f:a"]["f:b"] = {}
    assert protobuf.encode(second) == field(*METADATA)


def test_managed_fields_from_json_text_are_written():
    data = field(*METADATA)
    for pod in handled(lambda: Pod.from_json(protobuf.decode(Pod, data).to_json())):
        assert protobuf.encode(pod) == data


def test_a_message_in_two_parts_leaves_its_equals_alone():
    split = field(2, [METADATA, (1, [(1, "named")])])
    pods = protobuf.decode(PodList, MANY + split)
    assert [pod.metadata.name for pod in pods.items] == [None] * 1000 + ["named"]
    assert pods.items[-1].metadata.labels == {"k": "v"}
