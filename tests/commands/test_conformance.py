"""specs/ and output/ are what upstream's files yield, on any run."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from kubetypes.commands.maintain import embedded_text
from kubetypes.locations import EMBEDDED_LOCK
from kubetypes.lock import read_lock
from kubetypes.runtime.model.text import load_yaml_documents
from tests.support.checkers import all_classes, assert_black_and_mypy
from tests.support.generating import REPO, import_package, succeed, tree, write_yaml
from tests.support.upstream import CNPG, cnpg_release, swagger

pytestmark = pytest.mark.upstream


def modules(folder):
    """The models and their schemas, less the header that names the sources."""
    files = tree(folder).items()
    return {name: text.partition(b"\n\n")[2] for name, text in files if "/" in name}


def test_the_embedded_lock():
    version = read_lock(EMBEDDED_LOCK).versions["Kubernetes"]
    assert embedded_text(version) == EMBEDDED_LOCK.read_text()


def test_the_locks_and_the_output(tmp_path):
    shutil.copy(REPO / "kubetypes.toml", tmp_path)
    shutil.copytree(REPO / "specs", tmp_path / "specs")
    succeed("generate", "--config", tmp_path / "kubetypes.toml", "--update-pins")
    for folder in "specs", "output":
        assert tree(tmp_path / folder) == tree(REPO / folder)


def test_every_way_to_the_same_schemas_gives_the_same_code(tmp_path):
    release = cnpg_release("1.30.0")
    documents = load_yaml_documents(release.read_bytes())
    random.Random(1).shuffle(documents)
    ways = [
        [release],
        [CNPG / "v1.30.0/config/crd/bases"],
        [write_yaml(tmp_path / "shuffled.yaml", *documents)],
        [release, "--kubernetes", swagger("1.36.0")],
        [release, "--kubernetes", "1.36.0", "--update-pins"],
    ]
    for number, way in enumerate(ways):
        succeed("generate", *way, "--no-descriptions", "-o", tmp_path / str(number))
        assert modules(tmp_path / str(number)) == modules(tmp_path / "0"), way


def test_documented_output(tmp_path):
    command = [sys.executable, "-m", "kubetypes", "generate", cnpg_release("1.30.0")]
    for seed in "12":
        options = ["--kubernetes", "1.36.0", "-o", tmp_path / f"models{seed}"]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([*command, *options], env=environment, cwd=REPO, check=True)
    assert tree(tmp_path / "models1") == tree(tmp_path / "models2")

    assert_black_and_mypy(tmp_path / "models1")
    classes = {
        cls.__name__: cls for cls in all_classes(import_package(tmp_path / "models1"))
    }
    for name in "PodSpec", "ClusterAffinity":
        assert "`" not in classes[name].__doc__
        assert len(classes[name].__doc__.split()) > 3
