"""Containers, with their ports, mounts, probes and hooks."""

from __future__ import annotations

import re

from ...names import DNS_LABEL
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
from ..language import Rules, equals, must, since, unless, when

RULES: Rules = {
    "core.v1.Container": [
        required("name image"),
        {
            "name": DNS_LABEL,
            "livenessProbe.successThreshold startupProbe.successThreshold": only(1),
            "readinessProbe": forbidden("terminationGracePeriodSeconds"),
            "restartPolicy": one_of("Always", "Never", "OnFailure"),
        },
        unique("ports[].name"),
        unique("volumeMounts[].mountPath volumeDevices[].devicePath"),
        unique("volumeDevices[].name"),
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
    "core.v1.ContainerResizePolicy": since(
        "1.33",
        {
            "resourceName": one_of("cpu", "memory"),
            "restartPolicy": one_of("NotRequired", "RestartContainer"),
        },
    ),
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
