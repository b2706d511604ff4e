"""What controller-gen reads from markers in the Go types, and swagger.json lacks."""

from typing import Any

from ..graph.rules import MAP_TYPE
from .special_types import KEY_DEFAULTS

_NUMBER = r"(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))"
QUANTITY_PATTERN = f"^{_NUMBER}(([KMGTPE]i)|[numkMGTPE]|([eE]{_NUMBER}))?$"

_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_QUALIFIED_NAME = (
    rf"^({_LABEL}(\.{_LABEL})*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
)
_ISCSI = {"iscsiInterface": "default"}
_RBD = {"keyring": "/etc/ceph/keyring", "pool": "rbd", "user": "admin"}
_SCALE_IO = {"fsType": "xfs", "storageMode": "ThinProvisioned"}

_DEFAULTS: dict[str, Any] = {
    **KEY_DEFAULTS,
    "core.v1.AzureDiskVolumeSource": {"fsType": "ext4", "readOnly": False},
    "core.v1.ConfigMapEnvSource": {"name": ""},
    "core.v1.ConfigMapKeySelector": {"name": ""},
    "core.v1.ConfigMapProjection": {"name": ""},
    "core.v1.ConfigMapVolumeSource": {"name": ""},
    "core.v1.FileKeySelector": {"optional": False},
    "core.v1.GRPCAction": {"service": ""},
    "core.v1.ISCSIPersistentVolumeSource": _ISCSI,
    "core.v1.ISCSIVolumeSource": _ISCSI,
    "core.v1.RBDPersistentVolumeSource": _RBD,
    "core.v1.RBDVolumeSource": _RBD,
    "core.v1.ScaleIOPersistentVolumeSource": _SCALE_IO,
    "core.v1.ScaleIOVolumeSource": _SCALE_IO,
    "core.v1.SecretEnvSource": {"name": ""},
    "core.v1.SecretKeySelector": {"name": ""},
    "core.v1.SecretProjection": {"name": ""},
}

_ATOMIC = {MAP_TYPE: "atomic"}
_KEYWORDS: dict[str, dict[str, dict[str, Any]]] = {
    # controller-gen makes a Volume's `configMap` atomic too, but a Pod's is merged.
    "core.v1.EnvFromSource": {"configMapRef": _ATOMIC, "secretRef": _ATOMIC},
    "core.v1.VolumeProjection": {"configMap": _ATOMIC, "secret": _ATOMIC},
    "meta.v1.Condition": {
        "message": {"maxLength": 32768},
        "observedGeneration": {"minimum": 0},
        "reason": {
            "maxLength": 1024,
            "minLength": 1,
            "pattern": "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$",
        },
        "status": {"enum": ["True", "False", "Unknown"]},
        "type": {"maxLength": 316, "pattern": _QUALIFIED_NAME},
    },
}


def markers_of(id_: str, wire: str) -> dict[str, Any]:
    """The keywords to add to a built-in struct's field."""
    defaults = _DEFAULTS.get(id_, {})
    default = {"default": defaults[wire]} if wire in defaults else {}
    return default | _KEYWORDS.get(id_, {}).get(wire, {})
