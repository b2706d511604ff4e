"""A chart's folder and its archive give what `helm show crds` prints."""

import random
import re
import subprocess

import pytest

from tests.support import charts
from tests.support.charts import archive, chart_files, crd_names, write_chart
from tests.support.server import binary

pytestmark = pytest.mark.server

CHARTS = ["", "", "charts/s/", "charts/_old/", "charts/.x/", "charts/s/charts/t/"]
FOLDERS = ["crds", "crds", "crds/d", "crds/templates", "crds/.d", "files/crds", "CRDs"]
NAMES = ["a.yaml", "b.YAML", "c.yml", "d.json", ".e.yaml", "_f.yaml", "g.txt"]
RULES = """
    a.yaml *.yml *.YAML ?.json [a-c].* [^a].y* d/ d .* _* /crds/a.yaml crds/* crds/*/
    */crds charts/s/ charts/*/crds/a.yaml templates/ /d t/ ![^_]* !*.* \\a.yaml [c-a]*
""".split()  # noqa: SIM905


def helm(*arguments):
    return subprocess.run([binary("helm"), *arguments], capture_output=True, text=True)


def agreed_crds(files):
    write_chart("c", files)
    expected = set(re.findall(r'"name": "(.*?)"', helm("show", "crds", "c").stdout))
    assert crd_names("c") == expected
    if helm("package", "c").returncode == 0:
        assert crd_names("c-1.0.0.tgz") == expected
    return expected


def test_which_files_count():
    assert agreed_crds(chart_files(charts.TAKEN | charts.PASSED_OVER)) == charts.TAKEN


@pytest.mark.parametrize(("rules", "kept"), charts.KEPT_BY_HELMIGNORE.items())
def test_helmignore(rules, kept):
    files = chart_files(charts.IGNORABLE) | {".helmignore": rules.encode()}
    assert agreed_crds(files | {"charts/s/.helmignore": b"crds/"}) == kept


@pytest.mark.parametrize("seed", range(40))
def test_random_charts(seed):
    chance = random.Random(seed)

    def paths(count):
        for _ in range(count):
            chart, folder, name = map(chance.choice, (CHARTS, FOLDERS, NAMES))
            yield f"{chart}{folder}/{name}"

    files = chart_files(paths(25))
    packed = chart_files(paths(6), "p")
    files[f"charts/{chance.choice('p_')}-1.0.0.tgz"] = archive(
        {f"p/{path}": content for path, content in packed.items()}
    )
    files[".helmignore"] = "\n".join(chance.sample(RULES, seed % 4)).encode()
    agreed_crds(files)
