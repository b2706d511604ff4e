"""A lock of another normaliser keeps its classes until a bump or --update-pins."""

from pathlib import Path

import pytest

from kubetypes.graph import class_of, struct_in
from kubetypes.lock import dump_lock, read_lock
from kubetypes.normalise import REVISION
from tests.support.generating import succeed, write_yaml
from tests.support.inlining import copy_of
from tests.support.locks import (
    CONFIG,
    LOCK,
    MODULE,
    SETTINGS,
    go_offline,
    publish,
    start_project,
)
from tests.support.reports import json_report
from tests.support.schemas import STRING, crd, obj

SPEC = obj({"owner": copy_of("core.v1.PodOS"), "place": copy_of("core.v1.Affinity")})
OLD_CHOICES = """
[packages.models.bind]
"Widget.spec.owner" = "core.v1.PodOS"
"Widget.spec.place" = false
"""
OLD = {"owner": "core.v1.PodOS", "place": "example_com.v1.WidgetPlace"}
NEW = {"owner": "example_com.v1.WidgetOwner", "place": "core.v1.Affinity"}


def classes():
    graph = read_lock(LOCK).graph
    fields = graph["example_com.v1.WidgetSpec"].fields
    return {f.wire: class_of(graph, struct_in(f.type)).id for f in fields}


def age_the_lock(graph=None):
    lock = read_lock(LOCK)
    aged = lock._replace(graph=graph or lock.graph, revision=REVISION - 1)
    LOCK.write_text(dump_lock(aged))


@pytest.fixture(autouse=True)
def _a_lock_with_one_false_binding_and_one_missed(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, SPEC, OLD_CHOICES)
    old = {
        id_: struct._replace(why=struct.why.replace("the config", "an old rule"))
        for id_, struct in read_lock(LOCK).graph.items()
    }
    CONFIG.write_text(SETTINGS)
    succeed("generate")
    age_the_lock(old)


def test_offline():
    go_offline()
    assert "--update-pins renews them" in succeed("generate")
    assert classes() == OLD
    assert "core_v1.PodOS" in MODULE.read_text()


def test_when_descriptions_have_the_sources_read_again():
    before = LOCK.read_text()
    succeed("generate", "--descriptions")
    assert LOCK.read_text() == before


def test_when_a_source_is_added():
    write_yaml(Path("more.yaml"), crd(SPEC, kind="Gadget"))
    CONFIG.write_text(SETTINGS + '[sources.more]\nfrom = "more.yaml"\nversion = "1"')
    succeed("generate")
    assert classes() == OLD


def test_but_not_where_the_class_can_no_longer_hold_the_copy():
    changed = obj(SPEC["properties"] | {"owner": obj({"name": STRING, "uid": STRING})})
    write_yaml(Path("local.yaml"), crd(changed))
    CONFIG.write_text(SETTINGS.replace('from = "', 'from = "local.yaml" # '))
    succeed("generate")
    assert classes() == OLD | {"owner": NEW["owner"]}


def test_update_pins_renews_them_and_lists_the_changes():
    report = succeed("generate", "--update-pins").partition("Changed bindings")[2]
    assert all(name in report for name in (*OLD.values(), *NEW.values()))
    assert classes() == NEW
    assert "bindings" not in succeed("generate")


@pytest.mark.parametrize("version", ["1.0.0", "2.0.0"])
def test_so_does_a_bump(version):
    publish(version, SPEC)
    changes = json_report("bump", "shop", version)["breaking"]
    assert sum(change["change"] == "binding-changed" for change in changes) == 2
    assert classes() == NEW


def test_the_config_keeps_an_old_class_for_good():
    CONFIG.write_text(SETTINGS + OLD_CHOICES)
    succeed("generate", "--update-pins")
    assert classes() == OLD


def test_an_entry_that_leaves_the_config_stops_counting():
    entry = 'bind = { "Widget.spec.place.nodeAffinity" = false }'
    CONFIG.write_text(SETTINGS + entry)
    succeed("generate", "--update-pins")
    age_the_lock()
    CONFIG.write_text(SETTINGS)
    succeed("generate")
    assert classes() == NEW


def test_update_pins_lists_a_binding_that_a_changed_download_undoes():
    succeed("generate", "--update-pins")
    assert "bindings" not in succeed("generate", "--update-pins")
    publish("1.0.0", obj(SPEC["properties"] | {"place": obj({"zone": STRING})}))
    assert "Changed bindings" in succeed("generate", "--update-pins")
