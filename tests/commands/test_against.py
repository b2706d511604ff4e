"""`--against`, on `bump` and on `diff`."""

from pathlib import Path

import pytest

from tests.support.generating import run, succeed, write_yaml
from tests.support.locks import CONFIG, publish, start_project
from tests.support.reports import json_report, write_sides
from tests.support.schemas import INTEGER, STRING, array, crd, obj

FROZEN = STRING | {"x-kubernetes-validations": [{"rule": "self == oldSelf"}]}
OLD = obj(
    {
        "gone": STRING,
        "unused": STRING,
        "size": INTEGER | {"maximum": 5},
        "disks": array(obj({"name": STRING, "tier": STRING})),
    }
)
NEW = obj(
    {
        "size": INTEGER | {"maximum": 4},
        "disks": array(obj({"name": FROZEN, "tier": STRING | {"default": "hot"}})),
    }
)
WIDGET = """\
apiVersion: example.com/v1
kind: Widget
metadata: {name: w}
spec:
  gone: x
  size: 9
  disks:
    - tier: cold
    - name: a
"""
BUMP = "bump", "shop", "2.0.0", "--against", "deploy"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, OLD)
    publish("2.0.0", NEW)
    Path("deploy").mkdir()
    Path("deploy/w.yaml").write_text(WIDGET)


@pytest.mark.parametrize("with_old_crd", [False, True])
def test_problems_and_touches(with_old_crd):
    if with_old_crd:
        write_yaml(Path("deploy/crd.yaml"), crd(OLD))
    found = json_report(*BUMP)["manifests"]
    assert [(p["line"], p["path"], p["new"]) for p in found["problems"]] == [
        (5, "spec.gone", True),
        (6, "spec.size", False),
    ]
    assert [(t["file"], t["line"], t["change"]) for t in found["touches"]] == [
        ("deploy/w.yaml", 5, "field-removed"),
        ("deploy/w.yaml", 6, "constraint-narrowed"),
        ("deploy/w.yaml", 9, "rule-added"),
        ("deploy/w.yaml", 9, "default-changed"),
    ]


@pytest.mark.parametrize("format_", ["text", "markdown"])
def test_each_format_has_the_lines(format_):
    text = succeed(*BUMP, "--format", format_)
    assert "Problems: 1 new, 1 from before. Changes that touch them: 4." in text
    assert "deploy/w.yaml:5: Widget w: spec.gone" in text
    assert "deploy/w.yaml:9: Widget w" in text


def test_a_missing_path_stops_the_bump():
    assert run(*BUMP, "--against", "nowhere").exit_code != 0
    assert "1.0.0" in CONFIG.read_text()


def test_a_version_that_is_gone_and_a_kind_that_is_unknown():
    Path("other.yaml").write_text("apiVersion: other.io/v1\nkind: Thing\n")
    files = write_sides(Path(), crd(OLD), crd(OLD, version="v2"))
    report = json_report("diff", *files, "--against=deploy", "--against=other.yaml")
    (problem,), touches = (report["manifests"][k] for k in ("problems", "touches"))
    assert (problem["reason"], problem["new"]) == ("unknown-kind", True)
    assert {t["change"] for t in touches} == {"version-removed", "kind-removed"}
    assert "other.io/v1/Thing" in report["notes"][0]


@pytest.mark.parametrize("format_", ["text", "markdown", "json"])
def test_no_secret_is_shown(format_):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n"
    Path("s.yaml").write_text(secret + "data: {a: hunter2!, b:hunter2}\n")
    text = succeed("diff", "1.36", "1.36", "--against=s.yaml", "--format", format_)
    assert "s.yaml" in text and "hunter2" not in text


def test_a_widening_touches_no_manifest():
    wider = OLD["properties"] | {"size": INTEGER | {"maximum": 9}, "new": STRING}
    files = write_sides(Path(), crd(OLD | {"required": ["gone"]}), crd(obj(wider)))
    report = json_report("diff", *files, "--against=deploy")
    assert len(report["other"]) == 2 and report["manifests"]["touches"] == []


def test_a_kind_that_include_left_out_is_checked_too():
    for version, spec in ("1.0.0", OLD), ("2.0.0", NEW):
        path = Path(f"mirror/acme/shop/v{version}/crds.yaml")
        write_yaml(path, crd(OLD), crd(spec, "Gadget"))
    Path("deploy/w.yaml").write_text(WIDGET.replace("Widget", "Gadget"))
    succeed("generate", "--update-pins")
    problems = json_report(*BUMP)["manifests"]["problems"]
    assert [(p["path"], p["new"]) for p in problems] == [
        ("spec.gone", True),
        ("spec.size", False),
    ]


def test_the_validate_table_says_what_counts():
    CONFIG.write_text(CONFIG.read_text() + '\n[validate]\nexclude = ["old"]\n')
    Path("deploy/old").mkdir()
    Path("deploy/w.yaml").rename("deploy/old/w.yaml")
    Path("deploy/kustomization.yaml").write_text("resources: [old]\n")
    assert json_report(*BUMP, "--fail-on-problems")["manifests"]["documents"] == 0


def test_only_a_new_problem_fails_on_problems():
    result = run(*BUMP, "--fail-on-problems")
    assert result.exit_code == 1 and "as there are new problems" in result.stderr
    assert "1.0.0" in CONFIG.read_text()
    words = "diff", *write_sides(Path(), crd(OLD), crd(NEW)), "--fail-on-problems"
    assert run(*words, "--against=deploy").exit_code == 1
    assert "needs --against" in run(*words).stderr

    # An old problem is left, and breaking changes that touch nothing.
    Path("deploy/w.yaml").write_text(WIDGET.replace("  gone: x\n", ""))
    succeed(*words, "--against=deploy")
    succeed(*BUMP, "--fail-on-problems")
    assert "2.0.0" in CONFIG.read_text()
