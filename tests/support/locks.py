"""A project whose one source is a download, so that it can work from its lock."""

import os
import shutil
from pathlib import Path

from tests.support.generating import succeed, write_yaml
from tests.support.schemas import crd

CONFIG = Path("kubetypes.toml")
LOCK = Path("specs/models.lock")
MODULE = Path("models/example_com/v1.py")
SETTINGS = """\
descriptions = false
[sources.shop]
version = "1.0.0"
from = "https://raw.githubusercontent.com/acme/shop/v{version}/crds.yaml"
[packages.models]
output = "models"
include = ["Widget"]
"""


def start_project(folder, monkeypatch, spec, more_settings=""):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("KUBETYPES_MIRROR", str(folder / "mirror"))
    monkeypatch.setenv("KUBETYPES_CACHE", str(folder / "cache"))
    publish("1.0.0", spec)
    CONFIG.write_text(SETTINGS + more_settings)
    succeed("generate")


def publish(version, spec):
    write_yaml(Path(f"mirror/acme/shop/v{version}/crds.yaml"), crd(spec))


def go_offline():
    """Leaves a mirror with nothing in it, and no cache."""
    shutil.rmtree("mirror/acme")
    shutil.rmtree(os.environ["KUBETYPES_CACHE"], ignore_errors=True)


def drop_line(path, text):
    lines = path.read_text().splitlines(keepends=True)
    lines.remove(next(line for line in lines if text in line))
    path.write_text("".join(lines))
