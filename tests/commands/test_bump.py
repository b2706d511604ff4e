"""`kubetypes bump`, on a source that a folder mirrors."""

import tomllib
from codecs import BOM_UTF8
from pathlib import Path

import pytest

from kubetypes.commands.bump import plan_bump, with_setting
from kubetypes.errors import UserError
from kubetypes.schemas.release import KUBERNETES, embedded_lock
from tests.support.generating import refuse, run, succeed, tree, write_yaml
from tests.support.reports import json_report, outline
from tests.support.schemas import STRING, crd, obj

EMBEDDED = embedded_lock().versions[KUBERNETES]
CONFIG = Path("kubetypes.toml")
TEXT = """\
format = 1
descriptions = false

# Our operator.
[sources.shop]
version  =  '1.0.0'  # see the changelog
from = "https://raw.githubusercontent.com/acme/shop/v{version}/crds.yaml"

[packages.models]
output = "models"
include = ["Widget"]
"""
REMOVAL = ("field-removed", "example_com.v1.WidgetSpec.gone", "Widget.spec.gone")


@pytest.fixture(autouse=True)
def release(tmp_path, tmp_path_factory, monkeypatch):
    mirror = tmp_path_factory.mktemp("mirror")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KUBETYPES_MIRROR", str(mirror))
    monkeypatch.setenv("KUBETYPES_CACHE", str(tmp_path_factory.mktemp("cache")))

    def publish(version, *fields):
        schema = obj(dict.fromkeys(fields, STRING))
        write_yaml(mirror / f"acme/shop/v{version}/crds.yaml", crd(schema))

    publish("1.0.0", "kept", "gone")
    publish("2.0.0", "kept")
    CONFIG.write_text(TEXT)
    return publish


@pytest.mark.parametrize(("bom", "end"), [(b"", "\n"), (BOM_UTF8, "\r\n")])
def test_it_edits_regenerates_and_reports(bom, end):
    CONFIG.write_bytes(bom + TEXT.replace("\n", end).encode())
    before = CONFIG.read_bytes()
    succeed("generate")
    report = json_report("bump", "shop", "v2.0.0")
    assert report["versions"] == [{"name": "shop", "old": "1.0.0", "new": "2.0.0"}]
    assert outline(report) == [REMOVAL]
    assert CONFIG.read_bytes() == before.replace(b"1.0.0", b"2.0.0")
    assert "gone" not in Path("models/example_com/v1.py").read_text()
    succeed("generate", "--check")

    again = run("bump", "shop", "2.0.0")
    assert again.stdout == "No changes.\n"
    assert again.stderr.startswith("models: 1 kind")


def test_a_version_keeps_the_v_that_the_config_gives_it():
    CONFIG.write_text(TEXT.replace("v{version}", "{version}").replace("'1", "'v1"))
    succeed("bump", "shop", "2.0.0")
    assert "'v2.0.0'" in CONFIG.read_text()


def test_before_the_first_generation():
    assert outline(json_report("bump", "shop", "2.0.0", "--dry-run")) == [REMOVAL]
    CONFIG.write_text(TEXT.replace("1.0.0", "0.0.0"))
    assert "models is not in the report" in run("bump", "shop", "2.0.0").stderr
    succeed("generate", "--check")


def test_packages_share_one_report():
    CONFIG.write_text(TEXT + '[packages.b]\noutput = "b"\ninclude = ["WidgetList"]\n')
    assert outline(json_report("bump", "shop", "2.0.0")) == [REMOVAL]
    succeed("generate", "--check")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["shop", "9.9.9"], 2, "cannot download"),
        (["shpo", "2.0.0"], 2, "did you mean 'shop'"),
        (["shop"], 2, "with its VERSION"),
        (["shop", "2.0.0", "kubernetes", "1.99.0"], 2, "cannot download"),
        (["shop", "../2"], 2, "is not a version"),
        (["shop", "2.0.0", "--package=models"], 2, "drop --package"),
        (["kubernetes", "latest"], 2, "is not a Kubernetes version"),
        (["kubernetes", "1.99.0"], 2, "cannot download"),
        (["kubernetes", EMBEDDED, "--package=other"], 2, "has no package 'other'"),
        (["shop", "2.0.0", "--fail-on-breaking"], 1, "Widget.spec.gone"),
        (["shop", "2.0.0", "--dry-run"], 0, "Widget.spec.gone"),
    ],
)
def test_nothing_changes(arguments, status, message):
    succeed("generate")
    before = tree(Path())
    result = run("bump", *arguments)
    assert (result.exit_code, tree(Path())) == (status, before)
    assert message in result.output


