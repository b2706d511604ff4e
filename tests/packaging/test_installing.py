"""The distribution works away from the checkout, and on other Pythons."""

import os
import shutil
import subprocess
import sys

import pytest

from kubetypes import __version__
from tests.support.generating import REPO, succeed, tree
from tests.support.upstream import cnpg_release

pytestmark = pytest.mark.packaging

OTHER_PYTHONS = [
    p for p in os.environ.get("KUBETYPES_PYTHONS", "").split(os.pathsep) if p
]
RUNTIME_TESTS = ("model", "codecs", "vendoring")


def call(*command, cwd, **environment):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=cwd, env=inherited | environment, capture_output=True, text=True
    )
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
    return result.stdout


def install(python, folder, *requirements):
    """The `bin` folder of a clean environment."""
    call(python, "-m", "venv", "venv", cwd=folder)
    pip = folder / "venv/bin/pip"
    call(
        pip,
        "install",
        "--constraint",
        REPO / "constraints.txt",
        *requirements,
        cwd=folder,
    )
    return pip.parent


@pytest.mark.parametrize("form", ["wheel", "sdist", "git"])
def test_generating_offline_after_installing(form, tmp_path):
    requirement = f"git+{REPO.as_uri()}"
    if form != "git":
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

    offline = {"cwd": tmp_path, "KUBETYPES_MIRROR": str(tmp_path / "no-mirror")}
    assert __version__ in call(tools / "kubetypes", "--version", **offline)
    call(tools / "kubetypes", "generate", "crd.yaml", "-o", "models", **offline)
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
    tools = install(python, tmp_path, REPO, "pytest", "hypothesis")
    sources = [cnpg_release("1.30.0"), REPO / "tests/golden/awkward.yaml"]
    arguments = ["generate", *sources, "--kubernetes", "1.36.0", "-o"]
    call(tools / "kubetypes", *arguments, "there", cwd=tmp_path)
    succeed(*arguments, tmp_path / "here")
    assert tree(tmp_path / "there") == tree(tmp_path / "here")

    tests = [f"tests/test_{name}.py" for name in RUNTIME_TESTS]
    call(tools / "pytest", "-p", "no:cacheprovider", *tests, cwd=REPO)
