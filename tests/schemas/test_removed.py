"""The expected releases and replacements are those of upstream's deprecation guide."""

import json
import lzma

import pytest

from kubetypes.graph.release_tables import newest_release, served_kinds
from kubetypes.lock import embedded_lock
from kubetypes.schemas.removed import is_built_in_group, why_not_served
from tests.support.upstream import SHARED

FLOW = "flowcontrol.apiserver.k8s.io"


@pytest.mark.parametrize(
    ("api_version", "kind", "removed", "replacement"),
    [
        ("extensions/v1beta1", "Deployment", "1.16", "apps/v1"),
        ("extensions/v1beta1", "DeploymentList", "1.16", "apps/v1"),
        ("extensions/v1beta1", "NetworkPolicy", "1.16", "networking.k8s.io/v1"),
        ("apps/v1beta2", "StatefulSet", "1.16", "apps/v1"),
        ("extensions/v1beta1", "Ingress", "1.22", "networking.k8s.io/v1"),
        ("networking.k8s.io/v1beta1", "IngressClass", "1.22", "networking.k8s.io/v1"),
        (
            "apiregistration.k8s.io/v1beta1",
            "APIService",
            "1.22",
            "apiregistration.k8s.io/v1",
        ),
        ("events.k8s.io/v1beta1", "Event", "1.25", "events.k8s.io/v1"),
        ("policy/v1beta1", "PodDisruptionBudget", "1.25", "policy/v1"),
        ("policy/v1beta1", "PodSecurityPolicy", "1.25", "Pod Security Admission"),
        ("extensions/v1beta1", "PodSecurityPolicy", "1.16", "Pod Security Admission"),
        ("autoscaling/v2beta2", "HorizontalPodAutoscaler", "1.26", "autoscaling/v2"),
        # Its marker names v1beta3, which is gone too.
        (f"{FLOW}/v1beta1", "FlowSchema", "1.26", f"{FLOW}/v1"),
        ("storage.k8s.io/v1beta1", "CSIStorageCapacity", "1.27", "storage.k8s.io/v1"),
    ],
)
@pytest.mark.parametrize("release", ["1.36.0", "", "1.99.0"])
def test_a_removed_kind(api_version, kind, removed, replacement, release):
    assert why_not_served(api_version, kind, release) == (
        f"{api_version} {kind} was removed in Kubernetes {removed}; use {replacement}"
    )


@pytest.mark.parametrize(
    ("api_version", "kind", "release", "ending"),
    [
        (f"{FLOW}/v1beta1", "FlowSchema", "1.26.0", f"1.26; use {FLOW}/v1beta3"),
        ("extensions/v1beta1", "Ingress", "1.22.0", "1.22; use networking.k8s.io/v1"),
        (
            "extensions/v1beta1",
            "PodSecurityPolicy",
            "1.20.0",
            "1.16; use policy/v1beta1",
        ),
        ("settings.k8s.io/v1alpha1", "PodPreset", "1.36.0", "in Kubernetes 1.20"),
        (
            "policy/v1",
            "PodDisruptionBudget",
            "1.20.3",
            "1.21, not 1.20; use policy/v1beta1",
        ),
    ],
)
def test_the_advice_is_for_the_chosen_release(api_version, kind, release, ending):
    assert why_not_served(api_version, kind, release).endswith(ending)


def test_a_kind_that_a_release_beyond_the_table_lacks():
    last = newest_release()
    following = f"1.{int(last[2:]) + 1}"
    assert why_not_served("v1", "Pod", following).endswith(f"in Kubernetes {following}")
    assert why_not_served("v1", "Pod", "1.99.0").endswith(f"after Kubernetes {last}")


@pytest.mark.parametrize(
    "key",
    [("apps/v1", "Deploymnet"), ("v1", "Deployment"), ("v1", "Pod"), ("a.io/v1", "A")],
)
def test_it_explains_nothing_else(key):
    assert why_not_served(*key, "1.36.0") == ""


def test_it_explains_exactly_the_kinds_that_the_embedded_release_lacks():
    lock = embedded_lock()
    kinds = {(s.kind.api_version, s.kind.name) for s in lock.graph.values() if s.kind}
    for key in served_kinds():
        assert bool(why_not_served(*key, lock.release)) == (key not in kinds), key


def test_which_groups_are_built_in():
    assert all(map(is_built_in_group, ["", "extensions", "networking.k8s.io"]))
    others = ["gateway.networking.k8s.io", "snapshot.storage.k8s.io", "k8s.io"]
    assert not any(map(is_built_in_group, others))


@pytest.mark.upstream
def test_it_agrees_with_a_real_server_on_public_manifests():
    explained = 0
    with lzma.open(SHARED / "manifests.jsonl.xz") as lines:
        for row in map(json.loads, lines):
            key = row["object"]["apiVersion"], row["object"]["kind"]
            if why_not_served(*key, "1.34.3"):
                assert not row["accepted"], key
                explained += 1
    assert explained == 44
