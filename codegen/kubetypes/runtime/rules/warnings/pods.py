"""Pods, and the templates of workloads."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import DNS_LABEL
from ...server.problems import Problem
from ..language import (
    Rule,
    Rules,
    get,
    must,
    on_create,
    select,
    since,
    unique,
)
from . import (
    CLAIM_SPEC,
    PLUGINS,
    WHOLE_BYTES,
    annotation,
    deprecated,
    gated,
    node_label,
    node_labels,
    plugin,
)

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution[]"
_CONTAINERS = "initContainers[] containers[]"
_ALPHA = "alpha.kubernetes.io"
_SYSCTLS = "use securityContext.sysctls"


def _profiles(prefix: str, release: str, field: str) -> Rule:
    """For the annotations that name a container's profile in place of `field`."""
    message = f"is a deprecated annotation; use securityContext.{field}"
    path = f"securityContext.{field}"

    def problems(pod: Object) -> Iterator[Problem]:
        annotations, spec = get(pod, "metadata.annotations"), pod.get("spec", {})
        for _, container in select(spec, _CONTAINERS) if annotations else ():
            key = f"{prefix}/{container.get('name')}"
            if key in annotations and not (get(container, path) or get(spec, path)):
                yield Problem(("metadata", "annotations", key), message, "deprecated")

    return since(release, problems)


def _selects_pods(term: Object) -> list[Problem]:
    if "labelSelector" in term:
        return []
    return [Problem(("labelSelector",), "is missing, so no pod matches", "required")]


_BYTES: Rule = {"memory ephemeral-storage": WHOLE_BYTES}
_SPEC: Rule = [
    {
        "nodeSelector": node_labels,
        "affinity.nodeAffinity": {
            f"{_REQUIRED}.nodeSelectorTerms[] {_PREFERRED}.preference": {
                "matchExpressions[].key": node_label
            }
        },
        "affinity.podAffinity affinity.podAntiAffinity": {
            f"{_REQUIRED}[] {_PREFERRED}.podAffinityTerm": _selects_pods
        },
        "tolerations[].operator": gated(
            "TaintTolerationComparisonOperators", "Gt", "Lt"
        ),
        "topologySpreadConstraints[]": [{"topologyKey": node_label}, _selects_pods],
        "volumes[]": [
            PLUGINS,
            {
                "flocker quobyte": plugin("1.22", "1.25"),
                "gitRepo": deprecated("1.11", "; clone in an init container"),
                "ephemeral.volumeClaimTemplate.spec": CLAIM_SPEC,
            },
        ],
        "imagePullSecrets[]": must(lambda secret: secret.get("name"), "has no name"),
        "terminationGracePeriodSeconds": must(
            lambda seconds: seconds >= 0, "is negative, and is taken as 1"
        ),
        _CONTAINERS: {"resources.limits resources.requests": _BYTES},
    },
    unique(
        "initContainers[].ports[].name containers[].ports[].name",
        what="port's name, which is the one that a Service or probe will get",
    ),
]
_POD: Rule = [
    annotation(f"scheduler.{_ALPHA}/critical-pod", "1.16", "use priorityClassName"),
    annotation(f"security.{_ALPHA}/sysctls", "1.11", _SYSCTLS),
    annotation(f"security.{_ALPHA}/unsafe-sysctls", "1.11", _SYSCTLS),
    annotation(
        f"seccomp.security.{_ALPHA}/pod",
        "1.27",
        "use securityContext.seccompProfile",
        unless_given="spec.securityContext.seccompProfile",
    ),
    _profiles(f"container.seccomp.security.{_ALPHA}", "1.27", "seccompProfile"),
    _profiles(
        "container.apparmor.security.beta.kubernetes.io", "1.30", "appArmorProfile"
    ),
    {"spec": _SPEC},
]
_HOSTNAME = on_create(
    {"metadata.name": must(DNS_LABEL.test, "is no DNS label, yet is part of hostnames")}
)
_WORKLOAD: Rule = [_HOSTNAME, {"spec.template": _POD}]

RULES: Rules = {
    "apps.v1.DaemonSet": {"spec.template": _POD},
    "apps.v1.Deployment": _WORKLOAD,
    "apps.v1.ReplicaSet": _WORKLOAD,
    "apps.v1.StatefulSet": {
        "spec.template": _POD,
        "spec.updateStrategy.type": gated("StatefulSetRecreateStrategy", "Recreate"),
        "spec.volumeClaimTemplates[].spec": CLAIM_SPEC,
    },
    "batch.v1.CronJob": [_HOSTNAME, {"spec.jobTemplate.spec.template": _POD}],
    "batch.v1.Job": _WORKLOAD,
    "core.v1.Pod": on_create(_HOSTNAME, _POD),
    "core.v1.PodTemplate": {"template": _POD},
    "core.v1.ReplicationController": _WORKLOAD,
}
