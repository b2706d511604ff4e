"""`drift` is empty exactly when the real server's apply changes nothing."""

from random import Random

import k8s_models as k8s
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cluster import (
    APPLY,
    as_stored,
    attempt,
    content,
    everyday_objects,
    named,
    path_of,
    send,
)
from tests.support.generating import generate
from tests.support.merging import BLEND, GROUP, blend_specs
from tests.support.upstream import CNPG_SAMPLES, MIRROR
from tests.support.workloads import deployment, edited, paths

pytestmark = pytest.mark.server

EDITS = ["remove", "null", "zero", "reverse"]


class Live:
    """An object that the manager `me` has applied."""

    def __init__(self, server, first, package=k8s):
        self.server, self.package = server, package
        self.cls = package.kind_class(first["apiVersion"], first["kind"])
        metadata = first["metadata"]
        namespace = metadata.get("namespace", "default")
        self.path = path_of(self.cls, metadata["name"], namespace)
        self.value = send(server, "PATCH", self.url("me"), first, APPLY)

    def url(self, manager):
        return f"{self.path}?force=true&fieldManager={manager}"

    def write(self, url, body, content_type=APPLY):
        reply = attempt(self.server, "PATCH", url, body, content_type)
        self.value = reply or self.value

    def mistakes(self, desired, manager="me"):
        """With no manager, the apply is a newcomer's, who owns nothing."""
        url = self.url(manager or "newcomer") + "&dryRun=All"
        result = attempt(self.server, "PATCH", url, desired, APPLY)
        if result is None:
            return []
        objects = (self.cls.from_dict(value) for value in (desired, self.value))
        found = self.package.drift(*objects, manager=manager)
        changes = content(result) != content(self.value)
        return [] if bool(found) == changes else [[*map(str, found)]]


@pytest.mark.parametrize("first", everyday_objects(), ids=lambda value: value["kind"])
def test_each_field_of_everyday_objects(server, first):
    live = Live(server, first)
    assert k8s.drift(first, live.value, manager="me") == []
    # Then the manager owns every default too, and lets go of one at a time.
    full = {key: part for key, part in content(live.value).items() if key != "status"}
    wrong = []
    for applied in (first, full):
        live.write(live.url("me"), applied)
        for path in paths(applied):
            for edit in EDITS[:3] if applied is full else EDITS[:1]:
                mistakes = live.mistakes(edited(applied, path, edit))
                wrong += [(applied is full, path, edit, found) for found in mistakes]
    assert not wrong, "\n".join(map(str, wrong))


def test_the_recorded_objects_are_what_the_server_stores(server):
    for first, recorded in zip(everyday_objects(), as_stored(), strict=True):
        cls = k8s.kind_class(first["apiVersion"], first["kind"])
        path = path_of(cls, None, first["metadata"].get("namespace", "default"))
        first["metadata"]["name"] = "recorded"
        reply = send(server, "POST", f"{path}?dryRun=All", first)
        assert k8s.without_server_fields(cls.from_dict(reply)).to_dict() == recorded


def assert_agrees_after_others_write(live, first, second, random):
    manager = random.choice(["other", "me"])
    if random.random() < 0.4:
        live.write(live.url("other"), random.choice([first, second]))
    elif random.random() < 0.4:
        url = f"{live.path}?fieldManager={manager}"
        live.write(url, second, "application/merge-patch+json")
    candidates = [first, second, live.value | {"metadata": first["metadata"]}]
    for base in random.choices(candidates, k=12):
        if its_paths := list(paths(base)):
            path = random.choice(its_paths)
            candidates.append(edited(base, path, random.choice(EDITS)))
    for desired in candidates:
        assert live.mistakes(desired) == [], desired
        assert live.mistakes(desired, None) == [], desired


@pytest.mark.parametrize("seed", range(20))
def test_random_deployments(server, seed):
    random = Random(seed)
    first = named(deployment(random, ""))
    second = deployment(random, first["metadata"]["name"])
    assert_agrees_after_others_write(Live(server, first), first, second, random)


@pytest.fixture(scope="module")
def custom(server, tmp_path_factory):
    server.install(BLEND)
    return generate(tmp_path_factory.mktemp("blend"), BLEND)


@settings(max_examples=30)
@given(blend_specs, blend_specs, st.integers())
def test_random_custom_resources(server, custom, one, other, seed):
    first = named({"apiVersion": f"{GROUP}/v1", "kind": "Blend", "spec": one})
    live = Live(server, first, custom)
    assert_agrees_after_others_write(live, first, first | {"spec": other}, Random(seed))


@pytest.mark.upstream
def test_cloudnativepg_samples_and_their_crds(server):
    crds = [
        yaml.safe_load(path.read_bytes())
        for path in sorted(MIRROR.glob("cloudnative-pg/*/v1.30.0/config/crd/bases/*"))
    ]
    server.install(*crds)
    for crd in crds:
        # In a group of its own, as another test may have installed it with changes.
        name = f"{crd['spec']['names']['plural']}.drift.example.com"
        spec = crd["spec"] | {"group": "drift.example.com"}
        twin = crd | {"metadata": crd["metadata"] | {"name": name}, "spec": spec}
        path = f"{path_of(type(k8s.from_dict(twin)))}?dryRun=All"
        assert k8s.drift(twin, send(server, "POST", path, twin)) == []
    random = Random(0)
    samples = [
        named(sample.to_dict() | {"metadata": {}})
        for path in sorted(CNPG_SAMPLES.glob("*.yaml"))
        for sample in k8s.load_yaml(path.read_bytes())
        if sample.GROUP == "postgresql.cnpg.io"
    ]
    assert len(samples) > 40
    for first in samples:
        live = Live(server, first)
        assert k8s.drift(first, live.value, manager="me") == []
        assert live.mistakes(first | {"status": {"phase": "a"}}) == []
        path = random.choice(list(paths(first)))
        assert live.mistakes(edited(first, path, "remove")) == []
