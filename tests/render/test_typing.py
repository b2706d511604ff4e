"""Type checkers accept the output and a good script, and refuse a bad one."""

import shutil
import sys

import pytest

from tests.support.checkers import passes, tool
from tests.support.generating import REPO

GOOD = """
import dataclasses
from typing import assert_type

import k8s_models as k8s
from k8s_models.apps.v1 import Deployment
from k8s_models.cnpg.v1 import Cluster, ClusterAffinity
from k8s_models.core.v1 import Affinity, Container, NodeAffinity, PodStatus, Toleration
from k8s_models.core.v1 import ResourceRequirements

Toleration(operator="Exists")
nodes = NodeAffinity()
cluster, deployment = k8s.default(Cluster), Deployment.from_yaml("")
cluster.spec.affinity = ClusterAffinity(node_affinity=nodes)
deployment.get_spec().template.get_spec().affinity = Affinity(node_affinity=nodes)
assert_type(k8s.load_yaml('')[0].kind, str)
assert_type(k8s.maybe(lambda: deployment.get_spec().get_replicas()), int | None)
assert_type(dataclasses.replace(PodStatus(pod_ip="a"), host_ip="b"), PodStatus)
sizes: dict[str, str] = {"cpu": "1"}
resources = ResourceRequirements(limits=sizes, requests={"cpu": 1, "memory": "1Gi"})
assert_type(resources.limits, dict[str, k8s.Quantity] | None)
assert resources.requests
resources.requests["cpu"] = resources.ensure_limits()["cpu"] = 2
assert_type(k8s.coerce(Container, {"name": "a"}), Container)
"""
BAD = [
    "Affinity(node_afinity=nodes)",
    "Affinity(pod_affinity=nodes)",
    "Container(image='a')",
    "Container('a')",
    "PodStatus(pod_ip=1)",
    "ResourceRequirements(limits={'cpu': [1]})",
    "Toleration(operator='exists')",
    "cluster.spec.instnces = 3",
    "cluster.spec.env_or_empty().clear()",
    "k8s.laod_yaml('')",
]


@pytest.mark.parametrize(
    "checker", [("mypy", "--strict"), ("pyright", "--pythonpath", sys.executable)]
)
def test_checker(checker, tmp_path):
    shutil.copytree(REPO / "output", tmp_path, dirs_exist_ok=True)
    (tmp_path / "good.py").write_text(GOOD)
    passes(*checker, "k8s_models", "k8s_1_30", "good.py", cwd=tmp_path)

    (tmp_path / "bad.py").write_text(GOOD + "\n".join(BAD))
    report = tool(*checker, "bad.py", cwd=tmp_path).stdout
    for number, line in enumerate(BAD, GOOD.count("\n") + 1):
        assert f"bad.py:{number}:" in report, line
