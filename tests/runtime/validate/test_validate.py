import copy
import subprocess
import sys
from datetime import UTC, datetime

import k8s_models as k8s
import pytest
from hypothesis import given
from hypothesis import strategies as st
from k8s_models.apiextensions.v1 import JSONSchemaProps
from k8s_models.cnpg.v1 import Cluster, ClusterList
from k8s_models.core.v1 import (
    Container,
    ContainerPort,
    Pod,
    PodSpec,
    ResourceRequirements,
    Secret,
)
from k8s_models.events.v1 import Event
from k8s_models.meta.v1 import ObjectMeta

from tests.runtime.validate.cases import CASES, document, problems_of
from tests.support.generating import REPO, generate
from tests.support.schemas import INTEGER, STRING, crd, obj

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(st.sampled_from(["name", "a", "uid", "kind", 1]), inner),
    max_leaves=6,
)


def told(instance, package=k8s):
    return [str(problem) for problem in package.validate(instance)]


def paths(instance, package=k8s):
    return [problem.path for problem in package.validate(instance)]


def cluster(**spec):
    return Cluster.from_dict({"metadata": {"name": "a"}, "spec": spec})


@pytest.mark.parametrize(("data", "valid"), CASES)
def test_the_verdict_is_the_servers(package, data, valid):
    problems = problems_of(package, data)
    assert (problems == []) == valid, problems


def test_every_problem_is_listed_with_its_path():
    broken = cluster(instances=0, logLevel="inf", storgae={}, env=[{"value": "a"}])
    assert sorted(told(broken)) == [
        "spec.env[0].name: is required",
        "spec.instances: must be at least 1",
        'spec.logLevel: must be one of "error", "warning", "info", "debug", "trace"'
        " (did you mean 'info'?)",
        "spec.storgae: the schema has no such field (did you mean 'storage'?)",
    ]
    (problem,) = k8s.validate(cluster(env=[{}]))
    assert problem == k8s.Problem(("spec", "env", 0, "name"), "is required")


def test_alternatives_are_explained(package):
    def explain(value):
        return told(package.from_dict(document(spec={"oneOf": value})), package)

    start = "spec.oneOf: must fit exactly one alternative of oneOf, but fits"
    assert explain({}) == [f"{start} none: a is required; or b is required"]
    assert explain({"a": "", "b": ""}) == [f"{start} 2: has a; has b"]


def test_the_object_is_left_alone():
    instance = cluster(imageName=None, bootstrap={"initdb": {}})
    before = copy.deepcopy(instance).to_dict()
    assert told(instance) == []
    assert instance.to_dict() == before


def test_wrong_types_are_problems():
    container = Container(name=1, args="a", ports=[ContainerPort(container_port=True)])
    assert told(container) == [
        "name: expected a string, got an integer",
        "args: expected a list, got a string",
        "ports[0].containerPort: expected an integer, got a boolean",
        "image: is required",
    ]


def test_what_cannot_be_written_hides_nothing_else():
    pod = Pod.from_dict({"metadata": {"creationTimestamp": None}, "spec": {}})
    pod.metadata.name = "a"
    pod.metadata.creation_timestamp = datetime(2027, 1, 2)
    pod.metadata.labels = {1: "a"}
    pod.spec.hostnmae = "a"
    pod.spec.containers.append(Container(name={"a"}, image=1))
    k8s.unknown_fields(pod)["extra"] = float("nan")
    assert told(pod) == [
        "metadata.creationTimestamp: the datetime has no time zone; give it a tzinfo",
        "metadata.labels.1: the key is not a string",
        "spec.hostnmae: PodSpec has no field 'hostnmae' (did you mean 'hostname'?)",
        "spec.containers[0].name: a set has no JSON form",
        "extra: JSON has no nan",
        "spec.containers[0].image: expected a string, got an integer",
    ]


def test_a_sound_time_stays_sound_beside_a_fault():
    event = Event(event_time=datetime(2027, 1, 2, tzinfo=UTC), note=object())
    assert paths(event) == ["note", "metadata.name"]


def test_an_object_within_itself_is_a_problem():
    schema = JSONSchemaProps()
    schema.all_of = [schema, schema]
    (problem,) = k8s.validate(schema)
    assert "contains itself" in problem.message


def test_built_in_scalars():
    limits = {"cpu": 0.5, "ephemeral-storage": "1e3", "memory": "1GB"}
    assert paths(ResourceRequirements(limits=limits)) == ["limits.memory"]
    assert told(ContainerPort(container_port=2**31)) == [
        "containerPort: must fit in 32 bits"
    ]
    named = ObjectMeta(name="a")
    assert paths(Secret(metadata=named, data={"a": b"", "b": "no!"})) == ["data.b"]
    event = Event(metadata=named, event_time="2027-01-02T03:04:05Z")
    assert paths(event) == ["eventTime"]
    assert paths(JSONSchemaProps(items=[{"type": 1}], additional_items=1)) == [
        "additionalItems",
        "items[0].type",
    ]


