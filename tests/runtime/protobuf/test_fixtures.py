"""Protobuf against upstream's fixtures, and against Google's implementation."""

import json
from functools import partial
from random import Random

import k8s_1_30
import k8s_models as k8s
import pytest
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError as GoogleDecodeError
from k8s_models import protobuf

from kubetypes.graph.release_tables import unpublished_types
from kubetypes.schemas.release import embedded_lock, read_release, read_spec
from kubetypes.sources.downloads import Downloads
from kubetypes.sources.fetch import fetch
from kubetypes.sources.source import kubernetes_source
from tests.runtime.protobuf.handling import handled
from tests.support.generating import module_of
from tests.support.google_protobuf import message_class, open_envelope
from tests.support.upstream import FIXTURES, MIRROR, SHARED, swagger
from tests.support.wire import mutate

pytestmark = pytest.mark.upstream


def twins(package, folder):
    """The JSON and the bytes of each fixture whose kind the package has."""
    for path in sorted(folder.glob("*.json")):
        data = json.loads(path.read_bytes())
        try:
            package.kind_class(data.get("apiVersion"), data.get("kind", ""))
        except package.UnknownKind:
            continue
        yield data, path.with_suffix(".pb").read_bytes()


@pytest.mark.parametrize(
    ("package", "tag", "count"), [(k8s, "v0.36.0", 102), (k8s_1_30, "v0.30.0", 1)]
)
def test_fixtures_byte_for_byte(package, tag, count):
    found = list(twins(package, MIRROR / f"kubernetes/api/{tag}/testdata/HEAD"))
    assert len(found) == count
    for data, body in found:
        instance = package.from_dict(data)
        assert package.protobuf.dumps(instance) == body, data["kind"]
        assert package.protobuf.loads(body) == instance
        assert package.protobuf.loads(body).to_dict() == data
        for again in handled(partial(package.protobuf.loads, body), package):
            assert package.protobuf.dumps(again) == body, data["kind"]


def test_the_fixture_that_names_no_kind():
    body = (FIXTURES / "core.v1.WatchEvent.pb").read_bytes()
    event = protobuf.loads(body)
    assert event.from_json((FIXTURES / "core.v1.WatchEvent.json").read_bytes()) == event
    assert protobuf.dumps(event) == body


def test_a_servers_list_reads_as_its_json_and_is_written_back_unchanged():
    body = (SHARED / "bench/pods.pb").read_bytes()
    text = (SHARED / "bench/pods.json").read_bytes()
    pods = protobuf.loads(body)
    assert pods.to_dict() == json.loads(pods.to_json()) == json.loads(text)
    assert pods == k8s.from_json(text) == protobuf.loads(protobuf.dumps(pods))
    assert protobuf.loads(protobuf.dumps(k8s.from_json(text))) == pods
    for again in handled(lambda: protobuf.loads(body)):
        assert protobuf.dumps(again) == body


def test_an_edit_changes_only_its_own_field():
    body = (SHARED / "bench/pods.pb").read_bytes()
    pods = protobuf.loads(body)
    expected = message_class("io.k8s.api.core.v1.PodList")()
    expected.ParseFromString(open_envelope(body).raw)
    for ours, theirs in zip(pods.items[::7], expected.items[::7], strict=True):
        ours.spec.containers[0].tty = theirs.spec.containers[0].tty = True
        ours.spec.tolerations[0].key = theirs.spec.tolerations[0].key = "edited"
        ours.metadata.labels["new"] = theirs.metadata.labels["new"] = "label"
    assert expected.FromString(protobuf.encode(pods)) == expected


def numbers(location):
    source = kubernetes_source(str(location))
    downloads = Downloads({})
    documents = list(fetch(source, downloads))
    if source.version:
        spec = read_release(source, documents, downloads)
    else:
        spec = read_spec(source, documents, Downloads({}))
    return {
        (struct.id, field.wire): (field.numbers, field.boxed)
        for struct in spec.built_in.values()
        if struct.id not in unpublished_types()
        for field in struct.fields
    }


@pytest.mark.parametrize("version", ["1.30.0", "1.35.0", "1.36.0"])
def test_borrowed_numbers_are_those_of_the_releases_own_protos(version):
    read, borrowed = numbers(version), numbers(swagger(version))
    for (id_, wire), (path, _) in read.items():
        assert path or wire in ("apiVersion", "kind") or id_ == "version.v1.Info"
    wrong = {key for key in read if borrowed[key][0] and borrowed[key] != read[key]}
    assert not wrong
    assert (borrowed == read) == (version == "1.36.0")


