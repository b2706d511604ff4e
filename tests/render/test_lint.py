"""The output is a good guest: formatters, linters and pyright leave it alone."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.checkers import passes
from tests.support.generating import REPO, succeed, write_yaml
from tests.support.schemas import STRING, array, crd, obj
from tests.support.shared_core import widget
from tests.support.targets import TARGETS
from tests.support.upstream import SHARED, cnpg_release

LONG = "aVeryLongPropertyName" * 3
FIELDS = {
    "l": STRING | {"description": "漢字の説明 " * 30},
    "link": STRING | {"description": f"See https://example.com/{LONG * 2}"},
    "word": STRING | {"description": f"{LONG * 2} comes first."},
    "quoted": STRING | {"description": '"', "enum": [f"{LONG} {LONG}", "b"]},
    "typed": obj({"int": STRING, "field": STRING, "hostIP": STRING, "Any": {}}),
    "time": STRING | {"format": "date-time"},
    LONG: array(obj({f"{LONG}IPs": STRING})),
}
CRDS = [crd(obj(FIELDS)), crd(obj({"a": STRING}), kind="I", group="v10.example.com")]
PLACES = ["models", "src/app/k8s", "vendor/zoo"]


def assert_ruff_passes(folder, *options):
    for rules in [], ["--extend-select", "E,I,UP,B"]:
        passes("ruff", "check", "--isolated", "-n", *rules, *options, ".", cwd=folder)


def assert_strict_pyright_passes(folder):
    settings = {"typeCheckingMode": "strict", "extraPaths": ["src"]}
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))
    passes("pyright", "--pythonpath", sys.executable, cwd=folder)


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Every target, with and without descriptions, in several places."""
    folder = tmp_path_factory.mktemp("guest")
    sources = (
        write_yaml(folder / "crds.yaml", *CRDS),
        REPO / "tests/golden/awkward.yaml",
    )
    ruled = write_yaml(folder / "ruled.yaml", widget(1))
    kinds = ["--include=*example.com", "--include=DeploymentList"]
    for number, target in enumerate(["dataclass", *TARGETS]):
        for flag in "--descriptions", "--no-descriptions":
            output = folder / f"{PLACES[number % 3]}_{target}_{flag[2]}"
            succeed(
                "generate", *sources, "-o", output, "--target", target, flag, *kinds
            )
        core = (
            output.relative_to(folder).as_posix().removeprefix("src/").replace("/", ".")
        )
        dependent = "-o", output.with_name(f"on_{target}"), "--target", target
        succeed("generate", ruled, *dependent, "--core", core)
    bare = "--include=core.v1.Affinity", "--features"
    for features in "none", "operator":
        succeed("generate", "-o", folder / f"only_{features}", *bare, features)
    return folder


@pytest.mark.parametrize("version", ["py311", "py314"])
def test_ruff(awkward, version):
    assert_ruff_passes(awkward, "--target-version", version)


@pytest.mark.parametrize("width", [60, 88, 120])
def test_formatters_change_nothing_at_any_line_length(awkward, width):
    options = "--check", f"--line-length={width}", "."
    passes("ruff", "format", "--isolated", "-n", *options, cwd=awkward)
    passes("black", "--fast", *options[:2], "models_dataclass_d", cwd=awkward)


def test_flake8_as_black_sets_it_up(awkward):
    options = "--max-line-length=88", "--extend-ignore=E203,E701"
    passes("flake8", "--isolated", *options, cwd=awkward)


def test_git_knows_that_the_files_are_generated(awkward):
    subprocess.run(["git", "init", "--quiet"], cwd=awkward, check=True)
    path = "models_dataclass_d/core/v1.py"
    command = ["git", "check-attr", "linguist-generated", path]
    assert subprocess.check_output(command, cwd=awkward).endswith(b": true\n")


def test_strict_pyright(awkward):
    assert_strict_pyright_passes(awkward)


def test_the_committed_modules_are_exempt_only_for_long_names(tmp_path):
    shutil.copytree(REPO / "output", tmp_path, dirs_exist_ok=True)
    assert_ruff_passes(tmp_path)
    for module in tmp_path.glob("*/[!_]*/v*.py"):
        # A few of Kubernetes' names are too long for one line.
        assert {*re.findall(r"noqa: (.*)", module.read_text("utf-8"))} <= {
            "E501",
            "RUF100",
        }


@pytest.mark.upstream
@pytest.mark.parametrize("target", ["dataclass", *TARGETS])
def test_upstreams_descriptions(tmp_path, target):
    sources = cnpg_release("1.30.0"), SHARED / "crds"
    options = "--kubernetes", "1.36.0", "--target", target
    succeed("generate", *sources, "-o", tmp_path / "models", *options)
    assert_ruff_passes(tmp_path)
    assert_strict_pyright_passes(tmp_path)
