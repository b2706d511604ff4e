"""`problems_in` on JSON values, with no generated package."""

import copy
from random import Random

import pytest

from kubetypes.lock import embedded_lock
from kubetypes.runtime.server.schema import Node
from kubetypes.runtime.validate.verdict import problems_in
from kubetypes.schemas.manifest_schemas import ManifestSchemas
from tests.runtime.validate import cases, sparse_objects, update_cases
from tests.runtime.validate.mutations import mutated
from tests.support.nodes import node_of
from tests.support.schemas import INTEGER, STRING, crd, obj

BUILT_IN = ManifestSchemas([embedded_lock()])
STORED = node_of(update_cases.TIGHT)


def told(data, node=None, old=None):
    node = node or BUILT_IN.nodes(data["apiVersion"], data["kind"], "")[0][1]
    return [str(problem) for problem in problems_in(data, node, old)]


def widget(**spec):
    return {"metadata": {"name": "a"}, "spec": spec}


def pod(**container):
    spec = {"containers": [{"name": "a", "image": "a", **container}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": spec}


@pytest.mark.parametrize(("old", "new", "valid"), update_cases.CASES)
def test_an_update_gets_the_servers_verdict(old, new, valid):
    assert (told(new, STORED, old) == []) == valid


def test_an_update_keeps_the_old_status():
    old = update_cases.stored("a", status={"ready": "retyped since"})
    assert told(update_cases.stored("a", status={"ready": "new"}), STORED, old) == []


def test_the_identity_of_a_built_in_object_cannot_change():
    old = pod() | {"metadata": {"name": "a", "namespace": "a", "uid": "1"}}
    new = pod() | {"metadata": {"name": "a", "namespace": "b", "uid": "2"}}
    assert told(pod(), old=old) == []
    assert told(new, old=old) == [
        "metadata.namespace: cannot be changed",
        "metadata.uid: cannot be changed",
    ]


def test_an_object_that_is_being_deleted_takes_no_new_finalizer():
    deleted = {"deletionTimestamp": "2027-01-02T03:04:05Z", "finalizers": ["a.io/a"]}
    new = update_cases.stored("a", {"finalizers": ["a.io/a", "a.io/b"]})
    assert told(new, STORED, update_cases.stored("a", deleted)) == [
        "metadata.finalizers[1]: cannot be added while the object is being deleted"
    ]


def test_an_update_cannot_drop_metadata_that_the_crd_requires():
    definition = crd(obj({"a": STRING}))
    root = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    root["properties"]["metadata"] = obj({"name": STRING}, required=["generateName"])
    old = {"metadata": {"name": "a", "generateName": "a"}}
    assert told(widget(), node_of(definition), old) == [
        "metadata.generateName: is required"
    ]


@pytest.mark.parametrize("data", sparse_objects.OBJECTS)
def test_a_field_that_only_swagger_requires_may_be_missing(data):
    assert told(data) == []


@pytest.mark.parametrize(
    ("schema", "good", "bad", "since", "before"),
    [
        ({**INTEGER, "format": "int32"}, -(2**31), 2**31, "1.36.0", "1.35.9"),
        ({"type": "number", "format": "float"}, 3.4e38, -3.5e38, "1.36.0", "1.35.9"),
        ({**STRING, "format": "k8s-short-name"}, "a-1", "a.b", "1.35.0", "1.34.3"),
        ({**STRING, "format": "k8s-long-name"}, "a.b", "a_b", "1.35.0", "1.34.3"),
    ],
)
def test_formats_follow_the_release(schema, good, bad, since, before):
    definition = crd(obj({"a": schema}))
    assert told(widget(a=good), node_of(definition, since)) == []
    assert len(told(widget(a=bad), node_of(definition, since))) == 1
    assert told(widget(a=bad), node_of(definition, before)) == []
    assert told(widget(a=bad), node_of(definition, "(from a given spec)")) == []


def test_a_bad_quantity_is_called_that():
    message = "must be a quantity, such as 500m or 1Gi"
    node = node_of(crd(obj({"size": cases.KEYWORDS["quantity"][0]})))
    assert told(widget(size="1GB"), node) == [f"spec.size: {message}"]
    assert told(pod(resources={"limits": {"memory": "1GB"}})) == [
        f"spec.containers[0].resources.limits.memory: {message}"
    ]


def test_a_whole_float_is_an_integer():
    assert told(pod(ports=[{"containerPort": 80.0}])) == []
    assert told(pod(ports=[{"containerPort": 80.5}])) == [
        "spec.containers[0].ports[0].containerPort: expected an integer, got a number"
    ]


def test_a_dropped_status_needs_only_known_fields():
    node = node_of(cases.CRDS[2])
    assert told(cases.document("Split", status={"ready": "a"}), node) == []
    assert told(pod() | {"status": {"conditions": [{}], "phase": "Lost"}}) == []
    assert told(pod() | {"status": {"phase": 1}}) == [
        "status.phase: expected a string, got an integer"
    ]


def test_a_version_that_is_not_served():
    definition = crd(obj({"a": STRING}))
    definition["spec"]["versions"][0]["served"] = False
    assert told(widget(), node_of(definition)) == [
        "apiVersion: its CRD does not serve this version"
    ]


def test_each_problem_has_a_reason():
    node = node_of(crd(obj({"a": INTEGER, "b": STRING}, required=["b"])))
    problems = problems_in(widget(a="", c=1), node)
    assert [p.reason for p in problems] == ["type", "unknown-field", "required"]


def test_any_edit_leaves_both_inputs_alone_and_once_stored_is_forgiven():
    schema = update_cases.TIGHT["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    fields = update_cases.FIELDS.keys() - {"open", "embedded"}
    spec = {name: update_cases.FIELDS[name][1] for name in sorted(fields)}
    random, old = Random(5), update_cases.stored(spec=spec)
    for _ in range(300):
        new = mutated(old, schema, random, spared=["metadata"])
        before = copy.deepcopy((new, old))
        problems_in(new, STORED, old)
        assert (new, old) == before
        assert "too-long" not in {p.reason for p in problems_in(new, STORED, new)}


@pytest.mark.parametrize(("text", "count"), [("TCP", 0), ("tcp", 1), ("QUIC", 0)])
def test_without_an_enum_only_another_spelling_is_refused(text, count):
    record = {"type": "string", "rules": {"known-values": ["TCP", "UDP"]}}
    assert len(told(text, Node(STORED.schemas, record, "built-in"))) == count
