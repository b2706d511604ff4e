"""Namespaces and their limits, nodes, and the kinds that have few rules."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ...model.reading import Object
from ...server.names import DNS_LABEL, LABEL_VALUE, QUALIFIED_NAME, NameForm
from ...server.problems import Problem, inside
from ..forms import CIDR, LABELS, NOT_NEGATIVE_AMOUNT, RESOURCE_NAME, amount
from ..language import (
    CheckedAs,
    Rules,
    Stored,
    at_least_one,
    between,
    equals,
    forbidden,
    keys,
    must,
    on_create,
    only,
    required,
    since,
    unique,
    unless,
    values,
    when,
)

_COUNTED = """
    pods services services.nodeports services.loadbalancers replicationcontrollers
    resourcequotas secrets configmaps persistentvolumeclaims
"""
_MEASURED = """
    cpu memory ephemeral-storage storage requests.cpu requests.memory requests.storage
    requests.ephemeral-storage limits.cpu limits.memory limits.ephemeral-storage
"""
_QUOTA_NAME = NameForm(
    lambda name: QUALIFIED_NAME.test(name)
    and (
        "/" in name
        or name in (_COUNTED + _MEASURED).split()
        or name.startswith(("hugepages-", "requests.hugepages-"))
    ),
    "must be a resource such as requests.cpu or pods, or have a prefix such as count/",
)
_LIMITS = "min max default defaultRequest maxLimitRequestRatio"
_LEVEL = only("privileged", "baseline", "restricted")
_ASCENDING = ("min", "defaultRequest", "default", "max")


def _whole_counts(hard: Object) -> Iterator[Problem]:
    for name, quantity in hard.items():
        is_counted = name in _COUNTED.split() or name.startswith("count/")
        if is_counted and amount(quantity) != int(amount(quantity)):
            yield Problem((name,), "must be a whole number")


def _ascending(limit: Object) -> Iterator[Problem]:
    for lower, upper in combinations(_ASCENDING, 2):
        for name, quantity in limit.get(lower, {}).items():
            if amount(quantity) > amount(limit.get(upper, {}).get(name, quantity)):
                yield Problem((lower, name), f"must not be more than its {upper}")


def _pod_security(labels: Object) -> Iterator[Problem]:
    """The admission plugin that reads these is on by default."""
    for mode in ("enforce", "audit", "warn"):
        key = f"pod-security.kubernetes.io/{mode}"
        yield from inside(key, _LEVEL(labels.get(key, "baseline")))


def _with_name(limits: Object) -> Object:
    """The server makes up a name for a LimitRange that has none."""
    return limits | {"metadata": {"name": "made-up"} | limits.get("metadata", {})}


_PLAIN = Stored(bare_finalizers=True)

RULES: Rules = {
    "core.v1.Namespace": [
        Stored(DNS_LABEL),
        since("1.23", on_create({"metadata.labels": _pod_security})),
    ],
    "core.v1.ResourceQuota": Stored(),
    "core.v1.ResourceQuotaSpec": {
        "hard": [keys(_QUOTA_NAME), _whole_counts, values(NOT_NEGATIVE_AMOUNT)]
    },
    "core.v1.ScopedResourceSelectorRequirement": [
        when(equals("operator", "In", "NotIn"), required("values")),
        when(equals("operator", "Exists", "DoesNotExist"), forbidden("values")),
        unless(
            equals("scopeName", "PriorityClass", "VolumeAttributesClass"),
            {"operator": only("Exists")},
        ),
    ],
    "core.v1.LimitRange": [Stored(), CheckedAs(_with_name)],
    "core.v1.LimitRangeSpec": unique("limits[].type"),
    "core.v1.LimitRangeItem": [
        {
            "type": must(
                lambda it: "/" in it
                or it in ("Container", "Pod", "PersistentVolumeClaim"),
                "must be Container, Pod or PersistentVolumeClaim",
            ),
            "maxLimitRequestRatio": values(
                must(lambda ratio: amount(ratio) >= 1, "must be at least 1")
            ),
        },
        _ascending,
        when(equals("type", "Container", "Pod"), {_LIMITS: keys(RESOURCE_NAME)}),
        {_LIMITS: keys(_QUOTA_NAME)},
        when(equals("type", "Pod"), forbidden("default defaultRequest")),
        when(equals("type", "PersistentVolumeClaim"), at_least_one("min max")),
    ],
    "core.v1.Node": Stored(
        update=lambda update: update.kept("spec.podCIDR spec.podCIDRs spec.providerID")
    ),
    "core.v1.NodeSpec": [
        unique("taints[]", lambda t: (t.get("key"), t.get("effect")), "key and effect"),
        {"podCIDR podCIDRs[]": CIDR},
    ],
    "core.v1.Taint": [
        required("key effect"),
        {"key": QUALIFIED_NAME, "value": LABEL_VALUE},
    ],
    "node.v1.RuntimeClass": [
        Stored(bare_finalizers=True, fixed="handler"),
        {"handler": DNS_LABEL, "scheduling.nodeSelector": LABELS},
    ],
    "scheduling.*.PriorityClass": [
        Stored(fixed="value preemptionPolicy"),
        unless(
            equals("metadata.name", "system-cluster-critical", "system-node-critical"),
            {
                "value": between(-(2**31), 1_000_000_000),
                "metadata.name": must(
                    lambda name: not name.startswith("system-"),
                    "must not start with system-",
                ),
            },
        ),
    ],
    "core.v1.ComponentStatus": Stored(None, bare_finalizers=True),
    "apiextensions.*.CustomResourceDefinition": _PLAIN,
    "coordination.*.Lease": _PLAIN,
    "flowcontrol.*.FlowSchema": _PLAIN,
    "flowcontrol.*.PriorityLevelConfiguration": _PLAIN,
    "resource.*.DeviceClass": _PLAIN,
    "resource.*.ResourceClaim": Stored(fixed="spec"),
    "resource.*.ResourceClaimTemplate": Stored(fixed="spec"),
    "resource.*.ResourceSlice": _PLAIN,
}