def test_an_edited_file_stops_it_unless_forced():
    succeed("generate")
    Path("models/example_com/v1.py").write_text("mine")
    before = tree(Path())
    assert "edited by hand" in refuse("bump", "shop", "2.0.0")
    assert tree(Path()) == before
    succeed("bump", "shop", "2.0.0", "--force")
    succeed("generate", "--check")


def test_a_tampered_download_is_refused(release, monkeypatch, tmp_path_factory):
    CONFIG.write_text(TEXT.replace("descriptions = false", ""))
    succeed("generate")
    release("1.0.0", "kept", "gone", "smuggled")
    monkeypatch.setenv("KUBETYPES_CACHE", str(tmp_path_factory.mktemp("cold")))
    before = tree(Path())
    assert "no longer matches its pin" in refuse("bump", "shop", "1.0.0")
    assert tree(Path()) == before


def test_a_source_without_a_version_in_its_address():
    CONFIG.write_text(TEXT.replace("{version}", "1.0.0"))
    assert "sources.shop.from: a new version" in refuse("bump", "shop", "2.0.0")


def test_kubernetes_leaves_a_package_with_its_own_release_alone():
    pinned = '[packages.old]\noutput = "old"\ninclude = ["Pod"]\nkubernetes = "1.1.0"\n'
    CONFIG.write_text(TEXT + pinned)
    succeed("bump", "kubernetes", f"v{EMBEDDED}")
    added = TEXT.replace("format = 1\n", f'format = 1\nkubernetes = "{EMBEDDED}"\n')
    assert CONFIG.read_text() == added + pinned
    assert not Path("old").exists()

    succeed("bump", "kubernetes", EMBEDDED, "--package=old")
    assert CONFIG.read_text() == added + pinned.replace("1.1.0", EMBEDDED)
    succeed("generate", "--check")


@pytest.mark.parametrize(
    ("tables", "before", "after"),
    [
        ((), '# Why.\n# k = "0"\n\n[a]\n', '# Why.\nk = "1"\n\n[a]\n'),
        ((), "# About a.\r\n[a]", 'k = "1"\r\n\r\n# About a.\r\n[a]'),
        ((), '[a]\n# k = "0"\n', 'k = "1"\n\n[a]\n# k = "0"\n'),
        (("p", "a"), "[p.a]\n\n# B.\n[p.b]\n", '[p.a]\nk = "1"\n\n# B.\n[p.b]\n'),
        (("p", "a"), "[p]\r\na.x = 2\r\n", '[p]\r\na.x = 2\r\na.k = "1"\r\n'),
        (("p", "a"), 'p = { a = { k = "0" } } # C', 'p = { a = { k = "1" } } # C'),
    ],
)
def test_a_setting_goes_where_a_person_would_put_it(tables, before, after):
    assert with_setting(before, tables, "k", "1") == after


@pytest.mark.parametrize("text", ["p.a.x = 2", "[p]\na = { x = 2 }", "[p.a]\nx = 2"])
def test_a_setting_is_added_to_a_table_of_any_form(text):
    edited = with_setting(text, ("p", "a"), "k", "1")
    assert tomllib.loads(edited) == {"p": {"a": {"x": 2, "k": "1"}}}


def test_an_edit_made_meanwhile_is_kept():
    planned = plan_bump(CONFIG, {"shop": "2.0.0"}, None)
    CONFIG.write_text(TEXT + "# mine\n")
    before = tree(Path())
    with pytest.raises(UserError, match="changed meanwhile"):
        planned.write(force=False)
    assert tree(Path()) == before


def test_a_version_that_is_no_longer_served_is_breaking():
    served, withdrawn = crd(STRING), crd(STRING)
    withdrawn["spec"]["versions"][0]["served"] = False
    old, new = write_yaml(Path("a.yaml"), served), write_yaml(Path("b.yaml"), withdrawn)
    result = run("diff", old, new, "--fail-on-breaking")
    assert result.exit_code == 1
    assert "served" in result.output
