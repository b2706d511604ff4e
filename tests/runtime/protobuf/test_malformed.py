"""Bad bytes give a DecodeError with a path, and nothing else."""

import tracemalloc
from contextlib import suppress

import k8s_models as k8s
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from k8s_models import protobuf
from k8s_models.apiextensions.v1 import JSONSchemaProps
from k8s_models.apps.v1 import ControllerRevision
from k8s_models.cnpg.v1 import Cluster
from k8s_models.core.v1 import Pod, PodSecurityContext, Probe, ServicePort, Volume
from k8s_models.meta.v1 import ObjectMeta, WatchEvent

from tests.support.wire import field, message, varint

CUT = "the data ends in the middle of a value"


def nested(levels, wrap):
    data = b""
    for _ in range(levels):
        data = wrap(data)
    return data


def envelope(api_version, kind, *more):
    return b"k8s\0" + message((1, [(1, api_version), (2, kind)]), *more)


def revision(text):
    return field(2, [(1, text)])


@pytest.mark.parametrize(
    ("cls", "data", "path", "reason"),
    [
        (Pod, field(1, b"\x0a\x05ab") + field(2, []), "metadata.name", CUT),
        (Pod, b"\x12" + varint(2**63), "spec", CUT),
        (Pod, b"\x0a", "metadata", CUT),
        (Pod, b"\x80", "", CUT),
        (Pod, field(2, [(2, []), (2, [(1, b"\xff")])]), "spec.containers[1].name", "8"),
        (Pod, field(1, [(11, [(1, "k"), (2, b"\xff")])]), "metadata.labels.k", "UTF-8"),
        (Pod, field(1, [(14, "a"), (14, b"\xff")]), "metadata.finalizers[1]", "UTF-8"),
        (Pod, field(1, [(1, 5)]), "metadata.name", "cannot have wire type 0"),
        (Pod, field(1, b"\x38" + b"\xff" * 11), "metadata.generation", "10 bytes"),
        (Pod, b"\0\0", "", "does not start a protobuf field"),
        (Pod, b"\x7f\0", "", "does not start a protobuf field"),
        (Pod, b"\x7c", "", "never began"),
        (Pod, b"\x7b\x74", "", "never began"),
        (Pod, b"\x7b" * 1000, "", "nested deeper"),
        (Pod, protobuf.dumps(Pod()), "", "loads reads that"),
        (Volume, field(2, [(2, b"\x0a\x05")]), "emptyDir.medium", CUT),
        (Volume, field(2, 1), "", "cannot have wire type 0"),
        (ObjectMeta, field(8, [(1, 2**60)]), "creationTimestamp", "years 1 to 9999"),
        (ServicePort, field(4, [(1, 2)]), "targetPort", "neither"),
        (PodSecurityContext, field(4, b"\x80") + b"\x10\0", "supplementalGroups", CUT),
        (JSONSchemaProps, field(9, 1.5)[:-1], "maximum", CUT),
        (JSONSchemaProps, field(9, float("inf")), "maximum", "JSON has no inf"),
        (ControllerRevision, revision("1e999"), "data", "invalid JSON"),
        (ControllerRevision, revision("{"), "data", "invalid JSON"),
        (ControllerRevision, revision("NaN"), "data", "invalid JSON"),
        (ControllerRevision, revision("[" * 200 + "]" * 200), "data", "nested deeper"),
        (ControllerRevision, revision("[" * 10**5), "data", "nested deeper"),
        (WatchEvent, revision(envelope("v1", "WatchEvent", (2, ""))), "object", "hold"),
        (Cluster, b"", "", "no protobuf form"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_error_says_where_and_what(cls, data, path, reason):
    with pytest.raises(k8s.DecodeError) as caught:
        protobuf.decode(cls, data)
    assert caught.value.path.replace("[0]", "") == path
    assert reason in caught.value.reason


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "does not start with"),
        (b'{"kind": "Status"}', "from_json reads JSON"),
        (envelope("v1", "Pod"), "holds no message"),
        (envelope("v1", "Pod", (2, ""), (3, "gzip")), "holds 'gzip'"),
        (envelope("", "", (2, [(1, []), (2, [])])), "names no kind"),
        (envelope("v1", "Pood", (2, "")), "did you mean 'Pod'"),
        (envelope(Cluster.API_VERSION, "Cluster", (2, "")), "no protobuf form"),
    ],
)
def test_bad_envelopes(data, problem):
    with pytest.raises(k8s.DecodeError, match=problem):
        protobuf.loads(data)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda inner: field(28, inner),
        lambda inner: field(25, inner),
        lambda inner: field(24, [(1, inner)]),
        lambda inner: field(24, [(2, inner)]),
        lambda inner: field(29, [(1, "k"), (2, inner)]),
        lambda inner: field(32, [(1, "k"), (2, [(1, inner)])]),
    ],
)
def test_the_depth_limit_is_that_of_json(wrap):
    accepted = []
    for levels in (74, 75, 149, 150, 2000):
        try:
            schema = protobuf.decode(JSONSchemaProps, nested(levels, wrap))
        except k8s.DecodeError as error:
            assert "nested deeper" in error.reason
        else:
            assert JSONSchemaProps.from_dict(schema.to_dict()).to_json()
            assert protobuf.encode(schema) == nested(levels, wrap)
            accepted.append(levels)
    assert accepted in ([74], [74, 75, 149])


def test_nesting_does_not_multiply_memory():
    data = field(4, "x" * 2**20)
    for _ in range(140):
        data = field(28, data)
    protobuf.decode(JSONSchemaProps, b"")
    tracemalloc.start()
    try:
        protobuf.decode(JSONSchemaProps, data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * len(data)


scalars = st.integers(0, 2**64 - 1) | st.binary(max_size=4) | st.just(1.5)
messages = st.recursive(
    st.just([]),
    lambda inner: st.lists(st.tuples(st.integers(1, 33), inner | scalars), max_size=4),
)


@settings(max_examples=300)
@given(messages, st.binary(max_size=3))
def test_whatever_decodes_can_be_written_and_read_again(fields, tail):
    for cls in (Pod, Volume, Probe, ObjectMeta, JSONSchemaProps, WatchEvent):
        for data in (message(*fields), message(*fields) + tail):
            instance = k8s.default(cls)
            with suppress(k8s.DecodeError):
                instance = protobuf.decode(cls, data)
            written = protobuf.encode(instance)
            assert protobuf.encode(protobuf.decode(cls, written)) == written
