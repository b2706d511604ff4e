"""Clean environments with kubetypes installed."""

import os
import subprocess

from tests.support.generating import REPO, succeed, tree
from tests.support.upstream import cnpg_release


def call(*command, cwd, **environment):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=cwd, env=inherited | environment, capture_output=True, text=True
    )
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
    return result.stdout


def install(python, folder, *requirements, constraints=REPO / "constraints.txt"):
    """The `bin` folder of a clean environment."""
    call(python, "-m", "venv", "venv", cwd=folder)
    pip = folder / "venv/bin/pip"
    call(pip, "install", "--constraint", constraints, *requirements, cwd=folder)
    return pip.parent


def assert_writes_the_same_bytes(tools, folder, *options):
    sources = [cnpg_release("1.30.0"), REPO / "tests/golden/awkward.yaml"]
    arguments = ["generate", *sources, "--kubernetes", "1.36.0", *options, "-o"]
    call(tools / "kubetypes", *arguments, "there", cwd=folder)
    succeed(*arguments, folder / "here")
    assert tree(folder / "there") == tree(folder / "here")


def run_tests(tools, *paths):
    call(tools / "pytest", "-p", "no:cacheprovider", *paths, cwd=REPO)
