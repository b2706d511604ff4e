"""What a create accepts, yet fails under `apply` or once an operator uses it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from ..model.errors import Steps
from ..model.reading import Object
from ..model.secrets import LAST_APPLIED
from ..server.decoding import decoded
from ..server.pairing import class_node
from ..server.problems import Problem, below, beyond, warning
from ..server.schema import OBJECT_META, Node
from .keywords import repeated_items
from .metadata import MAX_ANNOTATION_BYTES, annotation_bytes, is_resource

_APPLY = "which server-side apply refuses"
_TOO_LARGE = (
    "is too large for `kubectl apply` without --server-side, as the last-applied"
    f" annotation would pass {MAX_ANNOTATION_BYTES} bytes"
)
_COPIED_WHOLE = """
    Affinity EnvFromSource EnvVar LabelSelector NodeAffinity NodeSelector
    NodeSelectorTerm PodAffinity PodAffinityTerm PodAntiAffinity Toleration
""".split()  # noqa: SIM905
"""Operators copy these as they are. In any other type they may fill in a field."""
_TEMPLATE = r"\{\{|\$\("
"""Argo, Tekton and others replace `{{name}}` or `$(name)` before they use a value."""
_WILD = r"[*?]|\w:\w"
"""Operators extend their own selectors: Kyverno's have `app-*`, Cilium's `k8s:app`."""
_compact_json = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), default=str
).encode


def warnings_in(data: Object, metadata: Object, node: Node) -> list[Problem]:
    """`data` is the object as it is sent, and `metadata` has been decoded."""
    found: list[Problem] = []
    if node.kind and node.deprecation is not None:
        name = f"{node.kind.api_version} {node.kind.name}"
        message = node.deprecation or f"{name} is deprecated"
        found.append(warning(("apiVersion",), message, "deprecated"))
    if is_resource(node) and _is_too_large(data, metadata):
        found.append(warning((), _TOO_LARGE, "too-long"))
    _visit(data, node, (), found, in_built_in=node.dialect == "built-in")
    return found


def _is_too_large(data: Object, metadata: Object) -> bool:
    """kubectl copies the object's JSON, and a newline, into an annotation of it."""
    annotations = dict(metadata.get("annotations", {}))
    annotations.pop(LAST_APPLIED, None)
    text = _compact_json(data | {"metadata": metadata | {"annotations": annotations}})
    escapes = 5 * sum(map(text.count, "<>&"))  # Go writes `<` as `\u003c`.
    size = annotation_bytes(annotations | {LAST_APPLIED: text + "\n"})
    return size + escapes > MAX_ANNOTATION_BYTES


def _visit(
    value: Any, node: Node, steps: Steps, found: list[Problem], in_built_in: bool
) -> None:
    """`in_built_in` says that the value is within a built-in type or a copy of one."""
    if node.options:
        node = node.for_value(value)
    if value.__class__ is dict:
        if not in_built_in and class_node(node).dialect == "built-in":
            found += below(steps, _built_in_warnings(value, node))
            in_built_in = True
        for key, item in value.items():
            if item.__class__ is str or not (part := node.member(key)):
                continue
            if item is None and _refuses_null(part):
                found.append(warning((*steps, key), f"is null, {_APPLY}", "type"))
            elif item.__class__ in (dict, list):
                _visit(item, part, (*steps, key), found, in_built_in)
    elif value.__class__ is list and node.form == "list":
        # In a custom resource, a create refuses these too.
        if len(value) > 1 and node.dialect == "built-in":
            for repeat in below(steps, repeated_items(value, node)):
                message = f"{repeat.message}, {_APPLY}"
                found.append(warning(repeat.steps, message, "duplicate"))
        for index, item in enumerate(value):
            _visit(item, node.item, (*steps, index), found, in_built_in)


def _refuses_null(node: Node) -> bool:
    """A create prunes a null before it checks types. Server-side apply does not."""
    is_typed = node.dialect == "custom" and bool(node.json_types)
    return is_typed and not node.nullable and not node.has_default


def _built_in_warnings(part: Object, node: Node) -> Iterator[Problem]:
    """The server stores such a part unchecked, and refuses what is made from it."""
    from ..rules import part_problems

    struct = class_node(node)
    if struct.id == OBJECT_META:
        return
    value, dropped = decoded(part, struct)
    found = [problem for problem in dropped if problem.reason == "type"]
    for problem in found + beyond(found, part_problems(value, struct)):
        if not _is_left_to_operator(problem, part, node):
            message = f"{problem.message} (a rule of the built-in {_class_name(node)})"
            yield warning(problem.steps, message, problem.reason)


def _is_left_to_operator(problem: Problem, value: Any, node: Node) -> bool:
    names = [_class_name(node)]
    for step in problem.steps:
        try:
            value, node = value[step], node.fields.get(str(step), node.item)
        except (LookupError, TypeError):
            break
        if value:
            names.append(_class_name(node))
    if problem.reason == "required":
        return set(names).isdisjoint(_COPIED_WHOLE)
    if problem.reason == "unsupported" and node.enum:
        return True  # The CRD's own enum allows the value.
    text = f"{problem.steps[-1:]} {value}"
    is_selector = names[0].startswith("LabelSelector")
    return bool(re.search(_TEMPLATE, text) or (is_selector and re.search(_WILD, text)))


def _class_name(node: Node) -> str:
    return node.class_id.rpartition(".")[2]
