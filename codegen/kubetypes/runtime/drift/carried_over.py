"""What the server carries over from the live object when an update lacks it."""

from __future__ import annotations

from ..model.json_values import Object
from ..server.schema import Node

TEMPLATE_GENERATION = "deprecated.daemonset.template.generation"
_ADDRESSES = ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy")
_SOURCES = ("dataSource", "dataSourceRef")
_NODE_TAINTS = ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable")


def carry_over(live: Object, new: Object, node: Node) -> None:
    """Edits `new`. Both are as the server stores them."""
    if node.id == "core.v1.Service":
        _service(live["spec"], new["spec"])
    elif node.id == "core.v1.Pod":
        _pod(live["spec"], new["spec"])
    elif node.id == "core.v1.PersistentVolumeClaim":
        if any(key in new["spec"] for key in _SOURCES):  # One fills the other.
            _carry(live["spec"], new["spec"], *_SOURCES)
    elif node.id == "apps.v1.DaemonSet":
        annotations = live["metadata"].get("annotations", {})
        if TEMPLATE_GENERATION in annotations:
            kept = {TEMPLATE_GENERATION: annotations[TEMPLATE_GENERATION]}
            new["metadata"].setdefault("annotations", {}).update(kept)
    elif node.id == "core.v1.Namespace" and "uid" in live["metadata"]:
        new["spec"] = live["spec"]  # Only a subresource changes its finalizers.


def _service(live: Object, new: Object) -> None:
    if new["type"] != "ExternalName":
        _carry(live, new, *_ADDRESSES)
    if (new["type"], new.get("externalTrafficPolicy")) == ("LoadBalancer", "Local"):
        _carry(live, new, "healthCheckNodePort")
    if new["type"] == "NodePort" or new.get("allocateLoadBalancerNodePorts"):
        taken = {port.get("nodePort") for port in new.get("ports", ())}
        free = [p for p in live.get("ports", ()) if p.get("nodePort") not in taken]
        by_name = {port.get("name"): port for port in free}
        for port in new.get("ports", ()):
            _carry(by_name.get(port.get("name"), {}), port, "nodePort")


def _pod(live: Object, new: Object) -> None:
    """Keeps what admission added to the live pod, as it would add that again."""
    _carry(live, new, "priority", "preemptionPolicy")
    tolerated = {toleration.get("key") for toleration in new.get("tolerations", ())}
    for toleration in live.get("tolerations", ()):
        if toleration.get("key") in set(_NODE_TAINTS) - tolerated:
            new.setdefault("tolerations", []).append(toleration)


def _carry(live: Object, new: Object, *keys: str) -> None:
    new.update({key: live[key] for key in keys if key in live and key not in new})
