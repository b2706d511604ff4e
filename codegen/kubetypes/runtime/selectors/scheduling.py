"""Why kube-scheduler would rule a node out, whatever else runs on it."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.json_values import Object
from .joined_affinity import REQUIRED
from .matching import selects
from .members import items_at, member, object_at, texts_at
from .queries import requirement_text
from .requirements import compares
from .structured import read_node_term

_CORDON = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}
_OF_A_POD_SPEC = ("containers", "affinity", "nodeSelector", "tolerations")


def reasons_against(pod: Object, node: Object) -> list[str]:
    """`pod` is a pod's spec, or a pod, template or workload that holds one."""
    if (kind := member(node, "kind", str)) not in ("", "Node"):
        raise TypeError(f"fits_node() takes a Node second, not a {kind}")
    spec = _pod_spec(pod)
    affinity = object_at(spec, "affinity")
    # Some operators keep the node selector and the tolerations beside the affinity.
    labels = texts_at(affinity, "nodeSelector") | texts_at(spec, "nodeSelector")
    tolerations = items_at(affinity, "tolerations", Object)
    tolerations += items_at(spec, "tolerations", Object)
    return [
        *_name_reasons(member(spec, "nodeName", str), object_at(node, "metadata")),
        *_label_reasons(labels, texts_at(object_at(node, "metadata"), "labels")),
        *_affinity_reasons(object_at(affinity, "nodeAffinity"), node),
        *_taint_reasons(tolerations, object_at(node, "spec")),
    ]


def _pod_spec(pod: Object) -> Object:
    spec = pod
    while not any(key in spec for key in _OF_A_POD_SPEC):
        inner = [key for key in ("spec", "template", "jobTemplate") if key in spec]
        if not inner:
            if (kind := member(pod, "kind", str)) not in ("", "Pod"):
                raise TypeError(f"fits_node() found no pod spec in this {kind}")
            break
        spec = object_at(spec, inner[0])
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
