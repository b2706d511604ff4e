"""Golden files, and the committed output. `make snapshots` updates both."""

import json
import os

import pytest

from tests.support.checkers import (
    all_classes,
    assert_black_and_mypy,
    assert_round_trips,
)
from tests.support.generating import REPO, import_package, succeed

GOLDEN = REPO / "tests/golden"


@pytest.mark.parametrize("name", [path.stem for path in sorted(GOLDEN.glob("*.yaml"))])
def test_golden_module(name, tmp_path):
    example = json.loads((GOLDEN / f"{name}.json").read_bytes())
    folder, golden = tmp_path / "models", GOLDEN / f"{name}.py"
    succeed(
        "generate", GOLDEN / f"{name}.yaml", "-o", folder, "--include", example["kind"]
    )

    (module,) = folder.glob("*_example_com/v1.py")
    if os.environ.get("KUBETYPES_UPDATE_SNAPSHOTS"):
        golden.write_bytes(module.read_bytes())
    assert module.read_text("utf-8") == golden.read_text("utf-8")

    package = import_package(folder)
    cls = package.kind_class(example["apiVersion"], example["kind"])
    assert cls in set(all_classes(package))
    assert_round_trips(cls, example)
    assert_black_and_mypy(folder)


def test_the_committed_output_is_current_and_needs_no_download(monkeypatch, tmp_path):
    monkeypatch.setenv("KUBETYPES_MIRROR", str(tmp_path / "no-mirror"))
    monkeypatch.setenv("KUBETYPES_CACHE", str(tmp_path / "cache"))
    assert "up to date" in succeed(
        "generate", "--check", "--config", REPO / "kubetypes.toml"
    )
