"""kubetypes works with the oldest dependencies that pyproject.toml allows."""

import re
import sys
import tomllib

import pytest

from tests.packaging.environments import (
    assert_writes_the_same_bytes,
    install,
    run_tests,
)
from tests.support.generating import REPO

pytestmark = pytest.mark.packaging

USERS_OF_DEPENDENCIES = """
    cli config sources write commands/test_bump.py commands/test_init.py
    readers/test_protos.py runtime/model/test_yaml.py
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    project = tomllib.loads((REPO / "pyproject.toml").read_text())["project"]
    lowest = dict(
        re.match(r"([\w-]+)>=([\w.]+)", requirement.lower()).groups()
        for requirement in project["dependencies"]
    )
    pinned = (REPO / "constraints.txt").read_text().lower().split()
    versions = dict(line.split("==") for line in pinned) | lowest
    folder = tmp_path_factory.mktemp("lowest")
    constraints = folder / "constraints.txt"
    constraints.write_text("\n".join(map("==".join, versions.items())))
    testing = "pytest", "hypothesis", "cryptography"
    return install(sys.executable, folder, REPO, *testing, constraints=constraints)


@pytest.mark.parametrize(
    "option", ["--line-length=88", "--line-length=61", "--target=pydantic"]
)
def test_they_write_the_same_bytes(option, tools, tmp_path):
    assert_writes_the_same_bytes(tools, tmp_path, option)


def test_they_pass_the_tests(tools):
    run_tests(tools, *(f"tests/{name}" for name in USERS_OF_DEPENDENCIES))
