"""`parse` and `matches` against the server's `labelSelector` and `fieldSelector`."""

import json
from contextlib import suppress
from random import Random
from urllib.parse import urlencode

import pytest
from k8s_models import from_dict
from k8s_models.selectors import field, matches, parse, to_query

from tests.runtime.selectors import cases

pytestmark = pytest.mark.server

NAMESPACE = "namespaces/selectors"
CONFIG_MAPS, SECRETS = (f"/api/v1/{NAMESPACE}/{n}" for n in ("configmaps", "secrets"))


def create(server, path, name, labels=None, **members):
    body = {"metadata": {"name": name, "labels": labels}, **members}
    status, reply = server.request("POST", path, body)
    assert status == 201, reply
    return from_dict(json.loads(reply))


def listed(server, path, **query):
    """The names that the server selects, or None if it refuses the query."""
    status, reply = server.request("GET", f"{path}?{urlencode(query)}")
    assert status in (200, 400), reply
    items = json.loads(reply).get("items")
    return None if status == 400 else {item["metadata"]["name"] for item in items}


def selected(objects, query, *, fields):
    with suppress(ValueError):
        selector = parse(query, fields=fields)
        return {item.metadata.name for item in objects if matches(selector, item)}
    return None


@pytest.fixture(scope="module", autouse=True)
def _namespace(server):
    create(server, "/api/v1/namespaces", "selectors")


@pytest.fixture(scope="module")
def labelled(server):
    random = Random(3)
    sets = [cases.LABELS, {}, *(cases.random_labels(random) for _ in range(30))]
    return [create(server, CONFIG_MAPS, f"m{n}", s) for n, s in enumerate(sets)]


def test_the_tables_are_true(server, labelled):
    for expected, queries in cases.QUERIES.items():
        for query in queries:
            names = listed(server, CONFIG_MAPS, labelSelector=query)
            assert ("m0" in names) is expected, query
    for query in cases.INVALID_QUERIES:
        assert listed(server, CONFIG_MAPS, labelSelector=query) is None, query
    for query in cases.INVALID_FIELD_QUERIES:
        assert listed(server, SECRETS, fieldSelector=query) is None, query


def test_random_label_queries(server, labelled):
    random = Random(4)
    for query in (cases.random_query(random) for _ in range(400)):
        names = listed(server, CONFIG_MAPS, labelSelector=query)
        assert selected(labelled, query, fields=False) == names, query
        if names is not None:
            assert listed(server, CONFIG_MAPS, labelSelector=to_query(query)) == names


def test_random_field_queries(server):
    random = Random(5)
    types = ["a", "a,b", "a=b", "=", "\\", "a\\,", "!=", " a", "!"]
    secrets = [create(server, SECRETS, f"s{n}", type=t) for n, t in enumerate(types)]
    for n, value in enumerate(types):
        query = to_query(field("type") == value)
        assert listed(server, SECRETS, fieldSelector=query) == {f"s{n}"}
    for _ in range(400):
        query = ",".join(
            "type"
            + random.choice(["=", "==", "!=", "!="])
            + "".join(
                random.choices([*"aab\\,=! ", "\\,", "\\="], k=random.randint(0, 3))
            )
            for _ in range(random.randint(1, 2))
        )
        names = listed(server, SECRETS, fieldSelector=query)
        # The server also refuses the paths that a Secret lacks, as a class does.
        assert selected(secrets, query, fields=True) == names, query


POD = {"containers": [{"name": "a", "image": "a"}]}
CONTROLLER = {"template": {"metadata": {"labels": {"a": "b"}}, "spec": POD}}
EVENT = {"involvedObject": {"namespace": "selectors"}}


@pytest.mark.parametrize(
    ("path", "bodies", "fields"),
    [
        (
            f"/api/v1/{NAMESPACE}/pods",
            [{"spec": POD}, {"spec": POD | {"nodeName": "a", "hostNetwork": True}}],
            "spec.nodeName spec.host spec.hostNetwork spec.serviceAccountName"
            " status.phase status.podIP status.nominatedNodeName",
        ),
        (
            f"/api/v1/{NAMESPACE}/events",
            [
                EVENT | {"reportingComponent": "a"},
                EVENT | {"reportingComponent": "a", "source": {"component": "b"}},
            ],
            "source reportingComponent reason involvedObject.kind",
        ),
        (
            f"/api/v1/{NAMESPACE}/replicationcontrollers",
            [{"spec": CONTROLLER}],
            "status.replicas",
        ),
        (
            f"/apis/batch/v1/{NAMESPACE}/jobs",
            [{"spec": {"template": {"spec": POD | {"restartPolicy": "Never"}}}}],
            "status.successful",
        ),
    ],
    ids=["pods", "events", "controllers", "jobs"],
)
def test_each_kinds_own_fields(server, path, bodies, fields):
    objects = [create(server, path, f"o{n}", **body) for n, body in enumerate(bodies)]
    for name in fields.split():
        for value in "", "a", "b", "0", "true", "false", "Pending":
            query = f"{name}={value}"
            names = listed(server, path, fieldSelector=query)
            assert selected(objects, query, fields=True) == names, query
