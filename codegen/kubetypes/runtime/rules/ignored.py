"""What the server passes over, or changes, before it checks a built-in value."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ..model.json_values import Object
from ..server.names import DNS_LABEL
from ..server.schema import Node, release_of
from .paths import get, select

_NEVER = ""
_ON_SINCE: dict[str, dict[str, str]] = {
    "batch.JobSpec": {
        "podFailurePolicy": "1.26",
        "podReplacementPolicy": "1.29",
        "successPolicy": "1.31",
    },
    "core.Container": {
        "resizePolicy": "1.33",
        "restartPolicy": "1.35",
        "restartPolicyRules": "1.35",
    },
    "core.EnvVarSource": {"fileKeyRef": "1.35"},
    "core.Lifecycle": {"stopSignal": _NEVER},
    "core.NodeSpec": {"configSource": _NEVER},
    "core.PodSecurityContext": {"supplementalGroupsPolicy": "1.33"},
    "core.PodSpec": {
        "resourceClaims": "1.34",
        "resources": "1.34",
        "schedulingGroup": _NEVER,
        "workloadRef": _NEVER,
    },
    "core.ResourceRequirements": {"claims": "1.34"},
    "core.SecurityContext": {"procMount": "1.33"},
    "core.Volume": {"image": "1.35"},
    "core.VolumeProjection": {"clusterTrustBundle": _NEVER, "podCertificate": _NEVER},
    "resource.Device": dict.fromkeys(
        ("consumesCounters", "nodeSelector", "taints"), "1.36"
    ),
    "resource.ResourceSliceSpec": {"sharedCounters": "1.36"},
}
"""Until this release a server drops the field, unless it is given a feature gate."""

_CHECKED_SINCE = {
    "apps.StatefulSetSpec": {"template": "1.34", "volumeClaimTemplates": "1.34"},
    "autoscaling.MetricIdentifier": {"selector": _NEVER},
    "core.PersistentVolumeClaim": {"status": _NEVER},
    "core.PersistentVolumeClaimSpec": {"resources": _NEVER},
    "discovery.Endpoint": {"hints": _NEVER},
    "meta.ObjectMeta": {"ownerReferences": _NEVER},
    "storage.VolumeAttachmentSource": {"inlineVolumeSpec": _NEVER},
}
"""Until this release a server stores the field, but passes over its parts."""

_SOURCE_KINDS = (
    ("", "PersistentVolumeClaim"),
    ("snapshot.storage.k8s.io", "VolumeSnapshot"),
)


@cache
def dropped_fields(struct: Node) -> set[str]:
    return _not_yet(_ON_SINCE, struct)


def ignored_fields(struct: Node) -> set[str]:
    """The fields whose contents go unchecked, but for the struct's own rules."""
    return dropped_fields(struct) | _not_yet(_CHECKED_SINCE, struct)


def _not_yet(table: dict[str, dict[str, str]], struct: Node) -> set[str]:
    group, name = struct.id.partition(".")[0], struct.id.rpartition(".")[2]
    release = release_of(struct.schemas.release)
    return {
        key
        for key, first in table.get(f"{group}.{name}", {}).items()
        if first == _NEVER or () < release < release_of(first)
    }


def _without(value: Object, *keys: str) -> Object:
    return {key: value[key] for key in value if key not in keys}


def _claim(claim: Object) -> Object:
    """The server drops a data source of another kind, or in another namespace."""
    spec, source = claim.get("spec", {}), get(claim, "spec.dataSource", {})
    if get(spec, "dataSourceRef.namespace"):
        spec = _without(spec, "dataSourceRef")
    kind = source.get("apiGroup", ""), source.get("kind")
    if kind not in _SOURCE_KINDS and "dataSourceRef" not in spec:
        spec = _without(spec, "dataSource")
    return claim | {"spec": spec} if "spec" in claim else claim


def _stateful_set_spec(spec: Object) -> Object:
    """The server gives the pods a host name, and a volume for each claim."""
    if (pod := get(spec, "template.spec")) is None:
        return spec
    claims = {
        name: {"name": name, "persistentVolumeClaim": {"claimName": name}}
        for _, name in select(spec, "volumeClaimTemplates[].metadata.name")
        if DNS_LABEL.test(name)
    }
    volumes = [claims.pop(own.get("name"), own) for own in pod.get("volumes", ())]
    pod = _without(pod, "hostname", "subdomain")
    pod["volumes"] = [*volumes, *claims.values()]
    return spec | {"template": spec["template"] | {"spec": pod}}


def _storage_class(value: Object) -> Object:
    return value if value.get("reclaimPolicy") else _without(value, "reclaimPolicy")


AS_CHECKED: dict[str, Callable[[Object], Object]] = {
    "apps.v1.StatefulSetSpec": _stateful_set_spec,
    "core.v1.PersistentVolumeClaim": _claim,
    "storage.v1.StorageClass": _storage_class,
}
"""By struct id, from a value to the one that the server checks in its place."""
