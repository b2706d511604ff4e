"""What the server warns of, by kind. This module has what the tables share."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.quantity import parse_quantity
from ...model.reading import Object
from ...server.problems import Problem, inside
from ..language import Check, Rule, get, must, since, without_gate

_NODE_LABELS = {
    "beta.kubernetes.io/arch": "kubernetes.io/arch",
    "beta.kubernetes.io/os": "kubernetes.io/os",
    "beta.kubernetes.io/instance-type": "node.kubernetes.io/instance-type",
    "failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
    "failure-domain.beta.kubernetes.io/zone": "topology.kubernetes.io/zone",
    "node-role.kubernetes.io/master": "node-role.kubernetes.io/control-plane",
    "scheduler.alpha.kubernetes.io/preferAvoidPods": "taints and tolerations",
}


def deprecated(release: str, more: str) -> Rule:
    message = f"is deprecated since {release}{more}"
    return since(release, must(lambda _: False, message, "deprecated"))


def deprecated_value(value: str, remedy: str) -> Check:
    return must(
        lambda it: it != value, f"{value} is deprecated; {remedy}", "deprecated"
    )


def gated(gate: str, *values: str) -> Rule:
    """Enum values that need a feature gate. A cluster may have turned it on."""
    message = f"is refused unless the cluster turns on the feature gate {gate}"
    return without_gate(gate, must(lambda it: it not in values, message, "unsupported"))


def plugin(release: str, removed: str) -> Rule:
    return deprecated(release, f", and does not work from {removed}")


def annotation(key: str, release: str, remedy: str, unless_given: str = "") -> Rule:
    """Warned of from `release`, unless the field at `unless_given` overrides it."""
    message = f"is a deprecated annotation; {remedy}"
    problems = (Problem(("metadata", "annotations", key), message, "deprecated"),)

    def check(value: Object) -> Sequence[Problem]:
        is_there = key in get(value, "metadata.annotations", ())
        return problems if is_there and not get(value, unless_given) else ()

    return since(release, check)


def node_label(key: str) -> list[Problem]:
    if key not in _NODE_LABELS:
        return []
    message = f"is a deprecated label of nodes; use {_NODE_LABELS[key]}"
    return [Problem((), message, "deprecated")]


def node_labels(labels: Object) -> list[Problem]:
    return [problem for key in labels for problem in inside(key, node_label(key))]


WHOLE_BYTES = must(
    lambda amount: parse_quantity(amount) % 1 == 0,
    "is not a whole number of bytes; m means thousandths, and M millions",
)
ONE_POD_MODE = {"accessModes[]": gated("ReadWriteOncePod", "ReadWriteOncePod")}
CLAIM_SPEC: Rule = {
    **ONE_POD_MODE,
    "resources.requests.storage resources.limits.storage": WHOLE_BYTES,
}
PLUGINS: Rule = {
    "photonPersistentDisk": plugin("1.11", "1.16"),
    "scaleIO": plugin("1.16", "1.22"),
    "storageos": plugin("1.22", "1.25"),
    "glusterfs": plugin("1.25", "1.26"),
    "cephfs rbd": plugin("1.28", "1.31"),
}
"""The volume plugins that are warned of both in a pod and in a PersistentVolume."""
