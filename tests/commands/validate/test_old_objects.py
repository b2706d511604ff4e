"""`kubetypes validate --old`"""

from pathlib import Path

import pytest

from tests.commands.validate.helpers import GOOD, WIDGET, as_json, report, save, widget
from tests.support.generating import refuse, succeed, write_yaml

OPTIONS = "--from=crd.yaml", "--old=old"


@pytest.fixture(autouse=True)
def _crd(folder):
    write_yaml(Path("crd.yaml"), WIDGET)


def test_old_objects_make_updates_and_the_totals_count_them():
    widget("old/prod.yaml", "prod", zone="a")
    widget("old/test.yaml", "test", zone="b")
    assert "spec.zone: is immutable" in report(widget("a", "prod", zone="b"), *OPTIONS)
    files = widget("a", "test", zone="b"), widget("b", "new", zone="c")
    text = succeed("validate", *files, *OPTIONS)
    assert text == "No problems in 2 documents (1 update).\n"
    assert as_json(*files, *OPTIONS)["updates"] == 1
    assert "(0 updates)" in succeed("validate", "b", *OPTIONS)
    report(widget("a", zone="b"), "--from=crd.yaml", "--old=old/prod.yaml")


@pytest.mark.parametrize("other", ["test", "default"])
def test_a_name_in_two_namespaces_is_a_problem(other):
    widget("old/a.yaml", "prod", zone="a")
    widget("old/b.yaml", other, zone="b")
    text = report(widget("a.yaml", zone="b"), *OPTIONS)
    assert (
        f"metadata.name: --old has this name in 2 namespaces, such as prod, {other}"
        in text
    )


def test_of_several_copies_the_one_in_the_same_place_counts():
    for zone in "abc":
        widget(f"old/{zone}/app.yaml", zone=zone)
        widget(f"new/{zone}/app.yaml", zone=zone)
    assert "(3 updates)" in succeed("validate", "new", *OPTIONS)
    assert "is immutable" in report(widget("new/a/renamed.yaml", zone="b"), *OPTIONS)
    text = report(widget("new/d/app.yaml", zone="a"), *OPTIONS)
    assert "in different forms, at old/a/app.yaml:1 and old/b/app.yaml:1" in text


def test_equal_copies_are_not_ambiguous():
    widget("old/a.yaml", zone="a")
    widget("old/b.yaml", zone="a")
    assert "is immutable" in report(widget("c.yaml", zone="b"), *OPTIONS)


@pytest.mark.parametrize(
    "text", ["", "# Nothing.\n---\n", "{apiVersion: v1, kind: List, items: []}", "a: b"]
)
def test_an_empty_old_is_an_error(text):
    files = save("a.yaml", GOOD), "--old=a.yaml", "--old", save("live.yaml", text)
    assert "--old live.yaml holds no object" in refuse("validate", *files)


def test_an_unreadable_old_is_an_error():
    files = save("a.yaml", GOOD), "--old", save("bad", "[")
    assert "bad:1: invalid YAML" in refuse("validate", *files)


def test_an_old_object_of_another_version_is_pointed_out():
    save("old/a.yaml", widget("a.yaml").read_text().replace("/v1", "/v2"))
    text = succeed("validate", "a.yaml", *OPTIONS)
    assert "a.yaml:1: warning: Widget a: apiVersion: --old has this object as" in text


def test_a_checkout_may_lack_an_environment_and_hold_a_broken_file():
    for root in "old", "new":
        widget(f"{root}/prod/a.yaml", zone="a")
        widget(f"{root}/test/a.yaml", zone="b")
    widget("new/dev/a.yaml", zone="c")
    save("old/broken.yaml", "a: [")
    assert "3 documents (2 updates)" in succeed("validate", "new", *OPTIONS)
