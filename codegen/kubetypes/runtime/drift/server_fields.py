"""The fields that the server and its controllers add or drop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ..model.reading import Object, is_list, is_object
from ..model.secrets import LAST_APPLIED
from ..server.edits import drop, drop_annotations, drop_where, edits_of, objects
from ..server.gates import dropped_fields
from ..server.pairing import item_identity, item_node, member_node
from ..server.schema import OBJECT_META, Node
from .owners import Owners

SERVER_METADATA = frozenset("""
    creationTimestamp deletionGracePeriodSeconds deletionTimestamp generation
    managedFields resourceVersion selfLink uid
    """.split())  # noqa: SIM905
_ANNOTATIONS = (
    LAST_APPLIED,
    "batch.kubernetes.io/job-tracking",
    "deployment.kubernetes.io/desired-replicas",
    "deployment.kubernetes.io/max-replicas",
    "deployment.kubernetes.io/revision",
    "deployment.kubernetes.io/revision-history",
    "endpoints.kubernetes.io/last-change-trigger-time",
    "kubernetes.io/service-account.uid",
    "pv.kubernetes.io/bind-completed",
    "pv.kubernetes.io/bound-by-controller",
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


def drop_gated_fields(live: Object, new: Object, node: Node) -> None:
    """Edits `new`. The server keeps such a field only if the live object uses one."""
    structs = [*_structs(new, node)]
    if found := [*_gated(structs)]:
        in_use = {gate for _, _, gate in _gated(_structs(live, node))}
        gates = {gate for _, _, gate in found} - in_use
        for value, struct in structs:
            edits_of(struct).gated(value, gates)
        for holder, key, gate in found:
            if gate in gates:
                del holder[key]


def _structs(value: Any, node: Node | None) -> Iterator[tuple[Object, Node]]:
    if node and node.dialect == "built-in":
        for each in objects(value):
            struct = item_node(node) or node
            yield each, struct
            for key, part in each.items():
                yield from _structs(part, struct.fields.get(key))


def _gated(structs: Iterable[tuple[Object, Node]]) -> Iterator[tuple[Object, str, str]]:
    """Each field whose gate is off: the object that has it, its name and its gate."""
    for value, node in structs:
        for key in value.keys() & dropped_fields(node):
            yield value, key, node.gates[key]


def clear(value: Object, node: Node) -> None:
    """Takes out of a live object what the server and its controllers put in."""
    owners = Owners.of(value)

    def drop_unowned(path: str, twin: str = "") -> None:
        _drop_unowned(value, path.split("."), twin, node, owners)

    edits_of(node).exported(value, drop_unowned)
    drop(value, "status")
    drop(value.get("metadata"), *SERVER_METADATA, "continue", "remainingItemCount")
    drop_annotations(value, *_ANNOTATIONS)
    drop_where(value.get("metadata"), "finalizers", lambda name: name in _FINALIZERS)
    _clear_templates(value, node)
    if (items := node.fields.get("items")) and items.item.kind:
        for item in objects(value.get("items")):
            clear(item, items.item)


def _drop_unowned(
    value: Any, path: list[str], twin: str, node: Node | None, owners: Owners
) -> None:
    if is_list(value):
        by_item = owners.items(lambda item: item_identity(item, node))
        for item in value:
            its_owners = by_item.get(item_identity(item, node), Owners())
            _drop_unowned(item, path, twin, item_node(node), its_owners)
    elif is_object(value) and (key := path[0]) in value:
        if path[1:]:
            part = member_node(node, key)
            _drop_unowned(value[key], path[1:], twin, part, owners.field(key))
        elif not (owners.field(key).trees or owners.field(twin).trees):
            del value[key]


def _clear_templates(value: Any, node: Node | None) -> None:
    """Drops the null `creationTimestamp` that older servers give a template.

    Lists are left alone: applying an edited atomic list conflicts with its owner.
    """
    if node and is_object(value):
        if node.class_id == OBJECT_META:
            value.pop("creationTimestamp", None)
        for key, part in value.items():
            _clear_templates(part, member_node(node, key))
