"""Containers, with their ports, mounts, probes and hooks."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import DNS_LABEL, matching
from ...server.problems import Problem
from ..forms import (
    NO_PARENT,
    NOT_NEGATIVE,
    PORT,
    PORT_NAME,
    PORT_OR_NAME,
    POSITIVE,
    RELATIVE_PATH,
)
from ..language import (
    Rule,
    Rules,
    at_most,
    at_most_one,
    equals,
    exactly_one,
    forbidden,
    given,
    in_whole,
    must,
    one_of,
    only,
    required,
    select,
    since,
    unique,
    unless,
    when,
    with_gate,
    without_gate,
)

_ONE_WAY_MOUNTS: Rule = {
    "volumeMounts[].mountPropagation": must(
        lambda mode: mode != "Bidirectional", "must not be Bidirectional"
    )
}
_NOT_ZERO: Rule = [required("seconds"), {"seconds": POSITIVE}]


def _devices_stand_alone(container: Object) -> Iterator[Problem]:
    if "volumeDevices" in container:
        used = {name for _, name in select(container, "volumeMounts[].name")}
        for steps, name in select(container, "volumeDevices[].name"):
            if name in used:
                yield Problem(steps, "is already a mount or a device", "duplicate")
            used.add(name)


RULES: Rules = {
    "core.v1.Container": [
        required("name image"),
        {
            "name": DNS_LABEL,
            "livenessProbe.successThreshold startupProbe.successThreshold": only(1),
            "readinessProbe": forbidden("terminationGracePeriodSeconds"),
        },
        unique("ports[].name"),
        unique("volumeMounts[].mountPath volumeDevices[].devicePath"),
        _devices_stand_alone,
        unique("resizePolicy[].resourceName"),
        with_gate(
            "ContainerRestartRules",
            when(given("restartPolicyRules"), required("restartPolicy")),
            {
                "restartPolicy": one_of("Always", "OnFailure", "Never"),
                "restartPolicyRules": at_most(20),
            },
        ),
        in_whole(unless(equals("securityContext.privileged", True), _ONE_WAY_MOUNTS)),
    ],
    "core.v1.ContainerRestartRule": [
        required("action exitCodes"),
        {"action": one_of("Restart", "RestartAllContainers")},
        without_gate(
            "RestartAllContainersOnContainerExits", {"action": only("Restart")}
        ),
    ],
    "core.v1.ContainerRestartRuleOnExitCodes": {
        "operator": one_of("In", "NotIn"),
        "values": at_most(255),
    },
    "core.v1.ContainerPort": {"containerPort hostPort": PORT, "name": PORT_NAME},
    "core.v1.ContainerResizePolicy": {
        "resourceName": one_of("cpu", "memory"),
        "restartPolicy": one_of("NotRequired", "RestartContainer"),
    },
    "core.v1.VolumeMount": [
        required("name mountPath"),
        at_most_one("subPath subPathExpr"),
        {"subPath subPathExpr": RELATIVE_PATH},
        {"recursiveReadOnly": one_of("Disabled", "IfPossible", "Enabled")},
        when(
            equals("recursiveReadOnly", "IfPossible", "Enabled"),
            required("readOnly"),
            {"mountPropagation": only("None")},
        ),
    ],
    "core.v1.VolumeDevice": [required("name devicePath"), {"devicePath": NO_PARENT}],
    "core.v1.Probe": [
        exactly_one("exec httpGet tcpSocket grpc"),
        {
            "initialDelaySeconds timeoutSeconds periodSeconds": NOT_NEGATIVE,
            "successThreshold failureThreshold": NOT_NEGATIVE,
            "terminationGracePeriodSeconds": POSITIVE,
        },
    ],
    "core.v1.LifecycleHandler": exactly_one("exec httpGet tcpSocket sleep"),
    "core.v1.ExecAction": required("command"),
    "core.v1.HTTPGetAction": {"port": PORT_OR_NAME},
    "core.v1.TCPSocketAction": {"port": PORT_OR_NAME},
    "core.v1.GRPCAction": {"port": PORT},
    "core.v1.SleepAction": [
        {"seconds": NOT_NEGATIVE},
        since("1.30", without_gate("PodLifecycleSleepActionAllowZero", _NOT_ZERO)),
    ],
    "core.v1.HTTPHeader": {
        "name": matching("[-A-Za-z0-9]+", "must be letters, digits or '-'")
    },
}
