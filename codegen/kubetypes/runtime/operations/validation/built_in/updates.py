"""What an update may not change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..problems import Problem
from .differences import differences
from .forms import amount
from .language import Object
from .paths import get, parts_of
from .rules.configuration import contents

Change = Callable[[Object, Object], Iterable[Problem]]
"""From the new object and the old one to the problems."""

_FIXED = "cannot be changed"


def forbidden_changes(new: Object, old: Object, id_: str) -> list[Problem]:
    return [found for change in _CHANGES.get(id_, ()) for found in change(new, old)]


def _fixed(paths: str, but: str = "") -> Change:
    """`but` names the fields inside them that may change."""
    return lambda new, old: [
        Problem(steps, _FIXED, "forbidden")
        for path in paths.split()
        for steps in differences(
            get(new, path), get(old, path), parts_of(path), but.split()
        )
    ]


def _kept(paths: str) -> Change:
    """For what the cluster assigns: one side may leave it out."""
    return lambda new, old: [
        found
        for path in paths.split()
        if get(new, path) is not None and get(old, path) is not None
        for found in _fixed(path)(new, old)
    ]


def _job(new: Object, old: Object) -> Iterator[Problem]:
    # Until it starts, a suspended Job may be moved and resized.
    movable = "metadata nodeSelector nodeAffinity tolerations schedulingGates resources"
    but = movable if get(old, "spec.suspend") else ""
    yield from _fixed("spec.template.spec", but)(new, old)
    if not but and get(old, "spec.template.metadata.labels"):
        yield from _fixed("spec.template.metadata")(new, old)
    if get(new, "spec.completionMode") != "Indexed":
        yield from _kept("spec.completions")(new, old)


def _service(new: Object, old: Object) -> Iterator[Problem]:
    types = {get(new, "spec.type"), get(old, "spec.type")}
    if "ExternalName" not in types:
        yield from _kept("spec.clusterIP")(new, old)
        was_assigned = get(old, "spec.clusterIP") is None
        if was_assigned and get(new, "spec.clusterIP") == "None":
            yield Problem(("spec", "clusterIP"), _FIXED, "forbidden")
    if types == {"LoadBalancer"}:
        yield from _kept("spec.loadBalancerClass spec.healthCheckNodePort")(new, old)


def _claim_size(new: Object, old: Object) -> Iterator[Problem]:
    """A claim may ask for less only to take back a growth that has not happened."""
    path = "spec.resources.requests.storage"
    wanted, asked = get(new, path, 0), get(old, path, 0)
    held = get(old, "status.capacity.storage", asked)
    if amount(wanted) < amount(asked) and amount(wanted) <= amount(held):
        yield Problem(parts_of(path), "cannot shrink", "forbidden")


def _if_immutable(change: Change) -> Change:
    def problems(new: Object, old: Object) -> Iterator[Problem]:
        if old.get("immutable"):
            if not new.get("immutable"):
                yield Problem(("immutable",), "cannot be turned off", "forbidden")
            yield from change(new, old)

    return problems


def _same_entries(field: str, read: Callable[[Object], object]) -> Change:
    problems = [Problem((field,), f"{_FIXED}, as it is immutable", "forbidden")]
    return lambda new, old: () if read(new) == read(old) else problems


def _secret_type(new: Object, old: Object) -> Iterator[Problem]:
    if new.get("type", "Opaque") != old.get("type", "Opaque"):
        yield Problem(("type",), _FIXED, "forbidden")


_SELECTOR = _fixed("spec.selector")
_ROLE = _fixed("roleRef.kind roleRef.name")
_CHANGES: dict[str, list[Change]] = {
    "apps.v1.DaemonSet": [_SELECTOR],
    "apps.v1.Deployment": [_SELECTOR],
    "apps.v1.ReplicaSet": [_SELECTOR],
    "apps.v1.StatefulSet": [
        _SELECTOR,
        _fixed("spec.serviceName spec.podManagementPolicy spec.volumeClaimTemplates"),
    ],
    "batch.v1.Job": [
        _job,
        _kept("spec.selector"),
        _fixed("spec.completionMode spec.backoffLimitPerIndex spec.successPolicy"),
        _fixed("spec.podFailurePolicy spec.managedBy", but="status"),
    ],
    "core.v1.ConfigMap": [
        _if_immutable(_same_entries("data", lambda it: it.get("data"))),
        _if_immutable(_same_entries("binaryData", lambda it: it.get("binaryData"))),
    ],
    "core.v1.PersistentVolumeClaim": [
        _fixed("spec.accessModes spec.volumeMode spec.selector"),
        _kept("spec.storageClassName spec.volumeName spec.dataSource"),
        _claim_size,
    ],
    "core.v1.Pod": [
        _kept("spec.nodeName spec.serviceAccountName spec.priorityClassName"),
        _fixed("spec.restartPolicy spec.hostNetwork spec.dnsPolicy"),
    ],
    "core.v1.Secret": [_secret_type, _if_immutable(_same_entries("data", contents))],
    "core.v1.Service": [_service],
    "networking.v1.IngressClass": [_fixed("spec.controller")],
    "rbac.v1.ClusterRoleBinding": [_ROLE],
    "rbac.v1.RoleBinding": [_ROLE],
    "scheduling.v1.PriorityClass": [_fixed("value"), _kept("preemptionPolicy")],
    "storage.v1.StorageClass": [
        _fixed("provisioner parameters reclaimPolicy volumeBindingMode")
    ],
}
