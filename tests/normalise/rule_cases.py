"""For each rule, a spec in which it alone decides what the first path is."""

from typing import NamedTuple

from tests.support.inlining import copy_of, plus, without
from tests.support.invented_text import (
    described,
    new_ending,
    new_second_sentence,
    other_words,
)
from tests.support.schemas import STRING, array


class Case(NamedTuple):
    rule: str
    properties: dict
    path: str
    class_: str = ""
    """Empty for a class of its own."""


def item(rule, key, schema, class_=""):
    return Case(rule, {key: array(schema)}, f"{key}[]", class_)


def single(rule, key, schema, class_=""):
    return Case(rule, {key: schema}, key, class_)


def core(name, *reword, **options):
    return described(f"core.v1.{name}", *reword, **options)


_HEADER = core("HTTPHeader", new_second_sentence)
_RENAMED = {"description": "OreSample holds what was dug up."}
_TRIMMED = without(core("SecurityContext"), "privileged", "runAsUser", "procMount")
_UNDESCRIBED_PROBE = plus(copy_of("core.v1.Probe"), ours=STRING)

CASES = [
    item("other-type-name", "pairs", core("HTTPHeader") | _RENAMED),
    single("cut-down", "securityContext", _TRIMMED),
    Case("own-spec", core("NFSVolumeSource")["properties"], "Widget.spec"),
    single("other-required", "header", _HEADER | {"required": ["name"]}),
    single(
        "other-required",
        "secretRef",
        core("LocalObjectReference", new_second_sentence) | {"required": ["name"]},
    ),
    single(
        "special-form",
        "volumeResourceRequirements",
        core("VolumeResourceRequirements", other_words),
    ),
    item("one-of-a-family", "conditions", described("apps.v1.DeploymentCondition")),
    single("obscure-type", "nodeRef", described("discovery.v1.ForNode")),
    Case(
        "expected-here",
        {"livenessProbe": _UNDESCRIBED_PROBE},
        "livenessProbe.exec",
        "core.v1.ExecAction",
    ),
    single("same-text", "header", _HEADER, "core.v1.HTTPHeader"),
    single("similar-text", "place", core("Affinity", new_ending), "core.v1.Affinity"),
    single("rare-fields", "place", copy_of("core.v1.Affinity"), "core.v1.Affinity"),
    item(
        "telling-name", "hostAliases", copy_of("core.v1.HostAlias"), "core.v1.HostAlias"
    ),
    single(
        "atomic-marker",
        "owner",
        copy_of("core.v1.LocalObjectReference"),
        "core.v1.LocalObjectReference",
    ),
    item(
        "unmistakable-shape",
        "tolerations",
        core("Toleration", other_words),
        "core.v1.Toleration",
    ),
]
