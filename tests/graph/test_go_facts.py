"""Enums and unset zeros, which come from Go's types and are in no lock."""

from typing import get_args

import pytest
from k8s_models.core import v1 as core

from kubetypes.graph import Field, Scalar
from kubetypes.graph.go_facts import (
    spec_release,
    with_comparable_enums,
    with_go_facts,
    without_go_facts,
)
from kubetypes.graph.release_tables import go_fields, newest_release
from kubetypes.graph.rules import rules_of
from kubetypes.graph.schemas import schemas_of
from kubetypes.lock import embedded_lock, read_lock
from kubetypes.runtime.server.schema import release_of
from tests.support.generating import REPO, import_package, succeed
from tests.support.upstream import swagger

POD_SPEC = "core.v1.PodSpec"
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


def test_an_unknown_release_has_every_value_that_is_known():
    operator = with_go_facts(embedded_lock().graph, "")[TOLERATION].field("operator")
    assert dict(operator.type.rules) == {
        "known-values": ["Equal", "Exists", "Gt", "Lt"]
    }


def test_an_enum_is_compared_only_where_both_sides_know_it():
    def operators(*releases):
        graphs = (with_go_facts(embedded_lock().graph, r) for r in releases)
        comparable = with_comparable_enums(*graphs)
        return [dict(g[TOLERATION].field("operator").type.rules) for g in comparable]

    assert operators("1.34.0", "") == [{}, {}]
    assert [len(rules["enum"]) for rules in operators("1.34.0", "1.35.0")] == [2, 4]


def test_the_facts_can_be_taken_out_again():
    graph = embedded_lock().graph
    full = with_go_facts(graph, "1.36.0")
    for id_, struct in graph.items():
        assert without_go_facts(full[id_], "1.36.0") == struct._replace(
            deprecated=False
        )


@pytest.mark.parametrize(
    ("id_", "release", "warning"),
    [
        ("core.v1.Endpoints", "1.32.9", ""),
        ("core.v1.Endpoints", "", ""),
        ("core.v1.Endpoints", "1.33.0", "1.33; use discovery.k8s.io/v1 EndpointSlice"),
        ("core.v1.ComponentStatus", "1.99.0", "1.19"),
        ("resource.v1beta1.ResourceClaim", "1.34.0", ""),
        (
            "resource.v1beta1.ResourceClaim",
            "1.35.0",
            "1.35, and is to be removed in 1.38; use resource.k8s.io/v1",
        ),
        # Its only other version is an alpha.
        (
            "coordination.v1beta1.LeaseCandidate",
            "1.36.0",
            "1.36, and is to be removed in 1.39",
        ),
    ],
)
def test_a_kind_is_deprecated_from_its_release_on(id_, release, warning):
    struct = with_go_facts({id_: embedded_lock().graph[id_]}, release)[id_]
    assert struct.deprecated or not warning
    assert struct.deprecation_warning.partition("since Kubernetes ")[2] == warning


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


def test_only_a_known_releases_own_fields_name_it():
    graph = embedded_lock().graph
    fields = graph[POD_SPEC].fields
    assert spec_release(graph) == embedded_lock().release
    for changed in fields[1:], (*fields, Field("novel", Scalar("string"))):
        other = graph[POD_SPEC]._replace(fields=changed)
        assert spec_release({**graph, POD_SPEC: other}) == ""
    assert spec_release({"core.v1.Pod": graph["core.v1.Pod"]}) == ""


@pytest.mark.upstream
@pytest.mark.parametrize("option", [["--kubernetes"], []])
@pytest.mark.parametrize("release", ["1.30.0", "1.35.0", "1.36.0", "1.37.0"])
def test_a_given_spec_gets_its_releases_enums(tmp_path, option, release):
    folder = tmp_path / "models"
    succeed("generate", *option, swagger(release), "-o", folder, "--include=Pod")
    assert read_lock(folder / "kubetypes.lock").server_release == release
    package = import_package(folder)
    spec = {"tolerations": [{"key": "a", "operator": "Gt", "value": "1"}]}
    pod = package.from_dict({"apiVersion": "v1", "kind": "Pod", "spec": spec})
    reasons = {problem.reason for problem in package.validate(pod)}
    assert ("unsupported" in reasons) == (release == "1.30.0")
