"""`--target pydantic|msgspec|typeddict`"""

import copy
import os
import pickle
import subprocess
import sys
import typing
from datetime import UTC, datetime

import msgspec
import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.render.targets.for_pydantic import INHERITED_NAMES
from tests.support.generating import (
    REPO,
    generate,
    import_package,
    module_of,
    succeed,
    tree,
    write_yaml,
)
from tests.support.schemas import INTEGER, STRING, array, crd, obj
from tests.support.targets import (
    CODECS,
    TARGETS,
    assert_passes,
    assert_round_trip,
    read,
    written,
)

HOSTILE = ['"""', "'''", "\\", "a\nb", "\u202e", "'@'", "Field(", "{{ x }}", "", "名前"]
SPELLABLE = [text for text in HOSTILE if not set(text) & set('"\\\n')]
NAMES = [
    *(name for name in dir(pydantic.BaseModel) if name.islower() and name[0] != "_"),
    *("register", "mro", "field", "annotations", "self", "cls", "values", "str"),
    *("__init__", "_private", "ventURL", "ventUrl", "vent_url", "s3Bucket", "x509"),
]
OPEN = {"x-kubernetes-preserve-unknown-fields": True}
SPEC = obj(
    {
        "names": obj(dict.fromkeys(NAMES + HOSTILE, STRING)),
        "spellable": obj(dict.fromkeys(NAMES + SPELLABLE, STRING)),
        "plain": obj({"list": array(STRING), "str": STRING, "z": array(STRING)}),
        "mode": STRING | {"enum": HOSTILE, "description": " ".join(HOSTILE)},
        "count": INTEGER,
        "ratio": {"type": "number"},
        "since": STRING | {"format": "date-time"},
        "blob": STRING | {"format": "byte"},
        "raw": OPEN,
        "open": obj({"a": STRING}, **OPEN),
    },
    required=["count"],
    description=" ".join(HOSTILE),
)
# Kinds that have the names of what the modules import.
SHADOWS = ["Field", "Annotated", "UnsetType", "NotRequired", "TypedDict", "Model"]
KINDS = ["Widget", "Pod", "Secret", "Event", "CustomResourceDefinition", *SHADOWS]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("targets")
    shadows = [crd(obj({"aURL": STRING}), kind=kind) for kind in SHADOWS]
    source = write_yaml(root / "crds.yaml", crd(SPEC), *shadows)
    for target in TARGETS:
        includes = (f"--include={kind}" for kind in KINDS)
        succeed(
            "generate",
            source,
            "-o",
            root / f"as_{target}",
            "--target",
            target,
            *includes,
        )
    return root


@pytest.fixture(scope="module")
def load(built):
    packages = {target: import_package(built / f"as_{target}") for target in TARGETS}
    return lambda target, module: module_of(packages[target], module)


@pytest.fixture(params=CODECS)
def models(load, request):
    return lambda module: load(request.param, module)


@pytest.mark.parametrize("check", [("black", "--check"), ("mypy", "--strict")])
def test_output_is_clean(built, check):
    assert_passes(*check, *(f"as_{target}" for target in TARGETS), cwd=built)
    assert all((built / f"as_{target}/py.typed").exists() for target in TARGETS)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "spec",
    [
        {},
        {"count": None, "names": None},
        {"names": {name: name for name in NAMES + HOSTILE}},
        {"spellable": {name: name for name in NAMES + SPELLABLE}},
        {"spellable": {"vent_url": "a"}},
        *({"mode": mode} for mode in ('"""', "unlisted")),
        *({"ratio": ratio} for ratio in (2, 2.0, 2**60 + 1)),
        {"since": "2027-01-02T03:04:05.123456789+05:30"},
        {"blob": "/wCA\n/w=="},
        {"raw": {"a": [None, {}]}, "open": {"a": "b", "undeclared": {"c": None}}},
    ],
)
def test_custom_resources_round_trip(models, spec):
    assert_round_trip(models("example_com.v1").Widget, {"spec": spec})


def test_kinds_may_have_the_names_of_imports(models):
    for kind in SHADOWS:
        cls = getattr(models("example_com.v1"), kind)
        assert_round_trip(cls, {"kind": kind, "spec": {"aURL": "a"}})


def test_special_types_round_trip(models):
    core = models("core.v1")
    container = {
        "livenessProbe": {"httpGet": {"port": 80}, "tcpSocket": {"port": "80"}},
        "resources": {"limits": {"cpu": 0.5, "gpu": 1, "memory": "1Gi"}},
    }
    metadata = {"creationTimestamp": None, "managedFields": [{"fieldsV1": {"f:a": {}}}]}
    assert_round_trip(
        core.Pod, {"metadata": metadata, "spec": {"containers": [container]}}
    )
    assert_round_trip(core.Event, {"eventTime": "2027-01-02T03:04:05.000000Z"})
    assert_round_trip(core.Secret, {"data": {"a": "/wCA"}})


def test_recursive_types_round_trip(models):
    schema = {"items": [{"not": {"$ref": "a"}}], "additionalProperties": False}
    version = {"schema": {"openAPIV3Schema": {"properties": {"a": schema}}}}
    cls = models("apiextensions.v1").CustomResourceDefinitionVersion
    assert_round_trip(cls, version)
    assert read(cls, version).schema.open_api_v3_schema.properties["a"].items[0].not_


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@pytest.mark.parametrize("target", CODECS)
@settings(max_examples=50)
@given(value=JSON)
def test_any_json_survives_where_the_schema_allows_it(load, target, value):
    spec = {"raw": value, "open": {"b": value}}
    assert_round_trip(load(target, "example_com.v1").WidgetSpec, spec)


