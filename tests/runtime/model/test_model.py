"""Generated classes as dataclasses, and their accessors."""

import copy
import dataclasses
import functools
import inspect
import pickle
import typing
from datetime import datetime

import k8s_models as k8s
import pytest
from k8s_models.apiextensions.v1 import JSONSchemaProps
from k8s_models.apps.v1 import Deployment, DeploymentSpec
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core import v1 as core
from k8s_models.meta.v1 import ObjectMeta, Status

from tests.support.checkers import all_classes
from tests.support.objects import in_new_process, touched

POD = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {"name": "a", "creationTimestamp": "2027-01-02T03:04:05.10+01:00"},
    "spec": {"containers": [{"image": "x"}], "nodeName": None, "novel": {"a": [1]}},
}


def test_every_class_is_a_keyword_only_dataclass_with_a_getter_for_each_field():
    classes = list(all_classes(k8s))
    assert len(classes) > 800
    for cls in classes:
        for field in dataclasses.fields(cls):
            assert field.kw_only
            assert callable(getattr(cls, f"get_{field.name}"))
        assert cls.from_dict(k8s.default(cls).to_dict()) == k8s.default(cls)


def test_fields_carry_their_wire_names_and_defaults():
    fields = {field.name: field for field in dataclasses.fields(core.PodStatus)}
    assert fields["pod_ips"].metadata["json"] == "podIPs"
    assert fields["start_time"].default is None
    assert typing.get_type_hints(core.PodStatus)["start_time"] == datetime | None
    core.Container(name="used")
    assert dataclasses.fields(core.Container)[0].default is dataclasses.MISSING
    assert list(inspect.signature(core.HTTPHeader).parameters) == ["name", "value"]
    assert dataclasses.asdict(core.HTTPHeader(name="a", value="b")) == {
        "name": "a",
        "value": "b",
    }


def test_wrong_arguments_are_refused():
    with pytest.raises(TypeError, match=r"'imgae' .did you mean 'image'"):
        core.Container(name="a", imgae="x")
    with pytest.raises(TypeError, match=r"missing.*'name'"):
        core.Container(image="x")
    with pytest.raises(TypeError):
        core.Container("a")


def test_a_misspelt_attribute_is_refused_when_written():
    deployment = Deployment(spec=k8s.default(DeploymentSpec))
    deployment.spec.replcas = 3
    with pytest.raises(
        k8s.EncodeError, match=r"spec: .*'replcas' .did you mean 'replicas'"
    ):
        deployment.to_yaml()


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        dataclasses.replace,
        lambda x: pickle.loads(pickle.dumps(x)),
    ],
)
def test_copies_lose_nothing_and_add_nothing(duplicate):
    pod = core.Pod.from_dict(POD)
    pod.spec, pod.metadata = duplicate(pod.spec), duplicate(pod.metadata)
    pod.spec.containers[0] = duplicate(pod.spec.containers[0])
    assert duplicate(pod).to_dict() == POD
    assert duplicate(pod) == core.Pod.from_dict(POD)


def test_replace_changes_only_what_it_is_given():
    spec = core.Pod.from_dict(POD).spec
    changed = dataclasses.replace(spec, node_name="n", hostname="h")
    k8s.unknown_fields(changed)["other"] = 1
    assert changed.to_dict() == POD["spec"] | {
        "nodeName": "n",
        "hostname": "h",
        "other": 1,
    }
    assert spec.to_dict() == POD["spec"]


def test_replace_writes_a_zero_that_it_is_given():
    port = k8s.default(core.ServicePort)
    assert dataclasses.replace(port, port=0).to_dict() == {"port": 0}
    assert dataclasses.replace(port, name="a").to_dict() == {"name": "a"}


def test_a_deep_copy_is_separate_but_keeps_what_was_shared():
    labels = {"a": "b"}
    pod = core.Pod(metadata=ObjectMeta(labels=labels, annotations=labels))
    twin = copy.deepcopy(pod)
    assert twin.metadata.labels is twin.metadata.annotations is not labels


def test_unpickling_can_be_the_first_use_of_a_class():
    code = "import pickle, sys; print(repr(pickle.load(sys.stdin.buffer).name))"
    assert in_new_process(code, pickle.dumps(k8s.default(core.Container))) == ["''"]


def test_equality_goes_by_values():
    assert ObjectMeta(name="a", uid=None) == ObjectMeta.from_dict(
        {"name": "a", "labels": None}
    )
    assert core.Pod() == core.Pod.from_dict({"apiVersion": "v1", "kind": "Pod"})
    assert ObjectMeta(labels={}) != ObjectMeta()
    assert ObjectMeta.from_dict({"novel": 1}) != ObjectMeta()
    assert core.PodAffinity() != core.PodAntiAffinity()
    with pytest.raises(TypeError):
        hash(ObjectMeta())


def test_repr_shows_only_what_is_set():
    assert repr(core.Container(name="a", image=None)) == "Container(name='a')"
    spec = k8s.default(core.PodSpec)
    assert spec.containers == []
    assert repr(spec) == "PodSpec()"


def test_accessors():
    pod = core.Pod()
    with pytest.raises(k8s.UndefinedField, match=r"Pod\.spec"):
        pod.get_spec()
    assert k8s.maybe(lambda: pod.get_spec().get_affinity()) is None
    assert pod.ensure_spec().volumes_or_empty() == []
    with pytest.raises(TypeError):
        pod.get_spec().node_selector_or_empty()["a"] = "b"
    assert pod.get_spec().to_dict() == {}

    pod.ensure_spec().ensure_node_selector()["disk"] = "ssd"
    pod.get_spec().get_containers().append(core.Container(name="a", tty=False))
    assert pod.get_spec().containers[0].get_tty() is False
    assert pod.to_dict()["spec"] == {
        "nodeSelector": {"disk": "ssd"},
        "containers": [{"name": "a", "tty": False}],
    }


