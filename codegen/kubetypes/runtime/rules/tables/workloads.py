"""Deployments, StatefulSets, DaemonSets and ReplicaSets."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import DNS_LABEL
from ...server.problems import Problem, missing
from ..forms import (
    COUNT_OR_PERCENTAGE,
    NOT_NEGATIVE,
    SHARE,
    count_of,
    or_empty,
    selects_template,
    without,
)
from ..language import (
    CheckedAs,
    Defaulted,
    Rule,
    Rules,
    Stored,
    Unchecked,
    before,
    equals,
    forbidden,
    get,
    in_whole,
    must,
    on_create,
    one_of,
    only,
    required,
    select,
    since,
    unless,
    when,
)

_ROLLING = "maxSurge maxUnavailable"


def _deadline_after_ready(spec: Object) -> Iterator[Problem]:
    if spec.get("progressDeadlineSeconds", math.inf) <= spec.get("minReadySeconds", 0):
        message = "must be more than minReadySeconds, even when left to its default"
        yield Problem(("progressDeadlineSeconds",), message)


def _zeros(update: Object) -> int:
    """How many of the two bounds are 0. A release with no `maxSurge` does not surge."""
    return sum(count_of(update.get(key, 0)) == 0 for key in _ROLLING.split())


def _as_pods_get_it(spec: Object) -> Object:
    """A StatefulSet's pods are given a host name, and a volume for each claim."""
    if (pod := get(spec, "template.spec")) is None:
        return spec
    claims = {
        name: {"name": name, "persistentVolumeClaim": {"claimName": name}}
        for _, name in select(spec, "volumeClaimTemplates[].metadata.name")
        if DNS_LABEL.test(name)
    }
    volumes = [claims.pop(own.get("name"), own) for own in pod.get("volumes", ())]
    pod = without(pod, "hostname", "subdomain")
    pod["volumes"] = [*volumes, *claims.values()]
    return spec | {"template": spec["template"] | {"spec": pod}}


def _controller_selector(spec: Object) -> Iterator[Problem]:
    """With no selector, the template's labels are used."""
    selector = spec.get("selector") or get(spec, "template.metadata.labels")
    if "template" in spec and not selector:
        yield missing("selector")
    labels: Object = {"matchLabels": selector or {}}
    yield from selects_template(spec | {"selector": labels})


_KIND: Rule = [Stored(fixed="spec.selector"), required("spec")]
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
    in_whole(selects_template),
    _LONG_RUNNING,
]
_NAMED_CLAIM: Rule = [
    required("metadata"),
    {"metadata": required("name"), "metadata.name": DNS_LABEL},
]

RULES: Rules = {
    "apps.v1.Deployment": _KIND,
    "apps.v1.DeploymentSpec": [
        _WORKLOAD,
        {"revisionHistoryLimit": NOT_NEGATIVE},
        Defaulted("progressDeadlineSeconds"),
        _deadline_after_ready,
    ],
    "apps.v1.DeploymentStrategy": when(
        equals("type", "Recreate"), forbidden("rollingUpdate")
    ),
    "apps.v1.RollingUpdateDeployment": [
        Defaulted(_ROLLING),
        {"maxUnavailable": SHARE, "maxSurge": COUNT_OR_PERCENTAGE},
        must(
            lambda update: _zeros(update) < 2,
            "must not have 0 for both maxSurge and maxUnavailable",
        ),
    ],
    "apps.v1.ReplicaSet": _KIND,
    "apps.v1.ReplicaSetSpec": _WORKLOAD,
    "apps.v1.DaemonSet": _KIND,
    "apps.v1.DaemonSetSpec": [_WORKLOAD, {"revisionHistoryLimit": NOT_NEGATIVE}],
    "apps.v1.DaemonSetUpdateStrategy": unless(
        equals("type", "OnDelete"),
        {
            "rollingUpdate": [
                {_ROLLING: SHARE},
                must(
                    lambda update: _zeros(update) == 1,
                    "must have 0 for just one of maxSurge and maxUnavailable",
                ),
            ]
        },
    ),
    "apps.v1.RollingUpdateDaemonSet": Defaulted(_ROLLING),
    "apps.v1.StatefulSet": [
        Stored(
            fixed="spec.selector spec.serviceName spec.podManagementPolicy",
            update=lambda update: update.fixed(
                "spec.volumeClaimTemplates", "apiVersion kind status"
            ),
        ),
        required("spec"),
        since("1.27", on_create({"metadata.name": DNS_LABEL})),
    ],
    "apps.v1.StatefulSetSpec": [
        CheckedAs(_as_pods_get_it),
        before("1.34", Unchecked("template volumeClaimTemplates")),
        _WORKLOAD,
        since("1.33", on_create({"serviceName": or_empty(DNS_LABEL)})),
        since("1.34", {"volumeClaimTemplates[]": _NAMED_CLAIM}),
        {"ordinals.start": NOT_NEGATIVE},
    ],
    "apps.v1.StatefulSetUpdateStrategy": [
        when(equals("type", "OnDelete"), forbidden("rollingUpdate")),
        {
            "rollingUpdate.partition": NOT_NEGATIVE,
            "rollingUpdate.maxUnavailable": [
                SHARE,
                must(lambda share: count_of(share) != 0, "must not be 0"),
            ],
        },
    ],
    "apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy": {
        "whenDeleted whenScaled": one_of("Retain", "Delete")
    },
    "apps.*.ControllerRevision": Stored(bare_finalizers=True),
    "core.v1.ReplicationController": [Stored(), required("spec")],
    "core.v1.ReplicationControllerSpec": [
        required("template"),
        in_whole(_controller_selector),
        _LONG_RUNNING,
    ],
}
