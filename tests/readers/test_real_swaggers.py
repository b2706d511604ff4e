"""Other projects' swagger files take their own examples."""

import dataclasses
import tarfile

import pytest

from kubetypes.runtime.model.text import load_yaml_documents
from tests.support.checkers import assert_black_and_mypy
from tests.support.generating import import_package, succeed
from tests.support.upstream import SHARED

pytestmark = pytest.mark.upstream

PROJECTS = {
    "argo-workflows": "argoproj.io",
    "kubeflow-trainer": "trainer.kubeflow.org",
    "kubeflow-training": "kubeflow.org",
    "kubevirt": "kubevirt.io",
}
CONFIG = """
[sources]
argo.from = "swaggers/argo-workflows/swagger.json"
trainer.from = "swaggers/kubeflow-trainer/swagger.json"
trainer.group = "trainer.kubeflow.org"
training.from = "swaggers/kubeflow-training/swagger.json"
kubevirt.from = "swaggers/kubevirt/swagger.json"

[packages.models]
output = "models"
include = ["argoproj.io", "*kubeflow.org", "*kubevirt.io"]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("swaggers")
    with tarfile.open(SHARED / "swaggers.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    (folder / "kubetypes.toml").write_text(CONFIG)
    succeed("generate", "--config", folder / "kubetypes.toml")
    return folder


def constructed(value):
    """An equal object, from its class's constructor, which checks what is mandatory."""
    if isinstance(value, list):
        return [*map(constructed, value)]
    if isinstance(value, dict):
        return {key: constructed(item) for key, item in value.items()}
    if not dataclasses.is_dataclass(value):
        return value
    fields = {
        f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init
    }
    return type(value)(
        **{k: constructed(v) for k, v in fields.items() if v is not None}
    )


@pytest.mark.parametrize("project", PROJECTS)
def test_each_example_is_read_validated_and_constructed(folder, project):
    models = import_package(folder / "models")
    examples = [
        data
        for file in sorted((folder / "swaggers" / project / "examples").iterdir())
        for data in load_yaml_documents(file.read_bytes())
        if data and PROJECTS[project] in data["apiVersion"]
    ]
    assert len(examples) >= 10
    for data in examples:
        found = models.from_dict(data)
        assert dataclasses.is_dataclass(found) and found.to_dict() == data
        assert models.validate(found) == [], data["metadata"]
        assert models.validate(constructed(found)) == []


def test_the_package_passes_the_checkers(folder):
    assert_black_and_mypy(folder / "models")
