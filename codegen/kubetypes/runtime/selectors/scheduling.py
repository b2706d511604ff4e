"""Why kube-scheduler would rule a node out, whatever else runs on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..model.encode import encode_any
from ..model.model import Model
from ..model.reading import Object, is_list, is_object
from .matches import selects
from .members import items_at, member, object_at, texts_at
from .queries import requirement_text
from .requirements import compares
from .structured import REQUIRED, read_node_term

_CORDON = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
_DAEMON_TAINTS = {
    "not-ready": "NoExecute",
    "unreachable": "NoExecute",
    "disk-pressure": "NoSchedule",
    "memory-pressure": "NoSchedule",
    "pid-pressure": "NoSchedule",
    "unschedulable": "NoSchedule",
    "network-unavailable": "NoSchedule",
}
_OF_A_POD_SPEC = ("containers", "affinity", "nodeSelector", "tolerations")


def fits_node(
    pod_spec: Model | Mapping[str, Any], node: Model | Mapping[str, Any]
) -> list[str]:
    """The reasons why the pod cannot run on the node. The list is empty if it can.

    It weighs `nodeName`, `nodeSelector`, required node affinity, taints and a cordon,
    but not resources or other pods. A pod or a workload may stand for its spec.
    """
    pod, of_node = _json("pod_spec", pod_spec), _json("node", node)
    if (kind := member(of_node, "kind", str)) not in ("", "Node"):
        raise TypeError(f"fits_node() takes a Node second, not a {kind}")
    spec = _pod_spec(pod)
    affinity = object_at(spec, "affinity")
    # Some operators keep the node selector and the tolerations beside the affinity.
    labels = texts_at(affinity, "nodeSelector") | texts_at(spec, "nodeSelector")
    tolerations = items_at(affinity, "tolerations", Object)
    tolerations += items_at(spec, "tolerations", Object)
    classes = [cls.__name__ for cls in type(pod_spec).__mro__]
    if pod.get("kind") == "DaemonSet" or "DaemonSetSpec" in classes:
        tolerations += _daemon_tolerations(spec)
    metadata = object_at(of_node, "metadata")
    return [
        *_name_reasons(member(spec, "nodeName", str), metadata),
        *_label_reasons(labels, texts_at(metadata, "labels")),
        *_affinity_reasons(object_at(affinity, "nodeAffinity"), of_node),
        *_taint_reasons(tolerations, object_at(of_node, "spec")),
    ]


def _daemon_tolerations(spec: Object) -> Iterator[Object]:
    """Those that the controller gives each pod of a DaemonSet."""
    for condition, effect in _DAEMON_TAINTS.items():
        if condition != "network-unavailable" or member(spec, "hostNetwork", bool):
            key = f"node.kubernetes.io/{condition}"
            yield {"key": key, "operator": "Exists", "effect": effect}


def _json(name: str, value: object) -> dict[str, Any]:
    if not issubclass(type(value), Model | Mapping):
        raise TypeError(f"{name} is an object or a dict, not {type(value).__name__}")
    data: dict[str, Any] = encode_any(value)
    _refuse_python_names(name, data.keys() & {"api_version"})
    return data


def _refuse_python_names(name: str, keys: Iterable[str]) -> None:
    """The official client's `to_dict()` has such keys, whose rules would be missed."""
    for key in keys:
        raise ValueError(f"{name} has the key {key!r}; use the manifest's names")


def _keys_with_underscores(value: Any) -> Iterator[str]:
    if is_object(value):
        yield from (key for key in value if "_" in key)
        value = [*value.values()]
    for part in value if is_list(value) else ():
        yield from _keys_with_underscores(part)


def _pod_spec(pod: Object) -> Object:
    spec = pod
    while not any(key in spec for key in _OF_A_POD_SPEC):
        inner = [key for key in ("spec", "template", "jobTemplate") if key in spec]
        if not inner:
            if (kind := member(pod, "kind", str)) not in ("", "Pod"):
                raise TypeError(f"fits_node() found no pod spec in this {kind}")
            break
        spec = object_at(spec, inner[0])
    affinity = object_at(spec, "affinity")
    names = {"host_network", "node_affinity", "node_name", "node_selector"}
    _refuse_python_names("pod", names & (spec.keys() | affinity.keys()))
    _refuse_python_names("pod", _keys_with_underscores(affinity.get("nodeAffinity")))
    return spec


def _name_reasons(wanted: str, metadata: Object) -> Iterator[str]:
    if wanted and wanted != metadata.get("name"):
        yield f"nodeName asks for the node {wanted}"


def _label_reasons(wanted: dict[str, str], labels: dict[str, str]) -> Iterator[str]:
    for key, value in wanted.items():
        if labels.get(key) != value:
            found = f"has {key}={labels[key]}" if key in labels else "lacks that label"
            yield f"nodeSelector needs {key}={value}, but the node {found}"


def _affinity_reasons(node_affinity: Object, node: Object) -> Iterator[str]:
    if node_affinity.get(REQUIRED) is not None:
        terms = items_at(
            object_at(node_affinity, REQUIRED), "nodeSelectorTerms", Object
        )
        unmet = [_unmet(term, node) for term in terms or [{}]]
        if all(unmet):
            yield f"required node affinity needs {', or '.join(unmet)}"


def _unmet(written: Object, node: Object) -> str:
    """What the node lacks to match a term. An empty or invalid term matches none."""
    try:
        terms = read_node_term(written)
    except ValueError as error:
        return f"an invalid term ({error})"
    if not terms:
        return "an empty term, which no node matches"
    unmet = (part for part in terms[0] if not selects(((part,),), node))
    return " and ".join(map(requirement_text, unmet))


def _taint_reasons(tolerations: list[Object], node_spec: Object) -> Iterator[str]:
    def is_tolerated(taint: Object) -> bool:
        return any(_tolerates(toleration, taint) for toleration in tolerations)

    if member(node_spec, "unschedulable", bool) and not is_tolerated(_CORDON):
        yield "the node is cordoned (unschedulable)"
    for taint in items_at(node_spec, "taints", Object):
        key, value, effect = _parts(taint)
        if effect in ("NoSchedule", "NoExecute") and not is_tolerated(taint):
            name = f"{key}={value}" if value else key
            yield f"the taint {name}:{effect} is not tolerated"


def _tolerates(toleration: Object, taint: Object) -> bool:
    key, value, effect = _parts(toleration)
    taint_key, taint_value, taint_effect = _parts(taint)
    if key not in ("", taint_key) or effect not in ("", taint_effect):
        return False
    operator = member(toleration, "operator", str)
    if operator in ("Gt", "Lt"):
        return compares(taint_value, ">" if operator == "Gt" else "<", value)
    return operator == "Exists" or (operator in ("", "Equal") and value == taint_value)


def _parts(taint_or_toleration: Object) -> list[str]:
    return [member(taint_or_toleration, key, str) for key in ("key", "value", "effect")]