@pytest.mark.parametrize("value", ["1", True, 1.5])
def test_nothing_is_coerced(models, value):
    with pytest.raises((pydantic.ValidationError, msgspec.ValidationError)):
        read(models("example_com.v1").WidgetSpec, {"count": value})


def test_models_are_built_with_python_names(models):
    core = models("core.v1")
    pod = core.Pod(spec=core.PodSpec(host_ipc=True, node_name=None))
    pod.spec.host_network = False
    spec = {"hostIPC": True, "nodeName": None, "hostNetwork": False}
    assert written(pod) == {"apiVersion": "v1", "kind": "Pod", "spec": spec}
    assert pickle.loads(pickle.dumps(pod)) == copy.deepcopy(pod) == pod


def test_pydantic_keeps_unknown_fields(load):
    data = {"host_network": True, "new": None, "containers": [{"newer": [1]}]}
    assert_round_trip(load("pydantic", "core.v1").PodSpec, data)


def test_pydantic_has_times_and_bytes(load):
    core, moment = load("pydantic", "core.v1"), datetime(2027, 1, 2, tzinfo=UTC)
    text = written(core.Event(event_time=moment))["eventTime"]
    assert text == "2027-01-02T00:00:00.000000Z"
    assert read(core.Event, {"eventTime": text}).event_time == moment
    assert read(core.Secret, {"data": {"a": "/w=="}}).data == {"a": b"\xff"}
    assert written(core.Secret(data={"a": b"\xff"}))["data"] == {"a": "/w=="}


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_pydantic_describes_itself_for_fastapi(load, mode):
    schema = load("pydantic", "core.v1").Event.model_json_schema(mode=mode)
    text = schema["properties"]["eventTime"]["anyOf"][0]
    assert text == {"type": "string", "format": "date-time"}


def test_pydantic_defers_its_classes_but_not_their_adapters(built):
    core = module_of(import_package(built / "as_pydantic"), "core.v1")
    assert not core.Secret.__pydantic_complete__
    assert pydantic.TypeAdapter(typing.Annotated[core.Secret, ""]).pydantic_complete


def test_pydantic_renames_only_what_its_base_needs(load):
    fields = load("pydantic", "example_com.v1").WidgetNames.model_fields
    assert {"copy", "json", "schema", "validate", "model_dump_"} <= fields.keys()
    assert INHERITED_NAMES.isdisjoint(fields)


def test_msgspec_refuses_to_drop_what_an_open_object_holds(load):
    with pytest.raises(msgspec.ValidationError, match="unknown field `b`"):
        read(load("msgspec", "example_com.v1").WidgetOpen, {"b": 1})


def test_msgspec_keeps_the_spec_of_a_kind_with_no_schema(tmp_path):
    source = crd({})
    source["spec"]["versions"][0]["schema"]["openAPIV3Schema"] = obj({}, **OPEN)
    package = generate(tmp_path, source, options=["--target=msgspec"])
    assert_round_trip(module_of(package, "example_com.v1").Widget, {"spec": {"a": 1}})


def test_typed_dicts_have_the_wire_names(load):
    module, core = load("typeddict", "example_com.v1"), load("typeddict", "core.v1")
    assert module.WidgetNames.__optional_keys__ == {*NAMES, *HOSTILE}
    assert module.WidgetSpec.__required_keys__ == {"count"}
    assert typing.get_args(module.WidgetSpecMode) == tuple(HOSTILE)
    assert typing.get_type_hints(core.Pod)["spec"] is core.PodSpec


@pytest.mark.parametrize("target", TARGETS)
def test_descriptions_stay_text(load, target):
    assert "''' \\ a" in load(target, "example_com.v1").WidgetSpec.__doc__


def python(*arguments, cwd, **variables):
    environment = os.environ | {"PYTHONPATH": str(REPO), **variables}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=cwd, env=environment, text=True)


@pytest.mark.parametrize("target", TARGETS)
def test_a_module_loads_only_what_it_needs(built, target):
    script = f"import sys, as_{target}.example_com.v1; print(*sys.modules)"
    loaded = python("-c", script, cwd=built).split()
    assert f"as_{target}.meta.v1" in loaded
    assert not {f"as_{target}.core", "kubetypes"} & set(loaded)


@pytest.mark.parametrize("target", TARGETS)
def test_the_hash_seed_changes_nothing(built, tmp_path, target):
    arguments = [
        "generate",
        built / "crds.yaml",
        "--include=Widget",
        "--target",
        target,
    ]
    for seed in "12":
        python(
            "-m", "kubetypes", *arguments, "-o", seed, cwd=tmp_path, PYTHONHASHSEED=seed
        )
    assert tree(tmp_path / "1") == tree(tmp_path / "2")


def test_the_default_target_does_not_import_the_generator(tmp_path):
    script = (
        "import sys; from kubetypes.cli import command;"
        "command(['generate', '-o', 'm', '--include=Secret'], standalone_mode=False);"
        "print(*sys.modules)"
    )
    loaded = python("-c", script, cwd=tmp_path).split()
    assert "jinja2" in loaded
    assert "datamodel_code_generator" not in loaded
