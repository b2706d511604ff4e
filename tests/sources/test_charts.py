"""A chart gives the CRDs that Helm gives. The same cases run against Helm itself."""

from functools import reduce
from pathlib import Path

import pytest

from tests.support import charts
from tests.support.charts import archive, chart_files, crd_names, write_chart
from tests.support.generating import refuse


def both_forms(files):
    Path("c.tgz").write_bytes(archive({f"c/{p}": text for p, text in files.items()}))
    from_folder = crd_names(write_chart("c", files))
    assert crd_names("c.tgz") == from_folder
    return from_folder


def test_which_files_count(capsys):
    assert both_forms(chart_files(charts.TAKEN | charts.PASSED_OVER)) == charts.TAKEN
    assert "has CRDs outside crds/" in capsys.readouterr().err


def test_crds_only_in_packed_subcharts():
    files = chart_files([]) | {"templates/a.yaml": b"{{ if }}"}
    for name in ("s", "_old"):
        inner = chart_files([f"crds/{name}.yaml"], name)
        files[f"charts/{name}.tgz"] = archive({f"s/{p}": t for p, t in inner.items()})
    assert both_forms(files) == {"crds/s.yaml"}


@pytest.mark.parametrize(("rules", "kept"), charts.KEPT_BY_HELMIGNORE.items())
def test_helmignore(rules, kept):
    files = chart_files(charts.IGNORABLE) | {".helmignore": rules.encode()}
    files["charts/s/.helmignore"] = b"crds/"  # Helm reads only the topmost.
    assert crd_names(write_chart("c", files)) == kept


def test_a_chart_within_a_folder_and_a_link_that_loops():
    write_chart("repo/c", chart_files(["crds/a.yaml", "files/b.yaml"]))
    Path("repo/c/crds/loop").symlink_to("..")
    assert crd_names("repo") == crd_names("repo/*") == {"crds/a.yaml"}


def test_what_a_chart_lacks_is_named():
    files = chart_files([])
    files["Chart.yaml"] += b"dependencies: [{name: operator}]"
    message = refuse("generate", write_chart("a", files), "-o", "m")
    assert "lacks its subcharts operator" in message
    folder = write_chart("b", chart_files(["templates/a.yaml"]))
    assert "helm template CHART" in refuse("generate", folder, "-o", "m")


def test_subcharts_without_end_are_refused():
    nested = reduce(lambda inner, _: archive({"c/charts/c.tgz": inner}), range(30), b"")
    Path("c.tgz").write_bytes(nested)
    assert "limit of 20 levels" in refuse("generate", "c.tgz", "-o", "m")
