"""Part of a graph as a Mermaid or DOT diagram: a node for each class."""

import re
from collections import deque
from typing import NamedTuple

from ..errors import UserError
from ..graph import Struct, class_of, refs_in
from ..graph.paths import child_path
from . import printable
from .lookup import Subject
from .spelling import item_marks

_FILL, _LINE, _INK = "#dbeafe", "#326ce5", "#111827"
_MEANINGFUL_IN_MERMAID = re.compile(r"[^\w .\[\]{}-]|(?<![^\W_])_|_(?![^\W_])")


class Diagram(NamedTuple):
    nodes: list[Struct]
    edges: dict[tuple[int, int], list[str]]
    """From two nodes' positions to the fields by which the first holds the second."""


def diagram_of(subject: Subject, depth: int | None) -> Diagram:
    if subject.struct is None:
        raise UserError(
            f"{printable(subject.path)} holds no class, so there is nothing to draw;"
            " end the path at an object"
        )
    root = class_of(subject.graph, subject.struct.id)
    diagram, positions = Diagram([root], {}), {root.id: 0}
    pending = deque([(root, 0)])
    while pending:
        holder, level = pending.popleft()
        if level == depth:
            continue
        for field in holder.fields:
            label = child_path("", field.wire)[1:] + item_marks(field.type)
            for id_ in dict.fromkeys(refs_in(field.type)):
                held = class_of(subject.graph, id_)
                if held.id not in positions:
                    positions[held.id] = len(diagram.nodes)
                    diagram.nodes.append(held)
                    pending.append((held, level + 1))
                ends = positions[holder.id], positions[held.id]
                diagram.edges.setdefault(ends, []).append(label)
    return diagram


def as_mermaid(diagram: Diagram) -> str:
    lines = []
    for number, struct in enumerate(diagram.nodes):
        label = _mermaid_text([struct.id])
        shape = f"[{label}]" if struct.home else f"([{label}]):::shared"
        lines.append(f"n{number}{shape}")
    for (holder, held), labels in diagram.edges.items():
        lines.append(f"n{holder} -->|{_mermaid_text(labels)}| n{held}")
    lines.append(f"classDef shared fill:{_FILL},stroke:{_LINE},color:{_INK}")
    return "\n  ".join(["flowchart LR", *lines])


def as_dot(diagram: Diagram) -> str:
    shared = (
        f'class=shared, style="rounded,filled", fillcolor="{_FILL}", color="{_LINE}"'
    )
    lines = ["rankdir=LR", "node [shape=box]"]
    for number, struct in enumerate(diagram.nodes):
        style = "" if struct.home else f", {shared}"
        lines.append(f"n{number} [label={_dot_text([struct.id])}{style}]")
    for (holder, held), labels in diagram.edges.items():
        lines.append(f"n{holder} -> n{held} [label={_dot_text(labels)}]")
    return "digraph types {\n" + "".join(f"  {line};\n" for line in lines) + "}"


FORMATS = {"mermaid": as_mermaid, "dot": as_dot}


def _mermaid_text(lines: list[str]) -> str:
    escaped = (
        _MEANINGFUL_IN_MERMAID.sub(lambda found: f"#{ord(found[0])};", printable(line))
        for line in lines
    )
    return f'"{"<br>".join(escaped)}"'


def _dot_text(lines: list[str]) -> str:
    escaped = (
        re.sub(r'["\\]', r"\\\g<0>", printable(line)).replace("&", "&amp;")
        for line in lines
    )
    return '"' + "\\n".join(escaped) + '"'
