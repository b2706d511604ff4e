"""Every `--json` choice gives the same classes and behaviour."""

import copy
import json
import random

import k8s_models as k8s
import pytest

from tests.support.checkers import passes
from tests.support.generating import REPO, import_package, succeed
from tests.support.objects import POD, touched

CODEC_TESTS = [
    "test_codecs",
    "test_laziness",
    "test_kinds",
    "test_watch",
    "test_frozen",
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
        *(f"tests/runtime/objects/{name}.py" for name in CODEC_TESTS),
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


def test_msgspec_takes_its_quick_path_for_a_servers_reply(folders, monkeypatch):
    package = import_package(folders["msgspec"] / "k8s_models")
    monkeypatch.setattr(package.Model, "_read", None)
    text = json.dumps(POD, separators=(",", ":"), ensure_ascii=False)
    assert package.from_json(text).to_json() == text
