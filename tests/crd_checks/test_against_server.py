"""The verdicts on CRDs are the server's."""

import json
import random
import tarfile
from http.client import RemoteDisconnected

import pytest

from kubetypes.sources.documents import parse
from tests.crd_checks.cases import CREATES, UPDATES, changed, problems
from tests.crd_checks.mistakes import with_mistake
from tests.support.upstream import OPERATORS, SHARED

pytestmark = pytest.mark.server

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


def refusal(server, crd, method="POST"):
    """The server's message in a dry run, or nothing."""
    assert "webhook" not in json.dumps(crd["spec"].get("conversion")).lower()
    name = f"/{crd['metadata']['name']}" if method == "PUT" else ""
    url = f"{CRDS}{name}?dryRun=All&fieldValidation=Strict"
    try:
        status, body = server.request(method, url, crd)
    except RemoteDisconnected:
        return "The server's handler panicked."
    # Another test may have installed it.
    return "" if status in (200, 201, 409) else json.loads(body)["message"]


def crds_in(content):
    """Without their conversion, as the server would dial a webhook."""
    for document in parse(content, "file"):
        document.data["spec"].pop("conversion", None)
        yield document.data


def operators_crds():
    files = sorted(OPERATORS.rglob("*.y*ml"))
    return [crd for file in files for crd in crds_in(file.read_bytes())]


def test_the_cases_of_each_rule(server):
    wrong = [
        (path, message or crd)
        for crd, path in CREATES
        if bool(message := refusal(server, crd)) != bool(path)
    ]
    assert wrong == []


def test_the_cases_of_updates(server):
    own = {"metadata.name": "widgets.updates.example", "spec.group": "updates.example"}
    server.install(changed(own))
    stored = json.loads(server.request("GET", f"{CRDS}/{own['metadata.name']}")[1])
    for crd, path in UPDATES:
        new = changed(own, crd) | {"metadata": stored["metadata"]}
        assert bool(refusal(server, new, "PUT")) == bool(path), path
        assert bool(problems(new, stored)) == bool(path), path


@pytest.mark.upstream
@pytest.mark.parametrize("seed", [1])
def test_seeded_mistakes(server, seed):
    rng = random.Random(seed)
    small = [crd for crd in operators_crds() if len(json.dumps(crd)) < 30_000]
    valid = [crd for crd in small if not refusal(server, crd)]
    caught, missed, false_alarms = 0, [], []
    for _ in range(1000):
        crd = with_mistake(rng.choice(valid), rng)
        theirs, ours = refusal(server, crd), problems(crd)
        if theirs and ours:
            caught += 1
        elif theirs:
            missed.append(theirs)
        elif ours:
            false_alarms.append(ours)
    print(*(f"missed: {message[-300:]!r}" for message in missed), sep="\n")
    print(f"caught {caught} of {caught + len(missed)}")
    assert false_alarms == []
    assert caught > 9 * len(missed) and caught > 400


@pytest.mark.upstream
def test_no_false_alarm_on_public_crds(server):
    crds = operators_crds()
    with tarfile.open(SHARED / "catalog.tar.xz") as catalog:
        for member in catalog:
            if member.name.endswith(".yaml"):
                crds += crds_in(catalog.extractfile(member).read())
    assert len(crds) > 1000
    for crd in crds:
        # The catalog has a file for each version, most of which are not for storage.
        if len(versions := crd["spec"]["versions"]) == 1:
            versions[0]["storage"] = True
    alarms = [(crd, found) for crd in crds if (found := problems(crd))]
    print(f"{len(alarms)} of {len(crds)} have problems")
    assert [found for crd, found in alarms if not refusal(server, crd)] == []
