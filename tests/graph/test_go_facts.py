"""Enums and unset zeros, which come from Go's types and are in no lock."""

from typing import get_args

import pytest
from k8s_models.core import v1 as core

from kubetypes.graph import Scalar
from kubetypes.graph.go_facts import with_go_facts
from kubetypes.graph.release_tables import go_fields, newest_release
from kubetypes.graph.rules import rules_of
from kubetypes.graph.schemas import schemas_of
from kubetypes.runtime.server.schema import release_of
from kubetypes.schemas.release import embedded_lock
from tests.support.generating import REPO, succeed

TOLERATION = "core.v1.Toleration"


def fields(release, id_=TOLERATION, graph=None):
    return schemas_of(graph or embedded_lock().graph, release).struct(id_).fields


@pytest.mark.parametrize(
    ("release", "operators"),
    [
        ("1.16.3", ["Equal", "Exists"]),
        ("1.34.3", ["Equal", "Exists"]),
        ("1.35.0-rc.1", ["Equal", "Exists", "Gt", "Lt"]),
        ("1.36.9", ["Equal", "Exists", "Gt", "Lt"]),
        ("1.37.0", ["Equal", "Exists", "Gt", "Lt"]),
        ("1.99.0", None),
        ("2.0.0", None),
        ("", None),
    ],
)
def test_an_enum_follows_the_release(release, operators):
    found = fields(release)
    assert found["operator"].enum == operators
    assert found["operator"].zero_is_unset
    assert not found["tolerationSeconds"].zero_is_unset


def test_items_and_the_empty_string_can_be_in_an_enum():
    modes = fields("1.36.0", "core.v1.PersistentVolumeClaimSpec")["accessModes"]
    assert modes.enum is None
    assert "ReadWriteOnce" in modes.item.enum
    assert "" in fields("1.36.0", "core.v1.HostPathVolumeSource")["type"].enum


def test_a_live_spec_keeps_its_own_enum():
    struct = embedded_lock().graph[TOLERATION]
    live = struct.field("effect")._replace(
        type=Scalar("string", rules_of({"enum": ["New"]}))
    )
    graph = {TOLERATION: struct._replace(fields=(live,))}
    assert fields("1.36.0", graph=graph)["effect"].enum == ["New"]


def test_a_source_that_takes_a_built_in_id_gains_nothing():
    own = embedded_lock().graph[TOLERATION]._replace(home="core.example.com/v1")
    assert with_go_facts({TOLERATION: own}, "1.36.0") == {TOLERATION: own}


def test_the_facts_can_be_added_twice_and_reach_no_lock():
    full = embedded_lock().full_graph
    assert with_go_facts(full, embedded_lock().release) == full
    assert "zero_is_unset" not in (REPO / "specs/k8s_models.lock").read_text()


def test_both_tables_end_at_the_same_release():
    lasts = {field.last for struct in go_fields().values() for field in struct.values()}
    assert max(lasts, key=release_of) == newest_release()


def test_fields_that_share_an_enum_share_its_literal():
    assert get_args(core.Protocol) == ("SCTP", "TCP", "UDP")
    for cls in (core.ContainerPort, core.ServicePort):
        assert cls.__annotations__["protocol"] == "Protocol | None"


def test_reading_keeps_any_value():
    data = {"operator": "exists", "effect": ""}
    assert core.Toleration.from_dict(data).to_dict() == data


def test_explain_shows_the_values():
    shown = succeed("explain", "Toleration", "--from", REPO / "specs/embedded.lock")
    assert 'Literal["Equal", "Exists", "Gt", "Lt"]' in shown
