"""Jobs and CronJobs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model.json_values import Object
from ...server.names import DNS_LABEL, QUALIFIED_NAME, NameForm
from ...server.problems import Problem
from ..checks import (
    among,
    at_least_one,
    at_most_items,
    between,
    exactly_one,
    forbidden,
    keys,
    only,
    required,
    unique,
)
from ..forms import DOMAIN_PATH, NOT_NEGATIVE
from ..paths import get, parts_of, select
from ..rule_language import (
    Rule,
    Rules,
    equals,
    given,
    must,
    on_create,
    since,
    unless,
    when,
)
from ..schedules import is_time_zone, schedule_problems
from .workloads import selects_template

_RANGE = r"\+?[0-9]{1,18}(-\+?[0-9]{1,18})?"
_is_ranges = re.compile(f"{_RANGE}(,{_RANGE})*").fullmatch
_IS_INDEXED = equals("completionMode", "Indexed")
_IS_MANUAL = equals("manualSelector", True)
_OWN_LABEL = NameForm(
    re.compile(r"(batch\.kubernetes\.io/)?(controller-uid|job-name)").fullmatch,
    "must be one that the server sets",
)


def _name_of_at_most(most: int) -> Rule:
    message = f"must have at most {most} characters"
    return on_create({"metadata.name": must(lambda name: len(name) <= most, message)})


def _indexed_completions(spec: Object) -> Iterator[Problem]:
    """With neither field, the server fills in 1 for both."""
    if "parallelism" in spec:
        yield from required("completions")(spec)


def _indexed_host_names(job: Object) -> Iterator[Problem]:
    name, count = get(job, "metadata.name"), get(job, "spec.completions", 1)
    if name and count > 0 and not DNS_LABEL.test(f"{name}-{count - 1}"):
        yield Problem(("metadata", "name"), "must make a DNS label with each index")


def _labels_name_job(job: Object) -> Iterator[Problem]:
    name, path = get(job, "metadata.name"), "spec.template.metadata.labels"
    if name and get(job, path, {}).get("job-name", name) != name:
        yield Problem((*parts_of(path), "job-name"), "must be the Job's name")


def _failed_indexes(spec: Object) -> Iterator[Problem]:
    if spec.get("maxFailedIndexes", 0) > spec.get("completions", 1):
        yield Problem(("maxFailedIndexes",), "must not be more than completions")


def _successes(spec: Object) -> Iterator[Problem]:
    completions = spec.get("completions", 1)
    for steps, count in select(spec, "successPolicy.rules[].succeededCount"):
        if count > completions:
            yield Problem(steps, "must not be more than completions")
    for steps, text in select(spec, "successPolicy.rules[].succeededIndexes"):
        indexes = [*map(int, re.split("[-,]", text))] if _is_ranges(text) else []
        ordered = indexes and indexes == sorted(set(indexes))
        if text and not (ordered and indexes[-1] < completions):
            yield Problem(
                steps, "must be rising indexes below completions, as in 1,3-5"
            )


_PER_INDEX: Rule = [
    {"backoffLimitPerIndex maxFailedIndexes": NOT_NEGATIVE},
    unless(_IS_INDEXED, forbidden("backoffLimitPerIndex maxFailedIndexes")),
    unless(
        given("backoffLimitPerIndex"),
        forbidden("maxFailedIndexes"),
        {
            "podFailurePolicy.rules[].action": must(
                lambda action: action != "FailIndex", "must not be FailIndex"
            )
        },
    ),
    when(given("maxFailedIndexes"), _failed_indexes),
]

RULES: Rules = {
    "batch.v1.Job": [
        required("spec"),
        unless(
            equals("spec.manualSelector", True),
            _name_of_at_most(63),
            on_create(_labels_name_job),
        ),
        on_create(when(equals("spec.completionMode", "Indexed"), _indexed_host_names)),
        {
            "spec": [
                when(_IS_MANUAL, required("selector"), selects_template),
                unless(_IS_MANUAL, {"selector.matchLabels": keys(_OWN_LABEL)}),
            ]
        },
    ],
    "batch.v1.JobSpec": [
        required("template"),
        {
            "parallelism completions backoffLimit": NOT_NEGATIVE,
            "activeDeadlineSeconds ttlSecondsAfterFinished": NOT_NEGATIVE,
            "template.spec": required("restartPolicy"),
            "template.spec.restartPolicy": only("OnFailure", "Never"),
        },
        when(_IS_INDEXED, _indexed_completions, {"parallelism": between(0, 100_000)}),
        when(
            given("podFailurePolicy"),
            {"template.spec.restartPolicy": only("Never")},
            since("1.29", {"podReplacementPolicy": only("Failed")}),
        ),
        among(
            "podFailurePolicy.rules[].onExitCodes.containerName",
            "template.spec.containers[].name template.spec.initContainers[].name",
            "names no container",
        ),
        since("1.29", _PER_INDEX),
        since("1.31", unless(_IS_INDEXED, forbidden("successPolicy")), _successes),
        since("1.32", {"managedBy": DOMAIN_PATH}),
    ],
    "batch.v1.PodFailurePolicy": {"rules": at_most_items(20)},
    "batch.v1.PodFailurePolicyRule": [
        required("action"),
        exactly_one("onExitCodes onPodConditions"),
    ],
    "batch.v1.PodFailurePolicyOnExitCodesRequirement": [
        required("operator values"),
        unique("values[]"),
        {"values": must(lambda codes: codes == sorted(codes), "must be in order")},
        when(equals("operator", "In"), {"values[]": must(bool, "must not be 0")}),
    ],
    "batch.v1.PodFailurePolicyOnPodConditionsPattern": {
        "type": QUALIFIED_NAME,
        "status": must(
            lambda it: it in ("", "True", "False", "Unknown"),
            "must be True, False or Unknown",
        ),
    },
    "batch.v1.SuccessPolicy": required("rules"),
    "batch.v1.SuccessPolicyRule": [
        at_least_one("succeededIndexes succeededCount"),
        {"succeededCount": NOT_NEGATIVE},
    ],
    "batch.v1.CronJob": [required("spec"), _name_of_at_most(52)],
    "batch.v1.CronJobSpec": [
        required("schedule jobTemplate"),
        {
            "schedule": [
                schedule_problems,
                since(
                    "1.29",
                    on_create(
                        must(lambda it: "TZ" not in it, "must leave TZ to timeZone")
                    ),
                ),
            ],
            "timeZone": must(is_time_zone, "must be a time zone, such as Europe/Paris"),
            "startingDeadlineSeconds": NOT_NEGATIVE,
            "successfulJobsHistoryLimit failedJobsHistoryLimit": NOT_NEGATIVE,
        },
    ],
    "batch.v1.JobTemplateSpec": [
        required("spec"),
        {"spec": [forbidden("selector"), when(_IS_INDEXED, required("completions"))]},
        {"spec.manualSelector": only(False)},
    ],
}
