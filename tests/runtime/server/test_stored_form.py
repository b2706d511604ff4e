"""Each default of a built-in type, held to the real server or to upstream's source."""

from fnmatch import fnmatchcase

import k8s_models as k8s
import pytest
from k8s_models._runtime.server.class_schemas import schema_of
from k8s_models._runtime.server.pairing import changes
from k8s_models._runtime.server.stored_form import stored

from kubetypes.graph.server_defaults import DEFAULTS
from tests.support.cluster import as_stored, everyday_objects
from tests.support.generating import module_of, succeed, tree

RECORDED = list(zip(everyday_objects(), as_stored(), strict=True))
"""What kube-apiserver 1.34 was given, and what it stored."""

_MATCHING = {"matchPolicy": "Equivalent", "namespaceSelector": {}, "objectSelector": {}}
_WEBHOOK = _MATCHING | {"failurePolicy": "Fail", "timeoutSeconds": 10}
UPSTREAM = [
    ("admissionregistration.v1.ValidatingWebhook", {}, _WEBHOOK),
    (
        "admissionregistration.v1.MutatingWebhook",
        {},
        _WEBHOOK | {"reinvocationPolicy": "Never"},
    ),
    ("admissionregistration.v1.RuleWithOperations", {}, {"scope": "*"}),
    ("admissionregistration.v1.ServiceReference", {}, {"port": 443}),
    (
        "admissionregistration.v1.MutatingAdmissionPolicySpec",
        {},
        {"failurePolicy": "Fail"},
    ),
    ("apiextensions.v1.ServiceReference", {}, {"port": 443}),
    ("apiregistration.v1.ServiceReference", {}, {"port": 443}),
    (
        "apiextensions.v1.CustomResourceDefinitionSpec",
        {},
        {"conversion": {"strategy": "None"}},
    ),
    (
        "apiextensions.v1.CustomResourceDefinitionNames",
        {"kind": "Db"},
        {"singular": "db", "listKind": "DbList"},
    ),
    ("apps.v1.RollingUpdateStatefulSetStrategy", {}, {"maxUnavailable": 1}),
    (
        "certificates.v1beta1.PodCertificateRequestSpec",
        {},
        {"maxExpirationSeconds": 86400},
    ),
    ("core.v1.Container", {}, {"imagePullPolicy": "IfNotPresent"}),
    (
        "core.v1.EphemeralContainer",
        {},
        {
            "imagePullPolicy": "IfNotPresent",
            "resources": {},
            "terminationMessagePath": "/dev/termination-log",
            "terminationMessagePolicy": "File",
        },
    ),
    ("core.v1.EphemeralContainer", {"image": "a"}, {"imagePullPolicy": "Always"}),
    ("core.v1.FileKeySelector", {}, {"optional": False}),
    ("core.v1.PersistentVolumeClaimSpec", {}, {"resources": {}}),
    ("core.v1.ImageVolumeSource", {}, {"pullPolicy": "IfNotPresent"}),
    ("core.v1.ImageVolumeSource", {"reference": "a"}, {"pullPolicy": "Always"}),
    (
        "flowcontrol.v1.ExemptPriorityLevelConfiguration",
        {},
        {"lendablePercent": 0, "nominalConcurrencyShares": 0},
    ),
    ("resource.v1.DeviceToleration", {}, {"operator": "Equal"}),
    ("resource.v1alpha3.ResourcePoolStatusRequestSpec", {}, {"limit": 100}),
    ("scheduling.v1alpha2.PodGroupSpec", {}, {"disruptionMode": "Pod"}),
    ("storage.v1.CSIDriverSpec", {}, {"preventPodSchedulingIfMissing": False}),
]
"""From `defaults.go` and `types.go`: what a 1.34 server cannot safely be asked for."""
IN_1_37 = {
    "scheduling.v1alpha3.CompositePodGroupSpec": {"disruptionMode": {"single": {}}},
    "scheduling.v1beta1.PodGroupSpec": {"disruptionMode": {"single": {}}},
}

_NOT_DEFAULTS = {
    "spec.clusterIPs",
    "spec.finalizers",
    "spec.ipFamilyPolicy",
    "spec.tolerations",
    "spec.priority",
    "spec.preemptionPolicy",
}
"""Admission or the registry adds these."""
_GATED = ("maxUnavailable", "preventPodSchedulingIfMissing", "stopSignal")
"""The server dropped these, as their gates were off."""


def node_of(value):
    return schema_of(k8s.kind_class(value["apiVersion"], value["kind"]))


@pytest.mark.parametrize(("given", "recorded"), RECORDED, ids=lambda it: it["kind"])
def test_the_stored_form_is_the_servers(given, recorded):
    given = given | {"metadata": given["metadata"] | {"name": "recorded"}}
    node = node_of(given)
    ours = k8s.without_server_fields(stored(given, node))
    # The server's spelling of JSON in an annotation is not the one that we compare.
    if "annotations" in recorded["metadata"] and node.id.startswith("autoscaling.v1"):
        recorded = recorded | {"metadata": stored(recorded, node)["metadata"]}
    assert [
        change[:3]
        for change in changes(recorded, ours, node)
        if ".".join(map(str, change.steps[:2])) not in _NOT_DEFAULTS
        if change.steps != ("metadata", "namespace") and change.old is not change.new
        if not (change.old is None and change.steps[-1] in _GATED)
    ] == []


@pytest.mark.parametrize(("id_", "given", "expected"), UPSTREAM, ids=str)
def test_the_defaults_in_upstreams_source(id_, given, expected):
    module, _, name = id_.rpartition(".")
    result = stored(given, schema_of(getattr(module_of(k8s, module), name)))
    assert {key: result.get(key) for key in expected} == expected


def test_the_defaults_of_kinds_that_1_37_adds():
    for id_, expected in IN_1_37.items():
        assert [DEFAULTS[key] for key in DEFAULTS if fnmatchcase(id_, key)] == [
            expected
        ]


def test_every_constant_default_has_a_case():
    tested = {(id_, key) for id_, _, expected in UPSTREAM for key in expected}
    tested |= {(id_, key) for id_, expected in IN_1_37.items() for key in expected}

    def note_added(given, recorded, node):
        if isinstance(recorded, list):
            for item, full in zip(given or [{}], recorded, strict=False):
                note_added(item, full, node.item)
        elif isinstance(recorded, dict) and node.id:
            given = given or {}
            tested.update((node.id, key) for key in recorded.keys() - given.keys())
            for key, part in recorded.items():
                note_added(given.get(key), part, node.fields[key])

    for given, recorded in RECORDED:
        note_added(given, recorded, node_of(given))
    assert [
        (pattern, key)
        for pattern, defaults in DEFAULTS.items()
        for key in defaults
        if not any(fnmatchcase(id_, pattern) for id_, name in tested if name == key)
    ] == []


def test_a_package_has_no_facts_of_types_that_it_lacks(tmp_path):
    succeed("generate", "-o", tmp_path, "--include=ConfigMap", "--features=drift")
    text = b"".join(code for name, code in tree(tmp_path).items() if ".py" in name)
    for word in (b"failurePolicy", b"backoffLimit", b"nodePort", b"stopSignal"):
        assert word not in text
