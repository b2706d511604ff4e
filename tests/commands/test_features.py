"""Choosing features, and the commands that read a package which lacks some."""

import re
import tomllib
from pathlib import Path

import pytest

from kubetypes.features import FEATURES
from kubetypes.schemas.packages import read_about
from tests.support.generating import refuse, run, succeed, write_yaml
from tests.support.schemas import STRING, crd, obj

SMALL = "generate", "-o", "m", "--include=ConfigMap"
CONFIG = Path("kubetypes.toml")
CONFIG_MAP = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def features_of(folder):
    return read_about(Path(folder))["FEATURES"].split()


def package(name, more=""):
    return f'[packages.{name}]\noutput = "{name}"\ninclude = ["ConfigMap"]\n{more}\n'


@pytest.mark.parametrize(
    ("words", "features"),
    [
        (["--features=none"], []),
        (["--features=operator, drift"], ["merge", "drift", "operator"]),
        (["--features=operator", "--features=merge"], ["merge", "operator"]),
    ],
)
def test_the_header_has_a_command_that_gives_the_same_package(words, features):
    succeed(*SMALL, *words)
    assert features_of("m") == features
    header = Path("m/__init__.py").read_text()
    again = re.search(r"`kubetypes (.*) THIS_FOLDER`", header)[1].split()
    assert "up to date" in succeed(*again, "m", "--check")


def test_a_package_takes_the_top_level_list_unless_it_has_its_own():
    own = package("b", "features = []") + package("c", 'features = "none"')
    CONFIG.write_text('features = ["operator"]\n' + package("a") + own)
    assert "optional" not in succeed("generate")
    assert [*map(features_of, "abc")] == [["operator"], [], []]
    succeed("generate", "--package=b", "--features=merge")
    assert features_of("b") == ["merge"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("valdate", "did you mean 'validate'"),
        ("merge,json_schema", "did you mean 'json-schema'"),
        ("server", "choose from validate, merge"),
        ("none,merge", "none cannot be given with other"),
    ],
)
def test_a_wrong_name_is_refused(text, message):
    assert message in refuse(*SMALL, "--features", text)
    CONFIG.write_text(package("m", f"features = {text.split(',')}"))
    assert re.search(f"packages.m.features: .*{message}", refuse("generate"))


def test_a_run_with_include_alone_says_how_much_is_optional():
    def lines():
        return sum(path.read_text().count("\n") for path in Path("m").rglob("*.py"))

    (note,) = [line for line in run(*SMALL).stderr.splitlines() if "optional" in line]
    optional, total = (int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", note))
    assert total == lines() and "--features" in note
    assert "optional" not in succeed(*SMALL, "--features=none")
    assert lines() == pytest.approx(total - optional, rel=0.1)


def test_init_lists_every_feature():
    succeed("init")
    settings = tomllib.loads(CONFIG.read_text())["packages"]["models"]
    assert settings["features"] == [*FEATURES]


def test_a_dependent_has_the_features_of_its_core_or_fewer():
    succeed("generate", "-o", "base", "--include=meta", "--features=merge")
    source = write_yaml(Path("crd.yaml"), crd(obj({"size": STRING})))
    words = "generate", source, "-o", "app", "--core=base"
    message = refuse(*words, "--features=validate,drift")
    assert "add validate,drift to the core's --features" in message
    succeed(*words)
    assert features_of("app") == ["merge"]
    succeed(*words, "--features=none")
    assert features_of("app") == []


@pytest.mark.parametrize(
    "words",
    [
        "validate a.yaml --from m",
        "convert a.yaml --from m",
        "explain ConfigMap --from m",
        "diff m m",
        "generate crd.yaml --include Widget -o app --core m",
    ],
)
def test_a_package_with_no_feature_is_read_by_way_of_its_lock(words):
    write_yaml(Path("a.yaml"), CONFIG_MAP)
    write_yaml(Path("crd.yaml"), crd(obj({"size": STRING})))
    succeed(*SMALL, "--features=none")
    assert "Unstructured" not in succeed(*words.split())
    Path("m/kubetypes.lock").unlink()
    assert "no lock, and its features" in refuse(*words.split())
