"""CloudNativePG's bindings, against its Go source."""

import csv

import k8s_models as k8s
import pytest

from tests.support.checkers import all_classes, class_at
from tests.support.generating import import_package, module_of, succeed
from tests.support.upstream import SHARED, cnpg_release

pytestmark = pytest.mark.upstream

API_VERSION = "postgresql.cnpg.io/v1"


def test_every_path_has_the_class_that_its_go_source_has():
    with (SHARED / "cases/cnpg-1.30.0-origins.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) == 182
    for row in rows:
        cls = class_at(k8s.kind_class(API_VERSION, row["kind"]), row["path"])
        if row["origin"] == "own":
            assert cls.__module__ == "k8s_models.cnpg.v1", row
        else:
            name = f"{cls.__module__}.{cls.__name__}".removeprefix("k8s_models")
            assert row["origin"].endswith(name), row
    assert max(len(cls.__name__) for cls in all_classes(k8s)) <= 60


@pytest.mark.parametrize("kubernetes", ["1.30.0", "1.35.0", "1.36.0"])
@pytest.mark.parametrize("cnpg", ["1.24.0", "1.29.0", "1.30.0"])
def test_each_pair_of_releases_shares_the_same_classes(tmp_path, cnpg, kubernetes):
    options = ["--kubernetes", kubernetes, "--include=Pooler", "--include=Cluster"]
    succeed("generate", cnpg_release(cnpg), "-o", tmp_path, *options)
    package = import_package(tmp_path)
    core = module_of(package, "core.v1")
    pooler = package.kind_class(API_VERSION, "Pooler")
    cluster = package.kind_class(API_VERSION, "Cluster")
    assert class_at(pooler, "spec.template.spec") is core.PodSpec
    for path, cls in {
        "resources": core.ResourceRequirements,
        "env": core.EnvVar,
        "affinity.additionalPodAntiAffinity": core.PodAntiAffinity,
        "affinity.tolerations": core.Toleration,
        "storage.pvcTemplate": core.PersistentVolumeClaimSpec,
        "projectedVolumeTemplate": core.ProjectedVolumeSource,
        "ephemeralVolumeSource": core.EphemeralVolumeSource,
    }.items():
        assert class_at(cluster, f"spec.{path}") is cls, path
