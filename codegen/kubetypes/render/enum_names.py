"""What a field's Literal alias is called."""

from ..graph import Field, Struct
from ..graph.words import pascal_words

# The built-in enums that several fields of a module share, under Go's names for them.
_SHARED = {
    "accessModes": "PersistentVolumeAccessMode",
    "allocationMode": "DeviceAllocationMode",
    "disruptionMode": "DisruptionMode",
    "effect": "TaintEffect",
    "failurePolicy": "FailurePolicyType",
    "imagePullPolicy": "PullPolicy",
    "matchPolicy": "MatchPolicyType",
    "nodeAffinityPolicy": "NodeInclusionPolicy",
    "nodeTaintsPolicy": "NodeInclusionPolicy",
    "operations": "OperationType",
    "protocol": "Protocol",
    "pullPolicy": "PullPolicy",
    "reinvocationPolicy": "ReinvocationPolicyType",
    "scope": "ScopeType",
    "scopeName": "ResourceQuotaScope",
    "scopes": "ResourceQuotaScope",
    "sideEffects": "SideEffectClass",
    "stopSignal": "Signal",
    "terminationMessagePolicy": "TerminationMessagePolicy",
    "volumeMode": "PersistentVolumeMode",
}


def enum_name(owner: Struct, field: Field) -> str:
    if not owner.home and field.wire in _SHARED:
        return _SHARED[field.wire]
    return owner.name + "".join(pascal_words(field.wire))
