"""A pod's volumes, and what a claim asks for."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.reading import Object
from ...server.names import DNS_LABEL, DNS_SUBDOMAIN
from ...server.problems import Problem
from ..forms import (
    ACCESS_MODES,
    DRIVER_NAME,
    FILES,
    LABELS_AND_ANNOTATIONS,
    NO_PARENT,
    NOT_NEGATIVE_AMOUNT,
    STORAGE,
    or_empty,
)
from ..language import (
    Condition,
    Rule,
    Rules,
    Unchecked,
    at_most_one,
    between,
    forbidden,
    must,
    only,
    required,
    since,
    unless_stored,
    when,
)

_IN_CORE_GROUP = Condition(lambda it: not it.get("apiGroup"), "there is no apiGroup")
_DATA_SOURCE: Rule = [
    required("name kind"),
    {"apiGroup": or_empty(DNS_SUBDOMAIN)},
    since("1.34", when(_IN_CORE_GROUP, {"kind": only("PersistentVolumeClaim")})),
]


def _one_source(volume: Object) -> Iterable[Problem]:
    """Each field but the name is a source. With none, the volume is an emptyDir."""
    sources = [key for key in volume if key != "name"]
    return at_most_one(" ".join(sources))(volume) if len(sources) > 1 else ()


RULES: Rules = {
    "core.v1.Volume": [
        required("name"),
        {"name": DNS_LABEL},
        _one_source,
        since("1.37", unless_stored({"image": required("reference")})),
    ],
    "core.v1.ConfigMapVolumeSource": [required("name"), FILES],
    "core.v1.SecretVolumeSource": [required("secretName"), FILES],
    "core.v1.DownwardAPIVolumeSource": FILES,
    "core.v1.EmptyDirVolumeSource": {"sizeLimit": NOT_NEGATIVE_AMOUNT},
    "core.v1.HostPathVolumeSource": [required("path"), {"path": NO_PARENT}],
    "core.v1.PersistentVolumeClaimVolumeSource": required("claimName"),
    "core.v1.PersistentVolumeClaimSpec": [
        ACCESS_MODES,
        required("resources"),
        Unchecked("resources"),
        {
            "resources": required("requests"),
            "resources.requests": STORAGE,
            "storageClassName volumeAttributesClassName": or_empty(DNS_SUBDOMAIN),
            "dataSource dataSourceRef": _DATA_SOURCE,
        },
    ],
    "core.v1.EphemeralVolumeSource": required("volumeClaimTemplate"),
    "core.v1.PersistentVolumeClaimTemplate": {
        "metadata": [
            LABELS_AND_ANNOTATIONS,
            forbidden("name generateName namespace finalizers ownerReferences"),
        ]
    },
    "core.v1.NFSVolumeSource": [
        required("server path"),
        {"path": must(lambda path: path.startswith("/"), "must be an absolute path")},
    ],
    "core.v1.CSIVolumeSource": {
        "driver": DRIVER_NAME,
        "nodePublishSecretRef": [required("name"), {"name": DNS_SUBDOMAIN}],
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
