"""Each patch, sent to the real server, gives the new object."""

from random import Random

import k8s_models as k8s
import pytest
from hypothesis import given
from k8s_models.apps.v1 import Deployment, StatefulSet
from k8s_models.core.v1 import Container, Service
from k8s_models.policy.v1 import PodDisruptionBudget

from tests.support.cluster import attempt, content, new_name, path_of, send
from tests.support.generating import generate
from tests.support.merging import BLEND, GROUP, blend_specs
from tests.support.workloads import deployment

pytestmark = pytest.mark.server

TYPES = {
    "merge_patch": "application/merge-patch+json",
    "json_patch": "application/json-patch+json",
    "strategic_merge_patch": "application/strategic-merge-patch+json",
}


def assert_patches_give_new(server, cls, first, second, package=k8s, functions=TYPES):
    name = new_name()
    first, second = (
        cls.from_dict(body | {"metadata": body.get("metadata", {}) | {"name": name}})
        for body in (first, second)
    )
    new = send(server, "POST", f"{path_of(cls)}?dryRun=All", second.to_dict())
    old = send(server, "POST", path_of(cls), first.to_dict())
    pair = [cls.from_dict(content(value)) for value in (old, new)]
    path = f"{path_of(cls, name)}?dryRun=All&fieldValidation=Strict"
    for function in functions:
        patch = getattr(package, function)(*pair)
        patched = send(server, "PATCH", path, patch, TYPES[function])
        assert content(patched) == content(new), (function, patch)


@pytest.mark.parametrize("seed", range(100))
def test_patches_of_deployments(server, seed):
    random = Random(seed)
    bodies = deployment(random, ""), deployment(random, "")
    assert_patches_give_new(server, Deployment, *bodies)


@pytest.fixture(scope="module")
def custom(server, tmp_path_factory):
    server.install(BLEND)
    return generate(tmp_path_factory.mktemp("blend"), BLEND)


@given(blend_specs, blend_specs)
def test_patches_of_custom_resources(server, custom, first, second):
    cls, bodies = custom.kind_class(f"{GROUP}/v1", "Blend"), (first, second)
    specs = ({"spec": spec} for spec in bodies)
    assert_patches_give_new(server, cls, *specs, custom, ["merge_patch", "json_patch"])


def ports(*pairs):
    items = [{"name": f"{p.lower()}{n}", "port": n, "protocol": p} for n, p in pairs]
    return {"spec": {"clusterIP": "None", "selector": {"a": "1"}, "ports": items}}


def budget(key):
    return {"spec": {"selector": {"matchLabels": {key: "1"}}}}


@pytest.mark.parametrize(
    ("cls", "first", "second"),
    [
        (Service, ports((53, "TCP")), ports((53, "TCP"), (53, "UDP"))),
        (Service, ports((53, "TCP"), (53, "UDP")), ports((53, "UDP"))),
        (Service, ports((1, "TCP")), ports((53, "TCP"), (1, "TCP"), (53, "UDP"))),
        (PodDisruptionBudget, budget("a"), budget("b")),
    ],
)
def test_patches_of_awkward_lists_and_structs(server, cls, first, second):
    assert_patches_give_new(server, cls, first, second)


def created(server, *names, **pod):
    body = deployment(Random(0), new_name())
    containers = [{"name": name, "image": "old"} for name in names]
    body["spec"]["template"]["spec"] = {"containers": containers, **pod}
    old = Deployment.from_dict(send(server, "POST", path_of(Deployment), body))
    return path_of(Deployment, old.metadata.name), old, k8s.overlay(old)


def inject(server, path, where):
    sidecar = {"name": "sidecar", "image": "proxy"}
    patch = [{"op": "add", "path": f"/spec/template/spec/{where}", "value": sidecar}]
    send(server, "PATCH", path, patch, TYPES["json_patch"])


def images(value, key="containers"):
    return {c["name"]: c["image"] for c in value["spec"]["template"]["spec"][key]}


def test_the_strategic_patch_leaves_a_sidecar_alone(server):
    path, old, new = created(server, "a", "b", "c")
    _, b, c = new.spec.template.spec.containers
    b.image = "new"
    new.spec.template.spec.containers = [c, Container(name="d", image="new"), b]
    inject(server, path, "containers/0")
    patch = k8s.strategic_merge_patch(old, new)
    patched = send(server, "PATCH", path, patch, TYPES["strategic_merge_patch"])
    expected = {"sidecar": "proxy", "c": "old", "d": "new", "b": "new"}
    assert list(images(patched).items()) == list(expected.items())


def test_removing_the_last_init_container_leaves_a_sidecar_alone(server):
    path, old, new = created(server, "a", initContainers=[{"name": "i", "image": "i"}])
    new.spec.template.spec.init_containers = None
    inject(server, path, "initContainers/-")
    patch = k8s.strategic_merge_patch(old, new)
    patched = send(server, "PATCH", path, patch, TYPES["strategic_merge_patch"])
    assert images(patched, "initContainers") == {"sidecar": "proxy"}


@pytest.mark.parametrize("edit", ["change", "remove", "insert"])
def test_a_guard_fails_only_if_the_list_has_moved(server, edit):
    path, old, new = created(server, "a", "b")
    containers = new.spec.template.spec.containers
    if edit == "change":
        containers[1].image = "new"
    elif edit == "remove":
        del containers[1]
    else:
        containers.insert(1, Container(name="c", image="new"))
    request = f"{path}?dryRun=All", k8s.json_patch(old, new), TYPES["json_patch"]
    inject(server, path, "containers/-")
    assert images(send(server, "PATCH", *request))["sidecar"] == "proxy"
    move = {"op": "move", "from": "/spec/template/spec/containers/2"}
    move["path"] = "/spec/template/spec/containers/0"
    send(server, "PATCH", path, [move], TYPES["json_patch"])
    assert attempt(server, "PATCH", *request) is None


def test_the_server_cannot_test_text_that_go_escapes(server):
    path, *_ = created(server, "a", nodeSelector={"a": "1"})
    annotations = {"metadata": {"annotations": {"a": "a && b"}}}
    send(server, "PATCH", path, annotations, TYPES["merge_patch"])
    test = [{"op": "test", "path": "/metadata/annotations/a", "value": "a && b"}]
    assert attempt(server, "PATCH", path, test, TYPES["json_patch"]) is None


@pytest.mark.parametrize(
    ("cls", "key", "kind"),
    [(Deployment, "strategy", "Recreate"), (StatefulSet, "updateStrategy", "OnDelete")],
)
def test_a_patch_between_manifests_changes_a_defaulted_strategy(server, cls, key, kind):
    labels, name = {"app": "a"}, new_name()
    pod = {"containers": [{"name": "a", "image": "a"}]}
    spec = {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": pod},
    }
    old = cls.from_dict({"metadata": {"name": name}, "spec": spec})
    new = k8s.overlay(old, {"spec": {key: {"type": kind}}})
    send(server, "POST", path_of(cls), old.to_dict())
    patch = k8s.strategic_merge_patch(old, new)
    path = f"{path_of(cls, name)}?fieldValidation=Strict"
    patched = send(server, "PATCH", path, patch, TYPES["strategic_merge_patch"])
    assert patched["spec"][key] == {"type": kind}
