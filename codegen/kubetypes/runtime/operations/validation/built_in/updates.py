"""What an update may not change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ....values.schema import Node
from ...drift.stored import stored
from ..problems import Problem, Steps
from .forms import amount
from .language import Object
from .paths import get, parts_of

Change = Callable[[Object, Object], Iterable[Problem]]
"""From the new object and the old one, both with their defaults, to the problems."""

_JOB_LABELS = """
    controller-uid batch.kubernetes.io/controller-uid
    job-name batch.kubernetes.io/job-name
"""
_MUTABLE_IN_POD = """
    activeDeadlineSeconds ephemeralContainers image imagePullPolicy nodeAffinity
    resources schedulingGates terminationGracePeriodSeconds tolerations
"""


def forbidden_changes(new: Object, old: Object, node: Node) -> list[Problem]:
    if node.id not in _CHANGES:
        return []
    new, old = stored(new, node), stored(old, node)
    return [found for change in _CHANGES[node.id] for found in change(new, old)]


def _differences(
    new: Any, old: Any, steps: Steps, but: list[str]
) -> Iterator[tuple[Steps, bool]]:
    """Where they differ, and whether each has a value of its own there."""
    types: set[type] = {new.__class__, old.__class__}
    if dict in types:
        mine: Object = new or {}
        theirs: Object = old or {}
        for key in mine | theirs:
            if key not in but:
                pair = mine.get(key), theirs.get(key)
                yield from _differences(*pair, (*steps, key), but)
    elif types == {list} and len(new) == len(old):
        for index, (item, old_item) in enumerate(zip(new, old, strict=True)):
            yield from _differences(item, old_item, (*steps, index), but)
    elif new != old and not _same_amount(new, old, steps):
        yield steps, None not in (new, old) and list not in types


def _same_amount(new: Any, old: Any, steps: Steps) -> bool:
    """`1Ki` and `1024` are stored as they were written, but are equal."""
    is_quantity = {"limits", "requests", "sizeLimit", "divisor"} & {*steps[-2:]}
    try:
        return bool(is_quantity) and amount(new) == amount(old)
    except (TypeError, ValueError):
        return False


def _fixed(paths: str, but: str = "", *, where_given: bool = False) -> Change:
    """`but` names the keys inside them that may change."""
    return lambda new, old: [
        Problem(steps, "cannot be changed", "forbidden")
        for path in paths.split()
        for steps, both_given in _differences(
            get(new, path), get(old, path), parts_of(path), but.split()
        )
        if both_given or not where_given
    ]


def _kept(paths: str, but: str = "") -> Change:
    """For what the cluster fills in or adds to, which a manifest may leave out."""
    return _fixed(paths, but, where_given=True)


def _job(new: Object, old: Object) -> Iterator[Problem]:
    but = _JOB_LABELS
    if get(old, "spec.suspend"):  # Until it starts, it may be moved and resized.
        but = "metadata nodeSelector nodeAffinity tolerations schedulingGates resources"
    yield from _fixed("spec.template", but)(new, old)
    if get(new, "spec.completionMode") != "Indexed":
        yield from _kept("spec.completions")(new, old)


def _service(new: Object, old: Object) -> Iterator[Problem]:
    types = {get(new, "spec.type"), get(old, "spec.type")}
    if "ExternalName" not in types:
        is_headless = get(new, "spec.clusterIP") == "None"
        yield from (_fixed if is_headless else _kept)("spec.clusterIP")(new, old)
    if types == {"LoadBalancer"}:
        yield from _kept("spec.loadBalancerClass spec.healthCheckNodePort")(new, old)


def _claim_size(new: Object, old: Object) -> Iterator[Problem]:
    """A claim may ask for less only to take back a growth that has not happened."""
    path = "spec.resources.requests.storage"
    wanted, asked = get(new, path, 0), get(old, path, 0)
    held = get(old, "status.capacity.storage", asked)
    if amount(wanted) < amount(asked) and amount(wanted) <= amount(held):
        yield Problem(parts_of(path), "cannot shrink", "forbidden")


def _if_immutable(new: Object, old: Object) -> Iterable[Problem]:
    return _fixed("immutable data binaryData")(new, old) if old.get("immutable") else ()


_SELECTOR = _fixed("spec.selector")
_CHANGES: dict[str, list[Change]] = {
    "apps.v1.DaemonSet": [_SELECTOR],
    "apps.v1.Deployment": [_SELECTOR],
    "apps.v1.ReplicaSet": [_SELECTOR],
    "apps.v1.StatefulSet": [
        _SELECTOR,
        _fixed("spec.serviceName spec.podManagementPolicy"),
        _fixed("spec.volumeClaimTemplates", but="apiVersion kind status"),
    ],
    "batch.v1.Job": [
        _job,
        _kept("spec.selector"),
        _fixed("spec.completionMode spec.backoffLimitPerIndex spec.managedBy"),
        _fixed("spec.podFailurePolicy spec.successPolicy", but="status"),
    ],
    "core.v1.ConfigMap": [_if_immutable],
    "core.v1.PersistentVolume": [
        _fixed("spec.hostPath spec.local spec.nfs spec.volumeMode"),
        _kept("spec.csi"),
    ],
    "core.v1.PersistentVolumeClaim": [
        _fixed("spec.accessModes spec.volumeMode spec.selector"),
        _fixed("spec.resources.limits"),
        _kept("spec.storageClassName spec.volumeName"),
        _kept("spec.dataSource spec.dataSourceRef"),
        _claim_size,
    ],
    "core.v1.Pod": [_kept("spec", but=_MUTABLE_IN_POD)],
    "core.v1.Secret": [_fixed("type"), _if_immutable],
    "core.v1.Service": [_service],
    "discovery.v1.EndpointSlice": [_fixed("addressType")],
    "networking.v1.IngressClass": [_fixed("spec.controller")],
    "rbac.v1.ClusterRoleBinding": [_fixed("roleRef")],
    "rbac.v1.RoleBinding": [_fixed("roleRef")],
    "scheduling.v1.PriorityClass": [_fixed("value preemptionPolicy")],
    "storage.v1.StorageClass": [
        _fixed("provisioner parameters reclaimPolicy volumeBindingMode")
    ],
}
