"""An empty path never stands for the current folder."""

import os
from pathlib import Path

import pytest

from tests.support.generating import refuse


@pytest.fixture(autouse=True)
def _nothing_is_written(tmp_path, monkeypatch):
    (tmp_path / "repo").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    yield
    assert os.listdir(tmp_path) == ["repo"]
    assert set(os.listdir()) <= {"kubetypes.toml"}


@pytest.mark.parametrize("output", ["", " ", ".", "./", "m/..", "..", "a\\u0000"])
def test_an_output_that_is_no_folder_of_its_own(output):
    Path("kubetypes.toml").write_text(f'packages.m.output = "{output}"')
    assert "packages.m.output: " in refuse("generate")


@pytest.mark.parametrize(
    "setting",
    [
        *('locks = ""', 'templates = ""', 'kubernetes = ""', 'include = [""]'),
        *('sources.a.from = ""', "sources.a.from = []"),
    ],
)
def test_an_empty_setting(setting):
    Path("kubetypes.toml").write_text(f'packages.m.output = "m"\n{setting}')
    assert f"{setting.split()[0]}: " in refuse("generate")


@pytest.mark.parametrize(
    "words",
    [
        ["generate", "-o", ""],
        ["generate", "--output="],
        ["generate", "", "-o", "m"],
        ["generate", "--kubernetes", "", "-o", "m"],
        ["init", "-o", ""],
    ],
)
def test_an_empty_argument(words):
    assert "an argument is empty" in refuse(*words)


def test_init_wants_a_folder_of_its_own_too():
    assert "holds the config" in refuse("init", "-o", ".")
