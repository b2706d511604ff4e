"""Our YAML reader and writer against kubectl's reader. No server is needed."""

import itertools
import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.runtime.model.errors import DecodeError
from kubetypes.runtime.model.text import dump_yaml_documents, load_yaml_documents
from tests.support.json_values import SCALARS, strings, typed, values
from tests.support.server import binary

pytestmark = pytest.mark.server

IDENTITY = {"apiVersion": "a/v1", "kind": "A"}
HEAD = "apiVersion: a/v1\nkind: A\n"
YAML = f"{HEAD}v: 1\n"
JSON = json.dumps({**IDENTITY, "v": ["😀/", 1.0, 0.5]})


def kubectl_reads(content):
    """The objects in a file, or None if kubectl refuses it."""
    arguments = "patch --local -f - --type merge -p {} -o json"
    command = [binary("kubectl"), *arguments.split()]
    result = subprocess.run(command, input=content, capture_output=True, check=False)
    if result.returncode:
        return None
    objects = result.stdout.decode().replace("\n}\n{", "\n},{")
    return json.loads(f"[{objects}]", parse_int=_go_integer)


def _go_integer(digits):
    return int(digits) if -(2**63) <= int(digits) < 2**63 else float(digits)


def assert_read_alike(content):
    content = content.encode() if isinstance(content, str) else content
    expected = kubectl_reads(content)
    assert expected, "kubectl refuses it"
    ours = load_yaml_documents(content)
    assert typed(ours) == typed(expected)
    assert json.dumps(ours, sort_keys=True) == json.dumps(expected, sort_keys=True)


def listing(items):
    return HEAD + "v:\n" + "".join(f"- {item}\n" for item in items)


def test_the_table_of_scalars_is_true():
    [found] = kubectl_reads(listing(SCALARS).encode())
    assert typed(found["v"]) == typed(list(SCALARS.values()))


def test_every_short_spelling_of_a_number():
    words = (itertools.product("018._+-exob", repeat=length) for length in (2, 3, 4))
    assert_read_alike(listing(map("".join, itertools.chain(*words))))


def test_numbers_at_the_edges():
    numbers = """
        9223372036854775807 9223372036854775808 -9223372036854775808
        -9223372036854775809 18446744073709551615 +18446744073709551615
        18446744073709551616 0xFFFFFFFFFFFFFFFF +0xFFFFFFFFFFFFFFFF 0x1FFFFFFFFFFFFFFFF
        01777777777777777777777 1e18 1e19 1e21 1e400 1e-400 9007199254740993.0
        1234567890123456789.0 0X1f 0B1 0O7 0x1p3 .5e1_0 yEs 190:20:30.15
    """
    assert_read_alike(listing([*numbers.split(), "1" * 5000, "0x" + "0" * 5000 + "1"]))


def test_keys_that_are_not_strings():
    keys = """
        1 0x10 010 1.0 1.5 1e3 1e6 123456.0 123456.7 1234567.0 16777217.0 1e21 3.3e38
        1e39 0.0001 1e-5 1e-45 1e-50 0.1234567891 -0.0 .inf -.inf .nan y Off 2001-01-01
    """
    assert_read_alike(listing(f"{key}: a" for key in keys.split()))


def test_tags_anchors_and_merge_keys():
    items = r"""
        !!str 1 ; ! 1 ; !!int "1" ; !!float 1 ; !!float 9007199254740993 ; !!bool yes ;
        !!null "" ; !!binary aGk= ; !!timestamp 2001-01-01 ; !own 1 ; !own {a: 1} ;
        !!set {a, b} ; {a: 1, a: 2} ; {a: 1, <<: {a: 2}} ; {<<: {a: 2}, a: 1} ;
        {<<: [{a: 1}, {a: 2, b: 2}]} ; {<<: []} ; {"<<": {a: 1}} ; {! <<: {a: 1}} ;
        {!!merge <<: {a: 1}} ; [&a <<, {*a : {b: 1}}] ; [&a 1, &a 2, *a] ;
        [&a [&a 1], *a] ; [&a 1.0, *a] ; [&a 1.5, {*a : 1}] ;
        [&a {b: [1]}, &c {<<: *a, d: 2}, {<<: [*c, *a]}] ; "\0\e\N\_\L\P\x80" ;
        [a:b] ; {a:b} ; [a: b] ; {a, b} ; {"a":1} ; a #c ; a#c ; 'a''b'
    """
    assert_read_alike(listing(item.strip() for item in items.split(";")))


