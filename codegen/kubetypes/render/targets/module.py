"""One module of a target: the generator's classes, with our text set into them."""

import re
import sys
from collections.abc import Iterator, Sequence

from ...graph import Field, Graph, Struct, class_of, refs_in
from ..black_format import format_statement
from ..enum_names import enum_name
from ..facts import class_facts
from ..literals import docstring, literal
from ..scope import Import, Scope
from ..views import field_order, kind_constants
from .dialect import WIRE, Dialect
from .layout import fit
from .types import TargetAnnotator, TargetScope

_HELPER = re.compile(r"\b(?:(?:Annotated|NotRequired)(?=\[)|[Ff]ield(?=\())")
_QUOTED_WIRE = re.compile(f"""['"]{WIRE}\\d*['"]""")


def render_module(
    graph: Graph, structs: Sequence[Struct], dialect: Dialect, width: int
) -> str:
    """All but the header. `structs` are the classes of one module."""
    module, home = structs[0].module, structs[0].home
    scope = TargetScope(structs, module, dialect)
    body = []
    for struct in _dependencies_first(graph, structs):
        annotator = TargetAnnotator(graph, scope, dialect)
        source = _class(struct, annotator, width)
        if annotator.enums:
            body.append(
                "\n".join(
                    fit(f"{e.name} = {e.definition}", width) for e in annotator.enums
                )
            )
        body.append(source)
    subject = f"`{home}`" if home else f"Kubernetes' {module}"
    head = [docstring(f"The types of {subject}.", 0, width)]
    if dialect.has_classes:
        head.append("from __future__ import annotations")
    gap = "\n\n\n" if body[0].startswith("class ") else "\n\n"
    return (
        "\n\n".join([*head, *_imports(scope, width)]) + gap + "\n\n\n".join(body) + "\n"
    )


def _class(struct: Struct, annotator: TargetAnnotator, width: int) -> str:
    dialect, scope = annotator.dialect, annotator.scope
    fields = sorted(struct.fields, key=field_order)
    declarations = [
        dialect.field(field, _annotation(field, struct, annotator), scope)
        for field in fields
    ]
    head, *rest = (
        dialect.model(struct, declarations, scope).render().strip().split("\n")
    )
    lines = [
        _finished(line, field, scope)
        for line, field in zip(rest if fields else (), fields, strict=True)
    ]
    text = struct.description or class_facts(struct)
    if not head.startswith("class "):
        return f"{_call(struct, lines, scope, width)}\n{docstring(text, 0, width)}"

    parts = [f"{fit(head, width)}\n    {docstring(text, 4, width)}"]
    if struct.kind and dialect.has_classes:
        constants = kind_constants(struct.kind).items()
        parts.append(
            "\n".join(
                fit(f"    {k} = {literal(v)}", width)
                for k, v in constants
                if k.isupper()
            )
        )
    members = [
        fit(line, width)
        + (f"\n    {docstring(field.description, 4, width)}" * bool(field.description))
        for line, field in zip(lines, fields, strict=True)
    ]
    if any(field.description for field in fields):
        parts += members
    elif members:
        parts.append("\n".join(members))
    return "\n\n".join(parts)


def _annotation(field: Field, owner: Struct, annotator: TargetAnnotator) -> str:
    if owner.kind and field.wire in ("apiVersion", "kind"):
        return "str"
    return annotator.value(field.type, enum_name(owner, field))


def _finished(line: str, field: Field, scope: Scope) -> str:
    """Imports what the generator used, under a name that no field or class hides."""
    line = _HELPER.sub(lambda match: scope.use(match[0]), line)
    return _QUOTED_WIRE.sub(lambda _: literal(field.wire), line)


def _call(struct: Struct, lines: Sequence[str], scope: Scope, width: int) -> str:
    """A TypedDict's other form. It is rare enough to leave to black."""
    entries = " ".join(line.strip() for line in lines)
    call = f"{scope.use('TypedDict')}({literal(struct.name)}, {{{entries}"
    return format_statement(f"{struct.name} = {call}", width)


def _imports(scope: Scope, width: int) -> Iterator[str]:
    absolute = scope.imports(relative=False)
    standard = [i for i in absolute if i.module in sys.stdlib_module_names]
    libraries = [i for i in absolute if i not in standard]
    for group in filter(None, (standard, libraries, scope.imports(relative=True))):
        yield "\n".join(fit(_import(clause), width) for clause in group)


def _import(clause: Import) -> str:
    return f"from {clause.module} import {', '.join(clause.names)}"


def _dependencies_first(graph: Graph, structs: Sequence[Struct]) -> Iterator[Struct]:
    """Pydantic knows a field's type and alias at once if its class is defined above."""
    unseen = {struct.id for struct in structs}
    pending = [(struct, False) for struct in reversed(structs)]
    while pending:
        struct, is_ready = pending.pop()
        if is_ready:
            yield struct
        elif struct.id in unseen:
            unseen.remove(struct.id)
            pending.append((struct, True))
            pending += [
                (class_of(graph, id_), False)
                for field in reversed(struct.fields)
                for id_ in refs_in(field.type)
            ]
