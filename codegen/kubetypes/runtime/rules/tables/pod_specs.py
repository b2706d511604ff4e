"""A pod's spec, and how its parts fit each other."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterator

from ...model.reading import Object
from ...server.names import DNS_LABEL, DNS_SUBDOMAIN, QUALIFIED_NAME
from ...server.problems import Problem
from ..forms import AMOUNTS, IP, LABELS, ROOTED_SUBDOMAIN, in_containers
from ..language import (
    Defaulted,
    Rule,
    Rules,
    among,
    at_most,
    before,
    between,
    equals,
    exactly_one,
    forbidden,
    get,
    given,
    in_whole,
    must,
    one_of,
    only,
    required,
    select,
    since,
    steps_of,
    unique,
    unless,
    unless_stored,
    when,
    without_gate,
)

_PROBES_AND_HOOKS = "lifecycle livenessProbe readinessProbe startupProbe"
_NOT_ON_WINDOWS = "seLinuxOptions seccompProfile appArmorProfile runAsUser runAsGroup"
_IPC_SYSCTL = (
    r"fs\.mqueue\.|kernel\.(sem|msg(max|mnb|mni)?|shm(all|max|mni|_rmid_forced)?)$"
)
_IS_SIDECAR = equals("restartPolicy", "Always")
_HAS_OWN_USERS = equals("hostUsers", False)
_NO_RESTART: Rule = {"resizePolicy[].restartPolicy": only("NotRequired")}
_DEFAULT_PROC_MOUNT: Rule = {
    in_containers("securityContext.procMount"): only("Default")
}


def _no_sysctl(pattern: str, subject: str) -> Rule:
    message = f"must not be a setting of {subject}"
    check = must(lambda name: not re.match(pattern, name.replace("/", ".")), message)
    return since("1.30", {"securityContext.sysctls[].name": check})


def _host_port(port: Object) -> Hashable:
    number = port.get("hostPort")
    return number and (number, port.get("protocol"), port.get("hostIP"))


def _same_port_on_host(port: Object) -> Iterator[Problem]:
    if port.get("hostPort") not in (None, port.get("containerPort")):
        yield Problem(("hostPort",), "must equal containerPort")


def _volume_of(path: str, sources: str, message: str) -> Rule:
    """Each container's value at `path` must name a volume with one of these sources."""

    def problems(spec: Object) -> list[Problem]:
        uses = select(spec, in_containers(path))
        names = {
            volume.get("name")
            for volume in (spec.get("volumes", ()) if uses else ())
            if (volume.keys() - {"name"} or {"emptyDir"}) & {*sources.split()}
        }
        return [Problem(steps, message) for steps, name in uses if name not in names]

    return in_whole(problems)


def _host_processes(spec: Object) -> Iterator[Problem]:
    path = "securityContext.windowsOptions.hostProcess"
    of_pod = get(spec, path)
    containers = select(spec, "containers[] initContainers[]")
    flags = {steps: get(container, path, of_pod) for steps, container in containers}
    expected = any(flags.values()) if of_pod is None else of_pod
    for steps, flag in flags.items():
        if bool(flag) is not expected:
            message = "must be the same for the pod and all its containers"
            yield Problem((*steps, *steps_of(path)), message)
    if any(flags.values()) and not spec.get("hostNetwork"):
        yield Problem(("hostNetwork",), "must be true for a host process", "required")


def _sleeps_fit_grace_period(spec: Object) -> Iterator[Problem]:
    grace = spec.get("terminationGracePeriodSeconds", math.inf)
    for steps, hooks in select(spec, in_containers("lifecycle")):
        for hook in ("postStart", "preStop"):
            if get(hooks, f"{hook}.sleep.seconds", 0) > (1 if grace < 0 else grace):
                message = "must not be more than terminationGracePeriodSeconds"
                yield Problem((*steps, hook, "sleep", "seconds"), message)


def _is_search_domain(name: str) -> object:
    plain = re.sub("(?<![^.])_(?=[a-z0-9])|(?<=[-_a-z0-9])_(?=[-_a-z0-9])", "a", name)
    return name == "." or DNS_SUBDOMAIN.test(plain.removesuffix("."))


