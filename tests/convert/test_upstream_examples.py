"""Every example that others wrote, converted and run."""

import pytest

from kubetypes.sources.manifests import read_manifests
from tests.convert.converting import MODELS, assert_black, assert_lint_free, written_by
from tests.support.generating import run, succeed
from tests.support.upstream import CNPG_SAMPLES, FIXTURES, OPERATORS, SHARED

pytestmark = pytest.mark.upstream


def check(paths, package, folder):
    expected = [m.data for m in read_manifests([*map(str, paths)])]
    result = run("convert", *paths, "--from", package)
    assert result.exit_code == 0, result.stderr
    assert written_by(result.stdout) == expected != []
    assert_lint_free(result.stdout, folder, package.parent)
    return result


def test_fixtures_samples_and_pods(tmp_path):
    # A WatchEvent names no kind, so it is no manifest.
    fixtures = [f for f in FIXTURES.glob("*.json") if "WatchEvent" not in f.name]
    paths = [*sorted(fixtures), CNPG_SAMPLES, SHARED / "bench/pods.json"]
    check(paths, MODELS, tmp_path)


def test_operators_examples_and_the_awkward_object(tmp_path, monkeypatch):
    package = tmp_path / "operator_models"
    crds = [*sorted(OPERATORS.glob("*/crds")), SHARED / "cases/awkward-crd.yaml"]
    succeed("generate", *crds, "-o", package, "--no-descriptions")
    monkeypatch.syspath_prepend(tmp_path)
    paths = [*OPERATORS.glob("*/examples"), SHARED / "cases/awkward-object.json"]
    assert_black(check(paths, package, tmp_path).stdout)