def test_maybe_hides_no_other_error():
    with pytest.raises(KeyError):
        k8s.maybe(lambda: ObjectMeta(labels={}).get_labels()["a"])


def test_kinds_know_where_they_are_served():
    assert (Cluster.API_VERSION, Cluster.PLURAL) == (
        "postgresql.cnpg.io/v1",
        "clusters",
    )
    assert (core.Node.GROUP, core.Node.NAMESPACED) == ("", False)
    assert core.Namespace.url_path(name="a") == "/api/v1/namespaces/a"
    assert (
        Deployment.url_path("a", "b/c")
        == "/apis/apps/v1/namespaces/a/deployments/b%2Fc"
    )
    for bad in Status.url_path, lambda: core.Pod.url_path(name="a"):
        with pytest.raises(ValueError):
            bad()


@pytest.mark.parametrize(
    "decorate", [lambda cls: cls, dataclasses.dataclass(kw_only=True)]
)
def test_a_subclass_loses_nothing(decorate):
    @decorate
    class Sidecar(core.Container):
        image = "proxy"
        args: list[str] | None = dataclasses.field(default_factory=lambda: ["-v"])
        rank: int = dataclasses.field(default=1, metadata={"json": "x-rank"})

        def __post_init__(self):
            self._note = self.shouted

        @functools.cached_property
        def shouted(self):
            return self.name.upper()

    one, other = Sidecar(name="a"), Sidecar(name="a")
    one.args.append("-q")
    written = {"name": "a", "image": "proxy", "args": ["-v"], "x-rank": 1}
    assert core.PodSpec(containers=[other]).to_dict() == {"containers": [written]}
    assert other._note == "A"
    read = Sidecar.from_dict({"name": "a", "novel": 1})
    assert dataclasses.replace(read, name="b").to_dict()["novel"] == 1


def test_a_subclass_with_slots_is_refused():
    @dataclasses.dataclass(kw_only=True, slots=True)
    class Packed(core.Container):
        rank: int = 1

    with pytest.raises(TypeError, match="__slots__"):
        Packed(name="a")


def test_the_hook_of_copy_replace_writes_what_it_is_given():
    port = core.ServicePort.from_dict({"name": None, "novel": 1})
    assert port.__replace__(port=0, name=None).to_dict() == {"port": 0, "novel": 1}


def test_reading_never_resizes_what_another_thread_may_be_walking():
    for spec in DeploymentSpec.from_dict({"selector": None}), k8s.default(
        DeploymentSpec
    ):
        size = len(vars(spec))
        assert spec.template is spec.template
        assert len(vars(spec)) == size


def test_importing_a_module_loads_only_what_it_needs():
    loaded = in_new_process("import sys, k8s_models.core.v1; print(*sys.modules)")
    groups = {name.split(".")[1] for name in loaded if name.startswith("k8s_models.")}
    assert groups == {"_runtime", "core", "meta"}
    assert not {"dataclasses", "json", "yaml", "k8s_models.core._v1_schema"} & set(
        loaded
    )


@pytest.mark.parametrize("use", [lambda thing: thing, touched, k8s.freeze])
def test_vars_shows_the_fields_that_are_set(use):
    data = {"value": "b", "name": "a", "valueFrom": None, "novel": 1}
    container = use(core.Container.from_dict({"env": [data]}))
    for env in container.env[0], use(core.EnvVar.from_dict(data)):
        assert vars(env) == {"name": "a", "value": "b"}
        assert vars(core.EnvVar(**vars(env))) == vars(env)


@pytest.mark.parametrize(
    "holder",
    [
        core.Pod(metadata={"name": "a", "creationTimestamp": "2027-01-02T03:04:05Z"}),
        core.PodSpec(containers=[{"name": "a", "ports": [{"containerPort": 1}]}]),
        core.PodSpec(containers=[core.Container(name="a", resources={})], os=None),
        JSONSchemaProps(properties={"a": {"type": "string"}}, items={"not": {}}),
        k8s.partial(DeploymentSpec, selector={"matchLabels": {"a": "b"}}),
    ],
    ids=lambda holder: type(holder).__name__,
)
def test_a_dict_in_an_objects_place_equals_its_round_trip(holder):
    for read in holder.from_dict(holder.to_dict()), holder.from_json(holder.to_json()):
        assert holder == read and touched(read) == holder
        assert hash(k8s.freeze(holder)) == hash(k8s.freeze(read))


def test_a_dict_that_says_something_else_is_not_equal():
    pod = core.Pod(metadata=ObjectMeta(name="a"))
    for metadata in {"name": "b"}, {"name": 1}, {"name": "a", "novel": 1}, ["a"]:
        assert core.Pod(metadata=metadata) != pod
    assert pod.metadata != {"name": "a"}


def test_deep_objects_that_differ_at_the_end_are_compared_once():
    one, other = JSONSchemaProps(type="a"), JSONSchemaProps(type="b")
    for _ in range(60):
        one, other = (JSONSchemaProps(not_=x, title=None) for x in (one, other))
    assert one != other


def test_an_attribute_may_be_deleted_and_another_assigned():
    meta = ObjectMeta(name="a", uid="b")
    del meta.uid
    meta.namespace = "c"
    assert meta.to_dict() == {"name": "a", "namespace": "c"}


def test_a_subclass_may_guard_its_attributes():
    class Guarded(core.Container):
        def __setattr__(self, name, value):
            raise AttributeError(name)

    for made in Guarded(name="a"), Guarded.from_dict({"name": "a"}):
        assert copy.deepcopy(made).to_dict() == {"name": "a"}
