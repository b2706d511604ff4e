"""`merge_from`. test_against_server.py compares it with server-side apply."""

import copy
import dataclasses

import k8s_models as k8s
import pytest
from hypothesis import given
from k8s_models.apiextensions.v1 import CustomResourceDefinitionVersion
from k8s_models.apps.v1 import ControllerRevision, Deployment, DeploymentSpec
from k8s_models.autoscaling.v1 import ScaleStatus
from k8s_models.cnpg.v1 import Pooler
from k8s_models.core.v1 import (
    ConfigMap,
    ConfigMapList,
    Container,
    ContainerStatus,
    Pod,
    PodSpec,
    PodTemplateSpec,
    ResourceRequirements,
    Service,
    ServiceSpec,
)
from k8s_models.meta.v1 import LabelSelector, ObjectMeta

from tests.support.generating import generate, module_of
from tests.support.merging import BLEND, GROUP, blend_specs, pod_templates


@pytest.fixture(scope="module")
def custom(tmp_path_factory):
    package = generate(tmp_path_factory.mktemp("blend"), BLEND)
    return package, package.kind_class(f"{GROUP}/v1", "Blend")


def merged(cls, first, second, package=k8s):
    target, other = cls.from_dict(first), cls.from_dict(second)
    before = other.to_dict()
    package.merge_from(target, other)
    assert other.to_dict() == before
    assert not containers_in(target) & containers_in(other)
    data = target.to_dict()
    return {key: data[key] for key in data if key not in ("apiVersion", "kind")}


def containers_in(value):
    if not isinstance(value, dict | list) and not hasattr(value, "to_dict"):
        return set()
    if isinstance(value, list):
        return {id(value)}.union(*map(containers_in, value))
    children = value if isinstance(value, dict) else vars(value)
    return {id(value)}.union(*map(containers_in, children.values()))


def env(*pairs):
    return {"env": [{"name": pair[0], "value": pair[1]} for pair in pairs]}


