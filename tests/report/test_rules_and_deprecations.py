"""CEL rules and deprecations, in reports, in `explain` and in docstrings."""

import ast
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.commands.diff import changes_between
from kubetypes.graph.rules import CEL, rules_of
from kubetypes.lock import dump_lock, embedded_lock, read_lock
from kubetypes.report.cel_differences import cel_differences
from tests.support.generating import run, succeed, write_yaml
from tests.support.locks import LOCK, MODULE, publish, start_project
from tests.support.reports import changes_in, json_report, write_sides
from tests.support.schemas import INTEGER, STRING, array, crd, obj

OLD = STRING | {"description": "Deprecated: use b."}


def ruled(schema, *rules):
    return schema | {CEL: [r if isinstance(r, dict) else {"rule": r} for r in rules]}


@pytest.fixture
def diff(tmp_path):
    def changes(old, new):
        report = json_report("diff", *write_sides(tmp_path, crd(old), crd(new)))
        return [(c["change"], c["path"], c["note"]) for c in changes_in(report)]

    return changes


@pytest.mark.parametrize(
    "new",
    [
        obj({"a": ruled(STRING, "self == oldSelf")}),
        ruled(obj({"a": STRING}), "oldSelf.a==self.a"),
        ruled(obj({"a": STRING}), "!has(oldSelf.a) || self.a == oldSelf.a"),
    ],
)
def test_a_field_becomes_immutable(diff, new):
    ((change, path, note),) = diff(obj({"a": STRING}), new)
    assert (change, path) == ("rule-added", "Widget.spec.a")
    assert "now immutable" in note


def test_a_rule_on_an_object_goes_by_the_field_that_holds_it(tmp_path):
    part = obj({"name": STRING})
    sides = (crd(obj({"a": a})) for a in (part, ruled(part, "self == oldSelf")))
    (change,) = changes_in(json_report("diff", *write_sides(tmp_path, *sides)))
    assert change["python"] == "example_com.v1.WidgetSpec.a"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([], ["self >= oldSelf"], ["rule-added"]),
        (["self > 1"], [], ["rule-removed"]),
        (["self > 1"], ["self > 2"], ["rule-changed"]),
        (["self > 1", "self < 9"], ["self<9", "self >\n 1"], []),
        (["string(self) != 'a b'"], ["string(self) != 'ab'"], ["rule-changed"]),
        (["self > 1"], [{"rule": "self > 1", "message": "low"}], ["rule-reworded"]),
        (
            [{"rule": "self > 1", "message": "low"}, "self != 5"],
            ["self != 6", {"rule": "self > 2", "message": "low"}],
            ["rule-added", "rule-changed", "rule-removed"],
        ),
    ],
)
def test_rules_come_and_go(diff, old, new, expected):
    sides = (obj({"a": array(ruled(INTEGER, *rules))}) for rules in (old, new))
    assert [c[:2] for c in diff(*sides)] == [(e, "Widget.spec.a[]") for e in expected]


