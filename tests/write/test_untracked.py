"""The pre-commit hooks fail while a commit would lack generated files."""

import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support.generating import REPO, run, succeed

HOOKS = [
    shlex.split(hook["entry"])[1:]
    for hook in yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())
    if hook["entry"].startswith("kubetypes generate")
]


def git(*arguments):
    subprocess.run(["git", *arguments], check=True, capture_output=True)


@pytest.fixture(params=HOOKS, ids=" ".join)
def hook(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git("init")
    Path("kubetypes.toml").write_text('packages.m = {output="m", include="Secret"}')
    succeed("generate")
    Path("m/mine.py").touch()
    return request.param


def test_it_fails_until_every_file_is_added(hook):
    for missing, folder in (("m/core/v1.py", "m"), ("specs/m.lock", "specs")):
        result = run(*hook)
        assert result.exit_code == 1
        assert missing in result.output
        git("add", folder, ":!m/mine.py")
    succeed(*hook)


def test_a_whole_package_may_be_ignored_but_not_a_part(hook):
    Path(".gitignore").write_text("m/")
    git("add", ".")
    succeed(*hook)
    Path(".gitignore").write_text("core")
    git("add", ".")
    assert "m/core/v1.py" in run(*hook).output
