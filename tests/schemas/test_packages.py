"""A package that was copied away from its lock is read as data."""

from pathlib import Path

import pytest

from kubetypes.lock import read_lock
from kubetypes.schemas.packages import stored_schemas
from tests.support.generating import refuse, succeed, write_yaml
from tests.support.schemas import STRING, crd, obj


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    awkward = {**STRING, "description": 'STRUCTS = r"""{\n}""" \\'}
    source = write_yaml(Path("a.yaml"), crd(obj({"size": awkward})))
    succeed("generate", source, "-o", "m", "--include=Widget")
    found = read_lock(Path("m/kubetypes.lock"))
    Path("m/kubetypes.lock").unlink()
    return found


def fields(lock):
    return {id_: [f.wire for f in s.fields] for id_, s in lock.graph.items()}


def test_it_has_the_types_of_the_lock_and_no_code_is_run(lock):
    for module in Path("m").rglob("*.py"):
        text = module.read_text() + "\nraise SystemExit(9)\n"
        module.write_text(text, encoding="utf-8-sig", newline="\r\n")
    found = stored_schemas(Path("m"))
    assert fields(found) == fields(lock)
    assert found.versions == lock.versions


def test_a_package_that_does_not_say_how_it_was_made_is_refused(lock):
    Path("m/_about.py").unlink()
    assert "its _about.py is missing" in refuse("explain", "Widget", "--from", "m")


@pytest.mark.parametrize("text", ["", "STRUCTS = (", "STRUCTS = open('x', 'w')"])
def test_a_damaged_schema_module_is_refused(text, lock):
    Path("m/meta/_v1_schema.py").write_text(text)
    assert "give the lock" in refuse("explain", "Widget", "--from", "m")
    assert not Path("x").exists()
