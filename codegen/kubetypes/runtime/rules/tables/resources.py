"""The resources that a container or a pod asks for."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ...model.json_values import Object
from ...model.quantity import parse_quantity
from ...server.names import DNS_LABEL, QUALIFIED_NAME, NameForm
from ...server.problems import Problem
from ..checks import keys, required, unique
from ..forms import NOT_NEGATIVE_AMOUNT, amount
from ..paths import get, select
from ..rule_language import Rule, Rules, since

_HUGE_PAGES = "hugepages-"


def _is_extended(name: str) -> bool:
    return "/" in name and "kubernetes.io/" not in name


def _is_resource(name: str) -> bool:
    if "/" in name:
        return not (_is_extended(name) and name.startswith("requests."))
    return name in ("cpu", "memory", "ephemeral-storage") or name.startswith(
        _HUGE_PAGES
    )


def _whole_units(amounts: Object) -> Iterator[Problem]:
    for name, quantity in amounts.items():
        if _is_extended(name) and amount(quantity) != int(amount(quantity)):
            yield Problem((name,), "must be a whole number")
        elif name.startswith(_HUGE_PAGES) and not _is_whole_pages(name, quantity):
            yield Problem((name,), "must be a whole number of pages")


def _is_whole_pages(name: str, quantity: str) -> bool:
    try:
        size = int(parse_quantity(name.removeprefix(_HUGE_PAGES)))
    except ValueError:
        return False
    return size > 0 and math.ceil(amount(quantity)) % size == 0


def _requests_fit_limits(resources: Object) -> Iterator[Problem]:
    limits = resources.get("limits", {})
    for name, request in resources.get("requests", {}).items():
        if _is_extended(name) or name.startswith(_HUGE_PAGES):
            if name not in limits or amount(request) != amount(limits[name]):
                message = "needs an equal limit, as it cannot be overcommitted"
                yield Problem(("requests", name), message)
        elif name in limits and amount(request) > amount(limits[name]):
            yield Problem(("requests", name), "must not be more than the limit")


def _huge_pages_need_more(resources: Object) -> Iterator[Problem]:
    names = {*resources.get("limits", ()), *resources.get("requests", ())}
    has_pages = any(name.startswith(_HUGE_PAGES) for name in names)
    if has_pages and names.isdisjoint(("cpu", "memory")):
        yield Problem((), "needs cpu or memory beside huge pages", "required")


def pod_covers_containers(spec: Object) -> Iterator[Problem]:
    for name, request in get(spec, "resources.requests", {}).items():
        asked = select(spec, "containers[].resources.requests")
        if sum(amount(each.get(name, 0)) for _, each in asked) > amount(request):
            message = "must be at least the sum of the containers' requests"
            yield Problem(("resources", "requests", name), message)


RESOURCE_NAME = NameForm(
    lambda name: QUALIFIED_NAME.test(name) and _is_resource(name),
    "must be cpu, memory, ephemeral-storage, hugepages-SIZE,"
    " or a name with a prefix such as example.com/",
)
AMOUNTS: Rule = [keys(RESOURCE_NAME), _whole_units]

RULES: Rules = {
    "core.v1.ResourceRequirements": [
        {"limits{} requests{}": NOT_NEGATIVE_AMOUNT, "limits requests": AMOUNTS},
        _requests_fit_limits,
        _huge_pages_need_more,
        since("1.34", unique("claims[]", lambda c: (c.get("name"), c.get("request")))),
    ],
    "core.v1.ResourceClaim": [required("name"), {"request": DNS_LABEL}],
}
