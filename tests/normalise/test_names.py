"""Names are valid, never collide, and outlast changes upstream."""

import dataclasses
import keyword

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubetypes.graph.words import snake_case
from tests.support.checkers import (
    all_classes,
    assert_black_and_mypy,
    assert_round_trips,
    class_at,
)
from tests.support.generating import generate, import_package, succeed, tree, write_yaml
from tests.support.inlining import copy_of
from tests.support.schemas import INTEGER, STRING, array, crd, obj


def widget(folder, properties):
    return generate(folder, crd(obj(properties))).kind_class("example.com/v1", "Widget")


def field_names(cls):
    return {field.metadata["json"]: field.name for field in dataclasses.fields(cls)}


@pytest.mark.parametrize(
    "pair",
    """
    podIPs:pod_ips nonResourceURLs:non_resource_urls openAPIV3Schema:open_api_v3_schema
    s3Credentials:s3_credentials hostIPC:host_ipc enableIPv6:enable_ipv6
    TLSConfig:tls_config
    x-kubernetes-list-type:x_kubernetes_list_type température:temperature *:asterisk
    """.split(),  # noqa: SIM905
)
def test_snake_case(pair):
    wire, name = pair.split(":")
    assert snake_case(wire) == name


@given(st.text())
def test_any_text_gives_part_of_an_identifier(text):
    assert f"a{snake_case(text)}".isidentifier()


def test_ties_do_not_depend_on_order(tmp_path):
    wires = ["aURL", "aUrl", "a_url", "door", "getDoor", "toDict", *keyword.kwlist]
    one = widget(tmp_path / "one", dict.fromkeys(wires, STRING))
    widget(tmp_path / "two", dict.fromkeys(reversed(wires), STRING))
    assert tree(tmp_path / "one/models") == tree(tmp_path / "two/models")
    names = field_names(class_at(one, "spec"))
    assert (names["aUrl"], names["getDoor"], names["from"]) == (
        "a_url",
        "get_door_",
        "from_",
    )


def test_kinds_and_groups_that_collide_or_escape(tmp_path):
    selector = obj({"a": copy_of("meta.v1.LabelSelector"), "b": array(STRING), "c": {}})
    kinds = [
        "Model",
        "Sequence",
        "Any",
        "None",
        "class",
        "Pod",
        "LabelSelector",
        "KIND",
        "3D",
    ]
    groups = [
        "a-b.io",
        "a.b.io",
        "from.dict",
        "import",
        "core",
        "3scale.net",
        "../../up",
    ]
    crds = [crd(selector, kind) for kind in kinds]
    crds += [crd(selector, "Pod", group) for group in groups]
    crds += [
        crd(selector, 'Q"""\nimport os', 'x"\n', version) for version in ("../1", "if")
    ]
    folder = tmp_path / "deep/er/models"
    patterns = [f"--include={name}" for name in ("*.Pod", "example.com", "x*")]
    succeed("generate", write_yaml(tmp_path / "c.yaml", *crds), "-o", folder, *patterns)

    assert all(
        path == "c.yaml" or path.startswith("deep/er/models/")
        for path in tree(tmp_path)
    )
    package = import_package(folder)
    classes = set(all_classes(package))
    for spec in (definition["spec"] for definition in crds):
        api_version = f"{spec['group']}/{spec['versions'][0]['name']}"
        cls = package.kind_class(api_version, spec["names"]["kind"])
        classes.remove(cls)
        identity = {"apiVersion": api_version, "kind": spec["names"]["kind"]}
        assert_round_trips(cls, identity | {"spec": {"a": {}, "b": ["x"]}})
    assert package.kind_class("example.com/v1", "Model").__name__ == "Model"
    assert_black_and_mypy(folder)


def test_deep_paths_get_short_distinct_names(tmp_path):
    schema = obj({"end": STRING})
    for level in range(60):
        schema = obj({"aRatherLongPropertyName": schema, f"x{'y' * level}": INTEGER})
    package = generate(tmp_path, crd(schema))
    names = [
        cls.__name__ for cls in all_classes(package) if "example" in cls.__module__
    ]
    assert len(names) == 62
    assert not any(char.isdigit() for name in names for char in name)
    assert max(map(len, names)) <= 60


def test_a_newcomer_takes_no_name_from_what_was_there(tmp_path):
    old = {"z": obj({"retryPolicy": obj({"times": INTEGER})}), "aURL": STRING}
    before = widget(tmp_path, old)
    after = widget(
        tmp_path, old | {"retryPolicy": obj({"wait": STRING}), "aUrl": STRING}
    )
    assert class_at(before, "spec.z.retryPolicy").__name__ == "RetryPolicy"
    assert class_at(after, "spec.z.retryPolicy").__name__ == "RetryPolicy"
    assert field_names(class_at(after, "spec"))["aURL"] == "a_url"


def test_when_shared_shapes_part_the_unchanged_one_keeps_the_name(tmp_path):
    peer = {"host": {**STRING, "description": "Where it listens."}}
    shared = class_at(
        widget(tmp_path, {"a": obj(peer), "b": obj(peer)}), "spec.a"
    ).__name__
    parted = widget(tmp_path, {"a": obj(peer | {"port": INTEGER}), "b": obj(peer)})
    names = [class_at(parted, f"spec.{key}").__name__ for key in "ab"]
    assert names[0] != names[1] == shared

    equal_again = widget(tmp_path, {"a": obj(peer), "b": obj(peer)})
    assert [class_at(equal_again, f"spec.{key}").__name__ for key in "ab"] == names
