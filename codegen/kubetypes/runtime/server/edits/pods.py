"""Pods and their parts."""

from __future__ import annotations

from typing import Any

from ...model.reading import Object
from . import DropUnowned, Edits, at, drop, drop_where, fill, objects

_ADMITTED_TOLERATIONS = "node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"


def _containers(spec: Any) -> list[Object]:
    keys = "containers", "initContainers"
    return [container for key in keys for container in objects(at(spec, key))]


def _pull_policy(image: str) -> str:
    name, _, digest = image.partition("@")
    tag = name.rpartition("/")[2].partition(":")[2]
    is_latest = tag == "latest" or (name and not tag and not digest)
    return "Always" if is_latest else "IfNotPresent"


def _container(container: Object) -> None:
    fill(container, "imagePullPolicy", _pull_policy(container.get("image", "")))


def _image_source(source: Object) -> None:
    fill(source, "pullPolicy", _pull_policy(source.get("reference", "")))


def _volume(volume: Object) -> None:
    if volume.keys() <= {"name"}:
        volume["emptyDir"] = {}


def _service_account(spec: Object) -> None:
    if name := spec.get("serviceAccountName", spec.get("serviceAccount")):
        spec["serviceAccountName"] = spec["serviceAccount"] = name


def _drop_emptied_lifecycle(container: Object, gates: set[str]) -> None:
    dropped = ["stopSignal"] if "ContainerStopSignals" in gates else []
    if all(key in dropped for key in container.get("lifecycle") or ()):
        drop(container, "lifecycle")


def _drop_image_volumes(spec: Object, gates: set[str]) -> None:
    """Their mounts go with them."""
    if "ImageVolume" in gates:
        names = [v.get("name") for v in objects(spec.get("volumes")) if "image" in v]
        drop_where(spec, "volumes", lambda volume: at(volume, "name") in names)
        for each in _containers(spec) + objects(spec.get("ephemeralContainers")):
            drop_where(each, "volumeMounts", lambda mount: at(mount, "name") in names)


def _pod(pod: Object) -> None:
    """A template of a pod gets none of these."""
    spec = pod["spec"]
    fill(spec, "enableServiceLinks", True)
    if spec.get("terminationGracePeriodSeconds", 0) < 0:
        spec["terminationGracePeriodSeconds"] = 1
    for container in _containers(spec):
        if limits := at(container, "resources", "limits"):
            resources = container["resources"]
            resources["requests"] = limits | resources.get("requests", {})
        for port in container.get("ports", ()) if spec.get("hostNetwork") else ():
            fill(port, "hostPort", port.get("containerPort"))


def _keep_admitted(pod: Object, live: Object) -> None:
    """Admission would add these again."""
    spec, old = pod["spec"], live["spec"]
    for key in ("priority", "preemptionPolicy"):
        fill(spec, key, old.get(key))
    for key in _ADMITTED_TOLERATIONS:
        held = [each for each in old.get("tolerations", ()) if each.get("key") == key]
        if held and all(each.get("key") != key for each in spec.get("tolerations", ())):
            spec.setdefault("tolerations", []).append(held[0])


def _is_token(volume_or_mount: Any) -> bool:
    return str(at(volume_or_mount, "name")).startswith("kube-api-access-")


def _export_pod(pod: Object, drop_unowned: DropUnowned) -> None:
    spec = pod.get("spec")
    drop(spec, "ephemeralContainers")
    for key in ("nodeName", "overhead", "preemptionPolicy", "priority"):
        drop_unowned(f"spec.{key}")
    drop_where(spec, "volumes", _is_token)
    for container in _containers(spec):
        drop_where(container, "volumeMounts", _is_token)


EDITS = {
    "core.v1.Container": Edits(_container, _drop_emptied_lifecycle),
    "core.v1.EphemeralContainer": Edits(_container, _drop_emptied_lifecycle),
    "core.v1.ImageVolumeSource": Edits(_image_source),
    "core.v1.Pod": Edits(_pod, updated=_keep_admitted, exported=_export_pod),
    "core.v1.PodSpec": Edits(_service_account, _drop_image_volumes),
    "core.v1.Volume": Edits(_volume),
}
