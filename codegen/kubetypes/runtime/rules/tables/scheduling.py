"""Node selectors, affinity, tolerations and topology spread."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import (
    DNS_LABEL,
    DNS_SUBDOMAIN,
    LABEL_VALUE,
    QUALIFIED_NAME,
    matching,
)
from ...server.problems import Problem
from ..forms import POSITIVE, REQUIREMENT
from ..language import (
    Condition,
    Rule,
    Rules,
    between,
    equals,
    forbidden,
    given,
    in_whole,
    must,
    only,
    required,
    since,
    unless,
    when,
)

_IS_COMPARISON = equals("operator", "Gt", "Lt")
_IS_EQUALITY = Condition(
    lambda it: it.get("operator", "Equal") == "Equal", "operator is Equal"
)
_INTEGER = matching("0|-?[1-9][0-9]{0,18}", "must be a whole number")
_ONE_VALUE: Rule = [
    required("values"),
    {"values": must(lambda values: len(values) == 1, "must have exactly one item")},
]


def _matched_and_mismatched(term: Object) -> Iterator[Problem]:
    mismatched = set(term.get("mismatchLabelKeys", ()))
    for index, key in enumerate(term.get("matchLabelKeys", ())):
        if key in mismatched:
            yield Problem(("matchLabelKeys", index), "is also in mismatchLabelKeys")


RULES: Rules = {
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
        REQUIREMENT,
        {"key": QUALIFIED_NAME},
        when(_IS_COMPARISON, _ONE_VALUE),
    ],
    "core.v1.PreferredSchedulingTerm": {"weight": between(1, 100)},
    "core.v1.WeightedPodAffinityTerm": {"weight": between(1, 100)},
    "core.v1.PodAffinityTerm": [
        required("topologyKey"),
        {"topologyKey": QUALIFIED_NAME, "namespaces[]": DNS_LABEL},
        {"matchLabelKeys[] mismatchLabelKeys[]": QUALIFIED_NAME},
        unless(given("labelSelector"), forbidden("matchLabelKeys mismatchLabelKeys")),
        _matched_and_mismatched,
    ],
    "core.v1.Toleration": [
        {"key": QUALIFIED_NAME},
        unless(equals("operator", "Exists"), required("key")),
        when(equals("operator", "Exists"), forbidden("value")),
        when(_IS_COMPARISON, required("value"), {"value": _INTEGER}),
        when(_IS_EQUALITY, {"value": LABEL_VALUE}),
        unless(equals("effect", "NoExecute"), forbidden("tolerationSeconds")),
    ],
    "core.v1.TopologySpreadConstraint": [
        required("topologyKey whenUnsatisfiable"),
        {"maxSkew minDomains": POSITIVE, "matchLabelKeys[]": QUALIFIED_NAME},
        when(equals("whenUnsatisfiable", "ScheduleAnyway"), forbidden("minDomains")),
        in_whole(unless(given("labelSelector"), forbidden("matchLabelKeys"))),
    ],
}
