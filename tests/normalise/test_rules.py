"""Each rule decides a case, on invented descriptions, and lookalikes bind nothing."""

import pytest

from kubetypes.normalise.binding import rules
from tests.normalise.rule_cases import CASES, core
from tests.support.generating import REPO
from tests.support.inlining import copy_of, plus, without
from tests.support.invented_text import (
    bound,
    described,
    first_sentence,
    new_ending,
    new_second_sentence,
    other_words,
)
from tests.support.schemas import STRING, array, obj

LABELS = {"type": "object", "additionalProperties": STRING}
LABELS_ONLY = {"labels": LABELS, "annotations": LABELS}
EMBEDDED_METADATA = LABELS_ONLY | {
    "name": STRING,
    "namespace": STRING,
    "finalizers": array(STRING),
}


def name_of(rule):
    return rule.__name__.replace("_", "-")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_rule_decides_its_case_and_is_cited(case, monkeypatch):
    struct = bound(case.properties)[case.path]
    assert struct.same_as == case.class_
    assert f"(rule {case.rule})" in struct.why
    for listed in "OBJECTIONS", "PROOFS":
        others = [rule for rule in getattr(rules, listed) if name_of(rule) != case.rule]
        monkeypatch.setattr(rules, listed, others)
    assert bound(case.properties)[case.path].same_as != case.class_


def test_each_rule_has_a_case_a_reason_and_a_line_in_the_manual():
    manual = (REPO / "docs/sharing.md").read_text()
    for rule in (*rules.OBJECTIONS, *rules.PROOFS):
        assert name_of(rule) in {case.rule for case in CASES}
        assert rule.__doc__
        assert f"| `{name_of(rule)}` |" in manual


@pytest.mark.parametrize("key", ["secretRef", "clusterRef", "os", "nodeRef", "user"])
@pytest.mark.parametrize(
    "id_", ["core.v1.PodOS", "discovery.v1.ForNode", "flowcontrol.v1.UserSubject"]
)
def test_half_a_sentence_does_not_bind_a_reference(key, id_):
    assert not bound({key: described(id_, new_ending)})[key].same_as


@pytest.mark.parametrize(
    ("key", "id_"),
    [
        ("httpHeaders", "core.v1.HTTPHeader"),
        ("sysctls", "core.v1.Sysctl"),
        ("imagePullSecrets", "core.v1.LocalObjectReference"),
        ("matchExpressions", "meta.v1.LabelSelectorRequirement"),
        ("conditions", "core.v1.PodCondition"),
        ("secretKeyRef", "core.v1.SecretKeySelector"),
    ],
)
def test_a_lookalike_in_other_words_keeps_its_class(key, id_):
    assert not bound({key: array(described(id_, other_words))})[f"{key}[]"].same_as


@pytest.mark.parametrize("key", ["requirements", "matchExpressions", "filters"])
def test_nothing_tells_one_undescribed_requirement_from_another(key):
    schema = copy_of("meta.v1.LabelSelectorRequirement")
    assert not bound({key: array(schema)})[f"{key}[]"].same_as


def test_ports_without_descriptions_could_be_any_of_four():
    port = obj(copy_of("core.v1.EndpointPort")["properties"], required=["port"])
    assert not bound({"ports": array(port)})["ports[]"].same_as


def test_one_shared_sentence_beside_an_undescribed_field_proves_nothing():
    half = plus(core("Sysctl"), value=STRING)
    assert not bound({"pair": half})["pair"].same_as


def test_a_reference_cut_to_its_first_sentences_is_no_role():
    schema = core("TypedLocalObjectReference", first_sentence)
    assert bound({"to": schema})["to"].same_as == "core.v1.TypedLocalObjectReference"


def test_a_part_of_a_type_with_a_word_of_its_own_is_not_told_by_its_name():
    part = without(copy_of("core.v1.HTTPGetAction"), "httpHeaders")
    assert bound({"httpGet": part})["httpGet"].same_as == "core.v1.HTTPGetAction"
    ours = plus(part, scheme=STRING | {"description": other_words("")})
    assert not bound({"httpGet": ours})["httpGet"].same_as


def test_a_tie_binds_nothing():
    struct = bound({"rules": copy_of("core.v1.PodAffinity")})["rules"]
    assert struct.why == "nothing tells PodAffinity from PodAntiAffinity (rule tie)"


