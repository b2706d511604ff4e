"""`--from` with a pattern, in the layout of kubeconform's catalogs."""

import json
import os
from pathlib import Path

import pytest

from tests.support.generating import refuse, run, write_yaml
from tests.support.schemas import INTEGER, obj
from tests.support.site import running_site

LAYOUT = "{group}/{kind}_{version}.json"
FILE = "example.com/bigwidget_v1.json"
SPEC = obj({"size": INTEGER}, additionalProperties=False)
SCHEMA = json.dumps(obj({"spec": SPEC})).encode()


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KUBETYPES_CACHE", str(tmp_path / "cache"))
    Path("catalog/example.com").mkdir(parents=True)
    Path("catalog", FILE).write_bytes(SCHEMA)


@pytest.fixture
def site():
    with running_site() as running:
        running.replies[f"/{FILE}"] = SCHEMA
        yield running


def deploy(*identities):
    manifests = (
        {"apiVersion": v, "kind": k, "metadata": {"name": "a"}, "spec": {"size": "x"}}
        for v, k in identities or [("example.com/v1", "BigWidget")]
    )
    return write_yaml(Path("deploy.yaml"), *manifests)


def reasons(*arguments):
    result = run("validate", *arguments, "--format=json")
    assert result.exit_code == 1, result.output
    return [problem["reason"] for problem in json.loads(result.stdout)["problems"]]


def test_a_folder():
    path = deploy(("example.com/v1", "BigWidget"), ("example.com/v2", "BigWidget"))
    assert reasons(path, f"--from=catalog/{LAYOUT}") == ["type", "unknown-kind"]
    assert "katalog does not exist" in refuse(
        "validate", path, "--from", f"katalog/{LAYOUT}"
    )


def test_another_version_of_a_kind_in_a_folder_is_never_skipped():
    path = deploy(("example.com/v2", "BigWidget"), ("example.com/v1", "Big"))
    words = path, f"--from=catalog/{LAYOUT}", "--ignore-unknown-kinds"
    assert reasons(*words) == ["unknown-kind"]
    assert "it is in example.com/v1" in run("validate", *words).stdout


def test_among_the_sources_of_a_config_it_serves_validate_alone():
    package = '[packages.m]\noutput = "m"\ninclude = ["ConfigMap"]\n'
    Path("kubetypes.toml").write_text(
        f'{package}[sources.c]\nfrom = "catalog/{LAYOUT}"'
    )
    assert run("generate").exit_code == 0
    assert reasons(deploy()) == ["type"]
    assert "only `validate`" in refuse("generate", f"catalog/{LAYOUT}", "-o", "n")


def test_only_the_custom_kinds_that_are_met_are_fetched_and_once(site):
    widget, other = ("example.com/v1", "BigWidget"), ("example.com/v1", "Other")
    built_in = ("policy/v1beta1", "Gone"), ("networking.k8s.io/v1beta1", "Ingress")
    words = (
        deploy(widget, other, widget, other, *built_in),
        f"--from={site.url}/{LAYOUT}",
    )
    for _ in range(2):
        assert reasons(*words) == ["type", "unknown-kind"] * 2 + ["unknown-kind"] * 2
    missing = "/example.com/other_v1.json"
    assert [path for path, _ in site.requests] == [f"/{FILE}", missing, missing]


def test_an_old_copy_is_fetched_again_and_serves_if_that_fails(site):
    words = deploy(), f"--from={site.url}/{LAYOUT}"
    site.replies[f"/{FILE}"] = [SCHEMA, (403, {}), json.dumps(obj({})).encode()]
    assert reasons(*words) == ["type"]
    os.utime(next(Path("cache/catalogs").iterdir()), (0, 0))
    assert reasons(*words) == ["type"]
    assert reasons(*words) == ["unknown-field"]


@pytest.mark.parametrize("reply", [(403, {}), b"<html>Sign in</html>", b"", b"{}"])
def test_a_failed_download_is_an_error_and_is_not_cached(site, reply):
    words = deploy(), f"--from={site.url}/{LAYOUT}"
    site.replies[f"/{FILE}"] = [reply, SCHEMA]
    assert FILE in refuse("validate", *words, "--ignore-unknown-kinds")
    assert reasons(*words) == ["type"]


@pytest.mark.parametrize(
    "identity",
    [("../catalog/example.com/v1", "BigWidget"), ("example.com/v1", "bigwidget")],
)
def test_a_name_that_no_crd_has_finds_no_file(identity):
    assert reasons(deploy(identity), f"--from=catalog/{LAYOUT}") == ["unknown-kind"]
