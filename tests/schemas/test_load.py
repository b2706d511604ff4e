"""Where `validate` finds each manifest's schema."""

import json
from pathlib import Path

import k8s_models
import pytest

from kubetypes.schemas import sources
from kubetypes.schemas.manifest_schemas import ManifestSchemas
from kubetypes.schemas.release import embedded_lock
from kubetypes.sources.documents import Document
from tests.support.generating import refuse, run, succeed, write_yaml
from tests.support.inlining import copy_of
from tests.support.locks import publish, start_project
from tests.support.schemas import INTEGER, STRING, crd, obj
from tests.support.upstream import swagger

SIZED, NAMED = obj({"size": INTEGER}), obj({"size": STRING})
SOURCES = '[sources.ours]\nfrom = "crds"\n'
PACKAGE = '[packages.models]\noutput = "models"\n'


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def manifest(kind="Widget", api_version="example.com/v1", **spec):
    metadata = {"name": "a"}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}


def problems(*manifests, options=()):
    path = write_yaml(Path("deploy.yaml"), *manifests)
    result = run("validate", path, "--format=json", *options)
    assert result.exit_code < 2, result.output
    return [(p["path"], p["reason"]) for p in json.loads(result.stdout)["problems"]]


def embedded():
    return ManifestSchemas([embedded_lock()])


def only_node(schemas, api_version, kind, file=""):
    ((_, node),) = schemas.nodes(api_version, kind, file)
    return node


def test_include_turns_no_check_of_a_source_off():
    write_yaml(Path("crds/all.yaml"), crd(SIZED), crd(SIZED, "Gadget"))
    Path("kubetypes.toml").write_text(f'{SOURCES}{PACKAGE}include = ["Widget"]\n')
    succeed("generate")
    found = problems(manifest("Gadget", size="x"), manifest("Job", "batch/v1", x=1))
    assert ("spec.size", "type") in found and ("spec.x", "unknown-field") in found


@pytest.mark.upstream
@pytest.mark.parametrize("options", [(), ("--from", "models")])
def test_include_turns_no_check_of_another_release_off(options):
    config = f'kubernetes = "1.30.0"\n{PACKAGE}include = ["ConfigMap"]\n'
    Path("kubetypes.toml").write_text(config)
    succeed("generate")
    service = manifest("Service", "v1", ports=[{"port": "x"}])
    assert problems(service, options=options) == [("spec.ports[0].port", "type")]
    only_in_1_30 = manifest("PodSchedulingContext", "resource.k8s.io/v1alpha2")
    assert problems(only_in_1_30, options=options) == []


@pytest.mark.upstream
def test_include_turns_no_check_of_a_spec_among_the_sources_off():
    spec = json.loads(swagger("1.35.0").read_bytes())
    spec["definitions"]["io.k8s.api.core.v1.ServiceSpec"]["properties"]["new"] = STRING
    Path("crds").mkdir()
    Path("crds/swagger.json").write_text(json.dumps(spec))
    Path("kubetypes.toml").write_text(f'{SOURCES}{PACKAGE}include = ["ConfigMap"]\n')
    service = manifest("Service", "v1", new=1, ports=[{"port": 80}])
    assert problems(service) == [("spec.new", "type")]
    succeed("generate")
    assert problems(service) == [("spec.new", "type")]


def test_a_cut_download_is_held_to_its_pin(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, SIZED)
    publish("1.0.0", NAMED)
    assert "its pin" in refuse("validate", write_yaml(Path("g"), manifest("Gadget")))


def test_a_cut_source_is_read_only_when_a_manifest_needs_it():
    source = write_yaml(Path("crds/all.yaml"), crd(SIZED), crd(SIZED, "Gadget"))
    Path("kubetypes.toml").write_text(f'{SOURCES}{PACKAGE}include = ["Widget"]\n')
    succeed("generate")
    source.write_text("kind: CustomResourceDefinition: [")
    assert problems(manifest(size=1), manifest("Namespace", "v1")) == []
    assert "all.yaml" in refuse("validate", write_yaml(Path("g"), manifest("Gadget")))


@pytest.mark.parametrize("rest", ["", "[validate]\n", PACKAGE + "sources = []\n"])
def test_a_config_needs_no_package_for_its_sources(rest):
    write_yaml(Path("crds/all.yaml"), crd(SIZED))
    Path("kubetypes.toml").write_text(SOURCES + rest)
    assert problems(manifest(size="x")) == [("spec.size", "type")]


def test_explain_reads_the_sources_of_a_config_without_packages():
    write_yaml(Path("crds/all.yaml"), crd(SIZED))
    Path("kubetypes.toml").write_text(SOURCES)
    assert "size: int" in succeed("explain", "Widget.spec")


def test_a_conflict_stops_only_the_manifests_that_need_it():
    old, new = crd(SIZED), crd(NAMED)
    for definition in old, new:
        definition["spec"]["versions"] += crd(SIZED, version="v2")["spec"]["versions"]
    write_yaml(Path("crds/old.yaml"), old, crd(SIZED, "Gadget"))
    write_yaml(Path("crds/new.yaml"), new)
    others = manifest("Gadget", size=1), manifest(api_version="example.com/v2", size=1)
    assert problems(*others, options=["--from=crds"]) == []
    path = write_yaml(Path("deploy.yaml"), manifest(size=1))
    assert "both define Widget" in refuse("validate", path, "--from=crds")


def test_the_nearest_applied_crd_counts_and_equal_ones_are_read_once(monkeypatch):
    schemas, reads, gather = embedded(), [], sources.gather
    monkeypatch.setattr(
        sources, "gather", lambda *given: reads.append(1) or gather(*given)
    )
    schemas.add_applied(
        Document(crd(NAMED if number % 2 else SIZED), f"apps/{number}/crds/a.yaml")
        for number in range(50)
    )
    files = (f"apps/{number}/a.yaml" for number in range(50))
    nodes = [only_node(schemas, "example.com/v1", "Widget", file) for file in files]
    assert all(node is nodes[number % 2] for number, node in enumerate(nodes))
    assert nodes[0] is not nodes[1] and len(reads) == 2
    assert schemas.nodes("example.com/v1", "Widget", "/elsewhere.yaml") == [
        ("apps/0/crds/a.yaml", nodes[0]),
        ("apps/1/crds/a.yaml", nodes[1]),
    ]


def test_a_crd_that_is_read_for_a_manifest_is_bound():
    schemas, spec = embedded(), obj({"affinity": copy_of("core.v1.Affinity")})
    schemas.add_applied([Document(crd(spec), "crd.yaml")])
    node = only_node(schemas, "example.com/v1", "Widget")
    assert node.fields["spec"].fields["affinity"].struct.class_id == "core.v1.Affinity"


@pytest.mark.parametrize("api_version", ["v1", "apps/v1", "example.com/v3"])
@pytest.mark.parametrize("kind", ["DeleteOptions", "Deployment", "Status", "Event"])
def test_a_kind_is_found_where_the_runtime_finds_it(api_version, kind):
    try:
        expected = k8s_models.kind_class(api_version, kind)
    except k8s_models.UnknownKind:
        assert embedded().nodes(api_version, kind, "") == []
    else:
        found = only_node(embedded(), api_version, kind).id
        assert f"k8s_models.{found}" == f"{expected.__module__}.{expected.__name__}"
