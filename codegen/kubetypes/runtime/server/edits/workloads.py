"""Workloads and their autoscalers."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from ...model.quantity import canonical_quantity
from ...model.reading import Object
from . import (
    Edits,
    at,
    drop,
    drop_annotations,
    drop_where,
    fill,
    objects,
    zeros_are_unset,
)

_GENERATION = "deprecated.daemonset.template.generation"
_JOB_LABELS = [
    prefix + name
    for prefix in ("", "batch.kubernetes.io/")
    for name in ("controller-uid", "job-name")
]
# Version 1 of an autoscaler keeps the later fields in annotations. Other versions drop
# them all, and every version drops those that it takes for status.
_ALPHA = "autoscaling.alpha.kubernetes.io/"
_METRICS, _BEHAVIOR = f"{_ALPHA}metrics", f"{_ALPHA}behavior"
_STATUS = "conditions current-metrics scale-down-tolerance scale-up-tolerance"
_AS_STATUS = [_ALPHA + name for name in _STATUS.split()]


def _rolling(strategy: Object) -> None:
    if strategy.get("type") in (None, "RollingUpdate"):
        fill(strategy, "rollingUpdate", {})


def _rolling_if_untyped(strategy: Object) -> None:
    if "type" not in strategy:
        fill(strategy, "rollingUpdate", {})


def _drop_generation(daemons: Object, _: object) -> None:
    drop_annotations(daemons, _GENERATION)


def _keep_generation(daemons: Object, live: Object) -> None:
    drop_annotations(daemons, _GENERATION)
    if (number := at(live, "metadata", "annotations", _GENERATION)) is not None:
        daemons["metadata"].setdefault("annotations", {})[_GENERATION] = number


def _controller(controller: Object) -> None:
    labels = at(controller, "spec", "template", "metadata", "labels")
    fill(controller["metadata"], "labels", labels)
    fill(controller["spec"], "selector", labels)


def _job(job: Object) -> None:
    """A template of a Job gets none of these."""
    spec = job["spec"]
    fill(job["metadata"], "labels", at(spec, "template", "metadata", "labels"))
    if "parallelism" not in spec:
        fill(spec, "completions", 1)
    fill(spec, "parallelism", 1)
    fill(spec, "completionMode", "NonIndexed")
    fill(spec, "suspend", False)
    fill(spec, "manualSelector", False)
    fill(spec, "backoffLimit", 2**31 - 1 if "backoffLimitPerIndex" in spec else 6)
    replaced = "Failed" if "podFailurePolicy" in spec else "TerminatingOrFailed"
    fill(spec, "podReplacementPolicy", replaced)


def _export_job(job: Object, _: object) -> None:
    if not at(job, "spec", "manualSelector"):
        drop(job.get("spec"), "selector")
        for holder in (job, at(job, "spec", "template")):
            drop_where(at(holder, "metadata"), "labels", lambda key: key in _JOB_LABELS)


def _behavior(behavior: Object) -> None:
    def policy(unit: str, value: int) -> Object:
        return {"type": unit, "value": value, "periodSeconds": 15}

    for up in objects(behavior.setdefault("scaleUp", {})):
        fill(up, "selectPolicy", "Max")
        fill(up, "stabilizationWindowSeconds", 0)
        fill(up, "policies", [policy("Pods", 4), policy("Percent", 100)])
    for down in objects(behavior.setdefault("scaleDown", {})):
        fill(down, "selectPolicy", "Max")
        fill(down, "policies", [policy("Percent", 100)])


def _first_autoscaler(autoscaler: Object) -> None:
    """Gives the JSON in its annotations one spelling."""
    spec = autoscaler["spec"]
    annotations = autoscaler["metadata"].get("annotations", {})
    drop(annotations, *_AS_STATUS)
    if behavior := _take_json(annotations, _BEHAVIOR, dict):
        _behavior(behavior)
        annotations[_BEHAVIOR] = json.dumps(behavior, sort_keys=True)
    metrics = _take_json(annotations, _METRICS, list)
    if targets := [*filter(lambda target: target is not None, map(_cpu, metrics))]:
        spec["targetCPUUtilizationPercentage"] = targets[0]
    if others := [metric for metric in metrics if _cpu(metric) is None]:
        annotations[_METRICS] = json.dumps(others, sort_keys=True)
    else:
        fill(spec, "targetCPUUtilizationPercentage", 80)


def _later_autoscaler(autoscaler: Object) -> None:
    drop_annotations(autoscaler, _METRICS, _BEHAVIOR, *_AS_STATUS)


def _export_autoscaler(autoscaler: Object, _: object) -> None:
    drop_annotations(autoscaler, *_AS_STATUS)


def _cpu(metric: Any) -> Any:
    is_cpu = at(metric, "resource", "name") == "cpu"
    return at(metric, "resource", "targetAverageUtilization") if is_cpu else None


def _take_json(annotations: Object, key: str, kind: type) -> Any:
    """Removes the annotation, and gives its JSON, or else an empty `kind`."""
    with suppress(TypeError, ValueError, RecursionError):
        parsed = json.loads(annotations.pop(key, ""), object_hook=_as_go_reads)
        if isinstance(parsed, kind):
            return parsed
    return kind()


def _as_go_reads(members: Object) -> Object:
    result: Object = {}
    for key, part in members.items():
        name = key[:1].lower() + key[1:]
        if part is not None and name.endswith(("Value", "tolerance")):
            part = canonical_quantity(part)
        if part not in (None, "", "0"):
            result[name] = part
    return result


EDITS = {
    "apps.*.DaemonSet": Edits(updated=_keep_generation, exported=_drop_generation),
    "apps.*.DaemonSetUpdateStrategy": Edits(_rolling),
    "apps.*.DeploymentStrategy": Edits(_rolling),
    "apps.*.StatefulSetUpdateStrategy": Edits(_rolling_if_untyped),
    "autoscaling.v1.HorizontalPodAutoscaler": Edits(
        _first_autoscaler, exported=_export_autoscaler
    ),
    "autoscaling.*.HorizontalPodAutoscaler": Edits(_later_autoscaler),
    "autoscaling.*.HorizontalPodAutoscalerBehavior": Edits(_behavior),
    "batch.v1.Job": Edits(_job, exported=_export_job),
    "batch.v1.PodFailurePolicyOnPodConditionsPattern": zeros_are_unset("status"),
    "core.v1.ReplicationController": Edits(_controller),
}