@pytest.mark.parametrize("key", ["tolerations", "devicePluginTolerations"])
@pytest.mark.parametrize("reword", [str, new_second_sentence, new_ending, None])
def test_a_pod_s_tolerations_are_no_device_s(key, reword):
    schema = core("Toleration", reword) if reword else copy_of("core.v1.Toleration")
    assert bound({key: array(schema)})[f"{key}[]"].same_as == "core.v1.Toleration"


def test_a_device_s_tolerations_are_no_pod_s():
    request = plus(described("resource.v1.ExactDeviceRequest"), ours=STRING)
    alone = described("resource.v1.DeviceToleration", item=True)
    structs = bound({"exactly": request, "tolerations": array(alone)})
    for path in "exactly.tolerations[]", "tolerations[]":
        assert structs[path].same_as == "resource.v1.DeviceToleration"


def test_a_trimmed_parent_tells_rivals_apart_and_proves_nothing():
    claim = without(core("PersistentVolumeClaimSpec"), "volumeName", "dataSource")
    assert (
        bound({"claim": claim})["claim.resources"].same_as
        == "core.v1.VolumeResourceRequirements"
    )
    context = without(copy_of("core.v1.SecurityContext"), "privileged", "runAsUser")
    assert not bound({"rights": context})["rights.capabilities"].same_as


def test_a_small_old_copy_is_none_in_a_crd_that_is_up_to_date():
    old = {"resources": without(core("ResourceRequirements", new_ending), "claims")}
    assert bound(old)["resources"].same_as == "core.v1.ResourceRequirements"
    struct = bound(old | {"place": core("Affinity")})["resources"]
    assert not struct.same_as
    assert "(rule too-old)" in struct.why


def test_metadata_binds_only_as_generators_cut_it():
    structs = bound(
        {"metadata": obj(EMBEDDED_METADATA), "podMetadata": obj(LABELS_ONLY)}
    )
    assert structs["metadata"].same_as == "meta.v1.ObjectMeta"
    assert not structs["podMetadata"].same_as


@pytest.mark.parametrize("key", ["sidecars", "helpers"])
def test_an_undescribed_container_of_an_older_release_is_no_ephemeral_one(key):
    schema = without(copy_of("core.v1.Container"), "restartPolicyRules")
    assert bound({key: array(schema)})[f"{key}[]"].same_as == "core.v1.Container"


@pytest.mark.parametrize("is_described", [False, True])
@pytest.mark.parametrize(
    ("key", "id_", "held"),
    [
        ("scheduling", "node.v1.Scheduling", "tolerations[]"),
        ("podScheduling", "node.v1.Scheduling", "tolerations[]"),
        ("metric", "autoscaling.v2.MetricIdentifier", "selector"),
        ("workers", "autoscaling.v2.MetricIdentifier", "selector"),
    ],
)
def test_holding_a_core_type_does_not_make_a_copy(key, id_, held, is_described):
    schema = described(id_, other_words) if is_described else copy_of(id_)
    structs = bound({key: schema})
    assert not structs[key].same_as
    assert structs[f"{key}.{held}"].same_as


def test_a_small_type_that_holds_a_core_one_binds_word_for_word():
    structs = bound({"metric": described("autoscaling.v2.MetricIdentifier")})
    assert structs["metric"].same_as == "autoscaling.v2.MetricIdentifier"


@pytest.mark.parametrize("key", ["image", "buildImage", "lastStatus"])
def test_one_undescribed_field_needs_a_name_that_says_so(key):
    assert not bound({key: copy_of("core.v1.ImageVolumeStatus")})[key].same_as


def test_an_atomic_name_and_namespace_need_not_be_a_secret_s():
    reference = copy_of("core.v1.SecretReference")
    structs = bound({"stack": reference, "tlsSecret": reference})
    assert not structs["stack"].same_as
    assert structs["tlsSecret"].same_as == "core.v1.SecretReference"


@pytest.mark.parametrize("cut", [{}, EMBEDDED_METADATA])
def test_a_creation_time_patched_into_nested_metadata_unbinds_nothing(cut):
    metadata = obj(cut | {"creationTimestamp": STRING | {"nullable": True}})
    volume = copy_of("core.v1.Volume")
    claim = volume["properties"]["ephemeral"]["properties"]["volumeClaimTemplate"]
    claim["properties"]["metadata"] = metadata
    assert bound({"volumes": array(volume)})["volumes[]"].same_as == "core.v1.Volume"
