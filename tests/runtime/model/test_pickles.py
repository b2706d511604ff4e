"""A pickle holds a class and its data. One from an earlier release is refused."""

import copy
import dataclasses
import pickle
import pickletools
from datetime import datetime
from pathlib import Path

import cloudpickle
import k8s_models as k8s
import pytest
from k8s_models.core.v1 import Container, Pod, Secret
from k8s_models.meta.v1 import ObjectMeta

from tests.support.objects import POD, in_new_process, touched

EARLIER = sorted((Path(__file__).parents[2] / "data/pickles").glob("*.pickle"))
ODD = {"creationTimestamp": "2027-01-02T03:04:05.123456789+01:00", "uid": None}
READERS = [
    lambda: Pod.from_dict(POD | {"novel": [1], "metadata": ODD}),
    lambda: Secret.from_dict({"data": {"a": "aG\nk=", "b": "YQ=="}}),
    lambda: k8s.from_dict(POD | {"kind": "Pool"}, unknown="keep"),
    lambda: k8s.protobuf.loads(k8s.protobuf.dumps(Pod.from_dict(POD))),
    lambda: k8s.freeze(Pod.from_dict(POD)),
]
LOAD = "import pickle, sys; thing = pickle.load(sys.stdin.buffer); "


@pytest.mark.parametrize("protocol", [0, 2, pickle.HIGHEST_PROTOCOL])
@pytest.mark.parametrize("use", [lambda thing: thing, touched])
@pytest.mark.parametrize("read", READERS)
def test_it_loses_nothing_and_names_nothing_in_the_runtime(read, use, protocol):
    stored = pickle.dumps(use(read()), protocol)
    assert not [a for _, a, _ in pickletools.genops(stored) if "_runtime" in str(a)]
    loaded = pickle.loads(stored)
    assert type(loaded) is type(read()) and loaded == read()
    assert loaded.to_json() == touched(loaded).to_json() == read().to_json()


def test_it_keeps_what_json_cannot():
    meta = ObjectMeta(creation_timestamp=datetime(2027, 1, 2, microsecond=5))
    meta.nmae, meta._owner = "a", meta
    first, second = pickle.loads(pickle.dumps([meta, Pod(metadata=meta)]))
    assert second.metadata is first is first._owner
    assert (first.nmae, first.creation_timestamp) == ("a", meta.creation_timestamp)


def test_a_frozen_one_stays_frozen_and_copies_stay_apart():
    frozen = pickle.loads(pickle.dumps(k8s.freeze(touched(Pod.from_dict(POD)))))
    with pytest.raises(TypeError, match="frozen"):
        frozen.spec.containers.clear()
    pod = Pod.from_dict(POD)
    one, other = pickle.loads(pickle.dumps([pod, copy.deepcopy(pod)]))
    one.metadata.labels.clear()
    assert other.to_dict() == POD


@pytest.mark.parametrize("use", [lambda thing: thing, touched])
def test_a_field_that_the_class_has_gained_since_is_read(use):
    def as_metadata(data):
        stored = pickle.dumps(use(k8s.core.v1.HostIP.from_dict(data)), 0)
        return pickle.loads(stored.replace(b"core.v1\nHostIP", b"meta.v1\nObjectMeta"))

    meta = as_metadata({"ip": "a", "ownerReferences": [{"name": "b"}]})
    assert meta.owner_references[0].name == "b"
    assert k8s.unknown_fields(meta) == {"ip": "a"}
    with pytest.raises(k8s.DecodeError):
        as_metadata({"name": 1})


@pytest.mark.parametrize("read", READERS)
def test_cloudpickle_reaches_a_fresh_process(read):
    for thing in read(), touched(read()):
        code = LOAD + "print(thing.to_json().encode().hex(), thing.metadata is None)"
        assert in_new_process(code, cloudpickle.dumps(thing)) == [
            thing.to_json().encode().hex(),
            str(thing.metadata is None),
        ]


@pytest.mark.parametrize("is_decorated", [False, True])
def test_cloudpickle_carries_a_class_that_cannot_be_imported(is_decorated):

    class Sidecar(Container):
        image: str | None = "proxy"
        tags: list[str] = dataclasses.field(default_factory=list)

    cls = dataclasses.dataclass(kw_only=True)(Sidecar) if is_decorated else Sidecar
    code = LOAD + "print(thing.to_json(), type(thing)(name='b').to_json())"
    assert in_new_process(code, cloudpickle.dumps(cls(name="a", tags=["t"]))) == [
        '{"name":"a","image":"proxy","tags":["t"]}',
        '{"name":"b","image":"proxy","tags":[]}',
    ]


@pytest.mark.parametrize("path", EARLIER, ids=lambda path: path.stem)
def test_one_from_an_earlier_release_never_loads_in_part(path):
    with pytest.raises((pickle.UnpicklingError, ModuleNotFoundError)):
        pickle.loads(path.read_bytes())


def test_the_refusal_says_what_to_do():
    with pytest.raises(pickle.UnpicklingError, match=r"another release.*to_json"):
        pickle.loads(EARLIER[0].with_name("0.1.0-built.pickle").read_bytes())
