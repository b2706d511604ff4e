"""Converts objects, and runs and checks the module."""

import json

import black

from tests.support.checkers import passes
from tests.support.generating import REPO, run

MODELS = REPO / "output/k8s_models"


def convert(*objects, package=MODELS, options=()):
    """The command's result, once it has succeeded."""
    stdin = "\n---\n".join(json.dumps(data, ensure_ascii=False) for data in objects)
    result = run("convert", "-", "--from", package, *options, stdin=stdin)
    assert result.exit_code == 0, result.output
    return result


def objects_of(source):
    names = {}
    exec(compile(source, "converted.py", "exec"), names)
    return names["objects"]


def written_by(source):
    return [item.to_dict() for item in objects_of(source)]


def assert_black(source):
    assert source == black.format_str(source, mode=black.Mode())


def assert_lint_free(source, folder, packages=MODELS.parent):
    """`packages` is the folder that the module imports from."""
    path = folder / "converted.py"
    path.write_text(source, encoding="utf-8")
    rules = "--extend-select=B,I,UP,W"
    passes("ruff", "check", "--isolated", "--no-cache", rules, path, cwd=packages)
    passes("mypy", "--strict", f"--cache-dir={folder}/cache", path, cwd=packages)
