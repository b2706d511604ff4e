"""Each function of a package with a core, on its own kind, as dicts and as objects."""

import pickle
import sys
from importlib import import_module

import pytest
from hypothesis import given, settings

from tests.support.generating import generate, succeed, write_yaml
from tests.support.inlining import copy_of
from tests.support.merging import BLEND, GROUP, blend_specs
from tests.support.schemas import array, crd, obj
from tests.support.shared_core import CORE_KINDS, TOLERATION

IDENTITY = {"apiVersion": f"{GROUP}/v1", "kind": "Blend"}
_VARIABLE = copy_of("core.v1.EnvVar")
RUNNER = crd(
    obj({"env": array(_VARIABLE), "tolerations": array(TOLERATION)}), "Runner", GROUP
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dependent")
    write_yaml(folder / "crds.yaml", BLEND, RUNNER)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.chdir(folder)
        succeed("generate", "-o", "blend_core", *CORE_KINDS)
        succeed("generate", "crds.yaml", "-o", "blend_own", "--core", "blend_core")
        yield folder
    for name in [name for name in sys.modules if name.startswith("blend_")]:
        del sys.modules[name]


@pytest.fixture(scope="module")
def dependent(folder):
    return import_module("blend_own")


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("whole"), BLEND)


FORMS = {
    "dict": lambda package, data: data,
    "object": lambda package, data: package.from_dict(data),
    "unstructured": lambda package, data: package.Unstructured.from_dict(data),
}


def results(package, form, first, second):
    def plain(value):
        return value if isinstance(value, dict) else value.to_dict()

    one, other = (FORMS[form](package, data) for data in (first, second))
    with pytest.raises(TypeError, match="custom resource such as Blend"):
        package.strategic_merge_patch(one, other)
    merged = package.from_dict(first)
    package.merge_from(merged, package.from_dict(second))
    return {
        "overlay": plain(package.overlay(one, other)),
        "merge_from": merged.to_dict(),
        "json_patch": package.json_patch(one, other),
        "merge_patch": package.merge_patch(one, other),
        "drift": [*map(str, package.drift(one, other) + package.drift(one, None))],
        "without_server_fields": plain(package.without_server_fields(one)),
        "validate": [*map(str, package.validate(package.from_dict(first), second))],
        "dump_yaml": package.dump_yaml([one]),
        "owner_reference": package.owner_reference(one).to_dict(),
        "matches": package.selectors.matches("metadata.name=a", one),
    }


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=25)
@given(blend_specs, blend_specs)
def test_results_are_those_of_a_whole_package(dependent, whole, form, one, other):
    first, second = (
        IDENTITY | {"metadata": {"name": "a", "uid": "1"}, "spec": spec}
        for spec in (one, other)
    )
    assert results(dependent, form, first, second) == results(
        whole, form, first, second
    )


def runner(*names):
    spec = {"env": [{"name": name} for name in names]}
    return {"apiVersion": f"{GROUP}/v1", "kind": "Runner", "spec": spec}


@pytest.mark.parametrize("form", FORMS)
def test_a_built_in_types_keys_come_from_the_core(dependent, form):
    result = dependent.overlay(FORMS[form](dependent, runner("A")), runner("B"))
    assert (result if form == "dict" else result.to_dict()) == runner("B", "A")


def test_a_dict_gets_its_crds_defaults_and_keys(dependent):
    def blend(*routes):
        return IDENTITY | {"spec": {"routes": [*routes]}}

    live = blend({"host": "a", "zone": "a"}, {"host": "b", "zone": "a"})
    assert dependent.drift(blend({"host": "a"}), live) == []
    assert len(dependent.drift(blend({"host": "a", "weight": 1}), live)) == 1


def test_rules_are_placed(dependent):
    toleration = import_module("blend_core.core.v1").Toleration(key="a")
    placed = dependent.selectors.place(dependent.from_dict(runner()), toleration)
    assert placed.spec.tolerations == [toleration]


def test_a_dependent_without_schemas_says_what_to_add(folder):
    options = ("--core", "blend_core", "--features", "none")
    succeed("generate", "crds.yaml", "-o", "blend_bare", *options)
    bare = import_module("blend_bare").from_dict(runner("A"))
    with pytest.raises(LookupError, match=r"blend_bare has no schemas.*--features"):
        import_module("blend_core").overlay(bare, {})


def test_its_functions_can_be_pickled(dependent):
    assert pickle.loads(pickle.dumps(dependent.overlay)) is dependent.overlay
