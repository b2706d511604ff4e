"""The distribution works away from the checkout, and on other Pythons."""

import os
import shutil
import sys

import pytest

from kubetypes import __version__
from tests.packaging.environments import (
    assert_writes_the_same_bytes,
    call,
    install,
    run_tests,
)
from tests.support.generating import REPO

pytestmark = pytest.mark.packaging

OTHER_PYTHONS = [
    p for p in os.environ.get("KUBETYPES_PYTHONS", "").split(os.pathsep) if p
]
RUNTIME_TESTS = (
    "tests/runtime/model/test_model.py",
    "tests/runtime/model/test_codecs.py",
    "tests/runtime/model/test_frozen.py",
    "tests/runtime/model/test_laziness.py",
    "tests/runtime/model/test_pickles.py",
    "tests/runtime/model/test_subclasses.py",
    "tests/commands/test_vendoring.py",
)


@pytest.mark.parametrize("form", ["wheel", "sdist", "git", "editable"])
def test_generating_offline_after_installing(form, tmp_path):
    requirement = f"git+{REPO.as_uri()}"
    if form == "editable":
        requirement = f"--editable={REPO}"
    elif form != "git":
        call(
            sys.executable,
            "-m",
            "build",
            f"--{form}",
            "-o",
            tmp_path / "dist",
            cwd=REPO,
        )
        (requirement,) = (tmp_path / "dist").iterdir()
    tools = install(sys.executable, tmp_path, requirement)
    shutil.copy(REPO / "tests/golden/shared.yaml", tmp_path / "crd.yaml")

    (tmp_path / "codegen").mkdir()
    (tmp_path / "codegen/__init__.py").write_text("raise SystemExit(9)")

    offline = {"cwd": tmp_path, "KUBETYPES_MIRROR": str(tmp_path / "no-mirror")}
    assert __version__ in call(tools / "kubetypes", "--version", **offline)
    module = [tools / "python", "-m", "kubetypes"]
    call(*module, "generate", "crd.yaml", "-o", "models", **offline)
    code = "from importlib.util import find_spec; print(find_spec('codegen'))"
    assert call(tools / "python", "-I", "-c", code, cwd=tmp_path) == "None\n"
    code = "from models.harbour_example_com.v1 import Ferry; print(Ferry.PLURAL)"
    assert call(tools / "python", "-S", "-c", code, cwd=tmp_path) == "ferries\n"
    assert (tmp_path / "models/py.typed").exists()

    asking = {"COMP_WORDS": "kubetypes gen", "COMP_CWORD": "1"}
    completions = call(
        tools / "kubetypes", _KUBETYPES_COMPLETE="bash_complete", **offline, **asking
    )
    assert "generate" in completions


@pytest.mark.parametrize("python", OTHER_PYTHONS or [sys.executable])
def test_another_python_writes_the_same_bytes_and_runs_them(python, tmp_path):
    tools = install(python, tmp_path, REPO, "pytest", "hypothesis", "cloudpickle")
    assert_writes_the_same_bytes(tools, tmp_path)
    run_tests(tools, *RUNTIME_TESTS)
    assert "kubetypes-" in call(tools / "pytest", "-VV", cwd=tmp_path)  # Its plugin.
