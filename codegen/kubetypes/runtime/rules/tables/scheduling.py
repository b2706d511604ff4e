"""Selectors, affinity, tolerations and topology spread."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.json_values import Object
from ...server.names import DNS_LABEL, DNS_SUBDOMAIN, LABEL_VALUE, QUALIFIED_NAME
from ...server.problems import Problem
from ..checks import between, forbidden, one_of, only, required, unique
from ..forms import LABELS, POSITIVE
from ..rule_language import Rule, Rules, equals, given, must, since, unless, when

_ONE_VALUE: Rule = [
    required("values"),
    {"values": must(lambda values: len(values) == 1, "must have exactly one item")},
]
_REQUIREMENT: Rule = [
    required("key operator"),
    when(equals("operator", "In", "NotIn"), required("values")),
    when(equals("operator", "Exists", "DoesNotExist"), forbidden("values")),
]


def _matched_and_mismatched(term: Object) -> Iterator[Problem]:
    mismatched = set(term.get("mismatchLabelKeys", ()))
    for index, key in enumerate(term.get("matchLabelKeys", ())):
        if key in mismatched:
            yield Problem(("matchLabelKeys", index), "is also in mismatchLabelKeys")


def _label_keys(fields: str) -> Rule:
    return [
        {field + "[]": QUALIFIED_NAME for field in fields.split()},
        unless(given("labelSelector"), forbidden(fields)),
    ]


RULES: Rules = {
    "meta.v1.LabelSelector": {"matchLabels": LABELS},
    "meta.v1.LabelSelectorRequirement": [
        _REQUIREMENT,
        {
            "key": QUALIFIED_NAME,
            "operator": one_of("In", "NotIn", "Exists", "DoesNotExist"),
            "values[]": since("1.27", LABEL_VALUE),
        },
    ],
    "core.v1.NodeSelector": [
        required("nodeSelectorTerms"),
        since("1.33", {"nodeSelectorTerms[].matchExpressions[].values[]": LABEL_VALUE}),
    ],
    "core.v1.NodeSelectorTerm": {
        "matchFields[]": _ONE_VALUE,
        "matchFields[].key": only("metadata.name"),
        "matchFields[].operator": only("In", "NotIn"),
        "matchFields[].values[]": DNS_SUBDOMAIN,
    },
    "core.v1.NodeSelectorRequirement": [
        _REQUIREMENT,
        {"key": QUALIFIED_NAME},
        when(equals("operator", "Gt", "Lt"), _ONE_VALUE),
    ],
    "core.v1.PreferredSchedulingTerm": {"weight": between(1, 100)},
    "core.v1.WeightedPodAffinityTerm": {"weight": between(1, 100)},
    "core.v1.PodAffinityTerm": [
        required("topologyKey"),
        {"topologyKey": QUALIFIED_NAME, "namespaces[]": DNS_LABEL},
        since(
            "1.31",
            _label_keys("matchLabelKeys mismatchLabelKeys"),
            _matched_and_mismatched,
        ),
    ],
    "core.v1.Toleration": [
        {"key": QUALIFIED_NAME},
        unless(equals("operator", "Exists"), required("key")),
        when(equals("operator", "Exists"), forbidden("value")),
        when(equals("operator", "Equal", default="Equal"), {"value": LABEL_VALUE}),
        unless(equals("effect", "NoExecute"), forbidden("tolerationSeconds")),
    ],
    "core.v1.Taint": [
        required("key effect"),
        {"key": QUALIFIED_NAME, "value": LABEL_VALUE},
    ],
    "core.v1.NodeSpec": unique(
        "taints[]", lambda t: (t.get("key"), t.get("effect")), "key and effect"
    ),
    "core.v1.TopologySpreadConstraint": [
        required("topologyKey whenUnsatisfiable"),
        {"maxSkew": POSITIVE},
        since(
            "1.27",
            {"minDomains": POSITIVE},
            when(
                equals("whenUnsatisfiable", "ScheduleAnyway"), forbidden("minDomains")
            ),
            _label_keys("matchLabelKeys"),
        ),
    ],
    "core.v1.PodSchedulingGate": {"name": QUALIFIED_NAME},
    "node.v1.RuntimeClass": {"handler": DNS_LABEL, "scheduling.nodeSelector": LABELS},
    "scheduling.v1.PriorityClass": unless(
        equals("metadata.name", "system-cluster-critical", "system-node-critical"),
        {
            "value": between(-(2**31), 1_000_000_000),
            "metadata.name": must(
                lambda name: not name.startswith("system-"),
                "must not start with system-",
            ),
        },
    ),
}
