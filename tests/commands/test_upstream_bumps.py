"""Real bumps, checked against a walk of the raw schemas."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tests.support.generating import succeed
from tests.support.raw_walk import crd_schemas, walk
from tests.support.reports import changes_in, json_report, outline
from tests.support.upstream import cnpg_release, swagger

pytestmark = pytest.mark.upstream

EXACT = ("field-removed", "field-added", "field-required", "enum-narrowed")
CNPG_MODULE = "postgresql_cnpg_io.v1"


def places(report):
    return {
        (change["change"], place["module"], place["path"])
        for change in changes_in(report)
        for place in change["places"]
    }


def assert_agree(found, expected):
    assert {f for f in found if f[0] in EXACT} == {e for e in expected if e[0] in EXACT}
    for what, sorts in (
        ("type", ("type-changed",)),
        ("constraint", ("constraint-narrowed", "constraint-widened")),
    ):
        wanted = {e[1:] for e in expected if e[0] == what}
        assert wanted <= {f[1:] for f in found if f[0] in sorts}
    for what, sorts in (
        ("rule-gained", ("rule-added", "rule-changed")),
        ("rule-lost", ("rule-removed", "rule-changed")),
        ("deprecated", ("field-deprecated",)),
    ):
        wanted = {e[1:] for e in expected if e[0] == what}
        assert wanted == {f[1:] for f in found if f[0] in sorts}


@pytest.mark.parametrize(
    ("cnpg", "kubernetes"), [("1.29.0", "1.35"), ("1.24.0", "1.30")]
)
def test_cloudnative_pg(cnpg, kubernetes):
    files = cnpg_release(cnpg), cnpg_release("1.30.0")
    options = f"--kubernetes={kubernetes}", "--kubernetes=1.36"
    found = {
        p for p in places(json_report("diff", *files, *options)) if p[1] == CNPG_MODULE
    }
    old, new = (
        crd_schemas(yaml.load_all(file.read_bytes(), yaml.CSafeLoader))
        for file in files
    )
    expected = {
        (what, CNPG_MODULE, path)
        for key in old.keys() & new.keys()
        for what, path in walk(old[key], new[key], key[1])
    }
    assert {"field-removed", "field-added"} <= {what for what, _, _ in expected}
    assert_agree(found, expected)
    assert {path for what, _, path in found if what == "kind-added"} == {
        f"{version}/{kind}{suffix}"
        for version, kind in new.keys() - old.keys()
        for suffix in ("", "List")
    }


def definitions(version):
    schemas = json.loads(swagger(version).read_bytes())["definitions"]
    pattern = re.compile(r".*\.(\w+\.v\d\w*)\.(\w+)")
    schemas["k8s.version.v1.Info"] = schemas["io.k8s.apimachinery.pkg.version.Info"]
    return {
        match.groups(): schema
        for name, schema in schemas.items()
        if (match := pattern.fullmatch(name))
    }


@pytest.mark.parametrize("version", ["1.35.0", "1.30.0"])
def test_kubernetes(version):
    report = json_report("diff", version, "1.36.0")
    old, new = definitions(version), definitions("1.36.0")
    expected = {
        (what, key[0], path)
        for key in old.keys() & new.keys()
        for what, path in walk(old[key], new[key], key[1])
    }
    # Enums come from Go's types, by release. No swagger.json has any.
    statuses = "PersistentVolumeClaimStatus.allocatedResourceStatuses{}"
    if version == "1.30.0":
        expected.add(("enum-narrowed", "core.v1", statuses))
    assert_agree(places(report), expected)
    for verb, gone, kept in (("removed", old, new), ("added", new, old)):
        sorts = f"kind-{verb}", f"class-{verb}"
        names = {name for sort, name, _ in outline(report) if sort in sorts}
        assert names == {".".join(key) for key in gone.keys() - kept.keys()}
    from_files = json_report("diff", swagger(version), swagger("1.36.0"))
    assert places(from_files) == places(report)


def own_classes():
    types = json.loads(Path("specs/models.lock").read_bytes())["types"]
    return {
        record["origin"]: id_
        for id_, record in types.items()
        if id_.startswith("cnpg.") and "same_as" not in record
    }


CNPG, KUBERNETES = ("cnpg", "1.30.0"), ("kubernetes", "1.36.0")


@pytest.mark.parametrize(
    "bumps", [[CNPG + KUBERNETES], [CNPG, KUBERNETES], [KUBERNETES, CNPG]]
)
def test_a_real_bump_renames_nothing(bumps, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("kubetypes.toml").write_text("""
        kubernetes = "1.35.0"
        descriptions = false
        aliases = { "postgresql.cnpg.io" = "cnpg" }
        packages.models = { output = "models", include = ["cnpg"] }
        [sources.cnpg]
        version = "1.29.0"
        from = '''
https://raw.githubusercontent.com/cloudnative-pg/cloudnative-pg/v{version}/releases/cnpg-{version}.yaml'''
        """)
    succeed("generate")
    before, first_lock = own_classes(), Path("specs/models.lock").read_text()
    assert "PodSpec.workload_ref" in "".join(succeed("bump", *b) for b in bumps)
    succeed("generate", "--check")
    assert set(before.values()) <= set(own_classes().values())

    report = json_report("diff", "-", "models", stdin=first_lock)
    (removal,) = [c for c in report["breaking"] if c["change"] == "field-removed"]
    assert removal["python"] == "core.v1.PodSpec.workload_ref"
    assert [place["path"] for place in removal["places"]] == [
        "PodSpec.workloadRef",
        "Pooler.spec.template.spec.workloadRef",
    ]
    moved = {"class-renamed", "type-changed", "binding-changed"}
    assert not moved & {change["change"] for change in report["breaking"]}