RULES = st.lists(
    st.fixed_dictionaries(
        {
            "rule": st.sampled_from(["a", "b", "c", "self==oldSelf"]),
            "message": st.sampled_from(["", "x", "y"]),
        }
    ),
    unique_by=lambda rule: rule["rule"],
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(RULES, RULES)
def test_each_rule_that_comes_or_goes_is_named_once(old, new):
    found = cel_differences(rules_of({CEL: old}), rules_of({CEL: new}))
    found = [d for _, d in found if d.sort.label != "rule-reworded"]
    had, has = ({rule["rule"] for rule in side} for side in (old, new))
    assert sorted(d.old for d in found if d.old) == sorted(had - has)
    assert sorted(d.new for d in found if d.new) == sorted(has - had)


def test_only_a_new_rule_is_breaking(tmp_path):
    sides = obj({"a": STRING}), ruled(obj({"a": STRING}), "has(self.a)")
    files = write_sides(tmp_path, *map(crd, sides))
    assert run("diff", *files, "--fail-on-breaking").exit_code == 1
    assert run("diff", *files[::-1], "--fail-on-breaking").exit_code == 0


def test_a_rule_on_the_name(tmp_path):
    def side(*rules):
        found = crd(obj({}))
        root = found["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
        root["properties"]["metadata"] = obj({"name": ruled(STRING, *rules)})
        return found

    files = write_sides(tmp_path, side(), side("size(self) < 9"))
    (change,) = changes_in(json_report("diff", *files))
    assert (change["change"], change["path"]) == ("rule-added", "Widget.metadata.name")


def test_a_deprecated_version(tmp_path):
    new = crd(obj({}))
    new["spec"]["versions"][0] |= {"deprecated": True, "deprecationWarning": "use v2"}
    files = write_sides(tmp_path, crd(obj({})), new)
    (change,) = json_report("diff", *files)["other"]
    assert (change["change"], change["reason"]) == ("version-deprecated", "use v2")
    assert "deprecated: use v2" in succeed("explain", "Widget", "--from", files[1])


def test_one_use_of_a_shared_class_is_deprecated(diff):
    def spec(**more):
        part = obj(dict.fromkeys("abcd", STRING))
        return obj({"x": part, "y": obj(part["properties"] | more)})

    expected = [("field-deprecated", "Widget.spec.y.a", "")]
    assert diff(spec(), spec(a=STRING | {"deprecated": True})) == expected


def test_the_lock_remembers(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, ruled(obj({"a": OLD, "b": STRING}), "true"))
    publish("2.0.0", ruled(obj({"a": OLD, "b": OLD}), "true"))
    (change,) = changes_in(json_report("bump", "shop", "2.0.0"))
    assert (change["change"], change["path"]) == ("field-deprecated", "Widget.spec.b")


def test_a_lock_without_rules_says_so(tmp_path, monkeypatch):
    spec = obj({"a": ruled(STRING, "self != 'x'")})
    start_project(tmp_path, monkeypatch, spec, "cel = false\n")
    assert "self !=" not in MODULE.read_text()
    assert "rules are not shown" in succeed("explain", "Widget.spec.a")
    publish("2.0.0", spec)
    text = succeed("bump", "shop", "2.0.0")
    assert "CEL rules were not compared" in text
    assert "No changes" not in text and "Added" not in text


def test_a_lock_without_deprecations_says_so(tmp_path, monkeypatch):
    start_project(tmp_path, monkeypatch, obj({"a": STRING}))
    LOCK.write_text(dump_lock(read_lock(LOCK)._replace(lacks_deprecations=True)))
    succeed("generate")
    publish("2.0.0", obj({"a": OLD}))
    report = json_report("bump", "shop", "2.0.0")
    assert not changes_in(report)
    assert "Deprecations were not compared" in report["notes"][0]
    assert not read_lock(LOCK).lacks_deprecations


def test_a_release_with_unknown_enums_has_not_dropped_them():
    known = embedded_lock()
    newer = known._replace(spec_release="1.99.0")
    for sides in (known, newer), (newer, known):
        changes = changes_between(*sides).changes
        assert {change.difference.sort.label for change in changes} <= {
            "version-deprecated"
        }


def test_rules_are_shown_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rule = {"rule": 'self.matches("""\\\\d""")', "message": "a\x1b[0m digit"}
    spec = ruled(obj({"a": ruled(OLD, rule)}), "has(self.a)")
    write_yaml(Path("crd.yaml"), crd(spec))
    text = succeed("explain", "Widget.spec", "--from", "crd.yaml")
    assert "rule `has(self.a)`" in text and "      deprecated\n" in text
    assert f"rule `{rule['rule']}` (a\\x1b[0m digit)" in text
    succeed("generate", "crd.yaml", "-o", "models", "--include", "Widget")
    nodes = ast.walk(ast.parse(MODULE.read_text()))
    texts = "".join(str(n.value) for n in nodes if isinstance(n, ast.Constant))
    assert rule["rule"] in texts
    assert "Rules at `Widget.spec`:\n    - `has(self.a)`" in texts
