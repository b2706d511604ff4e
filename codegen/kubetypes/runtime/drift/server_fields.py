"""Taking out of a live object what the server and its controllers put in."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

from ..model.json_values import Object, is_object
from ..model.secrets import LAST_APPLIED
from ..server.pairing import item_identity, member_node
from ..server.schema import OBJECT_META, Node
from .carried_over import TEMPLATE_GENERATION
from .owners import Owners

SERVER_METADATA = frozenset("""
    creationTimestamp deletionGracePeriodSeconds deletionTimestamp generation
    managedFields resourceVersion selfLink uid
    """.split())  # noqa: SIM905
_BOUND_BY_CONTROLLER = "pv.kubernetes.io/bound-by-controller"
_ANNOTATIONS = (
    LAST_APPLIED,
    TEMPLATE_GENERATION,
    _BOUND_BY_CONTROLLER,
    "batch.kubernetes.io/job-tracking",
    "deployment.kubernetes.io/desired-replicas",
    "deployment.kubernetes.io/max-replicas",
    "deployment.kubernetes.io/revision",
    "deployment.kubernetes.io/revision-history",
    "endpoints.kubernetes.io/last-change-trigger-time",
    "kubernetes.io/service-account.uid",
    "pv.kubernetes.io/bind-completed",
    "volume.beta.kubernetes.io/storage-provisioner",
    "volume.kubernetes.io/selected-node",
    "volume.kubernetes.io/storage-provisioner",
)
_FINALIZERS = (
    "batch.kubernetes.io/job-tracking",
    "customresourcecleanup.apiextensions.k8s.io",
    "foregroundDeletion",
    "kubernetes.io/pv-protection",
    "kubernetes.io/pvc-protection",
    "orphan",
    "service.kubernetes.io/load-balancer-cleanup",
)
_JOB_LABELS = [
    prefix + name
    for prefix in ("", "batch.kubernetes.io/")
    for name in ("controller-uid", "job-name")
]


def without_server_fields(live: Object, node: Node) -> Object:
    result = deepcopy(live)
    _clear_object(result, node)
    return result


def _clear_object(value: Object, node: Node) -> None:
    metadata = _part(value, "metadata")
    if (clear := _BY_KIND.get(node.id)) and value.get("spec"):
        clear(value, node.fields["spec"], Owners.of(value).field("spec"))
    value.pop("status", None)
    _drop(metadata, SERVER_METADATA)
    _drop_from(metadata, "annotations", _ANNOTATIONS)
    _keep(metadata, "finalizers", lambda name: name not in _FINALIZERS)
    _drop(metadata, ("continue", "remainingItemCount"))  # Of a list.
    _clear_templates(value, node)
    if (items := node.fields.get("items")) and items.item.kind:
        for item in _objects_in(value, "items"):
            _clear_object(item, items.item)


def _clear_templates(value: Any, node: Node | None) -> None:
    """Older servers give them a null `creationTimestamp`. In a list it has to stay:
    an atomic one that differs in any way conflicts with its owner."""
    if node and is_object(value):
        if node.class_id == OBJECT_META:
            value.pop("creationTimestamp", None)
        for key, part in value.items():
            _clear_templates(part, member_node(node, key))


def _service(service: Object, node: Node, owners: Owners) -> None:
    """What a manager owns was asked for, and not allocated."""
    spec = service["spec"]
    is_asked_for = owners.field("clusterIP").trees or owners.field("clusterIPs").trees
    if spec.get("clusterIP") != "None" and not is_asked_for:
        _drop(spec, ("clusterIP", "clusterIPs"))
    _drop_unowned(spec, owners, "healthCheckNodePort", "ipFamilies")
    ports = node.fields["ports"]
    by_port = owners.field("ports").items(lambda port: item_identity(port, ports))
    for port in _objects_in(spec, "ports"):
        its_owners = by_port.get(item_identity(port, ports), Owners())
        _drop_unowned(port, its_owners, "nodePort")


def _job(job: Object, node: Node, owners: Owners) -> None:
    spec = job["spec"]
    if not spec.get("manualSelector"):
        spec.pop("selector", None)
        for holder in (job, _part(spec, "template")):
            _drop_from(_part(holder, "metadata"), "labels", _JOB_LABELS)


def _claim(claim: Object, node: Node, owners: Owners) -> None:
    if _is_bound_by_controller(claim):
        claim["spec"].pop("volumeName", None)


def _volume(volume: Object, node: Node, owners: Owners) -> None:
    _drop_from(volume["spec"], "claimRef", ("resourceVersion", "uid"))
    if _is_bound_by_controller(volume):
        volume["spec"].pop("claimRef", None)


def _is_bound_by_controller(value: Object) -> bool:
    return _BOUND_BY_CONTROLLER in _part(_part(value, "metadata"), "annotations")


def _pod(pod: Object, node: Node, owners: Owners) -> None:
    def is_not_token(volume: Object | None) -> bool:
        return not ((volume or {}).get("name") or "").startswith("kube-api-access-")

    spec = pod["spec"]
    spec.pop("ephemeralContainers", None)
    _drop_unowned(spec, owners, "nodeName", "overhead", "preemptionPolicy", "priority")
    _keep(spec, "volumes", is_not_token)
    for key in ("containers", "initContainers"):
        for container in _objects_in(spec, key):
            _keep(container, "volumeMounts", is_not_token)


_BY_KIND: dict[str, Callable[[Object, Node, Owners], None]] = {
    "batch.v1.Job": _job,
    "core.v1.PersistentVolume": _volume,
    "core.v1.PersistentVolumeClaim": _claim,
    "core.v1.Pod": _pod,
    "core.v1.Service": _service,
}


def _part(holder: Object, key: str) -> Object:
    return holder.get(key) or {}


def _objects_in(holder: Object, key: str) -> list[Object]:
    return [*filter(is_object, holder.get(key) or ())]


def _drop(value: Object, keys: Iterable[str]) -> None:
    for key in keys:
        value.pop(key, None)


def _drop_unowned(value: Object, owners: Owners, *keys: str) -> None:
    _drop(value, [key for key in keys if not owners.field(key).trees])


def _drop_from(holder: Object, name: str, keys: Iterable[str]) -> None:
    """Removes the object or map too, if that empties it."""
    if holder.get(name):
        _drop(holder[name], keys)
        if not holder[name]:
            del holder[name]


def _keep(holder: Object, name: str, test: Callable[[Any], bool]) -> None:
    if holder.get(name):
        holder[name] = [item for item in holder[name] if test(item)]
        if not holder[name]:
            del holder[name]
