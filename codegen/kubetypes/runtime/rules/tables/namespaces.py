"""Namespaces, with their quotas and limit ranges."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ...model.json_values import Object
from ...server.names import QUALIFIED_NAME, NameForm
from ...server.problems import Problem, inside
from ..checks import at_least_one, forbidden, keys, only, required, unique
from ..forms import NOT_NEGATIVE_AMOUNT, amount
from ..rule_language import Rules, equals, must, on_create, since, unless, when
from .resources import RESOURCE_NAME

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


RULES: Rules = {
    "core.v1.Namespace": since("1.23", on_create({"metadata.labels": _pod_security})),
    "core.v1.ResourceQuotaSpec": {
        "hard": [keys(_QUOTA_NAME), _whole_counts],
        "hard{}": NOT_NEGATIVE_AMOUNT,
    },
    "core.v1.ScopedResourceSelectorRequirement": [
        when(equals("operator", "In", "NotIn"), required("values")),
        when(equals("operator", "Exists", "DoesNotExist"), forbidden("values")),
        unless(
            equals("scopeName", "PriorityClass", "VolumeAttributesClass"),
            {"operator": only("Exists")},
        ),
    ],
    "core.v1.LimitRangeSpec": unique("limits[].type"),
    "core.v1.LimitRangeItem": [
        {
            "type": must(
                lambda it: "/" in it
                or it in ("Container", "Pod", "PersistentVolumeClaim"),
                "must be Container, Pod or PersistentVolumeClaim",
            ),
            "maxLimitRequestRatio{}": must(
                lambda ratio: amount(ratio) >= 1, "must be at least 1"
            ),
        },
        _ascending,
        when(equals("type", "Container", "Pod"), {_LIMITS: keys(RESOURCE_NAME)}),
        {_LIMITS: keys(_QUOTA_NAME)},
        when(equals("type", "Pod"), forbidden("default defaultRequest")),
        when(equals("type", "PersistentVolumeClaim"), at_least_one("min max")),
    ],
}
