"""Locks of format 1, which have no checksum and no revision."""

import json
import shutil
from pathlib import Path

import pytest

from kubetypes.graph.rules import CEL_OMITTED
from kubetypes.lock import FORMAT, MARK, read_lock
from kubetypes.write.manifest import dump_manifest, file_digest, read_manifest
from tests.support.generating import REPO, refuse, run, succeed
from tests.support.locks import LOCK, MODULE, drop_line, go_offline, start_project
from tests.support.schemas import STRING, obj


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def copy_released_project():
    shutil.copytree(REPO / "tests/data/format_1", ".", dirs_exist_ok=True)


def downgrade(lock):
    drop_line(lock, '"checksum"')
    drop_line(lock, '"normaliser"')
    lock.write_text(lock.read_text().replace(f'"{MARK}": {FORMAT}', f'"{MARK}": 1'))


@pytest.fixture
def project(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, obj({"colour": STRING, "size": STRING}))
    downgrade(LOCK)


def test_a_released_project_opens_whole_and_is_migrated():
    """The lock there holds a name that no fresh run would choose."""
    copy_released_project()
    before = json.loads(LOCK.read_bytes())
    succeed("generate")
    assert "class NameFromTheLock(" in Path("models/shop/v1.py").read_text()
    assert not Path("models/stale.txt").exists()
    after = json.loads(LOCK.read_bytes())
    assert (after[MARK], after["normaliser"]) == (FORMAT, 1)
    assert all(after[key] == before[key] for key in ("versions", "pins", "inputs"))
    assert after["types"].keys() == before["types"].keys()
    succeed("generate", "--check")


def test_its_kinds_may_have_rules_that_it_lacks():
    copy_released_project()
    assert CEL_OMITTED in read_lock(LOCK).graph["shop.v1.Widget"].rules


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (('"kubetypes-lock": 1', '"kubetypes-lock": 99'), "upgrade kubetypes"),
        (('"types"', "<<<<<<< HEAD"), "restore it"),
        (('"ref": "meta.v1.ObjectMeta"', '"ref": "a.b.C"'), "'a.b.C' is missing"),
    ],
)
def test_a_lock_that_cannot_be_read_is_refused(change, message):
    copy_released_project()
    LOCK.write_text(LOCK.read_text().replace(*change))
    assert message in refuse("generate")


def test_a_whole_one_is_migrated_offline(project):
    before = MODULE.read_text()
    go_offline()
    succeed("generate")
    assert MODULE.read_text() == before
    assert read_lock(LOCK).verified


def test_a_line_that_the_package_still_has_is_read_again(project):
    drop_line(LOCK, '"colour"')
    assert run("generate", "--check").exit_code == 1
    succeed("generate")
    assert '"colour"' in LOCK.read_text()


def test_offline_the_lost_line_is_named(project):
    drop_line(LOCK, '"colour"')
    go_offline()
    assert "it lacks example_com.v1.WidgetSpec.colour" in refuse("generate")


def test_a_built_in_line_is_missed_even_without_the_package(project):
    drop_line(LOCK, '"generateName"')
    shutil.rmtree("models")
    go_offline()
    assert "it lacks meta.v1.ObjectMeta.generateName" in refuse("generate")


def test_local_sources_are_always_read_again():
    copy_released_project()
    drop_line(LOCK, '"size"')
    succeed("generate", "--no-descriptions")
    assert '"size"' in LOCK.read_text()


def test_a_package_s_own_lock_is_held_to_the_manifest(project):
    url = "https://raw.githubusercontent.com/acme/shop/v1.0.0/crds.yaml"
    command = ("generate", url, "-o", "m", "--include=Widget", "--no-descriptions")
    succeed(*command)
    lock = Path("m/kubetypes.lock")
    downgrade(lock)
    files = {**read_manifest(Path("m")), lock.name: [file_digest(lock.read_bytes())]}
    Path("m/kubetypes-manifest.json").write_bytes(dump_manifest(files))
    drop_line(lock, "/apps/v1/generated.proto")
    go_offline()
    assert "the package's manifest" in refuse(*command)
