"""A pod's volumes."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.json_values import Object
from ...server.names import DNS_LABEL, DNS_SUBDOMAIN
from ...server.problems import Problem
from ..checks import at_most_one, between, forbidden, required, unique
from ..forms import (
    DRIVER_NAME,
    LABELS_AND_ANNOTATIONS,
    NO_PARENT,
    NOT_NEGATIVE_AMOUNT,
    RELATIVE_PATH,
)
from ..rule_language import Rule, Rules, must

_MODE = must(lambda mode: 0 <= mode <= 0o777, "must be from 0 to 511, which is 0o777")
_FILE: Rule = [
    required("path"),
    {
        "path": [
            RELATIVE_PATH,
            must(lambda path: not path.startswith(".."), "must not start with '..'"),
        ],
        "mode": _MODE,
    },
]
_FILES: Rule = {"defaultMode": _MODE, "items[]": _FILE}


def _one_source(volume: Object) -> Iterator[Problem]:
    """Each field but the name is a source. With none, the volume is an emptyDir."""
    # Without its feature gate, the server drops an `image`.
    sources = [key for key in volume if key not in ("name", "image")]
    yield from at_most_one(" ".join(sources))(volume)


RULES: Rules = {
    "core.v1.Volume": [required("name"), {"name": DNS_LABEL}, _one_source],
    "core.v1.KeyToPath": required("key"),
    "core.v1.ConfigMapVolumeSource": [required("name"), _FILES],
    "core.v1.SecretVolumeSource": [required("secretName"), _FILES],
    "core.v1.DownwardAPIVolumeSource": _FILES,
    "core.v1.ProjectedVolumeSource": [
        {"defaultMode": _MODE},
        unique(
            "sources[].configMap.items[].path sources[].secret.items[].path"
            " sources[].downwardAPI.items[].path"
        ),
    ],
    "core.v1.VolumeProjection": at_most_one(
        "configMap secret downwardAPI serviceAccountToken"
    ),
    "core.v1.ConfigMapProjection": [required("name"), _FILES],
    "core.v1.SecretProjection": [required("name"), _FILES],
    "core.v1.DownwardAPIProjection": _FILES,
    "core.v1.ServiceAccountTokenProjection": [
        _FILE,
        {"expirationSeconds": between(600, 2**32)},
    ],
    "core.v1.EmptyDirVolumeSource": {"sizeLimit": NOT_NEGATIVE_AMOUNT},
    "core.v1.HostPathVolumeSource": [required("path"), {"path": NO_PARENT}],
    "core.v1.PersistentVolumeClaimVolumeSource": required("claimName"),
    "core.v1.NFSVolumeSource": [
        required("server path"),
        {"path": must(lambda path: path.startswith("/"), "must be an absolute path")},
    ],
    "core.v1.CSIVolumeSource": {
        "driver": DRIVER_NAME,
        "nodePublishSecretRef": [required("name"), {"name": DNS_SUBDOMAIN}],
    },
    "core.v1.EphemeralVolumeSource": required("volumeClaimTemplate"),
    "core.v1.PersistentVolumeClaimTemplate": {
        "metadata": [
            LABELS_AND_ANNOTATIONS,
            forbidden("name generateName namespace finalizers ownerReferences"),
        ]
    },
    "core.v1.AWSElasticBlockStoreVolumeSource": [
        required("volumeID"),
        {"partition": between(0, 255)},
    ],
    "core.v1.GCEPersistentDiskVolumeSource": [
        required("pdName"),
        {"partition": between(0, 255)},
    ],
    "core.v1.ISCSIVolumeSource": [
        required("targetPortal iqn"),
        {"lun": between(0, 255)},
    ],
    "core.v1.AzureFileVolumeSource": required("secretName shareName"),
    "core.v1.AzureDiskVolumeSource": required("diskName diskURI"),
}
