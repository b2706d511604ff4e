import base64
import json
import random

import k8s_models as k8s
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubetypes.convert.expressions import lines, plain
from tests.convert.converting import (
    MODELS,
    assert_black,
    assert_lint_free,
    convert,
    objects_of,
    written_by,
)
from tests.support.generating import refuse, run
from tests.support.objects import POD


def kind(name, api_version="v1", **fields):
    return {"apiVersion": api_version, "kind": name, **fields}


def created(text):
    return kind("Pod", metadata={"creationTimestamp": text}, spec={"containers": []})


CLAIM = {"metadata": {"name": "data"}}
READABLE = [
    POD,
    kind("Pod", metadata={"creationTimestamp": None, "x": [None]}, extra={"a": 1e22}),
    kind("Pod", spec={"containers": [{"image": "a"}, None], "priority": 3.0}),
    kind("Pod", spec={"containers": None, "dnsPolicy": "Newer"}),
    kind("Pod", metadata={"labels": {"a": None}}),
    created("2027-01-02T03:00:00Z"),
    created("2027-01-02T03:04:05+02:00"),
    created("2027-01-02T03:04:05.120Z"),
    kind("Event", eventTime="2027-01-02T03:04:05.000006Z"),
    kind("Event", "events.k8s.io/v1", eventTime="2027-01-02T03:04:05Z"),
    kind("Event", "events.k8s.io/v1", eventTime="2027-01-02T00:00:00.000000Z"),
    kind("Secret", data={"a": "aGk=", "b": ""}),
    kind("Secret", metadata={"name": "a"}, data={"a": "aG\nk="}),
    kind("ConfigMap", data={"run.sh": 'set -e \n\techo """$A\\"', "名": "前" * 40}),
    kind("Pool", "example.com/v1", metadata={"name": "a"}, spec={"size": None}),
    kind("DeleteOptions", "apps/v1"),
    kind("WatchEvent", type="ADDED", object={}),
    kind("Status", metadata={"continue": "a"}),
    kind(
        "StatefulSet",
        "apps/v1",
        spec={"volumeClaimTemplates": [CLAIM, kind("PersistentVolumeClaim", **CLAIM)]},
    ),
    kind("Cluster", "postgresql.cnpg.io/v1", spec={"instances": 1, "env": []}),
]


def test_it_reads_as_a_person_would_write_it():
    settings = kind("ConfigMap", metadata={"name": "a"}, data={"ini": "[a]\nb = 1\n"})
    service = kind("Service", spec={"clusterIP": "None", "ports": [{"port": 80}]})
    assert convert(settings, service).stdout == '''\
from k8s_models import Resource
from k8s_models.core.v1 import ConfigMap, Service, ServicePort, ServiceSpec
from k8s_models.meta.v1 import ObjectMeta

objects: list[Resource] = [
    ConfigMap(
        metadata=ObjectMeta(name="a"),
        data={
            "ini": """\\
[a]
b = 1
""",
        },
    ),
    Service(spec=ServiceSpec(cluster_ip="None", ports=[ServicePort(port=80)])),
]
'''


def test_what_the_package_reads_is_equal_formatted_and_typed(tmp_path):
    source = convert(*READABLE).stdout
    assert written_by(source) == READABLE
    assert objects_of(source) == [k8s.from_dict(d, unknown="keep") for d in READABLE]
    assert "import Event as EventsV1Event" in source
    assert "datetime(2027, 1, 2, 3, 0, tzinfo=UTC)" in source
    assert_black(source)
    assert_lint_free(source, tmp_path)


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (kind("Pod", spec={"priority": "1"}), "<stdin>:1: spec.priority: expected"),
        (created("yesterday"), "creationTimestamp: expected an RFC 3339 time"),
        (kind("Secret", data={"a": "<password>"}), "so it is Unstructured"),
        (kind("Secret", data={"a": "aG\nk="}, type=1), "so it is Unstructured"),
        (kind("Pool", metadata={"name": 1}), "the package has no Pool in v1"),
    ],
)
def test_an_invalid_object_is_kept_with_a_note(data, note):
    result = convert(data)
    assert written_by(result.stdout) == [data]
    assert note in result.stderr and "<password>" not in result.stderr


def test_a_secret_stays_in_base64():
    data = {"password": base64.b64encode(b"hunter2").decode()}
    assert "hunter2" not in convert(kind("Secret", data=data)).output


def nested(levels, **fields):
    schema = {}
    for _ in range(levels):
        schema = {"not": schema, **fields}
    spec = {"versions": [{"schema": {"openAPIV3Schema": schema}}]}
    return kind("CustomResourceDefinition", "apiextensions.k8s.io/v1", spec=spec)


def test_a_deep_object_compiles_or_is_refused():
    for data in nested(140), nested(87, title=None):
        assert written_by(convert(data).stdout) == [data]
    too_deep = json.dumps(nested(88, title=None))
    assert "180 nested brackets" in refuse("convert", "--from", MODELS, stdin=too_deep)


def test_no_objects():
    result = run("convert", "--from", MODELS, stdin="# nothing\n")
    assert objects_of(result.stdout) == [] and "holds no object" in result.stderr


TEXT = st.text("\"'\\\n\r\t\0 #{}aNxF\x85\u202e\u2028é前😀") | st.text()
VALUES = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=12,
)


@settings(max_examples=200)
@given(VALUES)
def test_any_value_stays_itself(value):
    source = "\n".join(lines(plain([value]), "objects = ", "", "\n"))
    assert objects_of(source) == [value]
    assert_black(source)


def damaged(value, chance):
    """With parts left out, added, made null or given another type."""
    if chance.random() < 0.08:
        others = [None, 1, 2.5, True, "a\nb", "2027-01-02t03:04:05z", [], {}, [None]]
        return chance.choice(others)
    if isinstance(value, list):
        return [damaged(item, chance) for item in value]
    if isinstance(value, dict):
        kept = [key for key in value if chance.random() > 0.1]
        extra = {"new-field": None} if chance.random() < 0.1 else {}
        return {key: damaged(value[key], chance) for key in kept} | extra
    return value


def test_seeded_random_objects():
    chance, objects = random.Random(13), []
    for data in READABLE * 20:
        fields = {key: damaged(value, chance) for key, value in data.items()}
        objects.append(fields | kind(data["kind"], data["apiVersion"]))
    source = convert(*objects).stdout
    assert written_by(source) == objects
    assert_black(source)
