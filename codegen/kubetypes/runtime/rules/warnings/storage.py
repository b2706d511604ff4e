"""Volumes, claims and their classes."""

from __future__ import annotations

from ..language import Rules
from . import CLAIM_SPEC, PLUGINS, annotation, deprecated_value, node_label

_BETA = "volume.beta.kubernetes.io"
_CLASS = annotation(f"{_BETA}/storage-class", "1.8", "use spec.storageClassName")

RULES: Rules = {
    "core.v1.PersistentVolume": [
        _CLASS,
        annotation(f"{_BETA}/mount-options", "1.31", "use spec.mountOptions"),
        {
            "spec": PLUGINS,
            "spec.persistentVolumeReclaimPolicy": deprecated_value(
                "Recycle", "provision volumes dynamically"
            ),
            "spec.nodeAffinity.required.nodeSelectorTerms[]": {
                "matchExpressions[].key": node_label
            },
        },
    ],
    "core.v1.PersistentVolumeClaim": [_CLASS, {"spec": CLAIM_SPEC}],
    "storage.v1.StorageClass": {
        "allowedTopologies[].matchLabelExpressions[].key": node_label
    },
}
