"""Pods and their templates: annotations, the pod's own resources, and updates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy
from decimal import Decimal

from ...model.reading import Object
from ...server.names import NameForm
from ...server.problems import Problem
from ..forms import (
    HUGE_PAGES,
    LABELS_AND_ANNOTATIONS,
    NO_PARENT,
    TRIMMED,
    amount,
    in_containers,
)
from ..language import (
    Changes,
    CheckedAs,
    Rules,
    Sort,
    Stored,
    forbidden,
    get,
    given,
    in_whole,
    keys,
    on_create,
    required,
    select,
    unless_stored,
    when,
)

_APPARMOR = "container.apparmor.security.beta.kubernetes.io/"
_APPARMOR_FIELD = "securityContext.appArmorProfile"
_SECCOMP = "container.seccomp.security.alpha.kubernetes.io/"
_POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod"
_DELETION_COST = "controller.kubernetes.io/pod-deletion-cost"
_PROFILE_TYPES = {"unconfined": "Unconfined", "runtime/default": "RuntimeDefault"}
_ASSIGNED = """
    nodeName overhead preemptionPolicy priority priorityClassName serviceAccount
    serviceAccountName
"""
_MUTABLE = """
    activeDeadlineSeconds ephemeralContainers image imagePullPolicy schedulingGates
    tolerations
"""
_SHARED_RESOURCE = NameForm(
    lambda name: name in ("cpu", "memory") or name.startswith(HUGE_PAGES),
    "must be cpu, memory or hugepages-SIZE",
)


def _profile_fault(text: str, field: Object | None) -> str:
    """What is wrong with an annotation that says in the old way what `field` says."""
    if text.startswith("localhost/"):
        profile = {"type": "Localhost", "localhostProfile": text.partition("/")[2]}
    elif text in _PROFILE_TYPES:
        profile = {"type": _PROFILE_TYPES[text]}
    else:
        return "must be runtime/default, unconfined or localhost/NAME"
    return "" if field in (None, profile) else "must match the securityContext"


def _annotation_fault(key: str, text: str, spec: Object, is_template: bool) -> str:
    if key == "kubernetes.io/config.mirror" and not spec.get("nodeName"):
        return "needs spec.nodeName"
    if key == _DELETION_COST:
        is_number = re.fullmatch("0|[1-9][0-9]{0,9}|-[0-9]{1,10}", text)
        fits = is_number and -(2**31) <= int(text) < 2**31
        return "" if fits else "must be a whole number of 32 bits"
    if not key.startswith((_APPARMOR, _SECCOMP)) and key != _POD_SECCOMP:
        return ""
    containers = select(spec, "containers[] initContainers[] ephemeralContainers[]")
    named = (each for _, each in containers if each.get("name") == key.split("/")[1])
    holder = spec if key == _POD_SECCOMP else next(named, Object())
    if not key.startswith(_APPARMOR):
        text = "runtime/default" if text == "docker/default" else text
        if text.startswith("localhost//") or not NO_PARENT.test(text):
            return "must name a relative path with no '..'"
        return _profile_fault(text, get(holder, "securityContext.seccompProfile"))
    if not holder:
        return "names no container"
    # A Pod's annotation is copied to its container, but a template's is not.
    profile = get(holder, _APPARMOR_FIELD, is_template and get(spec, _APPARMOR_FIELD))
    if get(spec, "os.name") == "windows":
        profile = None
    return _profile_fault(text, profile or None) if text or profile else ""


def _annotations(pod: Object, is_template: bool = False) -> Iterator[Problem]:
    for key, text in get(pod, "metadata.annotations", {}).items():
        if fault := _annotation_fault(key, text, pod.get("spec", {}), is_template):
            yield Problem(("metadata", "annotations", key), fault)


def _peak(spec: Object, side: str, name: str) -> Decimal:
    """The most that the containers' `requests` or `limits` come to at one time."""

    def of(container: Object) -> Decimal:
        return amount(get(container, f"resources.{side}", {}).get(name, 0))

    sidecars = peak = Decimal(0)
    for container in spec.get("initContainers", ()):
        peak = max(peak, sidecars + of(container))
        if container.get("restartPolicy") == "Always":
            sidecars += of(container)
    return max(peak, sum(map(of, spec.get("containers", ())), sidecars))


