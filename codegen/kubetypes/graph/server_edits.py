"""What the server does to a built-in value, beyond filling in constant defaults.

`runtime.server.edits` runs these, on four occasions:

- `stored`: as it decodes the value, before the constant defaults.
- `gated`: once it has dropped the fields whose feature gates are off.
- `updated`: on an update, where it carries over from the live object what is missing.
- `exported`: to undo what it allocated, for `without_server_fields`.

A path is dotted text, or a tuple of steps where a key has dots or an item is picked.
"""

from typing import Any

from ..runtime.server.edits import Condition, Edit
from .server_defaults import RBAC

Path = str | tuple[Any, ...]


def _steps(path: Path) -> tuple[Any, ...]:
    return tuple(path.split(".")) if isinstance(path, str) else path


def is_(path: Path, *values: Any) -> Condition:
    """None stands for an unset field."""
    return _steps(path), "in", values


def is_not(path: Path, *values: Any) -> Condition:
    return _steps(path), "not in", values


def is_set(path: Path) -> Condition:
    return is_not(path, None)


def fill(path: Path, default: Any, *when: Condition) -> Edit:
    return Edit("fill", _steps(path), default, when)


def copy(path: Path, source: Path, *when: Condition, as_: str = "") -> Edit:
    """An unset field takes another's value, or a conversion of it."""
    return Edit("copy", _steps(path), (_steps(source), as_), when)


def merge(path: Path, source: Path, *when: Condition) -> Edit:
    """A map takes the entries that it lacks from another."""
    return Edit("merge", _steps(path), (_steps(source), ""), when)


def overwrite(path: Path, source: Path, as_: str = "") -> Edit:
    return Edit("set", _steps(path), (_steps(source), as_))


def drop(path: Path, *when: Condition) -> Edit:
    return Edit("drop", _steps(path), None, when)


def drop_zeros(*keys: str) -> list[Edit]:
    """For the fields that Go writes when they are zero, and yet takes for unset."""
    return [drop(key, is_(key, 0, "")) for key in keys]


def within(path: Path, *edits: Edit, when: tuple[Condition, ...] = ()) -> Edit:
    """Edits the object there, or each object of the list there."""
    return Edit("within", _steps(path), edits, when)


def as_json(path: Path, *edits: Edit) -> Edit:
    """While these edits run, the text there is the JSON value that it holds."""
    return Edit("json", _steps(path), edits)


def carry(path: Path, *when: Condition) -> Edit:
    return Edit("carry", _steps(path), None, when)


def carry_by_name(path: Path, key: str, *when: Condition) -> Edit:
    """Each item takes `key` from its live namesake, unless another has that value."""
    return Edit("carry by name", _steps(path), key, when)


def drop_unowned(path: Path, *when: Condition, twin: str = "") -> Edit:
    """A field that a manager owns, or whose `twin` one owns, was asked for."""
    return Edit("drop unowned", _steps(path), twin, when)


def _annotation(key: str) -> tuple[str, ...]:
    return "metadata", "annotations", key


def _scaling_defaults(*behavior: str) -> list[Edit]:
    def policy(unit: str, value: int) -> dict[str, Any]:
        return {"type": unit, "value": value, "periodSeconds": 15}

    up, down = (*behavior, "scaleUp"), (*behavior, "scaleDown")
    return [
        fill((*up, "selectPolicy"), "Max"),
        fill((*up, "stabilizationWindowSeconds"), 0),
        fill((*up, "policies"), [policy("Pods", 4), policy("Percent", 100)]),
        fill((*down, "selectPolicy"), "Max"),
        fill((*down, "policies"), [policy("Percent", 100)]),
    ]


# Version 1 of an autoscaler keeps the later fields in annotations. Other versions drop
# them all, and every version drops those that it takes for status.
_METRICS, _BEHAVIOR, *_AUTOSCALER_STATUS = (
    _annotation(f"autoscaling.alpha.kubernetes.io/{name}")
    for name in (
        "metrics",
        "behavior",
        "conditions",
        "current-metrics",
        "scale-down-tolerance",
        "scale-up-tolerance",
    )
)
_CPU_TARGET = "spec.targetCPUUtilizationPercentage"
_CPU_METRIC = (
    *_METRICS,
    [is_("resource.name", "cpu"), is_set("resource.targetAverageUtilization")],
)
_AUTOSCALER_V1 = [
    *map(drop, _AUTOSCALER_STATUS),
    as_json(_BEHAVIOR, *_scaling_defaults(*_BEHAVIOR)),
    as_json(
        _METRICS,
        overwrite(_CPU_TARGET, (*_CPU_METRIC, "resource", "targetAverageUtilization")),
        drop(_CPU_METRIC),
    ),
    fill(_CPU_TARGET, 80, is_(_METRICS, None)),
]