CASES = {
    "optional zeros overwrite": (
        PodSpec,
        {"priority": 5, "hostNetwork": True, "hostname": "a", "nodeName": "kept"},
        {"priority": 0, "hostNetwork": False, "hostname": ""},
        {"priority": 0, "hostNetwork": False, "hostname": "", "nodeName": "kept"},
    ),
    "a null changes nothing": (
        ObjectMeta,
        {"name": "a", "labels": {"b": "1"}, "new": 1},
        {"name": None, "uid": None, "labels": {"b": None}, "new": None},
        {"name": "a", "labels": {"b": "1"}, "new": 1},
    ),
    "a value replaces a null": (
        ObjectMeta,
        {"name": None, "uid": None},
        {"name": "a"},
        {"name": "a", "uid": None},
    ),
    "a port with no protocol is TCP": (
        ServiceSpec,
        {"ports": [{"port": 53}]},
        {"ports": [{"port": 53, "protocol": "TCP"}, {"port": 53, "protocol": "UDP"}]},
        {"ports": [{"port": 53, "protocol": "TCP"}, {"port": 53, "protocol": "UDP"}]},
    ),
    "an atomic object is replaced": (
        DeploymentSpec,
        {"selector": {"matchLabels": {"a": "1"}}},
        {"selector": {"matchLabels": {"b": "2"}}},
        {"selector": {"matchLabels": {"b": "2"}}},
    ),
    "an atomic object is replaced at the top": (
        LabelSelector,
        {"matchLabels": {"a": "1"}, "matchExpressions": []},
        {"matchLabels": {"b": "2"}},
        {"matchLabels": {"b": "2"}},
    ),
    "an empty list replaces only an atomic one": (
        Container,
        {"args": ["a"], **env("A1")},
        {"args": [], "env": []},
        {"args": [], **env("A1")},
    ),
    "a list type beats a patch merge key": (
        Pod,
        {"status": {"hostIPs": [{"ip": "a"}]}},
        {"status": {"hostIPs": [{"ip": "b"}]}},
        {"status": {"hostIPs": [{"ip": "b"}]}},
    ),
    "sets are united": (
        ObjectMeta,
        {"finalizers": ["a", "b"]},
        {"finalizers": ["b", "c", "c"]},
        {"finalizers": ["a", "b", "c"]},
    ),
    "the other's order holds": (
        Container,
        env("X1", "B1"),
        env("A2", "B2"),
        env("X1", "A2", "B2"),
    ),
    "repeated keys stay unless they are named": (
        Container,
        env("A1", "A2", "B1", "B2"),
        env("B3", "C1", "C2"),
        env("A1", "A2", "B3", "C1", "C2"),
    ),
    "unknown fields merge": (
        ObjectMeta,
        {"x": {"a": 1, "list": [1]}, "y": 1},
        {"x": {"b": 2, "list": [2]}, "z": [{}]},
        {"x": {"a": 1, "b": 2, "list": [2]}, "y": 1, "z": [{}]},
    ),
    "JSON of another shape replaces": (
        ObjectMeta,
        {"x": {"a": {"b": 1}, "c": 1}},
        {"x": {"a": [1], "c": {"d": None}}},
        {"x": {"a": [1], "c": {"d": None}}},
    ),
    "a RawExtension is atomic": (
        ControllerRevision,
        {"data": {"a": 1}},
        {"data": {"b": 2}},
        {"data": {"b": 2}},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_rules(case):
    cls, first, second, expected = CASES[case]
    assert merged(cls, first, second) == expected


def test_required_fields_at_zero_erase_nothing():
    spec = {
        "selector": {"matchLabels": {"a": "1"}},
        "template": {"spec": {"containers": [{"name": "a"}]}},
    }
    target = DeploymentSpec.from_dict(spec)
    template = PodTemplateSpec(spec=PodSpec(containers=[]))
    other = DeploymentSpec(selector=LabelSelector(), template=template, replicas=0)
    k8s.merge_from(target, other)
    assert target.to_dict() == {**spec, "replicas": 0}
    assert merged(Container, {"name": "a"}, {"name": ""}) == {"name": "a"}
    assert merged(Container, {}, {"name": ""}) == {"name": ""}


def test_absent_required_fields_count_once_they_are_filled_in():
    target, other = k8s.default(PodSpec), k8s.default(PodSpec)
    assert other.containers == []
    k8s.merge_from(target, other)
    assert target.to_dict() == {}
    target.containers.append(Container(name="a"))
    other.containers.append(Container(name="b"))
    k8s.merge_from(target, other)
    assert target.to_dict() == {"containers": [{"name": "a"}, {"name": "b"}]}


def test_nested_objects_are_edited_in_place():
    container = Container(name="a")
    other = PodSpec(containers=[Container(name="a", image="new")])
    k8s.merge_from(PodSpec(containers=[container]), other)
    assert container.image == "new"


def test_a_dict_that_serves_two_fields_changes_in_one():
    labels = {"app": "a"}
    template = PodTemplateSpec(metadata=ObjectMeta(labels=labels))
    spec = DeploymentSpec(
        selector=LabelSelector(match_labels=labels), template=template
    )
    other = {"template": {"metadata": {"labels": {"tier": "b"}}}}
    k8s.merge_from(spec, DeploymentSpec.from_dict(other))
    assert spec.template.metadata.labels == {"app": "a", "tier": "b"}
    assert spec.selector.match_labels == labels == {"app": "a"}


def test_an_object_that_serves_two_fields_changes_in_one():
    small = ResourceRequirements(limits={"cpu": 1})
    spec = PodSpec(containers=[Container(name=name, resources=small) for name in "ab"])
    other = {"containers": [{"name": "b", "resources": {"limits": {"cpu": 2}}}]}
    k8s.merge_from(spec, PodSpec.from_dict(other))
    assert [item.resources.limits["cpu"] for item in spec.containers] == [1, 2]


def test_an_object_can_be_merged_with_itself_or_a_shallow_copy():
    spec = PodSpec(containers=[Container.from_dict(env("A1", "A2"))])
    before = spec.to_dict()
    k8s.merge_from(spec, spec)
    k8s.merge_from(spec, dataclasses.replace(spec))
    assert spec.to_dict() == before


def test_a_subclass_merges_with_its_base():
    class Marked(ConfigMap):
        mark_text: str | None = None

    target = ConfigMap(data={"a": "1"})
    k8s.merge_from(target, Marked(data={"b": "2"}, mark_text="c"))
    assert target.data == {"a": "1", "b": "2"}
    assert target.to_dict()["markText"] == "c"


def test_unknown_protobuf_fields_merge_once():
    first, second = b"\xa0\x06\x01", b"\xa8\x06\x02"  # Fields 100 and 101.
    target, other = (k8s.protobuf.decode(ObjectMeta, raw) for raw in (first, second))
    for _ in range(2):
        k8s.merge_from(target, other)
        assert k8s.protobuf.encode(target).endswith(first + second)


def test_a_misspelt_attribute_is_not_lost():
    target, other = Pod(), Pod()
    other.metdata = ObjectMeta()
    k8s.merge_from(target, other)
    with pytest.raises(k8s.EncodeError, match="metdata"):
        target.to_dict()


@pytest.mark.parametrize("function", [k8s.merge_from, k8s.merge_patch])
@pytest.mark.parametrize("pair", [(Pod(), Service()), (Pod(), []), (None, None)])
def test_mixed_classes_are_refused(function, pair):
    with pytest.raises(TypeError, match="two objects of one class"):
        function(*pair)


def test_a_dict_is_not_merged():
    with pytest.raises(TypeError, match="two objects of one class"):
        k8s.merge_from(Pod(), {})


def test_a_crd_merges_its_bound_built_in_types_by_their_keys():
    def pooler(*containers):
        return {"spec": {"template": {"spec": {"containers": list(containers)}}}}

    first, second = pooler({"name": "a", **env("A1")}), pooler(
        {"name": "a", **env("B2")}
    )
    assert merged(Pooler, first, second) == pooler({"name": "a", **env("A1", "B2")})


def test_a_crds_copy_follows_the_crd_and_not_the_class(custom):
    package, cls = custom
    first, second = ({"labelSelector": {"matchLabels": {key: "1"}}} for key in "ab")
    target = cls.from_dict({"spec": first})
    package.merge_from(target, cls.from_dict({"spec": second}))
    selector = target.spec.label_selector
    assert type(selector) is module_of(package, "meta.v1").LabelSelector
    assert selector.match_labels == {"a": "1", "b": "1"}


def test_a_set_of_objects_is_united(custom):
    package, cls = custom
    first = {"spec": {"pairs": [{"a": "1", "b": "2"}]}}
    second = {"spec": {"pairs": [{"b": "2", "a": "1"}, {"a": "1"}]}}
    assert merged(cls, first, second, package) == second


def assert_laws(cls, first, second, package=k8s):
    once = merged(cls, first, second, package)
    assert merged(cls, once, second, package) == once
    assert merged(cls, first, first, package) == first
    assert merged(cls, first, {}, package) == merged(cls, {}, first, package) == first


@given(pod_templates, pod_templates)
def test_laws_for_built_in_types(first, second):
    assert_laws(Deployment, *({"spec": {"template": t}} for t in (first, second)))


@given(blend_specs, blend_specs)
def test_laws_for_custom_types(custom, first, second):
    package, cls = custom
    assert_laws(cls, {"spec": first}, {"spec": second}, package)


def test_long_lists_merge():
    target = Container.from_dict(env(*((str(n), "old") for n in range(20_000))))
    other = copy.deepcopy(target)
    other.env.reverse()
    k8s.merge_from(target, other)
    assert target == other


def test_a_zero_that_was_read_overwrites_even_in_a_required_field():
    target = ContainerStatus.from_dict({"name": "a", "ready": True})
    k8s.merge_from(target, ContainerStatus.from_dict({"ready": False}))
    assert target.to_dict() == {"name": "a", "ready": False}


def test_a_null_entry_adds_nothing():
    target = Container.from_dict({"novel": {"a": 1}})
    k8s.merge_from(target, Container.from_dict({"novel": {"b": None}, "z": None}))
    assert target.to_dict() == {"novel": {"a": 1}}


def test_a_required_zero_that_a_constructor_was_given_overwrites():
    status = ScaleStatus(replicas=3)
    k8s.merge_from(status, ScaleStatus(replicas=0))
    version = CustomResourceDefinitionVersion(name="v1", served=True, storage=True)
    other = CustomResourceDefinitionVersion(name="", served=False, storage=True)
    k8s.merge_from(version, other)
    assert (status.replicas, version.name, version.served) == (0, "v1", False)


def test_a_partial_changes_only_its_fields():
    version = CustomResourceDefinitionVersion(name="v1", served=True, storage=True)
    k8s.merge_from(version, k8s.partial(CustomResourceDefinitionVersion, served=False))
    assert version.to_dict() == {"name": "v1", "served": False, "storage": True}


@pytest.mark.parametrize("mine", [ObjectMeta, dict])
@pytest.mark.parametrize("theirs", [ObjectMeta, dict])
def test_a_dict_in_place_of_an_object_merges_like_one(mine, theirs):
    target = Pod(metadata=mine(name="a", finalizers=["a"]))
    k8s.merge_from(target, Pod(metadata=theirs(finalizers=["b"])))
    assert target.to_dict()["metadata"] == {"name": "a", "finalizers": ["a", "b"]}


def test_gos_zeros_in_an_object_from_protobuf_overwrite_nothing():
    target = PodSpec(containers=[Container(name="a", image="a")], host_network=True)
    # A container "a" with the image "", then hostNetwork false, and the hostname "b".
    sent = b"\x12\x05\x0a\x01a\x12\x00" + b"\x58\x00" + b"\x82\x01\x01b"
    k8s.merge_from(target, k8s.protobuf.decode(PodSpec, sent))
    assert (target.containers[0].image, target.host_network) == ("a", True)
    assert target.hostname == "b"


def test_a_crds_patch_merge_key_is_ignored(custom):
    package, cls = custom
    first, second = ({"spec": {"hinted": [{"a": key}]}} for key in "12")
    assert merged(cls, first, second, package) == second


def test_an_unstructured_object_merges_its_metadata_by_the_schema():
    def thing(word):
        data = {"metadata": {"finalizers": [word]}, "spec": {word: 1, "list": [word]}}
        return {"apiVersion": "x.io/v1", "kind": "Thing", **data}

    assert merged(k8s.Unstructured, thing("a"), thing("b")) == {
        "metadata": {"finalizers": ["a", "b"]},
        "spec": {"a": 1, "b": 1, "list": ["b"]},
    }


@given(pod_templates, pod_templates)
def test_dicts_in_place_of_objects_merge_as_objects_do(first, second):
    expected = merged(PodTemplateSpec, first, second)
    before = copy.deepcopy((first, second))
    target = PodTemplateSpec(**first)
    k8s.merge_from(target, PodTemplateSpec(**second))
    assert target.to_dict() == expected
    assert (first, second) == before


def test_an_object_that_contains_itself_is_refused():
    other = ObjectMeta()
    k8s.unknown_fields(other)["loop"] = other
    with pytest.raises(k8s.EncodeError, match="contains itself"):
        k8s.merge_from(ObjectMeta(), other)


def test_a_python_name_in_a_dict_is_refused():
    with pytest.raises(k8s.EncodeError, match="'hostNetwork'"):
        k8s.merge_from(
            Pod(spec=PodSpec(containers=[])), Pod(spec={"host_network": True})
        )


def test_base64_in_a_dict_becomes_bytes_in_an_object():
    target = ConfigMapList(items=[])
    k8s.merge_from(target, ConfigMapList(items=[{"binaryData": {"a": "YQ=="}}]))
    assert target.items[0].binary_data == {"a": b"a"}