_CONTAINERS: Rule = [
    required("containers"),
    unique("containers[].name initContainers[].name"),
    unique("containers[].ports[]", _host_port, "hostPort"),
    before(
        "1.34",
        {
            "containers[]": forbidden("restartPolicy"),
            "initContainers[].restartPolicy": only("Always"),
        },
    ),
    {
        "initContainers[]": [
            unique("ports[]", _host_port, "hostPort"),
            in_whole(unless(_IS_SIDECAR, forbidden(_PROBES_AND_HOOKS))),
            since("1.36", unless_stored(unless(_IS_SIDECAR, _NO_RESTART))),
            without_gate(
                "RestartAllContainersOnContainerExits",
                when(_IS_SIDECAR, forbidden("restartPolicyRules")),
            ),
        ]
    },
    when(
        equals("restartPolicy", "Never"), {"containers[] initContainers[]": _NO_RESTART}
    ),
    in_whole(_sleeps_fit_grace_period),
]
_REFERENCES: Rule = [
    unique("volumes[].name"),
    among(in_containers("volumeMounts[].name"), "volumes[].name", "names no volume"),
    _volume_of(
        "volumeDevices[].name",
        "persistentVolumeClaim ephemeral",
        "must name a volume that is a claim",
    ),
    _volume_of(
        "env[].valueFrom.fileKeyRef.volumeName",
        "emptyDir",
        "must name a volume that is an emptyDir",
    ),
    unique("resourceClaims[].name"),
    among(
        in_containers("resources.claims[].name"),
        "resourceClaims[].name",
        "names none of resourceClaims",
    ),
]
_HOST: Rule = [
    when(
        equals("hostNetwork", True),
        {"containers[].ports[]": _same_port_on_host},
        _no_sysctl(r"net\.", "the network"),
        forbidden("hostnameOverride"),
    ),
    when(
        equals("hostIPC", True),
        _no_sysctl(_IPC_SYSCTL, "IPC"),
    ),
    when(equals("hostPID", True), {"shareProcessNamespace": only(False)}),
    when(equals("setHostnameAsFQDN", True), forbidden("hostnameOverride")),
    when(
        _HAS_OWN_USERS,
        forbidden("hostNetwork hostPID hostIPC"),
        since("1.34", unless_stored(forbidden(in_containers("volumeDevices")))),
    ),
    in_whole(unless(_HAS_OWN_USERS, _DEFAULT_PROC_MOUNT)),
    _host_processes,
]
_OS: Rule = [
    when(
        equals("os.name", "linux"),
        forbidden("securityContext.windowsOptions"),
        forbidden(in_containers("securityContext.windowsOptions")),
    ),
    when(
        equals("os.name", "windows"),
        forbidden("hostPID hostIPC hostUsers shareProcessNamespace resources"),
        {
            "securityContext": forbidden(
                f"{_NOT_ON_WINDOWS} fsGroup fsGroupChangePolicy supplementalGroups"
                " supplementalGroupsPolicy seLinuxChangePolicy sysctls"
            ),
            in_containers("securityContext"): forbidden(
                f"{_NOT_ON_WINDOWS} capabilities privileged allowPrivilegeEscalation"
                " readOnlyRootFilesystem procMount"
            ),
        },
    ),
]

RULES: Rules = {
    "core.v1.PodSpec": [
        Defaulted("terminationGracePeriodSeconds"),
        _CONTAINERS,
        _REFERENCES,
        _HOST,
        _OS,
        {
            "activeDeadlineSeconds": between(1, 2**31 - 1),
            "hostname subdomain": DNS_LABEL,
            "hostnameOverride": [DNS_SUBDOMAIN, at_most(64, "characters")],
            "nodeName priorityClassName runtimeClassName": DNS_SUBDOMAIN,
            "serviceAccountName": DNS_SUBDOMAIN,
            "nodeSelector": LABELS,
            "overhead": AMOUNTS,
        },
        unless(given("serviceAccountName"), {"serviceAccount": DNS_SUBDOMAIN}),
        when(
            equals("dnsPolicy", "None"),
            required("dnsConfig"),
            {"dnsConfig": required("nameservers")},
        ),
        unique("schedulingGates[].name"),
        unique(
            "topologySpreadConstraints[]",
            lambda spread: (spread.get("topologyKey"), spread.get("whenUnsatisfiable")),
            "topologyKey and whenUnsatisfiable",
        ),
    ],
    "core.v1.PodDNSConfig": {
        "nameservers": at_most(3),
        "nameservers[]": IP,
        "searches": at_most(32),
        "searches[]": [
            must(_is_search_domain, "must be a domain name, in lower case"),
            without_gate("RelaxedDNSSearchValidation", unless_stored(ROOTED_SUBDOMAIN)),
        ],
        "options[]": required("name"),
    },
    "core.v1.HostAlias": [required("ip"), {"ip": IP, "hostnames[]": DNS_SUBDOMAIN}],
    "core.v1.PodOS": {"name": one_of("linux", "windows")},
    "core.v1.PodSchedulingGate": {"name": QUALIFIED_NAME},
    "core.v1.PodReadinessGate": {"conditionType": QUALIFIED_NAME},
    "core.v1.PodResourceClaim": [
        exactly_one("resourceClaimName resourceClaimTemplateName"),
        {
            "name": DNS_LABEL,
            "resourceClaimName resourceClaimTemplateName": DNS_SUBDOMAIN,
        },
    ],
}