_CONTAINER = {
    "stored": [copy("imagePullPolicy", "image", as_="pull policy")],
    "gated": [drop("lifecycle", is_("lifecycle", {}))],
}
_COUNT = {"stored": [fill("count", 1, is_("allocationMode", None, "ExactCount"))]}
_ROLLING = {"stored": [fill("rollingUpdate", {}, is_("type", None, "RollingUpdate"))]}
_TEMPLATE_LABELS = "spec.template.metadata.labels"
_TEMPLATE_GENERATION = _annotation("deprecated.daemonset.template.generation")
_BOUND_BY_CONTROLLER = is_set(_annotation("pv.kubernetes.io/bound-by-controller"))

# A Job and a Pod get these defaults, and a template of one does not.
_JOB = {
    "stored": [
        copy("metadata.labels", _TEMPLATE_LABELS),
        within(
            "spec",
            fill("completions", 1, is_("parallelism", None)),
            fill("parallelism", 1),
            fill("completionMode", "NonIndexed"),
            fill("suspend", False),
            fill("manualSelector", False),
            fill("backoffLimit", 2**31 - 1, is_set("backoffLimitPerIndex")),
            fill("backoffLimit", 6),
            fill("podReplacementPolicy", "Failed", is_set("podFailurePolicy")),
            fill("podReplacementPolicy", "TerminatingOrFailed"),
        ),
    ],
    "exported": [
        drop(path, is_not("spec.manualSelector", True))
        for path in [
            ("spec", "selector"),
            *(
                (*_steps(labels), prefix + name)
                for labels in ("metadata.labels", _TEMPLATE_LABELS)
                for prefix in ("", "batch.kubernetes.io/")
                for name in ("controller-uid", "job-name")
            ),
        ]
    ],
}
_CONTAINER_LISTS = ("spec.containers", "spec.initContainers")
_GRACE = ("spec", "terminationGracePeriodSeconds")
_TOKEN: list[Condition] = [(["name"], "prefix", "kube-api-access-")]
_POD = {
    "stored": [
        fill("spec.enableServiceLinks", True),
        Edit("put", _GRACE, 1, [(_GRACE, "below", 0)]),
        *(
            within(containers, merge("resources.requests", "resources.limits"))
            for containers in _CONTAINER_LISTS
        ),
        *(
            within(
                containers,
                within("ports", copy("hostPort", "containerPort")),
                when=(is_("spec.hostNetwork", True),),
            )
            for containers in _CONTAINER_LISTS
        ),
    ],
    # Admission would add these again.
    "updated": [
        carry("spec.priority"),
        carry("spec.preemptionPolicy"),
        carry(("spec", "tolerations", [is_("key", "node.kubernetes.io/not-ready")])),
        carry(("spec", "tolerations", [is_("key", "node.kubernetes.io/unreachable")])),
    ],
    "exported": [
        drop("spec.ephemeralContainers"),
        drop_unowned("spec.nodeName"),
        drop_unowned("spec.overhead"),
        drop_unowned("spec.preemptionPolicy"),
        drop_unowned("spec.priority"),
        drop(("spec", "volumes", _TOKEN)),
        *(within(each, drop(("volumeMounts", _TOKEN))) for each in _CONTAINER_LISTS),
    ],
}
_HAS_ADDRESS = is_not("spec.type", "ExternalName")
_NOT_HEADLESS = is_not("spec.clusterIP", "None")
_SERVICE = {
    "updated": [
        carry("spec.clusterIP", _HAS_ADDRESS),
        carry("spec.clusterIPs", _HAS_ADDRESS),
        carry("spec.ipFamilies", _HAS_ADDRESS),
        carry("spec.ipFamilyPolicy", _HAS_ADDRESS),
        carry(
            "spec.healthCheckNodePort",
            is_("spec.type", "LoadBalancer"),
            is_("spec.externalTrafficPolicy", "Local"),
        ),
        carry_by_name("spec.ports", "nodePort", is_("spec.type", "NodePort")),
        carry_by_name(
            "spec.ports", "nodePort", is_("spec.allocateLoadBalancerNodePorts", True)
        ),
    ],
    "exported": [
        drop_unowned("spec.clusterIPs", _NOT_HEADLESS, twin="clusterIP"),
        drop_unowned("spec.clusterIP", _NOT_HEADLESS, twin="clusterIPs"),
        drop_unowned("spec.healthCheckNodePort"),
        drop_unowned("spec.ipFamilies"),
        drop_unowned("spec.ports.nodePort"),
    ],
}
_SERVICE_SPEC = [
    drop("sessionAffinityConfig", is_("sessionAffinity", None, "None")),
    fill("sessionAffinityConfig", {}, is_not("sessionAffinity", None, "None")),
    fill("internalTrafficPolicy", "Cluster", is_not("type", "ExternalName")),
    fill("externalTrafficPolicy", "Cluster", is_("type", "NodePort", "LoadBalancer")),
    fill(
        "externalTrafficPolicy",
        "Cluster",
        is_("type", None, "ClusterIP"),
        is_set("externalIPs"),
    ),
    fill("allocateLoadBalancerNodePorts", True, is_("type", "LoadBalancer")),
]
_IS_CONTAINER = is_("type", "Container")
_ALL_BUT_NAME = (
    "apiVersion",
    "fieldPath",
    "kind",
    "namespace",
    "resourceVersion",
    "uid",
)

