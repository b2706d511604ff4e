"""Claims, persistent volumes, storage classes and drivers."""

from __future__ import annotations

from ...server.names import DNS_LABEL, DNS_SUBDOMAIN, QUALIFIED_NAME
from ...server.pairing import hashable_json
from ..checks import at_most_one, one_of, only, required, unique
from ..forms import DRIVER_NAME, NO_PARENT, POSITIVE_AMOUNT, or_empty
from ..rule_language import Condition, Rule, Rules, given, must, since, when

VOLUME_SOURCES = """
    awsElasticBlockStore azureDisk azureFile cephfs cinder csi fc flexVolume flocker
    gcePersistentDisk glusterfs hostPath iscsi local nfs photonPersistentDisk
    portworxVolume quobyte rbd scaleIO storageos vsphereVolume
"""
_ACCESS_MODES: Rule = [
    required("accessModes"),
    {
        "accessModes": must(
            lambda modes: "ReadWriteOncePod" not in modes or len(set(modes)) == 1,
            "must not have other modes beside ReadWriteOncePod",
        )
    },
]
_STORAGE: Rule = [required("storage"), {"storage": POSITIVE_AMOUNT}]
_SECRET: Rule = [
    required("name namespace"),
    {"name": DNS_SUBDOMAIN, "namespace": DNS_LABEL},
]
_IN_CORE_GROUP = Condition(lambda it: not it.get("apiGroup"), "there is no apiGroup")
_DATA_SOURCE: Rule = [
    required("name kind"),
    {"apiGroup": or_empty(DNS_SUBDOMAIN)},
    since("1.34", when(_IN_CORE_GROUP, {"kind": only("PersistentVolumeClaim")})),
]


RULES: Rules = {
    "core.v1.PersistentVolumeClaim": required("spec"),
    "core.v1.PersistentVolumeClaimSpec": [
        _ACCESS_MODES,
        required("resources"),
        {
            "resources": required("requests"),
            "resources.requests": _STORAGE,
            "storageClassName": or_empty(DNS_SUBDOMAIN),
            "volumeAttributesClassName": since("1.34", or_empty(DNS_SUBDOMAIN)),
            "dataSource dataSourceRef": _DATA_SOURCE,
        },
    ],
    "core.v1.PersistentVolume": required("spec"),
    "core.v1.PersistentVolumeSpec": [
        _ACCESS_MODES,
        required("capacity"),
        # The server lets a flexVolume stand beside some others.
        at_most_one(VOLUME_SOURCES.replace("flexVolume", "")),
        must(
            lambda spec: spec.keys() & VOLUME_SOURCES.split(),
            "needs a source, such as csi, nfs or local",
        ),
        when(given("local"), required("nodeAffinity")),
        {
            "capacity": [
                _STORAGE,
                must(lambda capacity: len(capacity) == 1, "must have only storage"),
            ],
            "storageClassName": DNS_SUBDOMAIN,
            "nodeAffinity": required("required"),
        },
    ],
    "core.v1.LocalVolumeSource": [required("path"), {"path": NO_PARENT}],
    "core.v1.CSIPersistentVolumeSource": [
        required("driver volumeHandle"),
        {
            "driver": DRIVER_NAME,
            "controllerPublishSecretRef controllerExpandSecretRef": _SECRET,
            "nodePublishSecretRef": _SECRET,
            "nodeExpandSecretRef": since("1.27", _SECRET),
        },
    ],
    "storage.v1.StorageClass": [
        required("provisioner"),
        unique("allowedTopologies[]", hashable_json),
        {
            "provisioner": must(
                lambda name: QUALIFIED_NAME.test(name.lower()), QUALIFIED_NAME.message
            ),
            "allowedTopologies[]": [
                required("matchLabelExpressions"),
                unique("matchLabelExpressions[].key"),
            ],
            "reclaimPolicy": only("Delete", "Retain"),
            "parameters": must(lambda it: "" not in it, "must not have an empty key"),
        },
    ],
    "storage.v1.CSIDriverSpec": {
        "fsGroupPolicy": one_of("File", "None", "ReadWriteOnceWithFSType"),
        "volumeLifecycleModes[]": one_of("Persistent", "Ephemeral"),
    },
    "core.v1.TopologySelectorLabelRequirement": [
        required("key values"),
        {"key": QUALIFIED_NAME},
        unique("values[]"),
    ],
}
