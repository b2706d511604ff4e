"""A CRD's `$ref`s to built-in types, in `generate` and in `kubetypes crd`."""

import pytest
import yaml

from kubetypes.graph import Ref
from kubetypes.lock import embedded_lock
from kubetypes.readers.inlining import inlined
from kubetypes.readers.place import Place
from kubetypes.sources.documents import parse
from tests.support.generating import (
    generate,
    module_of,
    refuse,
    run,
    tree,
    write_yaml,
)
from tests.support.schemas import STRING, array, crd, obj
from tests.support.upstream import cnpg_release

CEL = "x-kubernetes-validations"


def printed(folder, source, *options):
    result = run("crd", write_yaml(folder / "crd.yaml", source), *options)
    assert result.exit_code == 0, result.output
    return yaml.safe_load(result.stdout)


def root_of(document):
    return document["spec"]["versions"][0]["schema"]["openAPIV3Schema"]


def written_out(folder, schema, *options):
    return root_of(printed(folder, crd(schema), *options))["properties"]["spec"]


def test_both_forms_give_the_same_package_of_core_classes(tmp_path):
    fields = {
        "placement": {"$ref": "#/definitions/io.k8s.api.core.v1.Affinity"},
        "avoid": {"$ref": "core.v1.PodAntiAffinity", "description": "Ours."},
        "things": array({"allOf": [{"$ref": "core.v1.LocalObjectReference"}]}),
        "pod": {"$ref": "core.v1.PodTemplateSpec"},
        "selector": {"$ref": "meta.v1.LabelSelector", "required": ["matchLabels"]},
        "size": {"$ref": "resource.Quantity"},
    }
    source = crd(obj(fields))
    models = generate(tmp_path / "a", source)
    generate(tmp_path / "b", printed(tmp_path, source))
    one, other = (tree(tmp_path / side / "models") for side in "ab")
    assert all(one[name] == other[name] for name in one if name.endswith(".py"))

    data = {"placement": {}, "avoid": {}, "things": [{}], "pod": {"metadata": {}}}
    widget = models.kind_class("example.com/v1", "Widget").from_dict(
        {"metadata": {"name": "a"}, "spec": data | {"selector": {}, "size": "lots"}}
    )
    spec, core = widget.spec, module_of(models, "core.v1")
    assert type(spec.placement) is core.Affinity
    assert type(spec.avoid) is core.PodAntiAffinity
    assert type(spec.things[0]) is core.LocalObjectReference
    assert type(spec.pod) is core.PodTemplateSpec
    assert type(spec.pod.metadata) is module_of(models, "meta.v1").ObjectMeta
    paths = {problem.path for problem in models.validate(widget)}
    assert paths == {"spec.selector.matchLabels", "spec.size"}


def test_a_field_of_the_authors_own_gives_an_own_class(tmp_path):
    extended = {"$ref": "core.v1.Toleration", "properties": {"colour": STRING}}
    models = generate(tmp_path, crd(obj({"rule": extended})))
    data = {"spec": {"rule": {"colour": "red", "key": "k"}}}
    rule = models.kind_class("example.com/v1", "Widget").from_dict(data).spec.rule
    assert (rule.colour, rule.key) == ("red", "k")


def test_the_authors_keywords_are_kept_at_any_depth(tmp_path):
    own = {"description": "Ours.", "title": "T", CEL: [{"rule": "has(self.image)"}]}
    deep = {"env": {"maxItems": 3, "items": {"required": ["value"]}}}
    schema = {"$ref": "core.v1.Container", "required": ["image"], "properties": deep}
    found = written_out(tmp_path, schema | own)
    assert found.items() >= own.items()
    assert found["required"] == ["name", "image"]
    env = found["properties"]["env"]
    assert (env["maxItems"], env["items"]["required"]) == (3, ["name", "value"])
    assert env["x-kubernetes-list-map-keys"] == ["name"]
    ports = found["properties"]["ports"]["items"]
    assert ports["properties"]["protocol"]["default"] == "TCP"


def test_a_resources_own_metadata_stays_bare(tmp_path):
    source = crd(STRING)
    root_of(source)["properties"]["metadata"] = {"$ref": "meta.v1.ObjectMeta"}
    metadata = root_of(printed(tmp_path, source))["properties"]["metadata"]
    assert metadata == {"type": "object"}


def test_what_only_looks_like_a_reference_is_left_alone(tmp_path):
    source = crd(obj({"$ref": STRING}, default={"$ref": "core.v1.Pod"}))
    assert printed(tmp_path, source) == source


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ({"$ref": "core.v1.Afinity"}, "did you mean 'core.v1.Affinity'"),
        ({"$ref": "core.v1.LabelSelector"}, "did you mean meta.v1.LabelSelector"),
        ({"$ref": "apiextensions.v1.CustomResourceValidation"}, "holds itself"),
        ({"$ref": "core.v1.Toleration", "type": "array"}, "under `items`"),
        ({"anyOf": [{"$ref": "core.v1.Toleration"}]}, "inside `anyOf`"),
        ({"$ref": "core.v1.EnvVar", "properties": {"nme": {}}}, "no field 'nme'"),
        ({"$ref": None}, "# starts a YAML comment"),
        ({"$ref": 7}, "`$ref` must be a string"),
    ],
)
def test_errors_name_the_place(tmp_path, schema, message):
    source = write_yaml(tmp_path / "crd.yaml", crd(obj({"here": schema})))
    for command in (["crd"], ["generate", "-o", tmp_path / "out"]):
        error = refuse(*command, source)
        assert "Widget.spec.here" in error and message in error


@pytest.mark.upstream
def test_the_release_comes_from_the_option_or_the_config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    schema = {"$ref": "core.v1.PodSpec"}
    old = written_out(tmp_path, schema, "--kubernetes=1.30.0")
    assert "resources" not in old["properties"] and old["description"]
    assert "resources" in written_out(tmp_path, schema)["properties"]
    config = 'format = 1\nkubernetes = "1.30.0"\ndescriptions = false\n'
    (tmp_path / "kubetypes.toml").write_text(config)
    bare = written_out(tmp_path, schema)
    assert bare["properties"].keys() == old["properties"].keys()
    assert "description" not in bare


@pytest.mark.upstream
def test_it_is_what_controller_gen_wrote_for_cloudnative_pg():
    def without_descriptions(schema):
        if not isinstance(schema, dict):
            return schema
        kept = {k: v for k, v in schema.items() if k != "description"}
        return {key: without_descriptions(value) for key, value in kept.items()}

    def ours(id_):
        return inlined(Ref(id_), embedded_lock().graph, Place("", ""))

    documents = parse(cnpg_release("1.30.0").read_bytes(), "")
    roots = {d.data["spec"]["names"]["kind"]: root_of(d.data) for d in documents}
    status = without_descriptions(roots["Cluster"])["properties"]["status"]
    assert ours("meta.v1.Condition") == status["properties"]["conditions"]["items"]
    pooler = without_descriptions(roots["Pooler"])["properties"]["spec"]["properties"]
    assert (
        ours("core.v1.ServiceSpec") == pooler["serviceTemplate"]["properties"]["spec"]
    )

    pod, theirs = ours("core.v1.PodSpec"), pooler["template"]["properties"]["spec"]
    volume = pod["properties"]["volumes"]["items"]["properties"]
    # CloudNativePG does not ask for embedded metadata.
    claim = volume["ephemeral"]["properties"]["volumeClaimTemplate"]
    del claim["properties"]["metadata"]["properties"]
    volume["configMap"]["x-kubernetes-map-type"] = "atomic"
    assert pod == theirs
