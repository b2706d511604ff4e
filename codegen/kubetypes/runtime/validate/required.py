"""The fields that a value must have."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ..server.schema import Node

_OPTIONAL = {
    "CSIDriver": "spec",
    "CSINode": "spec",
    "CSINodeSpec": "drivers",
    "ControllerRevision": "revision",
    "Counter": "value",
    "CustomResourceDefinitionVersion": "served storage",
    "DeviceCapacity": "value",
    "DeviceClass": "spec",
    "EndpointSlice": "endpoints",
    "Event": "involvedObject",
    "HTTPHeader": "value",
    "ISCSIPersistentVolumeSource": "lun",
    "ISCSIVolumeSource": "lun",
    "LimitRangeSpec": "limits",
    "NetworkPolicySpec": "podSelector",
    "OwnerReference": "apiVersion kind name uid",
    "PodFailurePolicy": "rules",
    "PodFailurePolicyOnPodConditionsPattern": "status",
    "PodSchedulingContext": "spec",
    "PreferredSchedulingTerm": "preference",
    "PriorityClass": "value",
    "ResourceClaim": "spec",
    "ResourceClaimTemplate": "spec",
    "ResourceClaimTemplateSpec": "spec",
    "ResourcePool": "generation",
    "RoleRef": "apiGroup",
    "SleepAction": "seconds",
    "StatefulSetSpec": "serviceName",
    "Sysctl": "value",
    "TokenRequest": "audience spec",
    "TokenRequestSpec": "audiences",
}
"""Some release's swagger.json requires these, but the server does without them."""


@cache
def required_fields(node: Node) -> Sequence[str]:
    name = node.id.rpartition(".")[2] if node.dialect == "built-in" else ""
    optional = _OPTIONAL.get(name, "").split()
    return [
        key
        for key, field in node.fields.items()
        if field.is_required and key not in optional
    ]
