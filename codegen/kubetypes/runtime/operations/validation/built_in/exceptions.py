"""Where the server checks something other than what it was sent."""

from __future__ import annotations

from collections.abc import Callable

from ..names import DNS_LABEL
from .language import Object, Request
from .paths import get, select

_SOURCE_KINDS = (
    ("", "PersistentVolumeClaim"),
    ("snapshot.storage.k8s.io", "VolumeSnapshot"),
)


def drop_ignored(resource: Object, id_: str) -> None:
    """Removes what the server passes over, though the schema would refuse it."""
    if id_ == "storage.v1.StorageClass" and resource.get("reclaimPolicy") == "":
        del resource["reclaimPolicy"]
    if id_ == "core.v1.PersistentVolumeClaim" and "spec" in resource:
        spec, source = resource["spec"], get(resource, "spec.dataSource", {})
        kind = source.get("apiGroup", ""), source.get("kind")
        if kind not in _SOURCE_KINDS and "dataSourceRef" not in spec:
            spec.pop("dataSource", None)
    if id_ == "autoscaling.v2.HorizontalPodAutoscaler":
        for source in ("pods", "object", "external"):
            for _, metric in select(resource, f"spec.metrics[].{source}.metric"):
                metric.pop("selector", None)


def _without(*keys: str) -> Callable[[Object, Request], Object]:
    return lambda value, _: {key: value[key] for key in value if key not in keys}


def _as_stateful_pods(spec: Object, request: Request) -> Object:
    """A StatefulSet gives its pods a host name, and a volume for each claim."""
    if () < request.release < (1, 34):
        return _without("template", "volumeClaimTemplates")(spec, request)
    if (pod := get(spec, "template.spec")) is None:
        return spec
    claims = {
        name: {"name": name, "persistentVolumeClaim": {"claimName": name}}
        for _, name in select(spec, "volumeClaimTemplates[].metadata.name")
        if DNS_LABEL.test(name)
    }
    volumes = [claims.pop(own.get("name"), own) for own in pod.get("volumes", ())]
    pod = _without("hostname", "subdomain")(pod, request)
    pod["volumes"] = [*volumes, *claims.values()]
    return spec | {"template": spec["template"] | {"spec": pod}}


PARTS_AS_CHECKED: dict[str, Callable[[Object, Request], Object]] = {
    "apps.v1.StatefulSetSpec": _as_stateful_pods,
    "core.v1.PersistentVolumeClaimSpec": _without("resources"),
    "meta.v1.ObjectMeta": _without("ownerReferences"),
    "storage.v1.VolumeAttachmentSource": _without("inlineVolumeSpec"),
}
"""By struct id. The struct's own rules see it as it stands."""
