"""Services, storage, access, and the kinds that have few edits."""

from __future__ import annotations

from ...model.reading import Object
from ...model.scalars import write_bytes
from . import DropUnowned, Edits, at, drop, fill, zeros_are_unset

_BOUND_BY_CONTROLLER = "metadata", "annotations", "pv.kubernetes.io/bound-by-controller"


def _service_spec(spec: Object) -> None:
    if spec.get("sessionAffinity", "None") == "None":
        drop(spec, "sessionAffinityConfig")
    else:
        fill(spec, "sessionAffinityConfig", {})
    type_ = spec.get("type", "ClusterIP")
    if type_ != "ExternalName":
        fill(spec, "internalTrafficPolicy", "Cluster")
    has_external_ips = type_ == "ClusterIP" and "externalIPs" in spec
    if type_ in ("NodePort", "LoadBalancer") or has_external_ips:
        fill(spec, "externalTrafficPolicy", "Cluster")
    if type_ == "LoadBalancer":
        fill(spec, "allocateLoadBalancerNodePorts", True)


def _service_port(port: Object) -> None:
    port["targetPort"] = port.get("targetPort") or port.get("port", 0)


def _keep_allocated(service: Object, live: Object) -> None:
    spec, old = service["spec"], live["spec"]
    if spec["type"] != "ExternalName":
        for key in ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"):
            fill(spec, key, old.get(key))
    if spec["type"] == "LoadBalancer" and spec["externalTrafficPolicy"] == "Local":
        fill(spec, "healthCheckNodePort", old.get("healthCheckNodePort"))
    if spec["type"] == "NodePort" or spec.get("allocateLoadBalancerNodePorts"):
        # A port keeps its live namesake's number, unless another port asks for that.
        held = {port.get("name"): port.get("nodePort") for port in old.get("ports", ())}
        taken = {port.get("nodePort") for port in spec.get("ports", ())}
        for port in spec.get("ports", ()):
            if held.get(port.get("name")) not in taken:
                fill(port, "nodePort", held.get(port.get("name")))


def _export_service(service: Object, drop_unowned: DropUnowned) -> None:
    if at(service, "spec", "clusterIP") != "None":
        drop_unowned("spec.clusterIPs", twin="clusterIP")
        drop_unowned("spec.clusterIP", twin="clusterIPs")
    for path in ("healthCheckNodePort", "ipFamilies", "ports.nodePort"):
        drop_unowned(f"spec.{path}")


def _network_policy(spec: Object) -> None:
    if "egress" in spec:
        fill(spec, "policyTypes", ["Ingress", "Egress"])


def _export_volume(volume: Object, _: object) -> None:
    claim = at(volume, "spec", "claimRef")
    drop(claim, "resourceVersion", "uid")
    if not claim or at(volume, *_BOUND_BY_CONTROLLER) is not None:
        drop(volume.get("spec"), "claimRef")


def _keep_data_source(claim: Object, live: Object) -> None:
    """The server fills in either of the two fields from the other."""
    if claim["spec"].keys() & {"dataSource", "dataSourceRef"}:
        for key in ("dataSource", "dataSourceRef"):
            fill(claim["spec"], key, live["spec"].get(key))


def _export_claim(claim: Object, _: object) -> None:
    if at(claim, *_BOUND_BY_CONTROLLER) is not None:
        drop(claim.get("spec"), "volumeName")


def _secret(secret: Object) -> None:
    for key, text in secret.pop("stringData", {}).items():
        secret.setdefault("data", {})[key] = write_bytes(text.encode(errors="replace"))


def _service_account(account: Object) -> None:
    for secret in account.get("secrets", ()):
        drop(secret, "apiVersion", "fieldPath", "kind", "namespace")
        drop(secret, "resourceVersion", "uid")


def _subject(subject: Object) -> None:
    if subject.get("kind") in ("User", "Group"):
        fill(subject, "apiGroup", "rbac.authorization.k8s.io")


def _namespace(namespace: Object) -> None:
    metadata = namespace["metadata"]
    if name := metadata.get("name"):
        metadata.setdefault("labels", {})["kubernetes.io/metadata.name"] = name


def _keep_finalizers(namespace: Object, live: Object) -> None:
    """Only a subresource changes them."""
    if "uid" in namespace["metadata"]:
        drop(namespace["spec"], "finalizers")
        fill(namespace["spec"], "finalizers", live["spec"].get("finalizers"))


def _limit(limit: Object) -> None:
    if limit.get("type") == "Container":
        limit["default"] = limit.get("max", {}) | limit.get("default", {})
        requests = limit.get("min", {}) | limit["default"]
        limit["defaultRequest"] = requests | limit.get("defaultRequest", {})
        drop(limit, *(key for key in ("default", "defaultRequest") if not limit[key]))


def _crd_names(names: Object) -> None:
    fill(names, "singular", names.get("kind", "").lower())
    fill(names, "listKind", names.get("kind", "") + "List")


def _device_count(request: Object) -> None:
    if request.get("allocationMode") in (None, "ExactCount"):
        fill(request, "count", 1)


EDITS = {
    "apiextensions.*.CustomResourceDefinitionNames": Edits(_crd_names),
    "core.v1.LimitRangeItem": Edits(_limit),
    "core.v1.Namespace": Edits(_namespace, updated=_keep_finalizers),
    "core.v1.PersistentVolume": Edits(exported=_export_volume),
    "core.v1.PersistentVolumeClaim": Edits(
        updated=_keep_data_source, exported=_export_claim
    ),
    "core.v1.Secret": Edits(_secret),
    "core.v1.Service": Edits(updated=_keep_allocated, exported=_export_service),
    "core.v1.ServiceAccount": Edits(_service_account),
    "core.v1.ServicePort": Edits(_service_port),
    "core.v1.ServiceSpec": Edits(_service_spec),
    "flowcontrol.*.FlowSchemaSpec": zeros_are_unset("matchingPrecedence"),
    "flowcontrol.*.QueuingConfiguration": zeros_are_unset(
        "handSize", "queueLengthLimit", "queues"
    ),
    "networking.*.NetworkPolicySpec": Edits(_network_policy),
    "rbac.*.RoleRef": zeros_are_unset("apiGroup"),
    "rbac.*.Subject": Edits(_subject),
    "resource.*.DeviceSubRequest": Edits(_device_count),
    "resource.*.ExactDeviceRequest": Edits(_device_count),
}
