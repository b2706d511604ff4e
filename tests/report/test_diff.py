"""What each side of `kubetypes diff` can be, and how the report is printed."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.generating import REPO, refuse, run, succeed, write_yaml
from tests.support.reports import json_report, outline, write_sides
from tests.support.schemas import STRING, crd, obj

OLD = crd(obj({"gone": STRING, "part": obj({"a": STRING})}))
NEW = crd(obj({"fresh": STRING, "part": obj({"a": STRING})}))
CONFIG = """\
[sources.widgets]
from = "old.yaml"
[packages.models]
output = "models"
include = ["example.com"]
aliases = { "example.com" = "shop" }
"""


def expected(module):
    return [
        ("field-removed", f"{module}.v1.WidgetSpec.gone", "Widget.spec.gone"),
        ("field-added", f"{module}.v1.WidgetSpec.fresh", "Widget.spec.fresh"),
    ]


@pytest.fixture(autouse=True)
def _sides(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sides(tmp_path, OLD, NEW)


def test_packages_locks_and_sources_give_one_report():
    for side in ("old", "new"):
        succeed("generate", f"{side}.yaml", "-o", side, "--include=Widget")
    for old in ("old", "old/kubetypes.lock", "old.yaml"):
        for new in ("new", "new.yaml"):
            report = json_report("diff", old, new, "--include=Widget")
            assert outline(report) == expected("example_com")


def test_a_source_takes_the_aliases_and_the_core_types_of_a_lock(tmp_path_factory):
    Path("kubetypes.toml").write_text(CONFIG)
    succeed("generate")
    vendored = shutil.copytree("models", tmp_path_factory.mktemp("app") / "k8s")
    for old in ("specs/models.lock", "models", vendored):
        assert outline(json_report("diff", old, "new.yaml")) == expected("shop")
    assert outline(json_report("diff", "models", vendored)) == []

    next(vendored.glob("meta/_*_schema.py")).write_text("STRUCTS = 1")
    assert "give the lock" in refuse("diff", vendored, "new.yaml")


def test_a_renamed_class_is_not_a_removal():
    Path("kubetypes.toml").write_text(CONFIG)
    succeed("generate")
    before = Path("specs/models.lock").read_text()
    Path("kubetypes.toml").write_text(CONFIG + 'rename = {"Widget.spec.part" = "Cog"}')
    succeed("generate")
    (change,) = json_report("diff", "-", "models", stdin=before)["breaking"]
    assert (change["change"], change["path"], change["new"]) == (
        "class-renamed",
        "Widget.spec.part",
        "shop.v1.Cog",
    )


def test_a_release_is_compared_with_the_built_in_types_of_a_lock():
    lock = REPO / "specs/k8s_models.lock"
    version = json.loads(lock.read_text())["versions"]["Kubernetes"]
    assert succeed("diff", lock, f"v{version}") == "No changes.\n"


def test_include_need_match_only_one_side():
    write_yaml(Path("new.yaml"), NEW, crd(obj({"a": STRING}), "Gadget"))
    report = json_report("diff", "old.yaml", "new.yaml", "--include=Gadget")
    assert "example_com.v1.Gadget" in [c["python"] for c in report["additions"]]
    assert not report["breaking"]
    message = refuse("diff", "old.yaml", "new.yaml", "--include=Gadgit")
    assert "did you mean 'Gadget'" in message


def test_only_breaking_changes_fail_and_only_on_request():
    assert run("diff", "old.yaml", "new.yaml").exit_code == 0
    assert run("diff", "old.yaml", "old.yaml", "--fail-on-breaking").exit_code == 0
    result = run("diff", "old.yaml", "new.yaml", "--fail-on-breaking")
    assert result.exit_code == 1
    assert result.stdout.index("Widget.spec.gone") < result.stdout.index("Additions")


def test_markdown():
    assert succeed("diff", "old.yaml", "new.yaml", "--format=markdown").startswith(
        "## API changes\n\nChanges: 1 breaking, 1 added, 0 other.\n\n"
        "### Breaking changes\n\n#### Removed fields\n\n"
        "- `example_com.v1.WidgetSpec.gone` (at `Widget.spec.gone`)\n"
    )


def test_a_schemas_text_stays_text(tmp_path):
    pattern = "``\n# [x](y) \x1b[2J\u202e"
    new = crd(obj({"gone": STRING | {"pattern": pattern}, "part": obj({"a": STRING})}))
    sides = write_sides(tmp_path, OLD, new)
    shown = r"pattern ``\n# [x](y) \x1b[2J\u202e"
    assert f"now {shown}\n" in succeed("diff", *sides)
    assert f"now ``` {shown} ``` (" in succeed("diff", *sides, "--format=markdown")
    assert json_report("diff", *sides)["breaking"][0]["new"] == f"pattern {pattern}"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["old.yaml", "absent.yaml"], "absent.yaml does not exist"),
        (["old.yaml", "cut.lock"], "cut.lock is not a whole lock"),
        (["old.yaml", "-"], "<stdin> holds no schema"),
        (["-", "-"], "only one side"),
        (["1.35.0", "1.36.0", "--kubernetes=1.30"], "drop --kubernetes"),
        (["old.yaml", "new.yaml", "--kubernetes=new.yaml"], "not Kubernetes' OpenAPI"),
        (["old.yaml", "new.yaml", *["--kubernetes=1.36"] * 3], "twice: old, then new"),
    ],
)
def test_bad_input(arguments, message):
    Path("cut.lock").write_text("{")
    assert message in refuse("diff", *arguments, stdin="a: 1")
