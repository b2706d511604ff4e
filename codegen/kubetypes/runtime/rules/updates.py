"""What an update may not change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..model.json_values import Object
from ..server.problems import Problem, inside
from ..server.schema import Node
from .changes import Changes, Sort
from .forms import amount
from .paths import get, parts_of
from .rule_language import Request, compiled
from .tables.claims import VOLUME_SOURCES
from .tables.services import FITS_TYPE

_JOB_LABELS = """
    controller-uid batch.kubernetes.io/controller-uid
    job-name batch.kubernetes.io/job-name
"""
_ASSIGNED_TO_POD = """
    nodeName overhead preemptionPolicy priority priorityClassName serviceAccount
    serviceAccountName
"""
_MUTABLE_IN_POD = """
    activeDeadlineSeconds ephemeralContainers image imagePullPolicy schedulingGates
    tolerations
"""


def forbidden_changes(new: Object, old: Object, node: Node) -> list[Problem]:
    if node.id not in _FIXED and node.id not in _RULES:
        return []
    update = Changes(new, old, node)
    found = update.fixed(_FIXED.get(node.id, ""))
    return [*found, *_RULES[node.id](update)] if node.id in _RULES else found


def _job(update: Changes) -> Iterator[Problem]:
    but = _JOB_LABELS
    if get(update.old, "spec.suspend"):  # Until it starts, it may be moved and resized.
        but = "metadata nodeSelector nodeAffinity tolerations schedulingGates resources"
    yield from update.fixed("spec.template", but)
    yield from update.fixed("spec.podFailurePolicy spec.successPolicy", "status")
    yield from update.kept("spec.selector")
    if get(update.new, "spec.completionMode") != "Indexed":
        yield from update.kept("spec.completions")


def _is_admitted(pod: Object, other: Object) -> bool:
    """Whether admission may have added to `pod`, while `other` is only a manifest."""
    is_stored = "uid" in pod["metadata"] or "priority" in pod["spec"]
    return is_stored and "uid" not in other["metadata"]


def _pod(update: Changes) -> Iterator[Problem]:
    new, old = update.new["spec"], update.old["spec"]
    may_be: list[Sort] = []
    if _is_admitted(update.new, update.old):
        may_be.append("added")
    if _is_admitted(update.old, update.new):
        may_be.append("removed")
    but = _MUTABLE_IN_POD + _ASSIGNED_TO_POD
    if "schedulingGates" in old:
        but += " nodeSelector nodeAffinity"
    if (
        min(new["terminationGracePeriodSeconds"], old["terminationGracePeriodSeconds"])
        < 0
    ):
        but += " terminationGracePeriodSeconds"
    yield from update.fixed("spec", but, *may_be)
    yield from update.kept(" ".join(f"spec.{key}" for key in _ASSIGNED_TO_POD.split()))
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


def _service(update: Changes) -> Iterator[Problem]:
    new, old = update.new["spec"], update.old["spec"]
    if "ExternalName" not in (new["type"], old["type"]):
        is_headless = new.get("clusterIP") == "None"
        yield from (update.fixed if is_headless else update.kept)("spec.clusterIP")
    if new["type"] == old["type"] == "LoadBalancer":
        yield from update.kept("spec.loadBalancerClass spec.healthCheckNodePort")
    if new["type"] == old["type"]:
        # The server drops a field that has lost its use, but not one that is new.
        changed = {steps[1] for steps, _ in update.places if steps[0] == "spec"}
        found = compiled(FITS_TYPE, Request((), is_update=True))(new)
        yield from inside("spec", (p for p in found if p.steps[0] in changed))


def _claim(update: Changes) -> Iterator[Problem]:
    yield from update.fixed("spec.resources.limits")
    yield from update.kept("spec.storageClassName spec.volumeName")
    yield from update.kept("spec.dataSource spec.dataSourceRef")
    path = "spec.resources.requests.storage"
    wanted, asked = get(update.new, path, 0), get(update.old, path, 0)
    held = get(update.old, "status.capacity.storage", asked)
    # It may ask for less only to take back a growth that has not happened.
    if amount(wanted) < amount(asked) and amount(wanted) <= amount(held):
        yield Problem(parts_of(path), "cannot shrink", "forbidden")


def _volume(update: Changes) -> Iterator[Problem]:
    sources = " ".join(f"spec.{source}" for source in VOLUME_SOURCES.split())
    yield from update.fixed(sources, "controllerExpandSecretRef")
    affinity = get(update.old, "spec.nodeAffinity")
    # Admission may have set it, and a beta label may give way to its successor.
    if affinity and "nodeAffinity" in update.new["spec"]:
        but = "key" if "beta.kubernetes.io/" in str(affinity) else ""
        yield from update.fixed("spec.nodeAffinity", but)


def _if_immutable(update: Changes) -> Iterable[Problem]:
    return (
        update.fixed("immutable data binaryData") if update.old.get("immutable") else ()
    )


_FIXED = {
    "apps.v1.DaemonSet": "spec.selector",
    "apps.v1.Deployment": "spec.selector",
    "apps.v1.ReplicaSet": "spec.selector",
    "apps.v1.StatefulSet": "spec.selector spec.serviceName spec.podManagementPolicy",
    "batch.v1.Job": "spec.completionMode spec.backoffLimitPerIndex spec.managedBy",
    "core.v1.PersistentVolume": "spec.volumeMode",
    "core.v1.PersistentVolumeClaim": "spec.accessModes spec.volumeMode spec.selector",
    "core.v1.Secret": "type",
    "discovery.v1.EndpointSlice": "addressType",
    "networking.v1.IngressClass": "spec.controller",
    "node.v1.RuntimeClass": "handler",
    "rbac.v1.ClusterRoleBinding": "roleRef",
    "rbac.v1.RoleBinding": "roleRef",
    "scheduling.v1.PriorityClass": "value preemptionPolicy",
    "storage.v1.CSIDriver": "spec.attachRequired spec.volumeLifecycleModes",
    "storage.v1.StorageClass": "provisioner parameters reclaimPolicy volumeBindingMode",
}
_RULES: dict[str, Callable[[Changes], Iterable[Problem]]] = {
    "apps.v1.StatefulSet": lambda update: update.fixed(
        "spec.volumeClaimTemplates", "apiVersion kind status"
    ),
    "batch.v1.Job": _job,
    "core.v1.ConfigMap": _if_immutable,
    "core.v1.PersistentVolume": _volume,
    "core.v1.PersistentVolumeClaim": _claim,
    "core.v1.Pod": _pod,
    "core.v1.Secret": _if_immutable,
    "core.v1.Service": _service,
}
