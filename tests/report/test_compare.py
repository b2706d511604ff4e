"""Each sort of change, as `kubetypes diff` reports it."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.raw_walk import walk
from tests.support.reports import changes_in, json_report, outline, write_sides
from tests.support.schemas import INTEGER, STRING, array, crd, obj

MODULE = "example_com.v1"
SPEC = f"{MODULE}.WidgetSpec"
TOLERATION = {
    **dict.fromkeys(("effect", "key", "operator", "value"), STRING),
    "tolerationSeconds": {"type": "integer", "format": "int64"},
}


@pytest.fixture
def diff(tmp_path):
    return lambda old, new: json_report("diff", *write_sides(tmp_path, old, new))


def widget(**fields):
    return crd(obj(fields))


def test_fields_come_and_go(diff):
    old = widget(oldName=STRING, kept=STRING, loose=STRING)
    fields = {"kept": STRING, "loose": STRING, "newOne": STRING, "must": INTEGER}
    report = diff(old, crd(obj(fields, required=["kept", "must"])))
    assert outline(report) == [
        ("field-removed", f"{SPEC}.old_name", "Widget.spec.oldName"),
        ("field-required", f"{SPEC}.kept", "Widget.spec.kept"),
        ("field-required", f"{SPEC}.must", "Widget.spec.must"),
        ("field-added", f"{SPEC}.new_one", "Widget.spec.newOne"),
    ]
    assert len(report["breaking"]) == 3


def test_a_required_field_breaks_nothing_while_it_has_a_default(diff):
    filled = crd(obj({"size": INTEGER | {"default": 1}}, required=["size"]))
    report = diff(widget(size=INTEGER | {"default": 1}), filled)
    assert [c["change"] for c in report["other"]] == ["field-defaulted"]
    assert not report["breaking"]
    report = diff(filled, crd(obj({"size": INTEGER}, required=["size"])))
    assert [c["change"] for c in report["breaking"]] == ["field-required"]


def test_descriptions_and_order_are_no_changes(diff):
    old = widget(a=STRING | {"description": "One.", "enum": ["x", "y"]}, b=STRING)
    new = widget(b=STRING, a=STRING | {"description": "Two.", "enum": ["y", "x"]})
    assert outline(diff(old, new)) == []


def test_a_changed_type(diff):
    (change,) = changes_in(diff(widget(a=array(STRING)), widget(a=array(INTEGER))))
    assert (change["change"], change["old"], change["new"]) == (
        "type-changed",
        "list[str]",
        "list[int]",
    )


@pytest.mark.parametrize(
    ("base", "wide", "narrow"),
    [
        (INTEGER, {}, {"minimum": 0}),
        (INTEGER, {"maximum": 10}, {"maximum": 9}),
        (INTEGER, {"minimum": 0}, {"minimum": 0, "exclusiveMinimum": True}),
        (INTEGER, {"maximum": 9}, {"maximum": 9, "exclusiveMaximum": True}),
        (INTEGER, {"format": "int64"}, {"format": "int32"}),
        ({"type": "number"}, {"multipleOf": 0.1}, {"multipleOf": 0.3}),
        (STRING, {"minLength": 1}, {"minLength": 2}),
        (STRING, {}, {"pattern": "^a"}),
        (STRING, {"nullable": True}, {}),
        (STRING, {}, {"enum": ["a"]}),
        (STRING, {"enum": ["a", "b"]}, {"enum": ["a"]}),
        (array(STRING), {}, {"items": STRING | {"maxLength": 3}}),
        (array(STRING), {}, {"x-kubernetes-list-type": "set"}),
        (obj({"a": STRING}), {"x-kubernetes-preserve-unknown-fields": True}, {}),
        (obj({"a": STRING}), {}, {"oneOf": [{"required": ["a"]}]}),
        (
            obj({"a": STRING, "b": STRING}),
            {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]},
            {"anyOf": [{"required": ["a"]}]},
        ),
    ],
)
def test_narrowing_breaks_and_widening_does_not(diff, base, wide, narrow):
    sides = widget(x=base | wide), widget(x=base | narrow)
    (narrowed,) = diff(*sides)["breaking"]
    assert narrowed["change"].endswith("-narrowed")
    assert narrowed["path"].startswith("Widget.spec.x")
    (widened,) = changes_in(diff(*reversed(sides)))
    assert widened["change"].endswith("-widened")


def test_a_new_default_or_merge_hint_is_listed_but_breaks_nothing(diff):
    hint = {"x-kubernetes-list-type": "atomic", "default": [], "minItems": 0}
    report = diff(widget(x=array(STRING)), widget(x=array(STRING, **hint)))
    assert [c[0] for c in outline(report)] == ["default-changed", "hint-changed"]
    assert not report["breaking"]


def test_kinds_and_versions(diff):
    spec = obj({"a": STRING})
    moved = crd(spec)
    moved["spec"]["scope"] = "Cluster"
    old = [crd(spec), crd(spec, "Gadget", version="v1beta1")]
    report = diff(old, [moved, crd(spec, "Gadget")])
    beta = "example_com.v1beta1"
    assert outline(report)[:6] == [
        ("version-removed", beta, "example.com/v1beta1"),
        ("kind-removed", f"{beta}.Gadget", "example.com/v1beta1/Gadget"),
        ("kind-removed", f"{beta}.GadgetList", "example.com/v1beta1/GadgetList"),
        ("kind-changed", f"{MODULE}.Widget", "Widget"),
        ("kind-changed", f"{MODULE}.WidgetList", "WidgetList"),
        ("class-removed", f"{beta}.GadgetSpec", "Gadget.spec"),
    ]
    assert ("kind-added", f"{MODULE}.Gadget", "example.com/v1/Gadget") in outline(
        report
    )


def test_a_shared_class_changes_once_in_all_its_places(diff):
    def side(**more):
        peer = obj(dict.fromkeys("abcde", STRING) | more)
        return widget(one=peer, two=array(peer))

    (change,) = changes_in(diff(side(gone=STRING), side()))
    assert [place["path"] for place in change["places"]] == [
        "Widget.spec.one.gone",
        "Widget.spec.two[].gone",
    ]


def test_shapes_that_part(diff):
    peer = dict.fromkeys("abcde", STRING)
    old = widget(one=obj(peer), two=obj(peer))
    (change,) = diff(old, widget(one=obj(peer), two=obj(peer | {"f": STRING})))[
        "breaking"
    ]
    assert (change["change"], change["python"]) == ("type-changed", f"{SPEC}.two")


def test_a_copy_of_a_core_type_is_compared_by_its_own_facts(diff):
    old = widget(tolerations=array(obj(TOLERATION)))
    trimmed = TOLERATION | {"key": STRING | {"maxLength": 9}}
    del trimmed["tolerationSeconds"]
    report = diff(old, widget(tolerations=array(obj(trimmed))))
    at, name = "Widget.spec.tolerations[]", "core.v1.Toleration"
    assert outline(report) == [
        ("field-removed", f"{name}.toleration_seconds", f"{at}.tolerationSeconds"),
        ("constraint-narrowed", f"{name}.key", f"{at}.key"),
    ]
    assert report["breaking"][0]["note"] == "the class keeps it"


def test_a_copy_that_no_longer_fits_changes_its_binding(diff):
    old = widget(tolerations=array(obj(TOLERATION)))
    new = widget(tolerations=array(obj(TOLERATION | {"zone": STRING})))
    (change,) = diff(old, new)["breaking"]
    assert (change["change"], change["python"], change["old"]) == (
        "binding-changed",
        f"{SPEC}.tolerations",
        "core.v1.Toleration",
    )
    assert change["reason"]


def test_a_class_that_moves_and_keeps_its_name_is_still_compared(diff):
    def side(holder, **fields):
        part = obj(fields, description="CogWheel is a part.")
        return widget(**{holder: array(part)})

    report = diff(side("left", a=STRING, b=STRING), side("right", a=STRING))
    assert [change["python"] for change in report["breaking"]] == [
        f"{MODULE}.CogWheel.b",
        f"{SPEC}.left",
    ]


def test_a_colliding_newcomer_renames_nothing(diff):
    old = widget(backup=obj({"a": STRING}), ventURL=STRING)
    new = copy.deepcopy(old)
    spec = new["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    spec["properties"] |= {"a": obj({"backup": obj({"b": INTEGER})}), "ventUrl": STRING}
    report = diff(old, new)
    assert report["additions"]
    assert not report["breaking"]


def _objects(values):
    fields = st.dictionaries(st.sampled_from("abc"), values, min_size=1)
    return st.builds(
        lambda found, required: obj(found, required=sorted(required & found.keys())),
        fields,
        st.sets(st.sampled_from("abc")),
    )


def _paths(schema, path):
    """Of every object."""
    if "items" in schema:
        yield from _paths(schema["items"], f"{path}[]")
    for name, inner in schema.get("properties", {}).items():
        yield from (path, *_paths(inner, f"{path}.{name}"))


_LEAVES = st.sampled_from(
    [STRING, INTEGER, STRING | {"enum": ["x"]}, STRING | {"enum": ["x", "y"]}]
)
_SPECS = _objects(
    st.recursive(
        _LEAVES, lambda inner: _objects(inner) | inner.map(array), max_leaves=8
    )
)


@settings(max_examples=25)
@given(old=_SPECS, new=_SPECS)
def test_the_report_agrees_with_a_walk_of_the_raw_schemas(tmp_path_factory, old, new):
    sides = write_sides(tmp_path_factory.mktemp("sides"), crd(old), crd(new))
    found = {
        (change["change"], place["path"])
        for change in changes_in(json_report("diff", *sides))
        for place in change["places"]
    }
    expected = set(walk(old, new, "Widget.spec"))
    # A class that moved is compared at its new path, where the walk does not go.
    shared = set(_paths(old, "Widget.spec")) & set(_paths(new, "Widget.spec"))
    found = {(what, path) for what, path in found if path.rpartition(".")[0] in shared}
    exact = ("field-removed", "field-added", "field-required", "enum-narrowed")
    assert {f for f in found if f[0] in exact} == {e for e in expected if e[0] in exact}
    assert {
        ("type-changed", path) for what, path in expected if what == "type"
    } <= found
