"""Claims, persistent volumes, storage classes and drivers."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import DNS_LABEL, DNS_SUBDOMAIN, QUALIFIED_NAME
from ...server.pairing import hashable_json
from ...server.problems import Problem
from ..forms import ACCESS_MODES, DRIVER_NAME, NO_PARENT, STORAGE, amount, without
from ..language import (
    Changes,
    CheckedAs,
    Rule,
    Rules,
    Stored,
    Unchecked,
    at_least,
    at_most_one,
    get,
    given,
    must,
    one_of,
    only,
    required,
    since,
    steps_of,
    unique,
    when,
)

_SOURCES = """
    awsElasticBlockStore azureDisk azureFile cephfs cinder csi fc flexVolume flocker
    gcePersistentDisk glusterfs hostPath iscsi local nfs photonPersistentDisk
    portworxVolume quobyte rbd scaleIO storageos vsphereVolume
"""
_SECRET: Rule = [
    required("name namespace"),
    {"name": DNS_SUBDOMAIN, "namespace": DNS_LABEL},
]
_DATA_SOURCE_KINDS = (
    ("", "PersistentVolumeClaim"),
    ("snapshot.storage.k8s.io", "VolumeSnapshot"),
)
_PLAIN = Stored(bare_finalizers=True)


def _known_data_source(claim: Object) -> Object:
    """The server drops a data source of another kind, or in another namespace."""
    spec, source = claim.get("spec", {}), get(claim, "spec.dataSource", {})
    if get(spec, "dataSourceRef.namespace"):
        spec = without(spec, "dataSourceRef")
    kind = source.get("apiGroup", ""), source.get("kind")
    if kind not in _DATA_SOURCE_KINDS and "dataSourceRef" not in spec:
        spec = without(spec, "dataSource")
    return claim | {"spec": spec} if "spec" in claim else claim


def _claim_update(update: Changes) -> Iterator[Problem]:
    yield from update.fixed("spec.accessModes spec.volumeMode spec.selector")
    yield from update.fixed("spec.resources.limits")
    yield from update.kept("spec.storageClassName spec.volumeName")
    yield from update.kept("spec.dataSource spec.dataSourceRef")
    path = "spec.resources.requests.storage"
    wanted, asked = get(update.new, path, 0), get(update.old, path, 0)
    held = get(update.old, "status.capacity.storage", asked)
    # A request may shrink only to a size above the volume's present capacity.
    if amount(wanted) < amount(asked) and amount(wanted) <= amount(held):
        yield Problem(steps_of(path), "cannot shrink", "forbidden")


def _volume_update(update: Changes) -> Iterator[Problem]:
    sources = " ".join(f"spec.{source}" for source in _SOURCES.split())
    yield from update.fixed(sources, "controllerExpandSecretRef")
    affinity = get(update.old, "spec.nodeAffinity")
    # Admission may have set it, and a beta label may give way to its successor.
    if affinity and "nodeAffinity" in update.new["spec"]:
        but = "key" if "beta.kubernetes.io/" in str(affinity) else ""
        yield from update.fixed("spec.nodeAffinity", but)


RULES: Rules = {
    "core.v1.PersistentVolumeClaim": [
        Stored(update=_claim_update),
        CheckedAs(_known_data_source),
        Unchecked("status"),
        required("spec"),
    ],
    "core.v1.PersistentVolume": [
        Stored(fixed="spec.volumeMode", update=_volume_update),
        required("spec"),
    ],
    "core.v1.PersistentVolumeSpec": [
        ACCESS_MODES,
        required("capacity"),
        # The server lets a flexVolume stand beside some others.
        at_most_one(_SOURCES.replace("flexVolume", "")),
        must(
            lambda spec: spec.keys() & _SOURCES.split(),
            "needs a source, such as csi, nfs or local",
        ),
        when(given("local"), required("nodeAffinity")),
        {
            "capacity": [
                STORAGE,
                must(lambda capacity: len(capacity) == 1, "must have only storage"),
            ],
            "storageClassName volumeAttributesClassName": DNS_SUBDOMAIN,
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
        Stored(fixed="provisioner parameters reclaimPolicy volumeBindingMode"),
        CheckedAs(
            lambda it: it if it.get("reclaimPolicy") else without(it, "reclaimPolicy")
        ),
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
    "storage.v1.CSIDriver": Stored(
        fixed="spec.attachRequired spec.volumeLifecycleModes"
    ),
    "storage.v1.CSIDriverSpec": {
        "nodeAllocatableUpdatePeriodSeconds": at_least(10),
        "fsGroupPolicy": one_of("File", "None", "ReadWriteOnceWithFSType"),
        "volumeLifecycleModes[]": one_of("Persistent", "Ephemeral"),
    },
    "core.v1.TopologySelectorLabelRequirement": [
        required("key values"),
        {"key": QUALIFIED_NAME},
        unique("values[]"),
    ],
    "storage.*.CSINode": _PLAIN,
    "storage.*.CSIStorageCapacity": _PLAIN,
    "storage.*.VolumeAttachment": _PLAIN,
    "storage.*.VolumeAttributesClass": _PLAIN,
    "storage.*.VolumeAttachmentSource": Unchecked("inlineVolumeSpec"),
}
