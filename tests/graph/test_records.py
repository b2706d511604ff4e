"""The embedded lock and the table of fields, which are read a struct at a time."""

import csv

from kubetypes.graph import ANY, ListOf, MapOf
from kubetypes.graph.kinds import KindIndex
from kubetypes.graph.release_tables import go_fields, go_fields_of
from kubetypes.graph.rules import rules_of
from kubetypes.locations import EMBEDDED_LOCK, GO_FIELDS
from kubetypes.lock import embedded_lock, read_lock


def test_the_embedded_lock_reads_as_any_other_does():
    lazy, whole = embedded_lock(), read_lock(EMBEDDED_LOCK)
    ours, theirs = KindIndex([lazy.graph]), KindIndex([whole.graph])
    assert {key: ours.find(*key) for key in ours.entries} == theirs.entries
    assert lazy._replace(graph=dict(lazy.graph)) == whole
    assert "core.v1.Pods" not in lazy.graph


def test_each_row_of_the_table_is_found_by_its_struct():
    with GO_FIELDS.open(encoding="utf-8", newline="") as stream:
        _, *rows = csv.reader(stream, delimiter="\t")
    table = go_fields()
    assert [[i, wire, *row] for i in table for wire, row in table[i].items()] == rows
    assert go_fields_of("core.v1.Po") == {}


def test_types_that_python_would_take_for_equal_differ():
    assert ListOf(ANY) != MapOf(ANY)
    assert rules_of({"default": 1}) != rules_of({"default": True})
    assert rules_of({"a": 1, "b": 2}) == rules_of({"b": 2, "a": 1})
