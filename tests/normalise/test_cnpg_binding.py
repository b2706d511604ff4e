"""CloudNativePG's bindings, against its Go source."""

import csv

import k8s_models as k8s
import pytest

from tests.support.checkers import all_classes, class_at
from tests.support.generating import import_package, succeed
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


@pytest.mark.parametrize(
    ("cnpg", "kubernetes", "own", "built_in"),
    [
        (
            "1.24.0",
            "1.36.0",
            ["", ".resourceClaims"],
            {".containers": "Container", ".volumes": "Volume", ".os": "PodOS"},
        ),
        (
            "1.30.0",
            "1.30.0",
            ["", ".containers", ".containers.env", ".containers.resources.claims"],
            {
                ".affinity": "Affinity",
                ".containers.livenessProbe": "Probe",
                ".containers.env.valueFrom.secretKeyRef": "SecretKeySelector",
                ".securityContext.sysctls": "Sysctl",
            },
        ),
    ],
)
def test_across_releases(tmp_path, cnpg, kubernetes, own, built_in):
    succeed("generate", cnpg_release(cnpg), "--kubernetes", kubernetes, "-o", tmp_path)
    package = import_package(tmp_path)
    pooler = package.kind_class(API_VERSION, "Pooler")
    for path in own:
        assert (
            class_at(pooler, f"spec.template.spec{path}").__module__
            == pooler.__module__
        )
    for path, name in built_in.items():
        cls = class_at(pooler, f"spec.template.spec{path}")
        assert (cls.__name__, cls.__module__) == (name, f"{package.__name__}.core.v1")
    cluster = package.kind_class(API_VERSION, "Cluster")
    pod = package.kind_class("v1", "Pod")
    assert class_at(cluster, "spec.affinity.additionalPodAntiAffinity") is class_at(
        pod, "spec.affinity.podAntiAffinity"
    )
