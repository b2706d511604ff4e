"""The fields that the server and its controllers add, carry over or drop."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..model.reading import Object, is_list, is_object
from ..model.secrets import LAST_APPLIED
from ..server.edits import Edit, at, drop, objects, put, run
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
        if "ImageVolume" in {gate for _, _, gate in found} - in_use:
            for value, _ in structs:
                _drop_image_volumes(value)
        for holder, key, gate in found:
            if gate not in in_use:
                del holder[key]
        for value, struct in structs:
            run(struct.server_edits.get("gated", ()), value)


def _drop_image_volumes(spec: Object) -> None:
    """Their mounts go with them."""
    for volume in [v for v in objects(spec.get("volumes")) if "image" in v]:
        named = [(("name",), "in", [volume.get("name")])]
        drop(spec, ["volumes", named])
        for key in ("containers", "initContainers", "ephemeralContainers"):
            for container in objects(spec.get(key)):
                drop(container, ["volumeMounts", named])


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


def carry_over(live: Object, new: Object, node: Node) -> None:
    """Gives `new` what an update keeps of `live`. Both are in their stored form."""

    def carry(value: Object, edit: Edit) -> None:
        if at(value, edit.path) is None:
            put(value, edit.path, at(live, edit.path))

    def carry_by_name(value: Object, edit: Edit) -> None:
        items, key = objects(at(value, edit.path)), edit.argument
        taken = {item.get(key) for item in items}
        old = {item.get("name"): item.get(key) for item in objects(at(live, edit.path))}
        for item in items:
            if key not in item and old.get(item.get("name")) not in taken:
                put(item, [key], old.get(item.get("name")))

    verbs = {"carry": carry, "carry by name": carry_by_name}
    run(node.server_edits.get("updated", ()), new, verbs)


def clear(value: Object, node: Node) -> None:
    """Takes out of a live object what the server and its controllers put in."""
    owners = Owners.of(value)

    def drop_unowned(value: Object, edit: Edit) -> None:
        _drop_unowned(value, edit.path, edit.argument, node, owners)

    run(node.server_edits.get("exported", ()), value, {"drop unowned": drop_unowned})
    value.pop("status", None)
    for metadata in objects(value.get("metadata")):
        for key in (*SERVER_METADATA, "continue", "remainingItemCount"):
            metadata.pop(key, None)
    for key in _ANNOTATIONS:
        drop(value, ("metadata", "annotations", key))
    if finalizers := at(value, ("metadata", "finalizers")):
        finalizers[:] = [name for name in finalizers if name not in _FINALIZERS]
        if not finalizers:
            del value["metadata"]["finalizers"]
    _clear_templates(value, node)
    if (items := node.fields.get("items")) and items.item.kind:
        for item in objects(value.get("items")):
            clear(item, items.item)


def _drop_unowned(
    value: Any, path: Sequence[Any], twin: str, node: Node | None, owners: Owners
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

    Not inside a list: to apply an atomic list that differs conflicts with its owner.
    """
    if node and is_object(value):
        if node.class_id == OBJECT_META:
            value.pop("creationTimestamp", None)
        for key, part in value.items():
            _clear_templates(part, member_node(node, key))
