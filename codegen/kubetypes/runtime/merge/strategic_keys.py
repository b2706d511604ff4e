"""The words of a strategic merge patch, and the keys on which it merges lists."""

from __future__ import annotations

from collections.abc import Sequence

from ..server.pairing import class_node, list_keys, member_node, patch_keys
from ..server.schema import Node

PATCH = "$patch"
RETAIN_KEYS = "$retainKeys"
SET_ORDER = "$setElementOrder/"
DELETE_FROM = "$deleteFromPrimitiveList/"

CORE_KEYS = {
    "core.v1.Container": "name",
    "core.v1.ContainerPort": "containerPort",
    "core.v1.EnvVar": "name",
    "core.v1.EphemeralContainer": "name",
    "core.v1.HostAlias": "ip",
    "core.v1.LocalObjectReference": "name",
    "core.v1.PodResourceClaim": "name",
    "core.v1.PodSchedulingGate": "name",
    "core.v1.ServicePort": "port",
    "core.v1.TopologySpreadConstraint": "topologyKey",
    "core.v1.Volume": "name",
    "core.v1.VolumeDevice": "devicePath",
    "core.v1.VolumeMount": "mountPath",
    "meta.v1.Condition": "type",
    "meta.v1.OwnerReference": "uid",
}
"""How core's own lists of these merge. A package may have `EnvVar` and no such list."""


def strategic_member(node: Node | None, key: str) -> Node | None:
    """Inside a CRD's copy of a core type, the core type's hints hold."""
    if node is None:
        return None
    return member_node(class_node(node), key) or member_node(node, key)


def strategic_keys(node: Node | None) -> Sequence[str] | None:
    """The fields that a list merges on: none in a set, None if it is replaced."""
    if node is None:
        return None
    if node.dialect == "built-in":
        return patch_keys(node)
    if node.list_type in ("map", "set"):
        return list_keys(node)
    core_key = CORE_KEYS.get(node.item.class_id)
    return (core_key,) if core_key else patch_keys(node)


def is_directive(key: str) -> bool:
    return key in (PATCH, RETAIN_KEYS) or key.startswith((SET_ORDER, DELETE_FROM))