FILES = {
    "block without a final line break": f"{HEAD}v: |\n  a",
    "folded block": f"{HEAD}v: >\n  a\n  b\n\n  c",
    "kept line breaks": f"{HEAD}v: |+\n  a\n\n---\n{YAML}",
    "CRLF": f"{HEAD}v: |\n  a\n  b\n---\n{YAML}".replace("\n", "\r\n"),
    "CRLF twice over": f"{HEAD}v: |\n  a\r\r\n  b\n",
    "CR": YAML.replace("\n", "\r"),
    "comments": f"# a\n--- # b\n{HEAD}v: 1 # c\n---#d\n{YAML}# e",
    "empty documents": f"---\n---\n# a\n---\n{YAML}---\nnull\n---\n{YAML}---\n",
    "document ends": f"{YAML}...\n---\n{YAML}...\n",
    "BOM": f"\ufeff{YAML}",
    "BOM in each document": f"\ufeff{YAML}---\n\ufeff{YAML}---\n\ufeff---\n{YAML}",
    "UTF-16LE": f"\ufeff{HEAD}v: é😀\r\n---\r\n{YAML}".encode("utf-16-le"),
    "UTF-16BE": f"\ufeff{HEAD}v: é😀\n---\n{YAML}".encode("utf-16-be"),
    "JSON": JSON,
    "JSON after JSON": f"{JSON}{JSON}\n {JSON}\n",
    "JSON with a BOM": f"\ufeff{JSON}{JSON}",
    "JSON in UTF-16": f"{JSON}{JSON}".encode("utf-16"),
    "YAML after JSON": f"{JSON}\n---\n{YAML}",
    "a comment after JSON": f"{JSON}\n# a\n",
    "nearly JSON": '{"apiVersion": "a/v1", "kind": "A", "v": [010, NaN,]}',
    "flow style": "{apiVersion: a/v1, kind: A, v: yes}",
}


@pytest.mark.parametrize("name", FILES)
def test_files(name):
    assert_read_alike(FILES[name])


@pytest.mark.parametrize(
    "value",
    [
        *(".inf", ".nan", "{~: a}", "{[a]: b}", "{<<: a}", "{<<: ~}", "*a", "&a [*a]"),
        *("!!int 1.5", "!!binary a", "a: b", "@a", "[a", '"\\q"', "a\0"),
        f"&a 1\n---\n{HEAD}v: *a",
    ],
)
def test_both_refuse(value):
    content = f"{HEAD}v: {value}\n".encode()
    assert kubectl_reads(content) is None
    with pytest.raises(DecodeError):
        load_yaml_documents(content)


def assert_kubectl_reads_back(items):
    documents = [{**IDENTITY, "v": item} for item in items]
    found = kubectl_reads(dump_yaml_documents(documents).encode())
    assert typed(found) == typed(documents)


def test_kubectl_reads_back_every_short_awkward_string():
    pieces = [*"a1.-:#'\"? \t\n\r\x85\u2028\ufeff", "---"]
    texts = [*SCALARS, *map("".join, itertools.product(pieces, repeat=3))]
    assert_kubectl_reads_back([{text: text for text in texts}, texts])


@settings(max_examples=20)
@given(st.lists(values | st.dictionaries(strings, strings), min_size=20, max_size=40))
def test_kubectl_reads_back_any_json(items):
    assert_kubectl_reads_back(items)
