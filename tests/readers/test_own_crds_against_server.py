"""What `kubetypes crd` prints installs, and acts as the built-in type does."""

import json

import pytest
import yaml

from kubetypes.lock import embedded_lock
from tests.support.generating import generate, run
from tests.support.schemas import crd, obj
from tests.support.upstream import FIXTURES

pytestmark = pytest.mark.server

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
RECURSIVE = {
    "CustomResourceDefinition",
    "CustomResourceDefinitionList",
    "CustomResourceDefinitionSpec",
    "CustomResourceDefinitionVersion",
    "CustomResourceValidation",
    "JSONSchemaProps",
}


def printed(folder, *crds):
    (folder / "crds.json").write_text(json.dumps(crds))
    result = run("crd", folder / "crds.json")
    assert result.exit_code == 0, result.output
    return list(yaml.load_all(result.stdout, yaml.CSafeLoader))


def apply(server, path, manager, body):
    url = f"{path}?fieldManager={manager}&force=true&fieldValidation=Strict"
    status, answer = server.request("PATCH", url, body, "application/apply-patch+yaml")
    assert status in (200, 201), answer
    return json.loads(answer)


def test_every_core_type_installs(server, tmp_path):
    graph = embedded_lock().graph
    ids = [id_ for id_, struct in graph.items() if struct.name not in RECURSIVE]
    parts = [
        crd(obj({f"f{n}": {"$ref": id_} for n, id_ in enumerate(ids[start::8])}))
        for start in range(8)
    ]
    for part in parts:
        (written,) = printed(tmp_path, part)
        url = f"{CRDS}?dryRun=All&fieldValidation=Strict"
        status, answer = server.request("POST", url, written)
        assert status == 201, answer[:2000]


def test_two_managers_merge_as_in_a_pod_template(server, tmp_path):
    source = crd({"$ref": "core.v1.PodTemplateSpec"}, "Shell", "own.example.com")
    server.install(*printed(tmp_path, source))

    def template(tag, protocol):
        container = {
            "name": "app",
            "image": tag,
            "args": [tag],
            "env": [{"name": tag, "value": "1"}],
            "ports": [{"containerPort": 53, "protocol": protocol}],
            "resources": {"limits": {f"example.com/{tag}": "1"}},
        }
        config = {"name": "c"} | ({"optional": True} if tag == "a" else {})
        spec = {
            "containers": [container, {"name": tag, "image": tag}],
            "imagePullSecrets": [{"name": tag}],
            "nodeSelector": {tag: "yes"},
            "tolerations": [{"key": tag, "operator": "Exists"}],
            "volumes": [{"name": "v", "configMap": config}],
        }
        return {"metadata": {"labels": {tag: "yes"}}, "spec": spec}

    def within(part, whole):
        """Whether `whole` only adds defaults."""
        if isinstance(part, dict):
            return all(within(value, whole.get(key)) for key, value in part.items())
        if isinstance(part, list):
            return len(part) == len(whole) and all(map(within, part, whole))
        return part == whole

    named = {"metadata": {"name": "both"}}
    for manager, protocol in (("a", "TCP"), ("b", "UDP")):
        layer = template(manager, protocol)
        core = {"apiVersion": "v1", "kind": "PodTemplate", "template": layer}
        own = {"apiVersion": "own.example.com/v1", "kind": "Shell", "spec": layer}
        path = "/api/v1/namespaces/default/podtemplates/both"
        expected = apply(server, path, manager, core | named)["template"]
        path = "/apis/own.example.com/v1/namespaces/default/shells/both"
        merged = apply(server, path, manager, own | named)["spec"]
    assert within(merged, expected)
    assert merged["spec"]["volumes"][0]["configMap"]["optional"] is True
    assert merged["metadata"]["labels"] == expected["metadata"]["labels"]
    assert len(merged["spec"]["containers"][0]["ports"]) == 2


@pytest.mark.upstream
def test_it_takes_a_pod_spec_with_every_field(server, tmp_path):
    source = crd({"$ref": "core.v1.PodSpec"}, "Husk", "own.example.com")
    server.install(*printed(tmp_path, source))
    spec = json.loads((FIXTURES / "core.v1.Pod.json").read_bytes())["spec"]
    claim = spec["volumes"][0]["ephemeral"]["volumeClaimTemplate"]
    claim["metadata"] = {"labels": claim["metadata"]["labels"]}
    husk = {"apiVersion": "own.example.com/v1", "kind": "Husk", "spec": spec}
    husk["metadata"] = {"name": "full"}
    path = "/apis/own.example.com/v1/namespaces/default/husks/full"
    assert apply(server, path, "a", husk)["spec"] == spec
    models = generate(tmp_path, source)
    assert models.validate(models.from_dict(husk, strict=True)) == []
