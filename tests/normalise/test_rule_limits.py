"""Where the rules stop: copies that only just bind, and lookalikes that nearly do."""

import pytest

from tests.normalise.rule_cases import core
from tests.support.inlining import copy_of, plus, without
from tests.support.invented_text import (
    bound,
    described,
    new_ending,
    new_second_sentence,
    other_words,
)
from tests.support.schemas import STRING, array


def bare(name):
    return copy_of(f"core.v1.{name}")


def requiring(schema, *wires):
    return schema | {"required": [*wires]}


COPIES = {
    "a whole kind": ("template", core("PersistentVolumeClaim")),
    "a large type that requires more": (
        "tolerations",
        requiring(bare("Toleration"), "key"),
    ),
    "a generator that requires nothing": ("hostAliases", requiring(bare("HostAlias"))),
    "rare fields with a pattern": (
        "resourceFieldRef",
        requiring(bare("ResourceFieldSelector")),
    ),
    "one of a family, with its comment": (
        "tests",
        described("meta.v1.LabelSelectorRequirement", item=True),
    ),
    "reworded, under a compound name": (
        "userInfo",
        described("authentication.v1.UserInfo", new_ending),
    ),
    "reworded, with many plain values": (
        "grant",
        described("rbac.v1.RoleBinding", new_ending),
    ),
    "half reworded, under its name": (
        "capabilities",
        plus(
            core("Capabilities"),
            add=core("Capabilities", new_ending)["properties"]["add"],
        ),
    ),
}

LOOKALIKES = {
    "in other words, and not exact": (
        "volumeMounts",
        without(core("VolumeMount", other_words), "recursiveReadOnly"),
    ),
    "undescribed, small and outside core.v1 and meta.v1": (
        "userInfo",
        copy_of("authentication.v1.UserInfo"),
    ),
    "reworded, small and named by one word": (
        "capabilities",
        core("Capabilities", new_ending),
    ),
    "cut down further in": (
        "args",
        plus(
            core("EnvVar"),
            valueFrom=without(
                core("EnvVarSource"), "configMapKeyRef", "fieldRef", "resourceFieldRef"
            ),
        ),
    ),
    "obscure, under a part of its name": (
        "rollingUpdate",
        described("apps.v1.RollingUpdateStatefulSetStrategy", new_second_sentence),
    ),
    "obscure, under one word": (
        "ingress",
        described("networking.v1.IngressTLS", new_second_sentence),
    ),
    "reworded, under any compound name": (
        "sshKeys",
        core("SecretProjection", new_ending),
    ),
    "undescribed, under any name": ("relatedObjects", bare("KeyToPath")),
    "atomic, but large": ("remedy", bare("ObjectReference")),
    "atomic, but outside core.v1 and meta.v1": (
        "paramKind",
        copy_of("admissionregistration.v1.ParamKind"),
    ),
    "in other words, under a common name": (
        "status",
        described("batch.v1.CronJobStatus", other_words),
    ),
}


@pytest.mark.parametrize(("key", "schema"), COPIES.values(), ids=COPIES)
def test_a_copy(key, schema):
    assert bound({key: array(schema)})[f"{key}[]"].same_as


@pytest.mark.parametrize(("key", "schema"), LOOKALIKES.values(), ids=LOOKALIKES)
def test_a_lookalike(key, schema):
    assert not bound({key: array(schema)})[f"{key}[]"].same_as


def test_a_kind_s_own_spec_binds_only_if_it_is_long():
    assert bound(bare("PodSpec")["properties"])["Widget.spec"].same_as
    scaling = copy_of("autoscaling.v2.HorizontalPodAutoscalerSpec")
    assert not bound(scaling["properties"])["Widget.spec"].same_as


def test_a_parent_s_word_outweighs_what_a_copy_requires():
    probe = plus(
        bare("Probe"), ours=STRING, exec=requiring(bare("ExecAction"), "command")
    )
    assert bound({"probe": probe})["probe.exec"].same_as == "core.v1.ExecAction"


def test_a_small_type_in_other_words_is_not_taken_on_its_parent_s_word():
    probe = plus(core("Probe"), ours=STRING, exec=core("ExecAction", other_words))
    assert not bound({"probe": probe})["probe.exec"].same_as
