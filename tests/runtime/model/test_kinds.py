"""The root's readers and writers, and what kinds add to classes."""

import json

import k8s_models as k8s
import pytest
from k8s_models.cnpg.v1 import Cluster, ClusterList
from k8s_models.core.v1 import ConfigMap, Namespace, Pod
from k8s_models.meta.v1 import ObjectMeta

MAP = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}
POOL = {
    "kind": "Pool",
    "apiVersion": "example.com/v1",
    "metadata": {"name": "a", "novel": None},
    "spec": {"size": 1.5, "none": None},
}


def test_an_unknown_kind_is_kept_when_asked():
    text = k8s.dump_yaml([MAP, POOL])
    with pytest.raises(k8s.UnknownKind):
        k8s.load_yaml(text)
    known, pool = k8s.load_yaml(text, unknown="keep", strict=False)
    assert (type(known), type(pool)) == (ConfigMap, k8s.Unstructured)
    assert (pool.get_metadata().name, pool.KIND, pool.GROUP) == (
        "a",
        "Pool",
        "example.com",
    )
    assert k8s.unknown_fields(pool) == {"spec": POOL["spec"]}
    assert k8s.dump_yaml([known, pool]) == text
    assert pool == k8s.from_dict(POOL, unknown="keep")
    assert pool == k8s.from_json(json.dumps(POOL), unknown="keep")
    event = {"type": "ADDED", "object": POOL}
    assert k8s.watch_event(k8s.Resource, event, unknown="keep").object == pool
    assert [problem.path for problem in k8s.validate(pool)] == ["metadata.novel"]


def test_an_unstructured_object_merges_its_metadata_by_the_schema():
    first, second = (
        k8s.Unstructured(
            api_version="a/v1", kind="A", metadata=ObjectMeta(finalizers=[name])
        )
        for name in "ab"
    )
    k8s.merge_from(first, second)
    assert first.get_metadata().finalizers == ["a", "b"]


@pytest.mark.parametrize(
    "listing",
    [
        {"apiVersion": "apps/v1", "kind": "List", "items": [MAP]},
        {"kind": "List", "items": [{"kind": "List", "items": [MAP]}]},
        {"apiVersion": "a/v1", "kind": "Bundle", "items": [MAP]},
        MAP | {"kind": "ConfigMapList", "items": [{"metadata": {"name": "a"}}]},
    ],
)
def test_lists_open_as_in_kubectl(listing):
    assert [item.to_dict() for item in k8s.load_yaml(json.dumps(listing))] == [MAP]


def test_a_kind_that_only_ends_in_list_stays_whole():
    (found,) = k8s.load_yaml(json.dumps(POOL | {"kind": "AllowList"}), unknown="keep")
    assert found.kind == "AllowList"


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (k8s.load_yaml, "apiVersion: v1\nkind: ConfigMap\ndata: {a: x, a: z}"),
        (
            k8s.load_yaml,
            '{"apiVersion":"v1","kind":"ConfigMap","data":{"a":"","a":""}}',
        ),
        (ConfigMap.from_yaml, "data: {a: x, 'a': z}"),
        (ConfigMap.from_json, '{"data": {"a": "x", "a": "z"}}'),
    ],
)
def test_strict_refuses_a_repeated_key(read, text):
    read(text)
    with pytest.raises(k8s.DecodeError, match="'a' is repeated"):
        read(text, strict=True)


def test_strict_lets_a_key_override_a_merged_one():
    text = "metadata: {labels: &a {b: c}, annotations: {<<: *a, b: d}}"
    assert Pod.from_yaml(text, strict=True).metadata.annotations == {"b": "d"}


def test_a_status_read_as_another_kind_tells_what_the_server_said():
    status = {"kind": "Status", "apiVersion": "v1", "code": 403, "message": "no entry"}
    with pytest.raises(k8s.DecodeError, match=r"expected 'Pod'.*403: no entry"):
        Pod.from_json(json.dumps(status))


def test_an_object_gives_its_own_path():
    base = "/apis/postgresql.cnpg.io/v1/namespaces/prod/clusters"
    cluster = k8s.partial(Cluster, metadata=ObjectMeta(name="db"))
    assert cluster.url_path("prod") == f"{base}/db"
    cluster.metadata.namespace = "prod"
    assert cluster.url_path(subresource="status") == f"{base}/db/status"
    assert Cluster.url_path("prod") == ClusterList(items=[]).url_path("prod") == base
    stray = Namespace(metadata=ObjectMeta(name="a", namespace="b"))
    assert stray.url_path() == "/api/v1/namespaces/a"


@pytest.mark.parametrize(
    "call",
    [
        lambda: Pod().url_path("prod"),
        lambda: Pod(metadata=ObjectMeta(name="a")).url_path(),
        lambda: Pod.url_path("prod", subresource="log"),
        lambda: Pod.url_path("prod", "a", subresource="../b"),
        lambda: k8s.Resource.url_path(),
        lambda: k8s.load_yaml("", unknown="drop"),
    ],
)
def test_what_cannot_be_meant_is_refused(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize(
    "argument", [None, 1, "a", {"a": 1}, [1], Pod, Pod()], ids=repr
)
def test_no_function_ends_in_a_bare_attribute_error(argument):
    modules = [k8s, k8s.protobuf]
    functions = [getattr(m, name) for m in modules for name in m.__all__]
    for function in filter(callable, functions):
        for count in 1, 2:
            try:
                result = function(*[argument] * count)
                if hasattr(result, "__next__"):
                    next(result, None)
            except AttributeError as error:
                assert "has no field" in str(error), function
            except (TypeError, ValueError, LookupError) as error:
                assert type(error) not in (KeyError, IndexError), function


def test_a_dict_of_a_known_kind_takes_no_bytes_for_text():
    secret = {"apiVersion": "v1", "kind": "Secret"}
    with pytest.raises(k8s.EncodeError, match=r"stringData\.pw"):
        k8s.dump_yaml([secret | {"stringData": {"pw": b"a"}}])
    texts = {k8s.dump_yaml([secret | {"data": {"pw": pw}}]) for pw in (b"a", "YQ==")}
    assert texts == {"apiVersion: v1\nkind: Secret\ndata:\n  pw: YQ==\n"}


@pytest.mark.parametrize("combine", [k8s.merge_from, k8s.overlay, k8s.merge_patch])
def test_two_unknown_kinds_are_not_of_one_class(combine):
    pool = k8s.from_dict(POOL, unknown="keep")
    with pytest.raises(TypeError, match="Pool and Lake"):
        combine(pool, k8s.from_dict(POOL | {"kind": "Lake"}, unknown="keep"))
    combine(pool, k8s.partial(k8s.Unstructured))