EDITS: dict[str, dict[str, list[Edit]]] = {
    "apiextensions.*.CustomResourceDefinitionNames": {
        "stored": [
            copy("singular", "kind", as_="lower case"),
            copy("listKind", "kind", as_="list kind"),
        ]
    },
    "apps.*.DaemonSet": {
        "updated": [drop(_TEMPLATE_GENERATION), carry(_TEMPLATE_GENERATION)],
        "exported": [drop(_TEMPLATE_GENERATION)],
    },
    "apps.*.DaemonSetUpdateStrategy": _ROLLING,
    "apps.*.DeploymentStrategy": _ROLLING,
    "apps.*.StatefulSetUpdateStrategy": {
        "stored": [fill("rollingUpdate", {}, is_("type", None))]
    },
    "autoscaling.*.HorizontalPodAutoscaler": {
        "stored": [*map(drop, (_METRICS, _BEHAVIOR, *_AUTOSCALER_STATUS))]
    },
    "autoscaling.v1.HorizontalPodAutoscaler": {
        "stored": _AUTOSCALER_V1,
        "exported": [*map(drop, _AUTOSCALER_STATUS)],
    },
    "autoscaling.*.HorizontalPodAutoscalerBehavior": {"stored": _scaling_defaults()},
    "batch.v1.Job": _JOB,
    "batch.v1.PodFailurePolicyOnPodConditionsPattern": {"stored": drop_zeros("status")},
    "core.v1.Container": _CONTAINER,
    "core.v1.EphemeralContainer": _CONTAINER,
    "core.v1.ImageVolumeSource": {
        "stored": [copy("pullPolicy", "reference", as_="pull policy")]
    },
    "core.v1.LimitRangeItem": {
        "stored": [
            merge("default", "max", _IS_CONTAINER),
            merge("defaultRequest", "default", _IS_CONTAINER),
            merge("defaultRequest", "min", _IS_CONTAINER),
        ]
    },
    "core.v1.Namespace": {
        "stored": [
            overwrite(
                ("metadata", "labels", "kubernetes.io/metadata.name"), "metadata.name"
            )
        ],
        # Only a subresource changes them.
        "updated": [
            drop("spec.finalizers", is_set("metadata.uid")),
            carry("spec.finalizers", is_set("metadata.uid")),
        ],
    },
    "core.v1.PersistentVolume": {
        "exported": [
            drop("spec.claimRef.resourceVersion"),
            drop("spec.claimRef.uid"),
            drop("spec.claimRef", _BOUND_BY_CONTROLLER),
        ]
    },
    "core.v1.PersistentVolumeClaim": {
        "updated": [
            carry("spec.dataSource", is_set("spec.dataSourceRef")),
            carry("spec.dataSourceRef", is_set("spec.dataSource")),
        ],
        "exported": [drop("spec.volumeName", _BOUND_BY_CONTROLLER)],
    },
    "core.v1.Pod": _POD,
    "core.v1.PodSpec": {
        "stored": [
            copy("serviceAccountName", "serviceAccount"),
            overwrite("serviceAccount", "serviceAccountName"),
        ]
    },
    "core.v1.ReplicationController": {
        "stored": [
            copy("metadata.labels", _TEMPLATE_LABELS),
            copy("spec.selector", _TEMPLATE_LABELS),
        ]
    },
    "core.v1.Secret": {
        "stored": [overwrite("data", "stringData", as_="base64"), drop("stringData")]
    },
    "core.v1.Service": _SERVICE,
    "core.v1.ServiceAccount": {
        "stored": [within("secrets", *map(drop, _ALL_BUT_NAME))]
    },
    "core.v1.ServicePort": {
        "stored": [*drop_zeros("targetPort"), copy("targetPort", "port")]
    },
    "core.v1.ServiceSpec": {"stored": _SERVICE_SPEC},
    "core.v1.Volume": {"stored": [copy("emptyDir", (), as_="empty if only named")]},
    "flowcontrol.*.FlowSchemaSpec": {"stored": drop_zeros("matchingPrecedence")},
    "flowcontrol.*.QueuingConfiguration": {
        "stored": drop_zeros("handSize", "queueLengthLimit", "queues")
    },
    "networking.*.NetworkPolicySpec": {
        "stored": [fill("policyTypes", ["Ingress", "Egress"], is_set("egress"))]
    },
    "rbac.*.RoleRef": {"stored": drop_zeros("apiGroup")},
    "rbac.*.Subject": {
        "stored": [fill("apiGroup", RBAC, is_("kind", "User", "Group"))]
    },
    "resource.*.DeviceSubRequest": _COUNT,
    "resource.*.ExactDeviceRequest": _COUNT,
}
