"""The usual scheduling rules, as built-in classes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..model.kinds import built_in_class
from .requirements import label_key
from .selector import AnySelector, terms_of
from .structured import (
    PREFERRED,
    REQUIRED,
    write_label_selector,
    write_node_selector,
    write_node_term,
)

if TYPE_CHECKING:
    from ..._classes import (
        NodeAffinity,
        PodAffinity,
        PodAntiAffinity,
        TopologySpreadConstraint,
    )

HOSTNAME = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
REGION = "topology.kubernetes.io/region"


def spread(
    pods: AnySelector, *, over: str = ZONE, max_skew: int = 1, required: bool = True
) -> TopologySpreadConstraint:
    """Spreads these pods evenly over zones, or over the values of any node label."""
    data = _pod_term(pods, over) | {
        "maxSkew": _within("max_skew", max_skew, 2**31 - 1),
        "whenUnsatisfiable": "DoNotSchedule" if required else "ScheduleAnyway",
    }
    cls = built_in_class("core.v1.TopologySpreadConstraint")
    built: TopologySpreadConstraint = cls.from_dict(data)
    return built


def keep_apart(
    pods: AnySelector,
    *,
    over: str = HOSTNAME,
    weight: int | None = None,
    namespaces: Iterable[str] = (),
) -> PodAntiAffinity:
    """Keeps a pod off the nodes that run these. A `weight` makes it a preference."""
    data = _pod_rule(pods, over, weight, namespaces)
    built: PodAntiAffinity = built_in_class("core.v1.PodAntiAffinity").from_dict(data)
    return built


def keep_together(
    pods: AnySelector,
    *,
    over: str = HOSTNAME,
    weight: int | None = None,
    namespaces: Iterable[str] = (),
) -> PodAffinity:
    """Puts a pod on a node that runs one of these. A `weight` makes it a preference."""
    data = _pod_rule(pods, over, weight, namespaces)
    built: PodAffinity = built_in_class("core.v1.PodAffinity").from_dict(data)
    return built


def require_nodes(nodes: AnySelector) -> NodeAffinity:
    """Lets a pod run only on these nodes."""
    if nodes is None:
        raise TypeError("require_nodes() needs a selector, not None")
    data = {REQUIRED: write_node_selector(terms_of(nodes))}
    built: NodeAffinity = built_in_class("core.v1.NodeAffinity").from_dict(data)
    return built


def prefer_nodes(nodes: AnySelector, *, weight: int = 100) -> NodeAffinity:
    """Favours these nodes, by a `weight` from 1 to 100."""
    term = write_node_term(terms_of(nodes))
    data = {PREFERRED: [{"weight": _within("weight", weight, 100), "preference": term}]}
    built: NodeAffinity = built_in_class("core.v1.NodeAffinity").from_dict(data)
    return built


def _pod_rule(
    pods: AnySelector, over: str, weight: int | None, namespaces: Iterable[str]
) -> dict[str, Any]:
    term = _pod_term(pods, over)
    if names := [namespaces] if isinstance(namespaces, str) else [*namespaces]:
        term["namespaces"] = names
    if weight is None:
        return {REQUIRED: [term]}
    weighted = {"weight": _within("weight", weight, 100), "podAffinityTerm": term}
    return {PREFERRED: [weighted]}


def _pod_term(pods: AnySelector, over: str) -> dict[str, Any]:
    selector = write_label_selector(terms_of(pods, fields=False))
    return {"labelSelector": selector, "topologyKey": label_key(over)}


def _within(name: str, number: int, most: int) -> int:
    if type(number) is not int or not 1 <= number <= most:
        raise ValueError(f"{name} must be an integer from 1 to {most}, not {number!r}")
    return number
