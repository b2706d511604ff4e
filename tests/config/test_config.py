"""The config file, and the formats that users keep in their repos."""

from pathlib import Path

import pytest

from tests.support.generating import refuse, succeed, write_yaml
from tests.support.schemas import STRING, crd

CONFIG = """\
include = ["Widget"]
[sources.widgets]
from = "crds"
[packages.models]
output = "src/models"
"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_paths_start_at_the_config_however_it_is_saved():
    write_yaml(Path("repo/crds/a.yaml"), crd(STRING))
    Path("repo/kubetypes.toml").write_text(CONFIG, encoding="utf-8-sig", newline="\r\n")
    succeed("generate", "--config", "repo/kubetypes.toml")
    assert Path("repo/src/models/example_com/v1.py").exists()
    assert Path("repo/specs/models.lock").exists()


def test_a_lock_is_rewritten_when_a_local_source_changes():
    Path("kubetypes.toml").write_text("descriptions = false\n" + CONFIG)
    for spec, fact in (STRING, '"type": "string"'), ({"type": "number"}, '"number"'):
        write_yaml(
            Path("crds/a.yaml"), crd({**spec, "description": "Upstream's words."})
        )
        succeed("generate")
        assert fact in Path("specs/models.lock").read_text()
        assert "Upstream's" not in Path("src/models/example_com/v1.py").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("descripitons = false", "did you mean 'descriptions'"),
        ("kubernetes = 1.30", "kubernetes: must be a string in quotes"),
        ("line-length = 5", "from 60 to 1000"),
        ('target = "attrs"', "must be one of dataclass"),
        ("format = 2", "upgrade"),
        ("[packages.a]", "packages.a.output: this setting is missing"),
        ('[packages.a]\noutput = "a"\nsources = ["b"]', "no [sources.b]"),
        ('[sources.a]\nfrom = "{version}"', "sources.a.version"),
        ('[aliases]\nexample.com = "a"', "put a key that has dots in quotes"),
        ("", "has no package"),
        ("a = ", "invalid TOML"),
    ],
)
def test_a_bad_config_is_explained(text, message):
    Path("kubetypes.toml").write_text(text)
    assert message in refuse("generate")


def test_usage_without_a_config():
    assert "kubetypes init" in refuse("generate")
    assert "-o DIR" in refuse("generate", "crd.yaml")
