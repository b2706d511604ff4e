"""`kubetypes init`, and the pre-commit hooks that run on what it writes."""

import shlex
import tomllib
from pathlib import Path

import pytest
import yaml

from kubetypes.config.load import load_config
from tests.support.generating import REPO, refuse, run, succeed, write_yaml
from tests.support.schemas import STRING, crd, obj

CONFIG = Path("kubetypes.toml")


@pytest.fixture(autouse=True)
def _offline_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KUBETYPES_MIRROR", str(tmp_path / "no-mirror"))


def test_generate_and_the_hooks_work_at_once():
    hooks = yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())
    check, generate = (shlex.split(hook["entry"])[1:] for hook in hooks[:2])
    succeed("init")
    assert run(*check).exit_code == 1
    succeed(*generate)
    succeed(*check)
    assert Path("models/apps/v1.py").is_file()


def test_the_commented_examples_are_valid():
    succeed("init")
    lines = CONFIG.read_text().splitlines()
    examples = [n for n, line in enumerate(lines) if " = " in line or "[" in line]
    CONFIG.write_text("\n".join(lines[n].removeprefix("# ") for n in examples))
    package = load_config(CONFIG).packages["models"]
    assert package.kubernetes.version
    assert package.sources[0].location.endswith("/v1.30.0/releases/cnpg-1.30.0.yaml")


def test_sources_are_named_and_their_versions_found():
    for name in ("a/crds/w.yaml", "b/crds/w.yaml", 'we"ird.yaml'):
        write_yaml(Path(name), crd(obj({"a": STRING})))
    url = "https://example.com/v1.4.0/shop-1.4.0.yaml"
    sources = "a/crds", "b/crds/*.yaml", Path('we"ird.yaml').absolute(), url
    succeed("init", *sources, "--config=conf/k.toml", "-o", "src/k8s")
    config = tomllib.loads(Path("conf/k.toml").read_text())
    assert config["packages"]["models"]["output"] == "../src/k8s"
    assert config["sources"] == {
        "crds": {"from": "../a/crds"},
        "crds-2": {"from": "../b/crds/*.yaml"},
        "we-ird": {"from": Path('we"ird.yaml').absolute().as_posix()},
        "shop": {"version": "1.4.0", "from": url.replace("1.4.0", "{version}")},
    }


def test_it_never_overwrites():
    CONFIG.write_text("mine")
    assert "already exists" in refuse("init")
    assert CONFIG.read_text() == "mine"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("absent.yaml", "does not exist"),
        ("-", "standard input"),
        ("https://me:hunter2@example.com/crds.yaml", "holds a password"),
    ],
)
def test_bad_sources(source, message):
    error = refuse("init", source)
    assert message in error
    assert "hunter2" not in error
    assert not CONFIG.exists()