def test_a_built_in_required_field_that_is_null_is_its_zero():
    assert told(PodSpec.from_dict({"containers": None})) == ["containers: is required"]
    assert told(k8s.default(PodSpec)) == ["containers: is required"]


def test_a_built_in_list_may_repeat_a_merge_key():
    env = [{"name": "A", "value": "1"}, {"name": "A", "value": "2"}]
    assert told(Container.from_dict({"name": "a", "image": "a", "env": env})) == []


def test_a_null_in_a_built_in_list_or_map_is_its_zero():
    container = {"name": "a", "image": "a", "args": ["--prefix", None]}
    assert told(Container.from_dict(container)) == []
    assert told(ObjectMeta.from_dict({"labels": {"a": None}})) == []
    assert paths(Container.from_dict(container | {"env": [None]})) == ["env[0].name"]


def test_a_wrong_kind_and_the_items_of_a_list():
    assert told(Pod(kind="Node"))[0] == "kind: expected 'Pod', got 'Node'"
    listed = ClusterList(items=[cluster(), cluster(instances=0)])
    assert paths(listed) == ["items[1].spec.instances"]


def test_a_status_with_a_subresource_is_checked_when_given_alone(package):
    instance = package.from_dict(document("Split", status={"ready": -1}))
    assert told(instance.status, package) == ["ready: must be at least 0"]


def test_a_bound_copy_follows_its_crd(tmp_path):
    fields = dict.fromkeys(["effect", "operator", "value"], STRING)
    copied = obj({**fields, "key": {**STRING, "maxLength": 1}})
    tolerations = {"type": "array", "items": copied}
    models = generate(tmp_path, crd(obj({"tolerations": tolerations, "n": INTEGER})))
    spec = {
        "tolerations": [{"key": "ab", "effect": "NoExecute", "tolerationSeconds": 1}]
    }
    widget = models.kind_class("example.com/v1", "Widget").from_dict({"spec": spec})
    (toleration,) = widget.spec.tolerations

    assert type(toleration).__module__.endswith("core.v1")
    assert told(toleration, models) == []
    assert paths(widget.spec, models) == [
        "tolerations[0].key",
        "tolerations[0].tolerationSeconds",
    ]
    shape = models.json_schema(type(widget))["$defs"]["Toleration"]["properties"]
    assert shape["key"]["maxLength"] == 1
    assert "tolerationSeconds" not in shape


def test_the_old_object_may_be_an_object_or_json():
    stored = cluster(instances=0)
    for old in (
        stored,
        stored.to_dict(),
        {"metadata": stored.metadata, "spec": stored.spec},
    ):
        assert k8s.validate(cluster(instances=0, logLevel="info"), old=old) == []
        assert len(k8s.validate(cluster(instances=-1), old=old)) == 1
    with pytest.raises(TypeError, match="one class"):
        k8s.validate(stored, old=Pod())


def test_a_subclass_has_its_parents_schema():
    class Mine(Container):
        pass

    assert paths(Mine(name=1, image="a")) == ["name"]
    with pytest.raises(TypeError, match="not a dict"):
        k8s.validate({})


@given(st.sampled_from(sorted(vars(ObjectMeta)["__annotations__"])), JSON, JSON)
def test_any_value_anywhere_gives_problems_and_no_error(name, value, other):
    instance = cluster()
    setattr(instance.metadata, name, value)
    instance.spec.env = other
    for problem in k8s.validate(instance):
        assert problem.path.startswith(("metadata.", "spec.env"))


def test_nothing_loads_before_it_is_used():
    code = "import sys, k8s_models.core.v1; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=REPO / "output")
    assert b"validation" not in loaded
    assert b"_schema" not in loaded


@pytest.mark.parametrize(
    "text",
    [
        "stringData: {password:hunter2}",
        "data: {password:hunter2, user: YQ==}",
        "stringDta: {a: b}, password:hunter2",
    ],
)
def test_a_secret_that_a_slip_made_a_key_is_not_shown(text):
    head = "apiVersion: v1, kind: Secret, metadata: {name: a}"
    (secret,) = k8s.load_yaml(f"{{{head}, {text}}}")
    problems = k8s.validate(secret, warnings=True)
    assert "<hidden>" in problems[-1].steps
    assert "hunter2" not in str([(p.steps, p.message) for p in problems])


def test_an_unstructured_objects_metadata_is_checked():
    metadata = {"name": "a/b", "labels": {"a b": "c"}}
    data = {"apiVersion": "example.com/v1", "kind": "Other", "metadata": metadata}
    problems = k8s.validate(k8s.from_dict(data, unknown="keep"))
    assert [p.path for p in problems] == ["metadata.name", "metadata.labels.a b"]