def _covers_containers(spec: Object) -> Iterator[Problem]:
    for side in ("requests", "limits"):
        for name, quantity in spec["resources"].get(side, {}).items():
            adds_up = side == "requests" or name.startswith(HUGE_PAGES)
            if adds_up and _peak(spec, side, name) > amount(quantity):
                message = f"must be at least the sum of the containers' {side}"
                yield Problem(("resources", side, name), message)
    of_pod = spec["resources"].get("limits", {})
    for steps, limits in select(spec, "containers[].resources.limits"):
        for name in limits.keys() & of_pod.keys():
            is_above = amount(limits[name]) > amount(of_pod[name])
            if is_above and not name.startswith(HUGE_PAGES):  # Checked as a sum.
                yield Problem((*steps, name), "must not be more than the pod's limit")


def _with_requests(pod: Object) -> Object:
    """A Pod, unlike a template, has the requests that it leaves out worked out."""
    if not get(pod, "spec.resources"):
        return pod
    spec = deepcopy(pod["spec"])
    asked: set[str] = set()
    for _, resources in select(spec, in_containers("resources")):
        requests = resources.get("limits", {}) | resources.get("requests", {})
        resources["requests"] = requests
        asked |= requests.keys() & {"cpu", "memory"}
    if spec["resources"].get("limits"):
        peaks = {name: f"{_peak(spec, 'requests', name):f}" for name in sorted(asked)}
        spec["resources"]["requests"] = peaks | spec["resources"].get("requests", {})
    return pod | {"spec": spec}


def _is_admitted(pod: Object, other: Object) -> bool:
    """Whether admission may have added to `pod`, while `other` is only a manifest."""
    is_stored = "uid" in pod["metadata"] or "priority" in pod["spec"]
    return is_stored and "uid" not in other["metadata"]


def _update(update: Changes) -> Iterator[Problem]:
    new, old = update.new["spec"], update.old["spec"]
    may_be: list[Sort] = []
    if _is_admitted(update.new, update.old):
        may_be.append("added")
    if _is_admitted(update.old, update.new):
        may_be.append("removed")
    but = _MUTABLE + _ASSIGNED
    if "schedulingGates" in old:
        but += " nodeSelector nodeAffinity"
    grace = "terminationGracePeriodSeconds"
    if min(new[grace], old[grace]) < 0:
        but += f" {grace}"
    yield from update.fixed("spec", but, *may_be)
    yield from update.kept(" ".join(f"spec.{key}" for key in _ASSIGNED.split()))
    if "added" not in may_be:
        yield from update.fixed("spec.schedulingGates", "", "removed")
    deadline = "activeDeadlineSeconds"
    if deadline in old and deadline in new and new[deadline] > old[deadline]:
        yield Problem(("spec", deadline), "cannot grow", "forbidden")
    if "removed" not in may_be:
        yield from update.fixed(f"spec.{deadline}", "", "added", "altered")
        if not _tolerations(old) <= _tolerations(new):
            yield Problem(("spec", "tolerations"), "can only be added to", "forbidden")


def _tolerations(spec: Object) -> set[tuple[str, ...]]:
    """A pod's tolerations, less their seconds and any that admission puts back."""
    return {
        tuple(each.get(key, "") for key in ("key", "operator", "value", "effect"))
        for each in spec.get("tolerations", ())
        if not each.get("key", "").startswith("node.kubernetes.io/")
    }


RULES: Rules = {
    "core.v1.Pod": [
        Stored(update=_update),
        CheckedAs(_with_requests),
        required("spec"),
        _annotations,
        {"spec": {in_containers("image"): TRIMMED}},
        {"spec.volumes[].image": unless_stored(required("reference"))},
        on_create(
            forbidden("spec.ephemeralContainers"),
            when(given("spec.schedulingGates"), forbidden("spec.nodeName")),
        ),
    ],
    "core.v1.PodTemplate": [Stored(), required("template")],
    "core.v1.PodTemplateSpec": [
        required("spec"),
        in_whole(lambda template: _annotations(template, is_template=True)),
        {"metadata": LABELS_AND_ANNOTATIONS, "spec": forbidden("ephemeralContainers")},
    ],
    "core.v1.PodSpec": [
        forbidden("resources.claims"),
        {"resources.limits resources.requests": keys(_SHARED_RESOURCE)},
        lambda spec: _covers_containers(spec) if "resources" in spec else (),
    ],
}
