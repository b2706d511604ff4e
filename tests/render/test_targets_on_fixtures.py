"""The other targets, on upstream's fixtures and on real operators."""

import json

import msgspec
import pytest

from kubetypes.runtime.model.kubectl_yaml import read_documents
from tests.support.generating import import_package, module_of, succeed
from tests.support.targets import (
    CODECS,
    TARGETS,
    assert_passes,
    assert_round_trip,
    kinds_in,
)
from tests.support.upstream import (
    CNPG_SAMPLES,
    FIXTURES,
    OPERATORS,
    SHARED,
    cnpg_release,
)

pytestmark = pytest.mark.upstream


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("targets")
    sources = cnpg_release("1.30.0"), OPERATORS, SHARED / "cases/awkward-crd.yaml"
    for target in TARGETS:
        succeed("generate", *sources, "-o", root / f"as_{target}", "--target", target)
    return root


@pytest.fixture(scope="module", params=CODECS)
def kinds(built, request):
    folder = built / f"as_{request.param}"
    return kinds_in(import_package(folder), folder)


def round_trips(kinds, objects):
    """How many of the objects are of a known kind."""
    count = 0
    for data in objects:
        if cls := kinds.get((data.get("apiVersion"), data.get("kind"))):
            assert_round_trip(cls, data)
            count += 1
    return count


def manifests(folder):
    for path in sorted(folder.rglob("*.y*ml")):
        documents = read_documents(path.read_text(encoding="utf-8"))
        yield from (data for data in documents if isinstance(data, dict))


def test_fixtures(kinds):
    paths = sorted(FIXTURES.glob("*.json"))
    assert round_trips(kinds, (json.loads(p.read_bytes()) for p in paths)) == 102


def test_cloudnative_pg_samples(kinds):
    assert round_trips(kinds, manifests(CNPG_SAMPLES)) >= 71


def test_operators_examples_and_their_crds(kinds):
    examples = list(manifests(OPERATORS))
    if issubclass(kinds["v1", "Pod"], msgspec.Struct):
        # One example misspells a key. The server prunes it, and so does a Struct.
        [spec] = (
            data["spec"]
            for data in examples
            if data.get("kind") == "Certificate" and "nameConstraints" in data["spec"]
        )
        del spec["nameConstraints"]["permitted"]["emailAddress"]
    assert round_trips(kinds, examples) >= 97 + 64


@pytest.mark.parametrize("target", CODECS)
def test_a_shared_class_keeps_what_only_an_older_crd_declares(tmp_path, target):
    options = "--include=Pooler", f"--target={target}"
    succeed("generate", cnpg_release("1.29.0"), "-o", tmp_path / "m", *options)
    pooler = module_of(import_package(tmp_path / "m"), "postgresql_cnpg_io.v1").Pooler
    pod = {"workloadRef": {"name": "a", "podGroup": "b"}}
    assert_round_trip(pooler, {"spec": {"template": {"spec": pod}}})


@pytest.mark.parametrize("name", ["bench/pods.json", "cases/awkward-object.json"])
def test_single_objects(kinds, name):
    assert round_trips(kinds, [json.loads((SHARED / name).read_bytes())]) == 1


def test_affinity_classes_are_shared(built):
    for target in TARGETS:
        package = import_package(built / f"as_{target}")
        cnpg = module_of(package, "postgresql_cnpg_io.v1")
        assert not hasattr(cnpg, "PodAntiAffinity")
        hints = (getattr(cls, "__annotations__", "") for cls in vars(cnpg).values())
        assert any("core_v1.PodAntiAffinity" in str(hint) for hint in hints)


@pytest.mark.parametrize("check", [("black", "--check"), ("mypy", "--strict")])
def test_output_is_clean(built, check):
    assert_passes(*check, *(f"as_{target}" for target in TARGETS), cwd=built)
