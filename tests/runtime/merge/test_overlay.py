"""`overlay`. test_overlay_against_tools.py compares it with kubectl and kustomize."""

import copy
from random import Random

import k8s_models as k8s
import pytest
from k8s_models._runtime.server.class_schemas import schema_of
from k8s_models.apps.v1 import Deployment, DeploymentSpec
from k8s_models.cnpg.v1 import Cluster, Pooler
from k8s_models.core.v1 import Container, EnvVar, Pod, PodSpec, Service, ServiceSpec
from k8s_models.meta.v1 import ObjectMeta
from k8s_models.policy.v1 import PodDisruptionBudgetSpec

from kubetypes.graph.server_defaults import ITEM_KEYS
from tests.support.generating import generate
from tests.support.merging import BLEND, GROUP
from tests.support.workloads import deployment


def names(text, **more):
    return [{"name": name, **more} for name in text]


DELETE, REPLACE = {"$patch": "delete"}, {"$patch": "replace"}
TCP, UDP = {"port": 53, "name": "a"}, {"port": 53, "name": "b", "protocol": "UDP"}
SPREAD = {"topologyKey": "a", "whenUnsatisfiable": "DoNotSchedule", "maxSkew": 1}
CASES = {
    "a null deletes": (
        ObjectMeta,
        {"name": "a", "labels": {"a": "1", "b": "2"}},
        {"name": None, "labels": {"a": None}, "annotations": {"a": None, "b": "2"}},
        {"labels": {"b": "2"}, "annotations": {"b": "2"}},
    ),
    "new items go first": (
        Container,
        {"env": names("ab"), "args": ["a"]},
        {"env": names("c"), "args": ["b"]},
        {"env": names("cab"), "args": ["b"]},
    ),
    "other items keep their place": (
        Container,
        {"env": names("abc")},
        {"env": names("bd", value="1")},
        {"env": names("a") + names("bd", value="1") + names("c")},
    ),
    "an item is deleted": (
        Container,
        {"env": names("aba")},
        {"env": names("a", **DELETE)},
        {"env": names("b")},
    ),
    "a list is replaced": (
        Container,
        {"env": names("ab")},
        {"env": [*names("c"), REPLACE]},
        {"env": names("c")},
    ),
    "a map is replaced or deleted": (
        ObjectMeta,
        {"labels": {"a": "1"}, "annotations": {"a": "1"}},
        {"labels": {"b": "2", **REPLACE}, "annotations": DELETE},
        {"labels": {"b": "2"}},
    ),
    "a map that the base lacks is added": (
        ObjectMeta,
        {},
        {"labels": {"b": "2", **REPLACE}},
        {"labels": {"b": "2"}},
    ),
    "an order is set": (
        Container,
        {"env": names("abc")},
        {"$setElementOrder/env": names("ca")},
        {"env": names("bca")},
    ),
    "an item takes the room of a deleted one": (
        Container,
        {"env": names("ab")},
        {"$setElementOrder/env": names("c"), "env": names("c") + names("a", **DELETE)},
        {"env": names("bc")},
    ),
    "a set gains and loses values": (
        ObjectMeta,
        {"finalizers": ["a", "b"]},
        {"finalizers": ["c", "b"], "$deleteFromPrimitiveList/finalizers": ["a"]},
        {"finalizers": ["c", "b"]},
    ),
    "keys are retained": (
        DeploymentSpec,
        {"strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1}}},
        {"strategy": {"$retainKeys": ["type"], "type": "Recreate"}},
        {"strategy": {"type": "Recreate"}},
    ),
    "a port of another protocol is added": (
        ServiceSpec,
        {"ports": [TCP]},
        {"ports": [UDP]},
        {"ports": [UDP, TCP]},
    ),
    "a port with no protocol is TCP": (
        ServiceSpec,
        {"ports": [UDP]},
        {"ports": [TCP, {"port": 53, "protocol": "TCP", "targetPort": 1}]},
        {"ports": [TCP | {"protocol": "TCP", "targetPort": 1}, UDP]},
    ),
    "one of two ports is deleted": (
        ServiceSpec,
        {"ports": [UDP, TCP]},
        {"ports": [{"port": 53, **DELETE}]},
        {"ports": [UDP]},
    ),
    "a port is deleted by its number": (
        ServiceSpec,
        {"ports": [UDP]},
        {"ports": [{"port": 53, **DELETE}]},
        {"ports": []},
    ),
    "kubectl's own patch changes a protocol": (
        ServiceSpec,
        {"ports": [TCP]},
        {"ports": [UDP], "$setElementOrder/ports": [{"port": 53}]},
        {"ports": [UDP]},
    ),
    "a second key with no default may be left out": (
        PodSpec,
        {"topologySpreadConstraints": [SPREAD]},
        {"topologySpreadConstraints": [{"topologyKey": "a", "maxSkew": 2}]},
        {"topologySpreadConstraints": [SPREAD | {"maxSkew": 2}]},
    ),
    "a deleted object leaves nothing": (
        Container,
        {"env": names("a", valueFrom={"fieldRef": {"fieldPath": "a"}})},
        {"env": names("a", value="1", valueFrom=DELETE)},
        {"env": names("a", value="1")},
    ),
    "a list is deleted": (Container, {"env": names("a")}, {"env": [DELETE]}, {}),
    "an item is replaced": (
        Container,
        {"env": names("ab", value="1")},
        {"env": names("b", valueFrom={}, **REPLACE)},
        {"env": names("a", value="1") + names("b", valueFrom={})},
    ),
    "a new item loses its nulls, and keeps what it replaces": (
        PodSpec,
        {"containers": names("a")},
        {"containers": names("b", tty=None, resources={"limits": {"a": 1, **REPLACE}})},
        {"containers": names("b", resources={"limits": {"a": 1}}) + names("a")},
    ),
    "`merge` says what happens anyway": (
        Container,
        {"env": names("a")},
        {"$patch": "merge", "env": [*names("b"), {"$patch": "merge"}]},
        {"env": names("ba")},
    ),
    "a struct with the strategy `replace`": (
        PodDisruptionBudgetSpec,
        {"selector": {"matchLabels": {"a": "1"}}},
        {"selector": {"matchLabels": {"b": "2"}}},
        {"selector": {"matchLabels": {"b": "2"}}},
    ),
    "no directive is left in a new item": (
        PodSpec,
        {"containers": []},
        {"containers": names("a", env=names("b", **DELETE))},
        {"containers": names("a", env=[])},
    ),
}


@pytest.mark.parametrize("as_object", [False, True])
@pytest.mark.parametrize("case", CASES)
def test_rules(case, as_object):
    cls, base, layer, expected = CASES[case]
    layer = cls.from_dict(layer) if as_object else layer
    assert k8s.overlay(cls.from_dict(base), layer).to_dict() == expected


def test_layers_apply_in_order_and_may_hold_objects():
    base = Container(name="a", image="a", tty=True)
    layer = Container(name="a", image="b")
    k8s.set_null(layer, "tty")
    result = k8s.overlay(base, layer, {"image": "c", "env": (EnvVar(name="A"),)})
    assert result == Container(name="a", image="c", env=[EnvVar(name="A")])


@pytest.mark.parametrize("seed", range(20))
def test_the_result_shares_nothing_with_its_inputs(seed):
    random = Random(seed)
    data, layer = deployment(random, "a"), deployment(random, "a")
    base, before = Deployment.from_dict(data), copy.deepcopy(layer)
    result = k8s.overlay(base, layer)
    result.spec.template.metadata.labels.clear()
    result.spec.template.spec.containers[0].name = "edited"
    assert (base.to_dict(), layer) == (data, before)


@pytest.mark.parametrize(
    ("layer", "path"),
    [
        ({"containers": [{"image": "a"}]}, "containers[0].name"),
        ({"containers": ["a"]}, "containers[0]"),
        (
            {"containers": names("a", env=[{"$patch": "x"}])},
            "containers[0].env[0].$patch",
        ),
        ({"$retainKeys": [], "hostname": "a"}, "hostname"),
        ({"$setElementOrder/containers": "a"}, "containers"),
        (
            {"$setElementOrder/containers": names("b"), "containers": names("a")},
            "containers",
        ),
        ({"hostname": 1}, "hostname"),
    ],
)
def test_a_malformed_layer_is_refused_with_its_path(layer, path):
    with pytest.raises(k8s.DecodeError) as caught:
        k8s.overlay(PodSpec.from_dict({"containers": names("a")}), layer)
    assert caught.value.path == path


@pytest.mark.parametrize("pair", [(Pod(), Service()), (Pod(), None), (None, {})])
def test_other_classes_are_refused(pair):
    with pytest.raises(TypeError, match=r"overlay\(\)"):
        k8s.overlay(*pair)


def test_a_layer_that_contains_itself_is_refused():
    layer = {}
    layer["spec"] = layer
    with pytest.raises(k8s.EncodeError, match="contains itself"):
        k8s.overlay(Pod(), layer)


def test_built_in_types_in_a_custom_resource_merge_by_their_keys():
    def cluster(text):
        tolerations = [{"key": key} for key in text[:1]]
        spec = {"env": names(text), "affinity": {"tolerations": tolerations}}
        return Cluster.from_dict({"spec": spec})

    assert k8s.overlay(cluster("A"), cluster("B")) == cluster("BA")

    def pooler(text):
        spec = {"containers": names("a", env=names(text))}
        return Pooler.from_dict({"spec": {"template": {"spec": spec}}})

    assert k8s.overlay(pooler("A"), pooler("B")) == pooler("BA")


def test_a_crds_own_lists_follow_their_type(tmp_path):
    package = generate(tmp_path, BLEND)
    route = {"host": "a", "weight": 1}
    base = {"routes": [route], "tags": ["a"], "plain": ["a"]}
    routes = [{"host": "a", "zone": "a"}, {"host": "a", "zone": "b"}]
    layer = {"routes": routes, "tags": ["b"], "plain": ["b"]}
    blend = package.kind_class(f"{GROUP}/v1", "Blend").from_dict({"spec": base})
    assert package.overlay(blend, {"spec": layer}).to_dict()["spec"] == {
        "routes": [route | routes[0], routes[1]],
        "tags": ["b", "a"],
        "plain": ["b"],
    }


def test_the_table_of_item_keys_agrees_with_the_schema():
    found, pending, seen = {}, [schema_of(Pod), schema_of(Service)], set()
    while pending:
        for field in pending.pop().fields.values():
            struct = field.item if field.form == "list" else field
            if field.patch_merge_key:
                found[struct.id] = [*field.list_map_keys]
            if struct.id not in seen:
                seen.add(struct.id)
                pending.append(struct)
    assert ITEM_KEYS.items() <= found.items()


def test_frozen_and_partial_objects_are_taken():
    base = k8s.freeze(Container(name="a", image="a"))
    result = k8s.overlay(base, k8s.freeze(k8s.partial(Container, image="b")))
    result.tty = True
    assert result == Container(name="a", image="b", tty=True)


def test_an_unstructured_object_has_only_its_metadatas_keys():
    def thing(*words):
        data = {"metadata": {"finalizers": [*words]}, "spec": {"env": names(words[0])}}
        return k8s.Unstructured.from_dict({"apiVersion": "x/v1", "kind": "A", **data})

    assert k8s.overlay(thing("a"), thing("b")) == thing("b", "a")


def test_new_items_may_go_last():
    base = Container.from_dict({"env": names("abc")})
    layer = {"env": names("dcea", value="1")}
    result = k8s.overlay(base, layer, new_items="last")
    assert "".join(variable.name for variable in result.env) == "abcde"
    layer = {"finalizers": ["b"]}
    result = k8s.overlay(ObjectMeta(finalizers=["a"]), layer, new_items="last")
    assert result.finalizers == ["a", "b"]
    with pytest.raises(ValueError, match='"first" or "last"'):
        k8s.overlay(base, new_items="end")


@pytest.mark.parametrize("base", [Pod(), {"apiVersion": "v1", "kind": "Pod"}])
def test_a_layer_cannot_delete_the_whole_object(base):
    with pytest.raises(ValueError, match="whole object"):
        k8s.overlay(base, DELETE)


def test_ports_in_a_custom_resource_are_told_apart_by_protocol():
    def pooler(*ports):
        spec = {"containers": names("a", ports=[*ports])}
        return Pooler.from_dict({"spec": {"template": {"spec": spec}}})

    tcp, udp = {"containerPort": 53}, {"containerPort": 53, "protocol": "UDP"}
    assert k8s.overlay(pooler(tcp), pooler(udp)) == pooler(udp, tcp)


@pytest.mark.parametrize("base", [Pod(), {"apiVersion": "v1", "kind": "Pod"}])
@pytest.mark.parametrize(
    "spec",
    [{"security_context": {}}, {"containers": names("a", security_context={})}],
)
def test_a_python_name_in_a_layer_is_refused(base, spec):
    with pytest.raises(ValueError, match="'securityContext'"):
        k8s.overlay(base, {"spec": spec})


def test_an_item_of_a_list_with_no_key_cannot_be_deleted():
    pod = Pod.from_yaml("spec: {tolerations: [{key: a}, {key: b}]}")
    layer = {"spec": {"tolerations": [{"key": "a", "$patch": "delete"}]}}
    with pytest.raises(k8s.DecodeError, match=r"spec.tolerations: .* no key"):
        k8s.overlay(pod, layer)


def test_repeated_env_names_keep_their_places_and_each_is_patched():
    def env(*layer):
        base = [{"name": name, "value": "old"} for name in "ABA"]
        container = Container.from_dict({"name": "a", "env": base})
        return [(e.name, e.value) for e in k8s.overlay(container, {"env": layer}).env]

    assert [name for name, _ in env({"name": "C"})] == [*"CABA"]
    assert ("A", "old") not in env({"name": "A", "value": "new"})


def test_to_replace_a_whole_object_keeps_its_kind():
    base = {"apiVersion": "example.com/v1", "kind": "A", "spec": {"a": 1}}
    assert k8s.overlay(base, {"$patch": "replace", "spec": {}}) == base | {"spec": {}}
