"""Pods and their templates."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator

from ...model.json_values import Object
from ...server.names import DNS_LABEL, DNS_SUBDOMAIN, QUALIFIED_NAME
from ...server.problems import Problem
from ..checks import (
    among,
    at_most_items,
    between,
    exactly_one,
    forbidden,
    one_of,
    only,
    required,
    unique,
)
from ..forms import IP, LABELS, LABELS_AND_ANNOTATIONS, TRIMMED
from ..paths import get, select
from ..rule_language import (
    Rule,
    Rules,
    before,
    equals,
    given,
    must,
    on_create,
    since,
    unless,
    when,
)
from .containers import in_containers
from .resources import AMOUNTS, pod_covers_containers
from .security import FITS_OS

_PROBES_AND_HOOKS = "lifecycle livenessProbe readinessProbe startupProbe"
_NOT_OF_NETWORK = must(
    lambda name: not name.startswith(("net.", "net/")), "must not be a network setting"
)


def _host_port(port: Object) -> Hashable:
    number = port.get("hostPort")
    return number and (number, port.get("protocol", "TCP"), port.get("hostIP"))


def _same_port_on_host(port: Object) -> Iterator[Problem]:
    if port.get("hostPort") not in (None, port.get("containerPort")):
        yield Problem(("hostPort",), "must equal containerPort")


def _devices_are_claims(spec: Object) -> Iterator[Problem]:
    claims = {
        volume.get("name")
        for volume in spec.get("volumes", ())
        if "persistentVolumeClaim" in volume or "ephemeral" in volume
    }
    for steps, name in select(spec, in_containers("volumeDevices[].name")):
        if name not in claims:
            yield Problem(steps, "must name a volume that is a claim")


def _sleeps_fit_grace_period(spec: Object) -> Iterator[Problem]:
    grace = spec.get("terminationGracePeriodSeconds", 30)
    for steps, hooks in select(spec, in_containers("lifecycle")):
        for hook in ("postStart", "preStop"):
            if get(hooks, f"{hook}.sleep.seconds", 0) > (1 if grace < 0 else grace):
                message = "must not be more than terminationGracePeriodSeconds"
                yield Problem((*steps, hook, "sleep", "seconds"), message)


def _deletion_cost(annotations: Object) -> Iterator[Problem]:
    key = "controller.kubernetes.io/pod-deletion-cost"
    if not re.fullmatch("0|[1-9][0-9]{0,9}|-[0-9]+", annotations.get(key, "0")):
        yield Problem((key,), "must be a whole number")


def _profiles_name_containers(pod: Object) -> Iterator[Problem]:
    prefix = "container.apparmor.security.beta.kubernetes.io/"
    for key in get(pod, "metadata.annotations", ()):
        if key.startswith(prefix):
            paths = f"{in_containers('name')} ephemeralContainers[].name"
            names = (name for _, name in select(pod.get("spec", {}), paths))
            if key.removeprefix(prefix) not in names:
                yield Problem(("metadata", "annotations", key), "names no container")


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
            unless(equals("restartPolicy", "Always"), forbidden(_PROBES_AND_HOOKS)),
        ]
    },
    _sleeps_fit_grace_period,
    since("1.34", pod_covers_containers, {"resources": forbidden("claims")}),
]
_REFERENCES: Rule = [
    unique("volumes[].name"),
    among(in_containers("volumeMounts[].name"), "volumes[].name", "names no volume"),
    _devices_are_claims,
    since(
        "1.34",
        unique("resourceClaims[].name"),
        among(
            in_containers("resources.claims[].name"),
            "resourceClaims[].name",
            "names none of resourceClaims",
        ),
    ),
]
_HOST: Rule = [
    when(
        equals("hostNetwork", True),
        {"containers[].ports[]": _same_port_on_host},
        since("1.30", {"securityContext.sysctls[].name": _NOT_OF_NETWORK}),
    ),
    when(equals("hostPID", True), {"shareProcessNamespace": only(False)}),
    since(
        "1.33",
        when(equals("hostUsers", False), forbidden("hostPID hostIPC")),
        unless(
            equals("hostUsers", False),
            {in_containers("securityContext.procMount"): only("Default")},
        ),
    ),
]
_POD: Rule = [
    required("spec"),
    {"metadata.annotations": _deletion_cost},
    _profiles_name_containers,
]

RULES: Rules = {
    "core.v1.Pod": [
        _POD,
        {"spec": {in_containers("image"): TRIMMED}},
        on_create({"spec": forbidden("ephemeralContainers")}),
    ],
    "core.v1.PodTemplate": required("template"),
    "core.v1.PodTemplateSpec": [
        _POD,
        {"metadata": LABELS_AND_ANNOTATIONS, "spec": forbidden("ephemeralContainers")},
    ],
    "core.v1.PodSpec": [
        _CONTAINERS,
        _REFERENCES,
        _HOST,
        FITS_OS,
        {
            "activeDeadlineSeconds": between(1, 2**31 - 1),
            "hostname subdomain": DNS_LABEL,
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
        "nameservers": at_most_items(3),
        "nameservers[]": IP,
        "searches": at_most_items(32),
        "searches[]": must(_is_search_domain, "must be a domain name, in lower case"),
        "options[]": required("name"),
    },
    "core.v1.HostAlias": [required("ip"), {"ip": IP, "hostnames[]": DNS_SUBDOMAIN}],
    "core.v1.PodOS": {"name": one_of("linux", "windows")},
    "core.v1.PodReadinessGate": {"conditionType": QUALIFIED_NAME},
    "core.v1.PodResourceClaim": [
        exactly_one("resourceClaimName resourceClaimTemplateName"),
        {
            "name": DNS_LABEL,
            "resourceClaimName resourceClaimTemplateName": DNS_SUBDOMAIN,
        },
    ],
}
