"""What the templates print. Every string here is ready to stand in Python source.

Users' templates read these attributes too, and the manual lists them.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from ..graph import Field, Graph, Struct, class_of
from ..graph.cel.listing import cel_rules, cel_rules_of_type
from .accessors import accessor_methods, accessors_of
from .annotations import Annotator
from .descriptions import class_text, field_description, field_facts, with_cel_rules
from .imports import import_block, import_statements
from .layout import declaration, format_statement, statement
from .literals import docstring, literal
from .scope import Scope
from .targets import Target, is_identity

_LEADING = {"apiVersion": 0, "kind": 1, "metadata": 2}


class FieldView:
    docstring = statement = accessors = read_only_type = empty = ""
    can_ensure = False

    def __init__(
        self, owner: Struct, field: Field, annotator: Annotator, width: int | None
    ) -> None:
        """Without a `width` it has only the parts, and no statement or docstring."""
        target, scope, name = annotator.target, annotator.scope, field.name
        self.name, self._key = name, field.wire
        is_text = is_identity(owner, field)
        type_ = "str" if is_text else annotator.value(field.type, (owner, field))
        self.value_type = type_
        self.annotation, self.default = target.declare(owner, field, type_, scope)
        if width is None:
            return
        self.statement = declaration(name, self.annotation, self.default, width)
        description = field_description(owner, field)
        text = description or field_facts(field)
        if owner.home:
            text = with_cel_rules(text, cel_rules_of_type(annotator.graph, field.type))
        self.docstring = text and docstring(text, 4, width)
        if target.has_operations:
            others = accessors_of(field, type_, scope)
            self.read_only_type, self.empty, self.can_ensure, _ = others
            self.accessors = accessor_methods(name, type_, others, description, width)

    @property
    def wire(self) -> str:
        return literal(self._key)


class Constant:
    def __init__(self, name: str, value: object, width: int) -> None:
        self.name, self.value = name, literal(value)
        self.statement = statement(f"    {name} = ", self.value, "", width)


_constant = cache(Constant)


class EnumView:
    def __init__(self, name: str, members: list[str], scope: Scope, width: int) -> None:
        self.name = name
        self.definition = f"{scope.use('Literal')}[{', '.join(members)}]"
        pieces = [f"{member}," for member in members] if len(members) > 1 else []
        self.statement = statement(f"{name} = ", self.definition, "", width, pieces)


class ClassView:
    def __init__(self, struct: Struct, annotator: Annotator, width: int) -> None:
        target, scope, name = annotator.target, annotator.scope, struct.name
        arguments = target.class_arguments(struct, scope)
        self.name, self.base, self.is_kind = name, arguments[0], bool(struct.kind)
        self.is_call = target.is_call(struct)
        """Whether `statement` is a call of `TypedDict`, which holds the fields."""
        self.fields = fields = [
            FieldView(struct, field, annotator, None if self.is_call else width)
            for field in sorted(struct.fields, key=_field_order)
        ]
        if self.is_call:  # This is rare enough to leave to black.
            entries = "".join(f"{field.wire}: {field.annotation}, " for field in fields)
            line = f'{name} = {self.base}("{name}", {{{entries}}})'
            self.statement = format_statement(line, width)
        else:
            signature = f"{name}({', '.join(arguments)})"
            self.statement = statement("class ", signature, ":", width)
        text = class_text(struct)
        if rules := struct.rules:
            path = struct.origin if struct.inline else ""
            text = with_cel_rules(text, cel_rules(rules), path)
        self.docstring = docstring(text, 0 if self.is_call else 4, width)
        self.constants = [
            _constant(*c, width) for c in target.constants(struct).items()
        ]
        self.enums = [EnumView(*enum, scope, width) for enum in scope.new_enums.items()]
        scope.new_enums.clear()
        self.declarations = _declarations(fields)
        self.accessors = "\n\n".join([f.accessors for f in fields if f.accessors])


class ModuleView:
    def __init__(
        self, graph: Graph, structs: list[Struct], target: Target, core: str, width: int
    ) -> None:
        """`structs` are the classes of one module."""
        self.name, home = structs[0].module, structs[0].home
        subject = f"`{home}`" if home else f"Kubernetes' {self.name}"
        self.docstring = docstring(f"The types of {subject}.", 0, width)
        scope = Scope(structs, target.importable, core)
        annotator = Annotator(graph, target, scope)
        if not target.has_operations:
            structs = list(_dependencies_first(graph, structs))
        self.classes = [ClassView(struct, annotator, width) for struct in structs]
        imports = import_statements(scope.imports())
        self.standard_imports = [i for i in imports if i.section() == "standard"]
        self.package_imports = [i for i in imports if i.section() != "standard"]
        self.imports = import_block(scope.imports(), "", width, core)
        if target.has_instances:
            self.imports = f"from __future__ import annotations\n\n{self.imports}"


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
            pending += [(class_of(graph, id_), False) for id_ in reversed(struct.held)]


def _field_order(field: Field) -> tuple[int, bool, str]:
    return _LEADING.get(field.wire, len(_LEADING)), not field.mandatory, field.name


def _declarations(fields: Sequence[FieldView]) -> str:
    """A blank line sets apart each field that has a docstring."""
    blocks: list[str] = []
    follows_bare = False
    for field in fields:
        if field.docstring:
            blocks.append(f"{field.statement}\n    {field.docstring}")
        elif follows_bare:
            blocks[-1] += f"\n{field.statement}"
        else:
            blocks.append(field.statement)
        follows_bare = not field.docstring
    return "\n\n".join(blocks)
