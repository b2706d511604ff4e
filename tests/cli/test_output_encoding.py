"""Standard output is UTF-8, whatever the locale says."""

import os
import subprocess
import sys

import pytest

from tests.support.generating import write_yaml
from tests.support.schemas import STRING, crd, obj


@pytest.mark.parametrize(
    "words",
    [
        "explain Widget.spec --from new.yaml",
        "diff old.yaml new.yaml --format markdown",
        "generate new.yaml --include Widget -o 漢字",
    ],
)
def test_text_that_the_locale_lacks(words, tmp_path):
    write_yaml(tmp_path / "old.yaml", crd(obj({"a": STRING})))
    write_yaml(tmp_path / "new.yaml", crd(obj({"漢字": STRING})))
    output = subprocess.check_output(
        [sys.executable, "-m", "kubetypes", *words.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "漢字" in output.decode()
