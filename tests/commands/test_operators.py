"""Nine other operators' CRDs, each alone and all together."""

import pytest

from kubetypes.runtime.model.text import load_yaml_documents
from tests.support.checkers import (
    all_classes,
    assert_black_and_mypy,
    assert_round_trips,
)
from tests.support.generating import import_package, succeed
from tests.support.upstream import OPERATORS, SHARED

pytestmark = pytest.mark.upstream

NAMES = """
    argo-rollouts cert-manager flux-helm-controller gateway-api istio keda
    prometheus-operator strimzi zalando-postgres-operator
""".split()  # noqa: SIM905


def check(folder, examples):
    package = import_package(folder)
    assert max(len(cls.__name__) for cls in all_classes(package)) <= 60
    assert examples
    for path in examples:
        for data in load_yaml_documents(path.read_bytes()):
            assert_round_trips(
                package.kind_class(data["apiVersion"], data["kind"]), data
            )


@pytest.mark.parametrize("name", NAMES)
def test_alone(name, tmp_path):
    succeed("generate", OPERATORS / name, "-o", tmp_path)
    check(tmp_path, list((OPERATORS / name / "examples").iterdir()))


def test_together(tmp_path):
    folder = tmp_path / "models"
    succeed("generate", OPERATORS, SHARED / "cases/awkward-crd.yaml", "-o", folder)
    examples = list(OPERATORS.glob("*/examples/*"))
    assert len(examples) == 97
    check(folder, [*examples, SHARED / "cases/awkward-object.json"])
    assert_black_and_mypy(folder)