SCALARS = {
    FieldDescriptor.TYPE_STRING: ("", "a", "é\0☃", "x" * 130),
    FieldDescriptor.TYPE_BYTES: (b"", b"\xff\0"),
    FieldDescriptor.TYPE_BOOL: (False, True),
    FieldDescriptor.TYPE_INT32: (0, 1, 128, 20000, -1, 2**31 - 1, -(2**31)),
    FieldDescriptor.TYPE_INT64: (0, 127, 2**31, -1, 2**63 - 1, -(2**63)),
    FieldDescriptor.TYPE_DOUBLE: (0.0, -0.0, 3.0, 0.1, 1e300),
}
RAW = b"{}", b'{"a":[1,null]}', b'{ "b": "\\u003c" }', b'"text"'
SPECIAL = {
    "Time": [{"seconds": n, "nanos": 0} for n in (0, -5, 2 * 10**9, 2**37)],
    "MicroTime": [{"seconds": n, "nanos": 999_000} for n in (0, -5, 2 * 10**9)],
    "Quantity": [{"string": "500m"}],
    "IntOrString": [
        {"type": 0, "intVal": -7, "strVal": ""},
        {"type": 1, "intVal": 0, "strVal": "http"},
    ],
    "RawExtension": [{"raw": raw} for raw in RAW],
    "JSON": [{"raw": raw} for raw in RAW],
    "FieldsV1": [{"Raw": raw} for raw in RAW],
    "JSONSchemaPropsOrBool": [{"allows": False}, {"allows": True, "schema": {}}],
    "JSONSchemaPropsOrArray": [{"schema": {"id": "a"}}, {"jSONSchemas": [{}, {}]}],
    "JSONSchemaPropsOrStringArray": [{"schema": {}}, {"property": ["a", "b"]}],
}


def fill(message, random, depth=0):
    """Sets random fields, to values that Go could have written."""
    message.SetInParent()
    if options := SPECIAL.get(message.DESCRIPTOR.name):
        message.CopyFrom(type(message)(**random.choice(options)))
        return message
    for field in message.DESCRIPTOR.fields:
        if random.random() > 0.7 / (1 + depth) or depth > 4:
            continue
        held, inner = getattr(message, field.name), field.message_type
        if inner and inner.GetOptions().map_entry:
            item = inner.fields_by_name["value"]
            for key in random.sample(["", "a", "é"], 2):
                if item.message_type:
                    fill(held[key], random, depth + 1)
                else:
                    held[key] = random.choice(SCALARS[item.type])
        elif field.is_repeated and inner:
            for _ in range(random.randint(1, 2)):
                fill(held.add(), random, depth + 1)
        elif field.is_repeated:
            held.extend(random.choices(SCALARS[field.type], k=2))
        elif inner:
            fill(held, random, depth + 1)
        else:
            setattr(message, field.name, random.choice(SCALARS[field.type]))
    return message


def test_random_messages_of_every_class_agree_with_google():
    random = Random(1)
    for struct in embedded_lock().graph.values():
        if struct.id.startswith(("version.v1.Info", "meta.v1.Table")):
            continue
        cls = getattr(module_of(k8s, struct.module), struct.name)
        theirs = message_class(struct.origin)
        for _ in range(3):
            expected = fill(theirs(), random)
            data = expected.SerializeToString()
            ours = protobuf.decode(cls, data)
            assert theirs.FromString(protobuf.encode(ours)) == expected, struct.id
            assert protobuf.encoded_len(ours) == len(data)
            assert ours == cls.from_dict(ours.to_dict())
            for field in expected.DESCRIPTOR.fields:
                is_plain = field.type in SCALARS and field.type != field.TYPE_BYTES
                if is_plain and field.name in ours.to_dict():
                    assert ours.to_dict()[field.name] == getattr(expected, field.name)


def test_merge_agrees_with_google():
    random = Random(2)
    theirs = message_class("io.k8s.api.core.v1.Pod")
    for _ in range(200):
        expected, more = fill(theirs(), random), fill(theirs(), random)
        first, second = expected.SerializeToString(), more.SerializeToString()
        ours = protobuf.decode(k8s.kind_class("v1", "Pod"), first)
        protobuf.merge(ours, second)
        expected.MergeFrom(more)
        assert theirs.FromString(protobuf.encode(ours)) == expected
        assert protobuf.decode(type(ours), first + second) == ours


def fuzz(seed, rounds):
    """Decodes damaged fixtures, and counts those that are still messages."""
    random, accepted = Random(seed), 0
    origins = {struct.id: struct.origin for struct in embedded_lock().graph.values()}
    for _, body in twins(k8s, FIXTURES):
        cls, raw = type(protobuf.loads(body)), open_envelope(body).raw
        module = cls.__module__.removeprefix("k8s_models.")
        theirs = message_class(origins[f"{module}.{cls.__name__}"])
        for _ in range(rounds):
            data = mutate(raw, random)
            try:
                ours = protobuf.decode(cls, data)
            except k8s.DecodeError:
                continue
            accepted += 1
            written = protobuf.encode(ours)
            assert protobuf.decode(cls, written) == ours
            try:
                rewritten = theirs.FromString(data).SerializeToString()
            except GoogleDecodeError:
                continue  # Go, too, takes padded varints that Google refuses.
            assert protobuf.decode(cls, rewritten).to_dict() == ours.to_dict()
    return accepted


def test_damaged_fixtures_are_refused_or_read_as_google_reads_them():
    assert fuzz(seed=3, rounds=60) > 300


def test_no_cut_of_a_body_is_mistaken_for_an_object():
    body = (FIXTURES / "core.v1.Service.pb").read_bytes()
    empty_tail = b"\x1a\0\x22\0"
    for size in range(len(body.removesuffix(empty_tail))):
        with pytest.raises(k8s.DecodeError):
            protobuf.loads(body[:size])
