"""An object that is not built yet behaves as one that is."""

import copy
import dataclasses
import gc
import json
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import k8s_models as k8s
import pytest
from k8s_models.core.v1 import Pod, PodList

from tests.support.objects import POD, touched

COPIES = [copy.deepcopy, k8s.thaw, lambda x: pickle.loads(pickle.dumps(x))]


def read():
    return Pod.from_json(json.dumps(POD, separators=(",", ":")))


def scribble(pod):
    pod.metadata.labels["new"] = "x"
    pod.metadata.managed_fields[0].fields_v1["f:spec"]["f:new"] = {}
    pod.spec.containers[0].args.append("x")
    pod.spec.containers[0].resources.limits.clear()
    pod.spec.containers.pop()


def test_touching_changes_nothing_that_is_written():
    assert touched(read()).to_json() == read().to_json()
    assert touched(read()).to_yaml() == read().to_yaml()
    assert touched(read()) == read() == touched(read())


@pytest.mark.parametrize("duplicate", COPIES)
@pytest.mark.parametrize("prepare", [lambda pod: pod, lambda pod: pod.spec, touched])
def test_edits_reach_no_copy(duplicate, prepare):
    for edited in 0, 1:
        pod = read()
        prepare(pod)
        pair = pod, duplicate(pod)
        scribble(pair[edited])
        assert pair[1 - edited].to_dict() == POD != pair[edited].to_dict()


def test_edits_reach_neither_the_input_nor_the_output():
    data = copy.deepcopy(POD)
    pod = Pod.from_dict(data)
    data["metadata"]["labels"].clear()
    pod.to_dict()["spec"]["containers"].clear()
    assert pod.to_dict() == POD


def test_a_shallow_copy_shares_its_fields():
    pod = read()
    assert copy.copy(pod).spec is pod.spec
    pod = read()
    assert dataclasses.replace(pod).spec is pod.spec


def test_a_field_can_be_assigned_or_deleted_before_any_is_read():
    without_spec = {key: POD[key] for key in POD if key != "spec"}
    assigned, deleted = read(), read()
    assigned.spec = None
    del deleted.spec
    assert copy.deepcopy(assigned).to_dict() == assigned.to_dict() == without_spec
    assert deleted.to_dict() == without_spec


def test_a_patched_field_is_restored():
    pod = read()
    with mock.patch.object(pod, "spec", None):
        assert pod.spec is None
    assert pod.to_dict() == POD


def test_threads_see_the_same_objects():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    pods = PodList.from_json(json.dumps({"items": [POD] * 100}))

    def work(seed):
        order = random.Random(seed).sample(range(100), 100)
        found = {n: id(pods.items[n].spec.containers[0].resources) for n in order}
        assert all(copy.deepcopy(touched(pod)).to_dict() == POD for pod in pods.items)
        return found

    try:
        with ThreadPoolExecutor(4) as pool:
            first, *others = pool.map(work, range(4))
    finally:
        sys.setswitchinterval(interval)
    assert others == [first] * 3


def test_the_collector_is_left_alone(monkeypatch):
    for switch in "disable", "enable", "freeze", "set_threshold":
        monkeypatch.setattr(gc, switch, pytest.fail)
    pod = k8s.load_yaml(read().to_yaml())[0]
    k8s.merge_from(pod, copy.deepcopy(touched(read())))
    assert k8s.merge_patch(pod, k8s.protobuf.loads(k8s.protobuf.dumps(pod))) is not None
    assert k8s.validate(pod) == []
