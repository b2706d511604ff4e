"""Runs the command, and imports what it wrote."""

import importlib
import importlib.util
import itertools
import os
import sys
from pathlib import Path

import yaml
from click.testing import CliRunner

from kubetypes.cli import command

REPO = Path(__file__).parents[2]
_numbers = itertools.count()


def run(*arguments, stdin=None):
    """The command's result. A traceback fails the test."""
    return CliRunner().invoke(
        command, [str(word) for word in arguments], input=stdin, catch_exceptions=False
    )


def succeed(*arguments, **options):
    result = run(*arguments, **options)
    assert result.exit_code == 0, result.output
    return result.output


def refuse(*arguments, **options):
    """The message of a run that must end with status 2."""
    result = run(*arguments, **options)
    assert result.exit_code == 2, result.output
    return result.stderr


def import_package(folder):
    """Imports a generated package under a name of its own."""
    name = f"generated_{next(_numbers)}"
    spec = importlib.util.spec_from_file_location(name, Path(folder) / "__init__.py")
    sys.modules[name] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def module_of(package, name):
    return importlib.import_module(f"{package.__name__}.{name}")


def write_yaml(path, *documents):
    path.parent.mkdir(parents=True, exist_ok=True)
    # Quoting every string keeps `y` and `1e3` text for every reader.
    text = yaml.safe_dump_all(documents, default_style='"', sort_keys=False)
    path.write_text(text, encoding="utf-8")
    return path


def generate(folder, *crds, options=()):
    """The imported package of some CRDs, cut to their groups to be quick."""
    source = write_yaml(folder / "crds.yaml", *crds)
    kinds = [f"--include={crd['spec']['names']['kind']}" for crd in crds]
    if (alone := os.environ.get("KUBETYPES_ALONE")) and "--features" not in options:
        kinds.append(f"--features={alone}")
    succeed("generate", source, "-o", folder / "models", *kinds, *options)
    return import_package(folder / "models")


def tree(folder):
    """Every file below a folder, by relative path."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(Path(folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
