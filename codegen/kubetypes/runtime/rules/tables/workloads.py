"""Deployments, StatefulSets, DaemonSets and ReplicaSets."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.json_values import Object
from ...selectors.matches import selects
from ...selectors.structured import read_label_selector
from ...server.names import DNS_LABEL
from ...server.problems import Problem
from ..checks import forbidden, one_of, only, required
from ..forms import COUNT_OR_PERCENTAGE, NOT_NEGATIVE, SHARE, count_of, or_empty
from ..rule_language import Rule, Rules, equals, must, on_create, since, when


def selects_template(spec: Object) -> Iterator[Problem]:
    try:
        selector = read_label_selector(spec.get("selector", {}))
    except ValueError:
        return  # The selector's own rules say what is wrong with it.
    if not selects(selector, spec.get("template", {})):
        yield Problem(("template", "metadata", "labels"), "must match the selector")


def _deadline_after_ready(spec: Object) -> Iterator[Problem]:
    if spec.get("progressDeadlineSeconds", 600) <= spec.get("minReadySeconds", 0):
        message = "must be more than minReadySeconds; it is 600 by default"
        yield Problem(("progressDeadlineSeconds",), message)


def _surges_or_replaces(update: Object) -> bool:
    surges = count_of(update.get("maxSurge", 0)) != 0
    return surges != (count_of(update.get("maxUnavailable", 1)) != 0)


_LONG_RUNNING: Rule = {
    "template.spec": [
        {"restartPolicy": only("Always")},
        forbidden("activeDeadlineSeconds"),
    ],
    "replicas minReadySeconds": NOT_NEGATIVE,
}
_WORKLOAD: Rule = [
    required("selector template"),
    {"selector": must(bool, "must not be empty")},
    selects_template,
    _LONG_RUNNING,
]
_NAMED_CLAIM: Rule = [
    required("metadata"),
    {"metadata": required("name"), "metadata.name": DNS_LABEL},
]

RULES: Rules = {
    "apps.v1.Deployment": required("spec"),
    "apps.v1.DeploymentSpec": [
        _WORKLOAD,
        {"revisionHistoryLimit": NOT_NEGATIVE},
        _deadline_after_ready,
    ],
    "apps.v1.DeploymentStrategy": when(
        equals("type", "Recreate"), forbidden("rollingUpdate")
    ),
    "apps.v1.RollingUpdateDeployment": [
        {"maxUnavailable": SHARE, "maxSurge": COUNT_OR_PERCENTAGE},
        must(
            lambda it: {count_of(it.get(k, 1)) for k in ("maxSurge", "maxUnavailable")}
            != {0},
            "must not have 0 for both maxSurge and maxUnavailable",
        ),
    ],
    "apps.v1.ReplicaSet": required("spec"),
    "apps.v1.ReplicaSetSpec": _WORKLOAD,
    "apps.v1.DaemonSet": required("spec"),
    "apps.v1.DaemonSetSpec": [_WORKLOAD, {"revisionHistoryLimit": NOT_NEGATIVE}],
    "apps.v1.DaemonSetUpdateStrategy": when(
        equals("type", "RollingUpdate", default="RollingUpdate"),
        {
            "rollingUpdate": [
                {"maxUnavailable maxSurge": SHARE},
                must(
                    _surges_or_replaces,
                    "must have 0 for just one of maxSurge and maxUnavailable",
                ),
            ]
        },
    ),
    "apps.v1.StatefulSet": [
        required("spec"),
        since("1.27", on_create({"metadata.name": DNS_LABEL})),
    ],
    "apps.v1.StatefulSetSpec": [
        _WORKLOAD,
        since("1.33", on_create({"serviceName": or_empty(DNS_LABEL)})),
        since("1.34", {"volumeClaimTemplates[]": _NAMED_CLAIM}),
        {"ordinals.start": NOT_NEGATIVE},
    ],
    "apps.v1.StatefulSetUpdateStrategy": [
        when(equals("type", "OnDelete"), forbidden("rollingUpdate")),
        {"rollingUpdate.partition": NOT_NEGATIVE},
    ],
    "apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy": since(
        "1.27", {"whenDeleted whenScaled": one_of("Retain", "Delete")}
    ),
    "core.v1.ReplicationController": required("spec"),
    "core.v1.ReplicationControllerSpec": [
        required("template"),
        lambda it: selects_template(
            it | {"selector": {"matchLabels": it.get("selector", {})}}
        ),
        _LONG_RUNNING,
    ],
}
