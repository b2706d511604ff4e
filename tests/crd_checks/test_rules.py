"""Each rule, with no server. `test_against_server` holds the same cases to one."""

import base64
import json
import random

import pytest

from kubetypes.crd_checks import crd_problems
from tests.crd_checks.cases import (
    CREATES,
    PAIR,
    SPEC,
    UPDATES,
    changed,
    grouped,
    keyed,
    node,
    problems,
    set_of,
    version,
)
from tests.crd_checks.mistakes import slots
from tests.support.generating import refuse, write_yaml


def blamed(data, old=None):
    """The first path, if any."""
    return next((".".join(map(str, p.steps)) for p in problems(data, old)), None)


def by_path(value):
    return value[-40:] if isinstance(value, str) else ""


@pytest.mark.parametrize(("data", "path"), CREATES, ids=by_path)
def test_a_create(data, path):
    assert blamed(data) == path


@pytest.mark.parametrize(("data", "path"), UPDATES, ids=by_path)
def test_an_update(data, path):
    assert blamed(data, changed({})) == path


def test_a_version_that_was_ever_stored_must_stay():
    new = changed({"spec.versions": [version("v2", True)]})
    old = changed({"spec.versions": [version("v1"), version("v2", True)]})
    assert blamed(new, old) is None
    (problem,) = problems(new, old | {"status": {"storedVersions": ["v1", "v2"]}})
    assert "must keep v1" in problem.message


@pytest.mark.parametrize(
    "data",
    [
        changed({SPEC: set_of(PAIR)}),
        changed({SPEC: keyed(PAIR, "a")}),
        changed({"spec.preserveUnknownFields": True}),
        grouped("a.k8s.io"),
    ],
)
def test_an_update_may_keep_what_an_old_server_let_in(data):
    assert blamed(data) and not blamed(data, data)


def test_an_update_may_not_keep_any_other_fault():
    data = changed({SPEC: {}})
    assert blamed(data, data) == f"{SPEC}.type"


SERVICE = {"name": "a", "namespace": "b"}


def converting(client, versions=("v1",), strategy="Webhook"):
    webhook = {"clientConfig": client, "conversionReviewVersions": list(versions)}
    return changed({"spec.conversion": {"strategy": strategy, "webhook": webhook}})


# These come from the server's source. A server would dial the webhook, so none is sent.
@pytest.mark.parametrize(
    ("data", "ending"),
    [
        (converting({"url": "https://example.com:8443/a"}), None),
        (converting({"service": SERVICE | {"path": "/a/b/", "port": 65535}}), None),
        (converting({"service": SERVICE}, strategy="None"), "clientConfig"),
        (changed({"spec.conversion.strategy": "Webhook"}), "webhook"),
        (
            converting({"url": "https://example.com", "service": SERVICE}),
            "service",
        ),
        (converting({"url": "http://example.com"}), "url"),
        (converting({"url": "https://me@example.com"}), "url"),
        (converting({"url": "https://example.com/?a"}), "url"),
        (converting({"service": SERVICE | {"name": ""}}), "name"),
        (converting({"service": SERVICE | {"path": "a"}}), "path"),
        (converting({"service": SERVICE | {"path": "/a//b"}}), "path"),
        (converting({"service": SERVICE | {"port": 0}}), "port"),
        (converting({"service": SERVICE | {"port": 65536}}), "port"),
        (converting({"service": SERVICE}, ["v2"]), "conversionReviewVersions"),
        (converting({"service": SERVICE}, ["v1", "v1"]), "1"),
        (converting({"service": SERVICE}, ["v1", "V2"]), "1"),
    ],
    ids=by_path,
)
def test_conversion(data, ending):
    path = blamed(data)
    assert (path and path.rpartition(".")[2]) == ending


def test_a_placeholder_cannot_replace_a_certificate():
    real, placeholder = (
        converting({"service": SERVICE, "caBundle": base64.b64encode(text).decode()})
        for text in (b"-----BEGIN CERTIFICATE-----", b"\n")
    )
    assert blamed(placeholder, real).endswith("caBundle")
    assert not (blamed(placeholder) or blamed(placeholder, placeholder))


def test_any_value_in_any_place_gives_problems_and_no_error():
    junk = [None, 7, 0.5, "", "x", True, [], [None], [7], [{}], {}, {"x": None}]
    starts = [data for data, _ in CREATES] + [converting({"service": SERVICE})] * 9
    rng, refused = random.Random(1), 0
    for _ in range(1500):
        data = json.loads(json.dumps(rng.choice(starts)))
        holder, key = rng.choice([*slots(data)])
        holder[key] = rng.choice(junk)
        refused += bool(crd_problems(data, node(), rng.choice([None, data, starts[0]])))
    assert refused > 500


def test_the_crd_command_prints_none_that_fails(tmp_path):
    data = changed({f"{SPEC}.requried": ["a"], "metadata.name": "widgets"})
    message = refuse("crd", write_yaml(tmp_path / "crd.yaml", data))
    assert "crd.yaml: widgets: metadata.name: must be the plural" in message
    assert "spec.requried: the schema has no such field" in message
