"""The text of `kubetypes explain`."""

from collections.abc import Iterator

from ..graph import Field, Graph, ListOf, MapOf, Struct, Type, class_of, refs_in
from ..graph.paths import child_path
from ..graph.rules import CEL
from .lookup import Subject
from .printable import printable
from .spelling import as_declared, field_annotation, rule_text


def explain(subject: Subject) -> str:
    graph, struct = subject.graph, subject.struct
    if subject.holder and subject.field:
        declared = as_declared(graph, subject.holder)[subject.field.wire]
        about = list(_field_lines(graph, subject.holder, subject.field, declared))
    else:
        about = list(_class_lines(subject))
    lines = [subject.path, *_indented(about)]
    if struct:
        lines += _fields(graph, struct)
    if subject.namesakes:
        lines += ["", f"Of the same name: {', '.join(subject.namesakes)}"]
    return "\n".join(map(printable, lines))


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _class_lines(subject: Subject) -> Iterator[str]:
    for id_ in refs_in(subject.type):
        yield f"class {id_}"
        if kind := subject.graph[id_].kind:
            yield f"kind {kind.name} of {kind.api_version}"
    yield from _held_lines(subject.graph, subject.type)


def _fields(graph: Graph, struct: Struct) -> Iterator[str]:
    class_, declared = class_of(graph, struct.id), as_declared(graph, struct)
    yield from ("", f"Fields of {class_.id}:" if struct.fields else "No fields.")
    for field in struct.fields:
        yield f"  {child_path('', field.wire)[1:]}"
        lines = _field_lines(graph, struct, field, declared[field.wire])
        yield from (f"      {line}" for line in lines)
    wires = {field.wire for field in struct.fields}
    if lacking := [field.name for field in class_.fields if field.wire not in wires]:
        yield from ("", f"In the class, but not in this schema: {', '.join(lacking)}")


def _field_lines(
    graph: Graph, holder: Struct, field: Field, declared: Field
) -> Iterator[str]:
    type_ = field_annotation(graph, holder, declared)
    yield f"{declared.name}: {type_}"
    shown = "Literal[" in type_ and field.type == declared.type
    rules = ["required"] * field.required + list(_rules(field.type, enums=not shown))
    if rules:
        yield "; ".join(rules)
    yield from _held_lines(graph, field.type)


def _rules(type_: Type, *, enums: bool) -> Iterator[str]:
    for keyword, value in type_.rules.items():
        if keyword != CEL and (enums or keyword != "enum"):
            yield rule_text(keyword, value).removeprefix("x-kubernetes-")
    if isinstance(type_, ListOf | MapOf):
        yield from (f"each: {rule}" for rule in _rules(type_.item, enums=enums))


def _held_lines(graph: Graph, type_: Type) -> Iterator[str]:
    """Why each inline object in a type has the class that it has."""
    for id_ in refs_in(type_):
        struct, class_ = graph[id_], class_of(graph, id_)
        if struct.inline:
            verdict = "not bound" if class_.home else f"bound to {class_.id}"
            yield f"{verdict}: {struct.why}" if struct.why else verdict
