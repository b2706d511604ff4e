"""The defaults of built-in types that depend on other fields. Each edits its object."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..model.json_values import Object
from ..model.scalars import write_bytes

_RBAC = "rbac.authorization.k8s.io"


def fill(value: Object, /, **defaults: Any) -> None:
    for key, default in defaults.items():
        value.setdefault(key, default)


def _pull_policy(image: str) -> str:
    name, _, digest = image.partition("@")
    tag = name.rpartition("/")[2].partition(":")[2]
    is_latest = tag == "latest" or (name and not tag and not digest)
    return "Always" if is_latest else "IfNotPresent"


def _container(container: Object) -> None:
    fill(container, imagePullPolicy=_pull_policy(container.get("image", "")))


def _image_volume(source: Object) -> None:
    fill(source, pullPolicy=_pull_policy(source.get("reference", "")))


def _volume(volume: Object) -> None:
    if volume.keys() <= {"name"}:
        volume["emptyDir"] = {}


def _pod_spec(spec: Object) -> None:
    if account := spec.get("serviceAccountName") or spec.get("serviceAccount"):
        spec.update(serviceAccountName=account, serviceAccount=account)


def _pod(pod: Object) -> None:
    """The defaults that a Pod gets, and a pod template does not."""
    spec = pod["spec"]
    fill(spec, enableServiceLinks=True)
    for container in spec.get("containers", []) + spec.get("initContainers", []):
        resources = container.get("resources", {})
        if "limits" in resources:
            resources["requests"] = resources["limits"] | resources.get("requests", {})
        for port in container.get("ports", ()) if spec.get("hostNetwork") else ():
            fill(port, hostPort=port.get("containerPort"))


def _rolling_update(strategy: Object) -> None:
    if strategy.setdefault("type", "RollingUpdate") == "RollingUpdate":
        fill(strategy, rollingUpdate={})


def _stateful_set_strategy(strategy: Object) -> None:
    if "type" not in strategy:
        _rolling_update(strategy)


def _labels_from_template(owner: Object) -> Object:
    template = owner["spec"].get("template", {})
    labels: Object = template.get("metadata", {}).get("labels", {})
    if labels:
        fill(owner["metadata"], labels=labels)
    return labels


def _replication_controller(controller: Object) -> None:
    fill(controller["spec"], selector=_labels_from_template(controller))


def _job(job: Object) -> None:
    """The defaults that a Job gets, and a CronJob's template does not."""
    spec = job["spec"]
    _labels_from_template(job)
    if "parallelism" not in spec:
        fill(spec, completions=1, parallelism=1)
    fill(spec, completionMode="NonIndexed", suspend=False, manualSelector=False)
    fill(spec, backoffLimit=2**31 - 1 if "backoffLimitPerIndex" in spec else 6)
    replaces = "Failed" if "podFailurePolicy" in spec else "TerminatingOrFailed"
    fill(spec, podReplacementPolicy=replaces)


def _service_spec(spec: Object) -> None:
    fill(spec, type="ClusterIP", sessionAffinity="None")
    if spec["sessionAffinity"] == "None":
        spec.pop("sessionAffinityConfig", None)
    else:
        fill(spec, sessionAffinityConfig={})
    if spec["type"] != "ExternalName":
        fill(spec, internalTrafficPolicy="Cluster")
        if spec["type"] != "ClusterIP" or "externalIPs" in spec:
            fill(spec, externalTrafficPolicy="Cluster")
    if spec["type"] == "LoadBalancer":
        fill(spec, allocateLoadBalancerNodePorts=True)


def _service_port(port: Object) -> None:
    port["targetPort"] = port.get("targetPort") or port.get("port")


def _secret(secret: Object) -> None:
    for key, text in secret.pop("stringData", {}).items():
        data = text.encode(errors="replace")
        secret.setdefault("data", {})[key] = write_bytes(data)


def _service_account(account: Object) -> None:
    for secret in account.get("secrets", ()):
        for key in secret.keys() - {"name"}:
            del secret[key]


def _namespace(namespace: Object) -> None:
    metadata = namespace["metadata"]
    if name := metadata.get("name"):
        metadata.setdefault("labels", {})["kubernetes.io/metadata.name"] = name


def _limit_range_item(item: Object) -> None:
    if item.get("type") == "Container":
        limits = item.get("max", {}) | item.get("default", {})
        requests = item.get("min", {}) | limits | item.get("defaultRequest", {})
        filled = {"default": limits, "defaultRequest": requests}
        item.update({key: amounts for key, amounts in filled.items() if amounts})


def _network_policy_spec(spec: Object) -> None:
    fill(spec, policyTypes=["Ingress", "Egress"] if "egress" in spec else ["Ingress"])


def _role_ref(reference: Object) -> None:
    reference["apiGroup"] = reference.get("apiGroup") or _RBAC


def _subject(subject: Object) -> None:
    if subject.get("kind") in ("User", "Group"):
        _role_ref(subject)


def _scaling_behavior(behavior: Object) -> None:
    def policy(unit: str, value: int) -> Object:
        return {"type": unit, "value": value, "periodSeconds": 15}

    fill(behavior, scaleUp={}, scaleDown={})
    up, down = behavior["scaleUp"], behavior["scaleDown"]
    fill(up, selectPolicy="Max", stabilizationWindowSeconds=0)
    fill(up, policies=[policy("Pods", 4), policy("Percent", 100)])
    fill(down, selectPolicy="Max", policies=[policy("Percent", 100)])


def _crd_names(names: Object) -> None:
    kind = names.get("kind", "")
    fill(names, singular=kind.lower(), listKind=f"{kind}List")


def _without_zeros(value: Object) -> None:
    """These types write their zeros, and yet take them for unset."""
    for key in [key for key, part in value.items() if part in (0, "")]:
        del value[key]


def _device_request(request: Object) -> None:
    if request.setdefault("allocationMode", "ExactCount") == "ExactCount":
        fill(request, count=1)


RULES: dict[str, Callable[[Object], None]] = {
    "apiextensions.CustomResourceDefinitionNames": _crd_names,
    "apps.DaemonSetUpdateStrategy": _rolling_update,
    "apps.DeploymentStrategy": _rolling_update,
    "apps.StatefulSetUpdateStrategy": _stateful_set_strategy,
    "autoscaling.HorizontalPodAutoscalerBehavior": _scaling_behavior,
    "batch.Job": _job,
    "batch.PodFailurePolicyOnPodConditionsPattern": _without_zeros,
    "core.Container": _container,
    "core.EphemeralContainer": _container,
    "core.ImageVolumeSource": _image_volume,
    "core.LimitRangeItem": _limit_range_item,
    "core.Namespace": _namespace,
    "core.Pod": _pod,
    "core.PodSpec": _pod_spec,
    "core.ReplicationController": _replication_controller,
    "core.Secret": _secret,
    "core.ServiceAccount": _service_account,
    "core.ServicePort": _service_port,
    "core.ServiceSpec": _service_spec,
    "core.Volume": _volume,
    "flowcontrol.FlowSchemaSpec": _without_zeros,
    "flowcontrol.QueuingConfiguration": _without_zeros,
    "networking.NetworkPolicySpec": _network_policy_spec,
    "rbac.RoleRef": _role_ref,
    "rbac.Subject": _subject,
    "resource.DeviceSubRequest": _device_request,
    "resource.ExactDeviceRequest": _device_request,
}
