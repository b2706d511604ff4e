import json

import k8s_models as k8s
import pytest
from k8s_models.apiextensions.v1 import CustomResourceDefinition, JSONSchemaProps
from k8s_models.cnpg.v1 import Cluster, Pooler
from k8s_models.core.v1 import NodeAffinity, Pod

from tests.runtime.validate.cases import CASES, CRDS, EXPRESSIBLE, spec_cases
from tests.runtime.validate.json_schemas import checked
from tests.support.generating import generate, import_package, module_of, succeed
from tests.support.schemas import STRING, crd, obj


@pytest.fixture(scope="module")
def validator(tmp_path_factory):
    package = generate(tmp_path_factory.mktemp("checks"), *CRDS)
    return checked(
        package.json_schema(package.kind_class("checks.example.com/v1", "Sample"))
    )


@pytest.mark.parametrize(("data", "valid"), spec_cases(EXPRESSIBLE))
def test_the_verdict_is_the_servers(validator, data, valid):
    assert validator.is_valid(data) == valid


def test_metadata_that_the_server_accepts(validator):
    accepted = [data for data, valid in CASES if valid and data["kind"] == "Sample"]
    assert all(validator.is_valid(data) for data in accepted if "spec" not in data)


def test_a_kind_is_told_from_others():
    validator = checked(k8s.json_schema(Pod))
    assert validator.is_valid({"apiVersion": "v1", "kind": "Pod"})
    assert not validator.is_valid({"apiVersion": "v1", "kind": "Node"})
    assert not validator.is_valid(None)


@pytest.mark.parametrize("cls", [Pod, Cluster, Pooler])
def test_a_shared_type_is_defined_once(cls):
    keys = k8s.json_schema(cls)["$defs"]
    assert [key for key in keys if key.startswith("NodeAffinity")] == ["NodeAffinity"]


def test_copies_with_other_constraints_get_their_own_definitions(tmp_path):
    def part(**keywords):
        return obj({"text": {**STRING, "description": "Any text.", **keywords}})

    spec = obj({"a": part(), "b": part(maxLength=1), "c": part()}, description="Spec.")
    models = generate(tmp_path, crd(spec))
    schema = models.json_schema(models.kind_class("example.com/v1", "Widget"))
    assert checked(schema).is_valid({"spec": {"a": {"text": "ab"}}})
    assert not checked(schema).is_valid({"spec": {"b": {"text": "ab"}}})
    a, b, c = schema["$defs"]["WidgetSpec"]["properties"].values()
    assert a["$ref"] == c["$ref"] != b["$ref"]
    assert schema["properties"]["spec"]["description"] == "Spec."


def test_recursive_types():
    validator = checked(k8s.json_schema(JSONSchemaProps))
    assert validator.is_valid({"items": [{"not": {}}], "additionalProperties": False})
    assert not validator.is_valid({"items": {"not": {"typ": "a"}}})
    assert checked(k8s.json_schema(CustomResourceDefinition)).is_valid(CRDS[1])


def test_each_call_gives_a_new_document():
    first = k8s.json_schema(NodeAffinity)
    text = json.dumps(first)
    first["$defs"]["NodeSelector"]["required"].clear()
    assert json.dumps(k8s.json_schema(NodeAffinity)) == text


def test_a_bare_object_outside_kubernetes_is_free_form(tmp_path):
    note = obj({"extra": {"type": "object"}, "inner": obj({"any": {}})})
    source = tmp_path / "api.json"
    source.write_text(json.dumps({"swagger": "2.0", "definitions": {"a.Note": note}}))
    succeed("generate", source, "-o", tmp_path / "models", "--include=Note")
    models = import_package(tmp_path / "models")
    cls = module_of(models, "a.v1").Note
    data = {"extra": {"a": 1}, "inner": {"any": {"a": 1}}}
    assert models.validate(cls.from_dict(data)) == []
    assert checked(models.json_schema(cls)).is_valid(data)
