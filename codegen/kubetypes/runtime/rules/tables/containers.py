"""Containers, with their ports, mounts, probes and hooks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model.json_values import Object
from ...server.names import DNS_LABEL
from ...server.problems import Problem
from ..checks import (
    at_most_one,
    exactly_one,
    forbidden,
    one_of,
    only,
    required,
    unique,
)
from ..forms import (
    NO_PARENT,
    NOT_NEGATIVE,
    PORT,
    PORT_NAME,
    PORT_OR_NAME,
    POSITIVE,
    RELATIVE_PATH,
)
from ..paths import select
from ..rule_language import Rules, equals, must, since, unless, when


def in_containers(path: str) -> str:
    """The paths from a pod's spec to this one in each container."""
    return f"containers[].{path} initContainers[].{path}"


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
        since("1.33", unique("resizePolicy[].resourceName")),
        unless(
            equals("securityContext.privileged", True),
            {
                "volumeMounts[].mountPropagation": must(
                    lambda mode: mode != "Bidirectional", "must not be Bidirectional"
                )
            },
        ),
    ],
    "core.v1.ContainerPort": {"containerPort hostPort": PORT, "name": PORT_NAME},
    "core.v1.ContainerResizePolicy": {
        "resourceName": one_of("cpu", "memory"),
        "restartPolicy": one_of("NotRequired", "RestartContainer"),
    },
    "core.v1.VolumeMount": [
        required("name mountPath"),
        at_most_one("subPath subPathExpr"),
        {"subPath subPathExpr": RELATIVE_PATH},
        since(
            "1.31",
            {"recursiveReadOnly": one_of("Disabled", "IfPossible", "Enabled")},
            when(
                equals("recursiveReadOnly", "IfPossible", "Enabled"),
                required("readOnly"),
                {"mountPropagation": only("None")},
            ),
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
    "core.v1.SleepAction": {"seconds": NOT_NEGATIVE},
    "core.v1.HTTPHeader": {
        "name": must(
            re.compile("[-A-Za-z0-9]+").fullmatch, "must be letters, digits or '-'"
        )
    },
}
