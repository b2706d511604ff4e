"""Every `--json` choice gives the same classes and behaviour."""

import copy
import gc
import json
import random
import tracemalloc

import cattrs
import k8s_models as k8s
import msgspec
import orjson
import pytest
from k8s_models.core.v1 import Pod

from tests.support.checkers import passes
from tests.support.generating import REPO, import_package, succeed
from tests.support.objects import POD, touched

CODEC_TESTS = [
    "model/test_codecs",
    "model/test_laziness",
    "model/test_kinds",
    "model/test_frozen",
    "operator/test_watch",
    "protobuf/test_extras",
]
ODD_VALUES = [
    *"null true 1 1.0 1.5 1e400 18446744073709551616 [] {} [null] NaN".split(),  # noqa: SIM905
    *('"a"', '"\\u003c"', '"\\ud800"', '"2027-01-02 03:04:05+0100"', '"2027-01-02"'),
    *('{"a": 1}', '{"a":1e999}', '{"a":{},"a":[]}', '{"a":"\\ud800"}', '{"é":{}}'),
    *('{"a":' * depth + "{}" + "}" * depth for depth in (100, 145, 146, 160)),
]


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    found = {name: tmp_path_factory.mktemp(name) for name in ("msgspec", "orjson")}
    for name, folder in found.items():
        succeed(
            *("generate", "--config", REPO / "kubetypes.toml", "--json", name),
            *("--package", "k8s_models", "-o", folder / "k8s_models"),
        )
    return found


@pytest.mark.parametrize("library", ["msgspec", "orjson"])
def test_the_codec_tests_pass(folders, library):
    passes(
        *("pytest", "-q", "-p", "no:cacheprovider"),
        *("-o", f"pythonpath=. codegen {folders[library]}"),
        *(f"tests/runtime/{name}.py" for name in CODEC_TESTS),
        cwd=REPO,
    )


def slots(value):
    steps = value if isinstance(value, dict) else range(len(value))
    for step in steps:
        yield value, step
        if isinstance(value[step], dict | list):
            yield from slots(value[step])


def outcome(package, text, use):
    try:
        return json.loads(
            use(package.from_json(text)).to_json(), object_pairs_hook=list
        )
    except package.DecodeError as error:
        return str(error)


def test_msgspec_reads_odd_input_as_the_standard_library_does(folders):
    package = import_package(folders["msgspec"] / "k8s_models")
    chance = random.Random(1)
    for number in range(len([*slots(POD)])):
        for odd in ODD_VALUES:
            pod = copy.deepcopy(POD)
            holder, step = [*slots(pod)][number]
            holder[step] = "@"
            text = json.dumps(pod, separators=(",", ":")).replace('"@"', odd)
            use = chance.choice([touched, lambda pod: pod])
            assert outcome(package, text, use) == outcome(k8s, text, use), text


def test_a_kept_pod_does_not_hold_its_list(folders):
    package = import_package(folders["msgspec"] / "k8s_models")
    listing = {"apiVersion": "v1", "kind": "PodList", "items": [POD] * 500}
    touched(package.from_json(json.dumps(listing | {"items": [POD]})))
    tracemalloc.start()
    kept = package.from_json(json.dumps(listing, separators=(",", ":"))).items[0]
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert size < 100_000 and kept.to_dict() == POD


@pytest.mark.parametrize("cls", [Pod, type("Mine", (Pod,), {})])
def test_the_libraries_refuse_an_object_unless_given_the_hook(cls):
    for pod in cls.from_dict(POD), touched(cls.from_dict(POD)):
        for write in orjson.dumps, msgspec.json.encode, msgspec.to_builtins:
            with pytest.raises((TypeError, RuntimeError)):
                write([pod])
        assert json.loads(orjson.dumps([pod], default=k8s.Model.to_dict)) == [POD]
    with pytest.raises(TypeError):
        msgspec.json.decode(json.dumps(POD), type=cls)


def test_cattrs_gives_the_wire_form_with_two_hooks():
    converter = cattrs.Converter()
    converter.register_unstructure_hook(k8s.Model, k8s.Model.to_dict)
    converter.register_structure_hook(k8s.Model, lambda data, cls: cls.from_dict(data))
    pods = converter.structure([POD], list[Pod])
    assert pods == [Pod.from_dict(POD)] and converter.unstructure(pods) == [POD]
