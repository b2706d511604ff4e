"""A lock that lost a line is noticed, and one that was only saved otherwise is not."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubetypes.errors import DamagedFile
from kubetypes.graph import Field, Scalar, Struct
from kubetypes.graph.rules import rules_of
from kubetypes.locations import EMBEDDED_LOCK
from kubetypes.lock import SchemaSet, dump_lock, embedded_lock, read_lock
from tests.support.generating import refuse, run, succeed, write_yaml
from tests.support.locks import LOCK, MODULE, drop_line, go_offline, start_project
from tests.support.schemas import STRING, crd, obj


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, obj({"colour": STRING, "größe": STRING}))


def test_no_line_can_be_lost_unnoticed():
    lines = LOCK.read_text().splitlines(keepends=True)
    for number in range(len(lines)):
        LOCK.write_text("".join(lines[:number] + lines[number + 1 :]))
        with pytest.raises(DamagedFile):
            read_lock(LOCK)


def test_check_and_generate_name_the_cause_offline():
    drop_line(LOCK, '"colour"')
    go_offline()
    checked = run("generate", "--check")
    assert checked.exit_code == 1
    assert "a line was lost or changed" in checked.output
    assert "a line was lost or changed" in refuse("generate")
    assert "colour" in MODULE.read_text()


def test_force_reads_the_sources_again():
    before = LOCK.read_text()
    drop_line(LOCK, '"colour"')
    succeed("generate", "--force")
    assert LOCK.read_text() == before


def test_crlf_and_a_bom_are_neither_damage_nor_stale():
    source = write_yaml(Path("a.yaml"), crd(STRING))
    standalone = ("generate", source, "-o", "m", "--include=Widget")
    succeed(*standalone)
    for lock in LOCK, Path("m/kubetypes.lock"):
        lock.write_text(lock.read_text(), encoding="utf-8-sig", newline="\r\n")
    succeed("generate", "--check")
    succeed(*standalone, "--check")


@given(st.text(), st.floats(allow_nan=False) | st.integers() | st.text(), st.booleans())
def test_any_text_or_number_keeps_its_checksum(wire, default, is_cut):
    field = Field(wire, Scalar("any", rules_of({"default": default})), name="a")
    struct = Struct("a.v1.A", "A", (field,), module="a.v1", name="A", why=wire)
    empty = Struct("a.v1.B", "B", (), module="a.v1", name="B")
    lock = SchemaSet({s.id: s for s in (struct, empty)}, {wire: "1"}, {}, is_cut=is_cut)
    LOCK.write_text(dump_lock(lock))
    assert read_lock(LOCK) == lock


def test_the_embedded_lock_is_whole():
    assert read_lock(EMBEDDED_LOCK) == embedded_lock()


def test_a_formatter_does_no_damage():
    before = read_lock(LOCK)
    data = json.loads(LOCK.read_bytes())
    LOCK.write_bytes(json.dumps(data, indent=4, ensure_ascii=False).encode())
    assert read_lock(LOCK) == before
