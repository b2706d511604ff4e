"""Reading and writing YAML. test_yaml_against_kubectl.py asks kubectl itself."""

import json

import k8s_models as k8s
import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from k8s_models.apps.v1 import ControllerRevision, Deployment
from k8s_models.core.v1 import ConfigMap

from kubetypes.runtime.model import kubectl_yaml
from kubetypes.runtime.model import text as doors
from kubetypes.runtime.model.errors import MAX_BYTES, MAX_DEPTH, DecodeError
from tests.support.json_values import SCALARS, strings, typed, values

read, write = doors.load_yaml_documents, doors.dump_yaml_documents


@pytest.mark.parametrize(("scalar", "value"), SCALARS.items())
def test_a_scalar_is_read_as_kubectl_reads_it(scalar, value):
    found = ControllerRevision.from_yaml(f"data: {scalar}").data
    assert (type(found), found) == (type(value), value)


@pytest.mark.parametrize("scalar", SCALARS)
def test_a_string_stays_a_string_as_value_and_as_key(scalar):
    text = ConfigMap(data={scalar: scalar}).to_yaml()
    assert ConfigMap.from_yaml(text).data == {scalar: scalar}
    assert yaml.safe_load(text)["data"] == {scalar: scalar}


@given(st.lists(values, max_size=3))
def test_any_json_survives_for_us_and_for_pyyaml(items):
    documents = [{"v": item} for item in items]
    text = write(documents)
    assert typed(read(text)) == typed(documents)
    assert typed(list(yaml.safe_load_all(text))) == typed(documents)


@given(values)
def test_any_json_survives_without_libyaml(value):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kubectl_yaml, "_Parser", yaml.BaseLoader)
        patch.setattr(kubectl_yaml, "_Emitter", yaml.BaseDumper)
        assert typed(read(write([{"v": value}]))) == typed([{"v": value}])


@given(st.lists(values, max_size=3), st.sampled_from(["", "\n", " \r\n"]))
def test_concatenated_json_is_read(items, between):
    documents = [{"v": item} for item in items]
    assert typed(read(between.join(map(json.dumps, documents)))) == typed(documents)


@given(st.lists(strings).map("".join) | st.binary())
@example("a: \ud800")
@example("a: !!int")
@example("a: !!binary é")
@example('a: "\\UFFFFFFFF"')
def test_any_text_is_read_as_json_values_or_refused(text):
    try:
        documents = read(text)
    except DecodeError as error:
        assert str(error)
    else:
        assert json.loads(json.dumps(documents, allow_nan=False)) == documents


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["# c\r\na: é😀\r\n", '{"a": "é\\ud83d\\ude00"}\r\n'])
def test_files_as_windows_saves_them(text, encoding):
    assert read(f"\ufeff{text}".encode(encoding)) == [{"a": "é😀"}]


def test_a_block_on_the_last_line_ends_in_a_line_break():
    assert read("a: |\n  text") == [{"a": "text\n"}]


def test_a_whole_number_is_an_integer_in_json_too():
    assert Deployment.from_yaml('{"spec": {"replicas": 3.0}}').spec.replicas == 3


def test_an_alias_is_a_copy():
    [document] = read("a: &x {b: [1]}\nc: *x\nd: {<<: *x}")
    document["a"]["b"].append(2)
    assert document["c"] == document["d"] == {"b": [1]}


def test_output_is_plain_where_it_can_be():
    data = {"cpu": "500m", "ip": "10.0.0.1", "on": "1.10", "script": "a\nb\n"}
    assert write([data]) == (
        'cpu: 500m\nip: 10.0.0.1\n"on": "1.10"\nscript: |\n  a\n  b\n'
    )


def test_a_lone_surrogate_cannot_be_written():
    with pytest.raises(k8s.EncodeError, match="surrogate"):
        ConfigMap(data={"a": "\ud800"}).to_yaml()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: [", "line 3, column 1: invalid YAML"),
        ('{\n"a": 1}\n---\nb: c: d', "line 4, column 5: invalid YAML"),
        (b"a: 1\nb: caf\xe9", "line 2: .* save it as UTF-8"),
        ("a: .inf", "line 1, column 4: JSON has no inf"),
        ("a: *b", "follows no finished anchor"),
        ("a: &b 1\nc: &b [*b]", "follows no finished anchor"),
        ("[a]: b", "a key must be"),
        ("<<: 1", "needs a mapping"),
        ("a: !!int b", "not a !!int"),
        ("a: !!binary b", "line 1, column 4: expected base64"),
        ('{"a": 1e400}', "too large"),
        pytest.param('{"a": ' + "1" * 5000 + "}", "too large", id="5000 digits"),
    ],
)
def test_bad_input_gives_its_place(text, message):
    with pytest.raises(DecodeError, match=message):
        read(text)


def _doubling(first, each, levels):
    lines = (
        f"k{n}: &k{n} " + each.replace("@", f"*k{n - 1}") for n in range(1, levels)
    )
    return "\n".join([f"k0: &k0 {first}", *lines])


EXCESSES = {
    "flow lists": lambda: "data: " + "[" * 1_000_000,
    "flow mappings": lambda: "data: " + "{a: " * 1_000_000,
    "block lists": lambda: "data:\n" + "- " * 1_000_000,
    "JSON": lambda: '{"data": ' + "[" * 1_000_000,
    "JSON that parses": lambda: '{"data": ' + "[" * 200 + "]" * 200 + "}",
    "depth through aliases": lambda: _doubling("[]", "[@]", 2 * MAX_DEPTH),
    "aliases": lambda: _doubling("a", "[@, @]", 60),
    "merge keys": lambda: _doubling("{a: 1}", "{<<: @, b: @, c: @}", 60),
    "aliases of long text": lambda: _doubling("a" * 1_000_000, "[@, @]", 12),
    "aliases of long keys": lambda: _doubling(f"{{? {'a' * 10**6}}}", "[@, @]", 12),
    "directives": lambda: "".join(f"%TAG !t{n}! a\n" for n in range(200_000)),
    "size": lambda: bytes(MAX_BYTES + 1),
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_input_past_a_limit_is_refused(excess):
    with pytest.raises(k8s.DecodeError, match="the limit of"):
        ControllerRevision.from_yaml(EXCESSES[excess]())


def test_the_deepest_input_can_be_written_again():
    lists = MAX_DEPTH - 1
    revision = ControllerRevision.from_yaml("data: " + "[" * lists + "]" * lists)
    assert ControllerRevision.from_yaml(revision.to_yaml()).data == revision.data


def test_a_slash_has_no_escape_in_yaml_as_in_kubectl():
    with pytest.raises(DecodeError, match=r"line 2, .*unknown escape"):
        read('a: b\nc: "x\\/y"')
    (found,) = read("a: x\\/y\nb: 'x\\/y'\nc: \"x\\\\/y\"")
    assert found == dict.fromkeys("abc", "x\\/y")
    assert read('{"a": "x\\/y"}') == [{"a": "x/y"}]
