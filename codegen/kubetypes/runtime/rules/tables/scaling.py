"""Autoscalers and disruption budgets."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ...model.quantity import parse_quantity
from ...model.reading import Object
from ...server.names import DNS_LABEL, PATH_SEGMENT
from ...server.problems import Problem
from ..forms import NOT_NEGATIVE, POSITIVE, POSITIVE_AMOUNT, RESOURCE_NAME, SHARE
from ..language import (
    Rule,
    Rules,
    Stored,
    Unchecked,
    at_least_one,
    at_most_one,
    between,
    equals,
    exactly_one,
    must,
    on_create,
    one_of,
    required,
    since,
    unless_stored,
    when,
    with_gate,
    without_gate,
)

_METRICS = {
    "Resource": "resource",
    "ContainerResource": "containerResource",
    "Pods": "pods",
    "Object": "object",
    "External": "external",
}
_REFERENCE: Rule = [required("kind name"), {"kind name": PATH_SEGMENT}]
_USAGE: Rule = [
    required("name"),
    {"target": exactly_one("averageUtilization averageValue")},
]


def _names_group(target: Object) -> Iterator[Problem]:
    group, _, _ = target.get("apiVersion", "").rpartition("/")
    if "/" in group or not (group or target.get("kind") == "ReplicationController"):
        yield Problem(("apiVersion",), "must be a group and a version, as in apps/v1")


def _replica_range(spec: Object) -> Iterator[Problem]:
    if spec.get("maxReplicas", math.inf) < spec.get("minReplicas", 0):
        yield Problem(("maxReplicas",), "must not be less than minReplicas")


def _wakes_from_zero(spec: Object) -> Iterator[Problem]:
    types = {metric.get("type") for metric in spec.get("metrics", ())}
    if spec.get("minReplicas") == 0 and types.isdisjoint(("Object", "External")):
        yield Problem(
            ("minReplicas",), "can be 0 only with an Object or External metric"
        )


_AUTOSCALER: Rule = [
    without_gate("HPAScaleToZero", unless_stored({"minReplicas": POSITIVE})),
    {
        "maxReplicas": POSITIVE,
        "minReplicas": NOT_NEGATIVE,
        "scaleTargetRef": _REFERENCE,
    },
    _replica_range,
    with_gate("HPAScaleToZero", _wakes_from_zero),
    since("1.34", on_create({"scaleTargetRef": _names_group})),
]

RULES: Rules = {
    "autoscaling.*.HorizontalPodAutoscaler": [Stored(), required("spec")],
    "autoscaling.v1.HorizontalPodAutoscalerSpec": [
        _AUTOSCALER,
        {"targetCPUUtilizationPercentage": POSITIVE},
    ],
    "autoscaling.v2.HorizontalPodAutoscalerSpec": _AUTOSCALER,
    "autoscaling.v2.MetricSpec": [
        {"type": one_of(*_METRICS)},
        [when(equals("type", name), required(key)) for name, key in _METRICS.items()],
        at_most_one(" ".join(_METRICS.values())),
    ],
    "autoscaling.v2.ResourceMetricSource": _USAGE,
    "autoscaling.v2.ContainerResourceMetricSource": [
        _USAGE,
        {"container": DNS_LABEL, "name": RESOURCE_NAME},
    ],
    "autoscaling.v2.PodsMetricSource": {"target": required("averageValue")},
    "autoscaling.v2.ObjectMetricSource": {
        "describedObject": _REFERENCE,
        "target": at_least_one("value averageValue"),
    },
    "autoscaling.v2.ExternalMetricSource": {
        "target": exactly_one("value averageValue")
    },
    "autoscaling.v2.MetricIdentifier": [
        Unchecked("selector"),
        required("name"),
        {"name": PATH_SEGMENT},
    ],
    "autoscaling.v2.MetricTarget": {
        "type": one_of("Utilization", "Value", "AverageValue"),
        "value averageValue": POSITIVE_AMOUNT,
        "averageUtilization": POSITIVE,
    },
    "autoscaling.v2.HPAScalingRules": {
        "stabilizationWindowSeconds": between(0, 3600),
        "tolerance": must(lambda it: parse_quantity(it) >= 0, "must not be negative"),
        "selectPolicy": one_of("Max", "Min", "Disabled"),
    },
    "autoscaling.v2.HPAScalingPolicy": {
        "type": one_of("Pods", "Percent"),
        "value": POSITIVE,
        "periodSeconds": between(1, 1800),
    },
    "policy.v1.PodDisruptionBudgetSpec": [
        at_most_one("minAvailable maxUnavailable"),
        {"minAvailable maxUnavailable": SHARE},
    ],
}
