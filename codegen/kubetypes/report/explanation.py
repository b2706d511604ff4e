"""The text of `kubetypes explain`."""

from collections.abc import Iterator

from ..graph import Container, Field, Graph, Struct, Type, class_of, refs_in, struct_in
from ..graph.cel.listing import cel_rules_of_type
from ..graph.cel.passes import constraints_of
from ..graph.paths import child_path
from ..graph.rules import CEL_OMITTED, KNOWN_VALUES
from ..normalise.binding.other_releases import releases_with
from . import printable
from .lookup import Subject
from .spelling import as_declared, constraint_text, field_annotation, item_marks


def explain(subject: Subject) -> str:
    graph, struct = subject.graph, subject.struct
    if subject.holder and subject.field:
        declared = as_declared(graph, subject.holder)[subject.field.wire]
        about = _field_lines(graph, subject.holder, subject.field, declared)
    else:
        about = _class_lines(subject)
    lines = [subject.path, *(f"    {line}" for line in about)]
    if struct:
        lines += _fields(graph, struct)
    if any(s and CEL_OMITTED in s.rules for s in (struct, subject.holder)):
        lines += ["", "CEL rules are not shown, as the lock lacks them; use --from."]
    if subject.namesakes:
        lines += ["", f"Of the same name: {', '.join(subject.namesakes)}"]
    return "\n".join(map(printable, lines))


def _class_lines(subject: Subject) -> Iterator[str]:
    for id_ in refs_in(subject.type):
        yield f"class {id_}"
        if kind := subject.graph[id_].kind:
            yield f"kind {kind.name} of {kind.api_version}"
            if subject.graph[id_].deprecated:
                warning = subject.graph[id_].deprecation_warning
                yield f"deprecated: {warning}" if warning else "deprecated"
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
    if not holder.same_as or graph[holder.same_as].field(field.wire):
        yield f"{declared.name}: {type_}"
    else:
        yield f"not in the class, so kept as an unknown field{_releases(holder, field)}"
    shown = "Literal[" in type_ and field.type == declared.type
    marks = ["required"] * field.required + ["deprecated"] * field.deprecated
    if marks := [*marks, *_constraints(field.type, enums=not shown)]:
        yield "; ".join(marks)
    yield from _held_lines(graph, field.type)


def _constraints(type_: Type, *, enums: bool) -> Iterator[str]:
    for keyword, value in constraints_of(type_.rules).items():
        if keyword != KNOWN_VALUES and (enums or keyword != "enum"):
            yield constraint_text(keyword, value).removeprefix("x-kubernetes-")
    if isinstance(type_, Container):
        yield from (f"each: {text}" for text in _constraints(type_.item, enums=enums))


def _held_lines(graph: Graph, type_: Type) -> Iterator[str]:
    """A type's CEL rules, and why each object in it has the class that it has."""
    yield from (f"rule {rule}" for rule in cel_rules_of_type(graph, type_))
    for id_ in refs_in(type_):
        struct, class_ = graph[id_], class_of(graph, id_)
        if struct.inline or struct.why:
            verdict = "not bound" if class_.home else f"bound to {class_.id}"
            yield f"{verdict}: {struct.why}" if struct.why else verdict
        if struct.same_as and (extra := [*_extra_fields(graph, struct, "", set())]):
            yield f"kept as unknown fields, which the class lacks: {', '.join(extra)}"


def _extra_fields(
    graph: Graph, copy: Struct, path: str, seen: set[str]
) -> Iterator[str]:
    """The fields in and below a bound copy that its classes lack. Each comes once."""
    seen.add(copy.id)
    class_ = class_of(graph, copy.id)
    for field in copy.fields:
        at, held = child_path(path, field.wire), graph.get(struct_in(field.type))
        if class_.field(field.wire) is None:
            yield at[1:] + _releases(copy, field)
        elif held and held.same_as and held.id not in seen:
            yield from _extra_fields(graph, held, at + item_marks(field.type), seen)


def _releases(copy: Struct, field: Field) -> str:
    span = releases_with(copy.same_as, field.wire)
    return f" (Kubernetes {span})" if span else ""
