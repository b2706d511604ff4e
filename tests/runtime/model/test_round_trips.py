"""Upstream's own objects come back equal."""

import json

import k8s_1_30
import k8s_models as k8s
import pytest
from k8s_models.meta.v1 import WatchEvent

from kubetypes.runtime.model.text import load_yaml_documents
from tests.support.checkers import assert_round_trips
from tests.support.upstream import CNPG_SAMPLES, FIXTURES, MIRROR, SHARED, swagger

pytestmark = pytest.mark.upstream


def check_fixture(cls, path):
    data = json.loads(path.read_bytes())
    assert_round_trips(cls, data)
    assert (
        cls.from_yaml(path.with_suffix(".yaml").read_bytes(), strict=True).to_dict()
        == data
    )


def test_every_fixture_whose_kind_is_in_the_spec():
    definitions = json.loads(swagger("1.36.0").read_bytes())["definitions"].values()
    kinds = {
        f"{gvk['group'] or 'core'}.{gvk['version']}.{gvk['kind']}"
        for definition in definitions
        for gvk in definition.get("x-kubernetes-group-version-kind", ())
    }
    paths = [path for path in FIXTURES.glob("*.json") if path.stem in kinds]
    assert len(paths) >= 100
    for path in paths:
        group, version, kind = path.stem.rsplit(".", 2)
        cls = k8s.kind_class(f"{group}/{version}".removeprefix("core/"), kind)
        check_fixture(cls, path)
    assert k8s.kind_class("v1", "WatchEvent") is WatchEvent


def test_pod_scheduling_context():
    (path,) = (MIRROR / "kubernetes/api/v0.30.0/testdata/HEAD").glob("*.json")
    context = k8s_1_30.from_json(path.read_bytes())
    assert type(context.spec).__name__ == "PodSchedulingContextSpec"
    check_fixture(type(context), path)


def test_cloudnative_pg_samples():
    paths = list(CNPG_SAMPLES.rglob("*.yaml"))
    assert len(paths) == 71
    for path in paths:
        documents = load_yaml_documents(path.read_bytes())
        objects = k8s.load_yaml(path.read_bytes(), strict=True)
        assert [instance.to_dict() for instance in objects] == documents
        assert load_yaml_documents(k8s.dump_yaml(objects)) == documents


def test_a_servers_list_of_pods():
    data = json.loads((SHARED / "bench/pods.json").read_bytes())
    assert_round_trips(k8s.kind_class("v1", "PodList"), data)
