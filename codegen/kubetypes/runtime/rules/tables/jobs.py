"""Jobs and CronJobs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...model.reading import Object
from ...server.gates import is_off
from ...server.names import DNS_LABEL, QUALIFIED_NAME, NameForm
from ...server.problems import Problem
from ...validate.formats import is_go_duration
from ..forms import DOMAIN_PATH, NOT_NEGATIVE, selects_template
from ..language import (
    Changes,
    Rule,
    Rules,
    Stored,
    among,
    at_least_one,
    at_most,
    between,
    equals,
    exactly_one,
    forbidden,
    get,
    given,
    keys,
    must,
    on_create,
    only,
    required,
    select,
    since,
    steps_of,
    unique,
    unless,
    when,
    with_gate,
)

_RANGE = r"\+?[0-9]{1,18}(-\+?[0-9]{1,18})?"
_is_ranges = re.compile(f"{_RANGE}(,{_RANGE})*").fullmatch
_IS_INDEXED = equals("completionMode", "Indexed")
_IS_MANUAL = equals("manualSelector", True)
_JOB_LABELS = """
    controller-uid batch.kubernetes.io/controller-uid
    job-name batch.kubernetes.io/job-name
"""
_OWN_LABEL = NameForm(
    lambda key: key in _JOB_LABELS.split(), "must be one that the server sets"
)

_SHORTHANDS = "@yearly @annually @monthly @weekly @daily @midnight @hourly"
_CRON_RANGE = re.compile(
    r"(?:[*?][^/]*|([^-/]+)(?:-([^-/]+))?)(?:/\+?0*[1-9][0-9]{0,17})?"
)
_ZONE_PART = r"(?!\.\.?(/|$))[A-Za-z._][-+.\w]{0,13}"
_ZONE = re.compile(f"{_ZONE_PART}(/{_ZONE_PART})*", re.ASCII)
_AREAS = """
    Africa America Antarctica Arctic Asia Atlantic Australia Brazil Canada Chile Etc
    Europe Indian Mexico Pacific US
"""


def _name_of_at_most(most: int) -> Rule:
    return on_create({"metadata.name": at_most(most, "characters")})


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
        yield Problem((*steps_of(path), "job-name"), "must be the Job's name")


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


def _update(update: Changes) -> Iterator[Problem]:
    but = _JOB_LABELS
    if get(update.old, "spec.suspend"):  # Its pods' placement may still change.
        but = "metadata nodeSelector nodeAffinity tolerations schedulingGates"
        if not is_off("MutablePodResourcesForSuspendedJobs", update.release):
            but += " resources"
    yield from update.fixed("spec.template", but)
    yield from update.fixed("spec.podFailurePolicy spec.successPolicy", "status")
    yield from update.kept("spec.selector")
    if get(update.new, "spec.completionMode") != "Indexed":
        yield from update.kept("spec.completions")


class _Unit(NamedTuple):
    name: str
    least: int
    most: int
    words: str = ""

    def number(self, text: str) -> int:
        """Below `least` for anything that is no number of this unit."""
        if text.lower() in (words := self.words.split()):
            return self.least + words.index(text.lower())
        return int(text) if re.fullmatch(r"\+?[0-9]{1,18}", text) else -1

    def allows(self, text: str) -> bool:
        found = _CRON_RANGE.fullmatch(text)
        if found is None or found[1] is None:
            return found is not None and bool(re.match("[*?]([-/]|$)", text))
        first, last = self.number(found[1]), self.number(found[2] or found[1])
        return self.least <= first <= last <= self.most


_UNITS = (
    _Unit("minute", 0, 59),
    _Unit("hour", 0, 23),
    _Unit("day of the month", 1, 31),
    _Unit("month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    _Unit("day of the week", 0, 6, "sun mon tue wed thu fri sat"),
)


def _schedule(schedule: str) -> Iterator[Problem]:
    if schedule.startswith(("TZ=", "CRON_TZ=")):
        schedule = schedule.partition(" ")[2].strip()
    if schedule.startswith("@every "):
        if not is_go_duration(schedule.removeprefix("@every ")):
            yield Problem((), "must have a duration after @every, such as 1h30m")
    elif len(fields := schedule.split()) == len(_UNITS):
        for unit, field in zip(_UNITS, fields, strict=True):
            if not all(unit.allows(text) for text in field.split(",") if text):
                span = f"from {unit.least} to {unit.most}"
                yield Problem((), f"the {unit.name} must be *, or in ranges {span}")
    elif schedule not in _SHORTHANDS.split():
        yield Problem((), "must have five fields, or be a shorthand such as @daily")


def _is_time_zone(name: str) -> bool:
    if name.lower() == "local" or not _ZONE.fullmatch(name):
        return False
    if _knows_every_zone():
        return _is_known(name)
    area, slash, _ = name.partition("/")
    return not slash or area in _AREAS.split()


@cache
def _knows_every_zone() -> bool:
    """Some systems have no list of zones, and some leave out the older names."""
    return _is_known("US/Eastern")


def _is_known(name: str) -> bool:
    from zoneinfo import ZoneInfo

    try:
        ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return False
    return True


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
        Stored(
            fixed="spec.completionMode spec.backoffLimitPerIndex spec.managedBy",
            update=_update,
        ),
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
            {"podReplacementPolicy": only("Failed")},
        ),
        among(
            "podFailurePolicy.rules[].onExitCodes.containerName",
            "template.spec.containers[].name template.spec.initContainers[].name",
            "names no container",
        ),
        with_gate("JobBackoffLimitPerIndex", _PER_INDEX),
        unless(_IS_INDEXED, forbidden("successPolicy")),
        _successes,
        {"managedBy": DOMAIN_PATH},
    ],
    "batch.v1.PodFailurePolicy": {"rules": at_most(20)},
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
    "batch.*.CronJob": [Stored(), required("spec"), _name_of_at_most(52)],
    "batch.v1.CronJobSpec": [
        required("schedule jobTemplate"),
        {
            "schedule": [
                _schedule,
                since(
                    "1.29",
                    on_create(
                        must(lambda it: "TZ" not in it, "must leave TZ to timeZone")
                    ),
                ),
            ],
            "timeZone": must(
                _is_time_zone, "must be a time zone, such as Europe/Paris"
            ),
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
