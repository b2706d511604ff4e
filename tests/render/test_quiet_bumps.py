"""A file changes only when its code does."""

from pathlib import Path

import pytest

from kubetypes.commands.build import build
from kubetypes.config.package import Package
from kubetypes.lock import SchemaSet, embedded_lock
from kubetypes.normalise.prune import prune
from tests.support.generating import succeed, tree, write_yaml
from tests.support.schemas import STRING, crd, obj
from tests.support.targets import TARGETS

CONFIG = """
format = 1
descriptions = false

[sources.shop]
version = "{version}"
from = "crds.yaml"

[packages.models]
output = "models"
include = ["Widget"]
target = "{target}"
"""


@pytest.mark.parametrize("target", ["dataclass", *TARGETS])
def test_a_new_version_with_the_same_types_changes_one_module(tmp_path, target):
    write_yaml(tmp_path / "crds.yaml", crd(obj({"size": STRING})))
    config, trees = tmp_path / "kubetypes.toml", []
    for version in "1.0", "2.0":
        config.write_text(CONFIG.format(version=version, target=target))
        succeed("generate", "--config", config)
        trees.append(tree(tmp_path / "models"))
    old, new = trees
    changed = {path for path in old | new if old.get(path) != new.get(path)}
    assert {path for path in changed if path.endswith(".py")} == {"__init__.py"}
    assert b"shop 2.0" in new["__init__.py"]


def test_a_patch_release_of_kubernetes_changes_no_module_but_the_root():
    graph = prune(embedded_lock().graph, ["ConfigMap"])
    package = Package(Path("models"), Path("models.lock"))
    old, new = (
        build(package, SchemaSet(graph, {"Kubernetes": release}, {}), None).files
        for release in ("1.36.0", "1.36.1")
    )
    assert {path for path in old if old[path] != new[path]} == {"__init__.py"}
