"""Locks that earlier releases wrote: format 1 by 0.1.0, and format 2 by 0.2.0."""

import json
import shutil
from pathlib import Path

import pytest

from kubetypes.graph.release_tables import unpublished_types
from kubetypes.graph.rules import CEL, CEL_OMITTED
from kubetypes.lock import FORMAT, MARK, dump_lock, embedded_lock, read_lock
from tests.support.generating import REPO, import_package, refuse, succeed
from tests.support.locks import LOCK, drop_line

DATA = REPO / "tests/data"


@pytest.fixture(autouse=True)
def _offline_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KUBETYPES_MIRROR", str(tmp_path / "empty"))
    monkeypatch.setenv("KUBETYPES_CACHE", str(tmp_path / "cache"))


def copy_released_project():
    shutil.copytree(DATA / "format_1", ".", dirs_exist_ok=True)


def copy_project_with_a_download(format_):
    shutil.copytree(DATA / "format_2", ".", dirs_exist_ok=True)
    if format_ == 1:
        shutil.copy(DATA / "format_1/downloaded.lock", LOCK)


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


@pytest.mark.parametrize("format_", [1, 2])
def test_it_is_migrated_offline_and_loses_nothing(format_):
    copy_project_with_a_download(format_)
    before = json.loads(LOCK.read_bytes())
    assert before[MARK] == format_
    succeed("generate")
    succeed("generate", "--check")
    after = json.loads(LOCK.read_bytes())
    assert after[MARK] == FORMAT
    for record in after["types"].values():
        if record.get("rules") == {CEL_OMITTED: True} and format_ == 1:
            del record["rules"]
    assert all(after[key] == before[key] for key in before.keys() - {MARK, "checksum"})

    models = import_package(Path("models"))
    widget = {"apiVersion": "example.com/v1", "kind": "Widget", "spec": {"size": 0}}
    problems = models.validate(models.from_dict(widget | {"metadata": {"name": "a"}}))
    assert [problem.path for problem in problems] == ["spec.size"]


@pytest.mark.parametrize("format_", [1, 2])
def test_it_says_what_it_lacks_before_and_after_it_is_rewritten(format_):
    copy_project_with_a_download(format_)
    lock = read_lock(LOCK)
    assert (lock.is_cut, lock.lacks_deprecations) == (True, format_ == 1)
    rules = lock.graph["example_com.v1.WidgetSpec"].rules
    assert list(rules) == [CEL_OMITTED if format_ == 1 else CEL]
    succeed("generate")
    assert read_lock(LOCK) == lock


@pytest.mark.parametrize(
    "change", [('"colour"', '"color"'), ('-lock": 2', '-lock": 1')]
)
def test_format_2_is_held_to_its_checksum(change):
    copy_project_with_a_download(2)
    LOCK.write_text(LOCK.read_text().replace(*change))
    assert "a line was lost or changed" in refuse("generate")


def test_an_uncut_lock_of_format_1_gains_the_unpublished_kinds():
    whole = embedded_lock()
    graph = {i: s for i, s in whole.graph.items() if i not in unpublished_types()}
    path = Path("old.lock")
    text = dump_lock(whole._replace(graph=graph))
    path.write_text(text.replace(f'"{MARK}": {FORMAT}', f'"{MARK}": 1'))
    drop_line(path, '"checksum"')
    lock = read_lock(path)
    assert (lock.graph.keys(), lock.is_cut) == (whole.graph.keys(), False)


def test_local_sources_are_read_again_for_what_format_1_lacks():
    copy_released_project()
    succeed("generate", "--no-descriptions")
    lock = read_lock(LOCK)
    assert not lock.lacks_deprecations
    assert CEL_OMITTED not in lock.graph["shop.v1.Widget"].rules
