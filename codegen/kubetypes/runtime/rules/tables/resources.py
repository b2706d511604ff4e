"""The resources that a container or a pod asks for."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.reading import Object
from ...server.names import DNS_LABEL
from ...server.problems import Problem
from ..forms import (
    AMOUNTS,
    HUGE_PAGES,
    NOT_NEGATIVE_AMOUNT,
    amount,
    is_extended,
    without,
)
from ..language import CheckedAs, Rules, in_part, required, unique, values


def _requests_fit_limits(resources: Object) -> Iterator[Problem]:
    limits = resources.get("limits", {})
    for name, request in resources.get("requests", {}).items():
        if is_extended(name) or name.startswith(HUGE_PAGES):
            if name not in limits or amount(request) != amount(limits[name]):
                message = "needs an equal limit, as it cannot be overcommitted"
                yield Problem(("requests", name), message)
        elif name in limits and amount(request) > amount(limits[name]):
            yield Problem(("requests", name), "must not be more than the limit")


def _huge_pages_need_more(resources: Object) -> Iterator[Problem]:
    names = {*resources.get("limits", ()), *resources.get("requests", ())}
    has_pages = any(name.startswith(HUGE_PAGES) for name in names)
    if has_pages and names.isdisjoint(("cpu", "memory")):
        yield Problem((), "needs cpu or memory beside huge pages", "required")


def _without_storage(resources: Object) -> Object:
    """A CRD that was built before 1.29 uses this type in claims too."""
    sides = resources.keys() & {"limits", "requests"}
    return resources | {side: without(resources[side], "storage") for side in sides}


RULES: Rules = {
    "core.v1.ResourceRequirements": [
        in_part(CheckedAs(_without_storage)),
        {"limits requests": [values(NOT_NEGATIVE_AMOUNT), AMOUNTS]},
        _requests_fit_limits,
        _huge_pages_need_more,
        unique("claims[]", lambda claim: (claim.get("name"), claim.get("request"))),
    ],
    "core.v1.ResourceClaim": [required("name"), {"request": DNS_LABEL}],
}
