"""`json_patch`, against the algorithm of RFC 6902."""

import copy
from random import Random

import pytest
from hypothesis import given
from k8s_models import json_patch
from k8s_models.apps.v1 import ControllerRevision, Deployment
from k8s_models.cnpg.v1 import ClusterSpec
from k8s_models.core.v1 import Container, PodSpec
from k8s_models.meta.v1 import ObjectMeta

from tests.support.json_values import typed, values
from tests.support.workloads import deployment


def applied(value, patch):
    """Fails where a `test` does, or where a list is indexed with no test before."""
    value, tested = copy.deepcopy(value), []
    for operation in patch:
        words = operation["path"].split("/")[1:]
        target, path = value, ""
        for word in words:
            holder, step, path = target, word, f"{path}/{word}"
            step = step.replace("~1", "/").replace("~0", "~")
            if isinstance(holder, list):
                step = len(holder) if word == "-" else int(word)
                if operation["op"] != "test" and word != "-":
                    assert any(f"{test}/".startswith(f"{path}/") for test in tested)
            if operation["op"] != "add" or path != operation["path"]:
                target = holder[step]
        if operation["op"] == "test":
            assert typed(target) == typed(operation["value"])
            tested.append(path)
        elif operation["op"] == "remove":
            del holder[step]
        elif operation["op"] == "add" and isinstance(holder, list):
            holder.insert(step, operation["value"])
        else:
            holder[step] = operation["value"]
    return value


def assert_gives_new(old, new):
    assert typed(applied(old.to_dict(), json_patch(old, new))) == typed(new.to_dict())
    assert json_patch(old, copy.deepcopy(old)) == []


@given(values, values)
def test_any_json(old, new):
    assert_gives_new(*(ControllerRevision(revision=1, data=[v]) for v in (old, new)))


@pytest.mark.parametrize("seed", range(100))
def test_random_deployments(seed):
    random = Random(seed)
    assert_gives_new(*(Deployment.from_dict(deployment(random, "a")) for _ in "12"))


def patch(cls, old, new):
    operations = json_patch(cls.from_dict(old), cls.from_dict(new))
    return [tuple(operation.values()) for operation in operations]


@pytest.mark.parametrize("cls", [Container, ClusterSpec])
def test_an_item_is_guarded_by_its_key(cls):
    old, new = ({"env": [{"name": "A"}, {"name": "B", "value": v}]} for v in "12")
    assert patch(cls, old, new) == [
        ("test", "/env/1/name", "B"),
        ("replace", "/env/1/value", "2"),
    ]


def test_an_item_that_moves_or_shares_its_key_is_guarded_whole():
    a, b, c = ({"name": name, "image": "i"} for name in "abc")
    assert patch(PodSpec, {"containers": [a, b, c]}, {"containers": [b, c, a]}) == [
        ("test", "/containers/0", a),
        ("remove", "/containers/0"),
        ("add", "/containers/-", a),
    ]
    one, two = ({"name": "A", "value": value} for value in "12")
    assert patch(Container, {"env": [one, two]}, {"env": [one]}) == [
        ("test", "/env/1", two),
        ("remove", "/env/1"),
    ]


@pytest.mark.parametrize("text", ["a && b", "é"])
def test_text_that_the_server_cannot_compare_is_not_tested(text):
    assert patch(Container, {"args": ["a", text]}, {"args": ["a"]}) == [
        ("replace", "/args", ["a"])
    ]
    old = {"tolerations": [{"key": "a", "value": text}]}
    assert patch(PodSpec, old, {"tolerations": []}) == [
        ("test", "/tolerations/0/key", "a"),
        ("remove", "/tolerations/0"),
    ]


def test_keys_are_escaped():
    old, new = {"labels": {"a/b~": "1"}}, {"labels": {}}
    assert patch(ObjectMeta, old, new) == [("remove", "/labels/a~1b~0")]


def test_a_resource_in_a_list_is_known_by_its_name():
    def pods(*labels):
        items = [
            {"metadata": {"name": "a", "namespace": f"n{index}", "labels": each}}
            for index, each in enumerate(labels)
        ]
        return {"apiVersion": "v1", "kind": "PodList", "items": items}

    assert json_patch(pods({}, {}), pods({}, {"x": "y"})) == [
        {"op": "test", "path": "/items/1/metadata/namespace", "value": "n1"},
        {"op": "test", "path": "/items/1/metadata/name", "value": "a"},
        {"op": "add", "path": "/items/1/metadata/labels/x", "value": "y"},
    ]
