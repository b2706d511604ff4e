"""Our one use of datamodel-code-generator: it declares a field in a library's terms.

It decides how the field is optional, nullable and aliased, and what that must import.
Its schema parser is not used, as that would name, merge and place the types anew.
"""

import ast
import re
from collections.abc import Mapping
from functools import cache
from typing import ClassVar

from datamodel_code_generator import DataModelType, PythonVersion
from datamodel_code_generator.model import get_data_model_types
from datamodel_code_generator.reference import Reference
from datamodel_code_generator.types import DataType

from ...graph import Field, Scalar, Type
from ...runtime.model.fields import camel_case
from ..literals import literal
from ..scope import Scope
from . import Declaration, Target

MODEL_MODULE = "_runtime.model"

_LIBRARIES = {
    "pydantic": DataModelType.PydanticV2BaseModel,
    "msgspec": DataModelType.MsgspecStruct,
    "typeddict": DataModelType.TypingTypedDict,
}
_PLAIN_WORDS = re.compile(r"[a-z]+(_[a-z]+)*")
_TIMES = ("time", "micro-time", "date-time")


class LibraryTarget(Target):
    """One whose objects are read by another library, or by none."""

    library: str
    importable: ClassVar[Mapping[str, str]] = {
        **Target.importable,
        **dict.fromkeys(("DateTime", "MicroTime", "Time"), MODEL_MODULE),
        **dict.fromkeys(("Model", "Resource"), MODEL_MODULE),
    }
    scalars: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **Target.scalars,
        "number": ("int", "float"),  # `float` alone would write 2 back as 2.0.
        "date-time": ("DateTime",),
    }

    def may_be_null(self, type_: Type) -> bool:
        """Go writes a zero time as null, whatever the schema says."""
        is_time = isinstance(type_, Scalar) and type_.primitive in _TIMES
        return is_time or super().may_be_null(type_)

    def has_literal(self, enum: Scalar) -> bool:
        return enum.primitive != "boolean"

    def declared(
        self, field: Field, value: str, scope: Scope, *, nullable: bool
    ) -> Declaration:
        # The base class derives most aliases. The libraries differ only on odd names.
        is_plain = _PLAIN_WORDS.fullmatch(field.name)
        is_derived = is_plain and camel_case(field.name) == field.wire
        alias = field.wire if self.has_instances and not is_derived else None
        # Servers omit or null required fields too, so only a TypedDict requires any.
        required = field.mandatory and not self.has_instances
        line, modules = _generated(self.library, alias, required, nullable)

        def spell(node: ast.expr) -> str:
            """With each import under a name that no field or class hides."""
            match node:
                case ast.Name("Value"):
                    return value
                case ast.Name(name):
                    return scope.imported(modules[name], name)
                case ast.Constant(constant):
                    return literal(constant)
                case ast.BinOp(left, ast.BitOr(), right):
                    return f"{spell(left)} | {spell(right)}"
                case ast.Tuple(items):
                    return ", ".join(map(spell, items))
                case ast.Subscript(generic, inside):
                    return f"{spell(generic)}[{spell(inside)}]"
                case ast.Call(function, [], keywords):
                    arguments = (f"{w.arg}={spell(w.value)}" for w in keywords)
                    return f"{spell(function)}({', '.join(arguments)})"
            raise NotImplementedError(f"no layout for {ast.unparse(node)}")

        return spell(line.annotation), spell(line.value) if line.value else ""


@cache
def _generated(
    library: str, alias: str | None, required: bool, nullable: bool
) -> tuple[ast.AnnAssign, dict[str, str]]:
    """A field of the type `Value`, and the module of each other name in it."""
    models = get_data_model_types(
        _LIBRARIES[library], PythonVersion.PY_311, include_graphql_models=False
    )
    made = models.field_model(
        name="field",
        alias=alias,
        data_type=DataType(type="Value", use_union_operator=True),
        required=required,
        nullable=None if nullable else False,
        type_has_null=nullable,
        use_annotated=True,
    )
    model = models.data_model(reference=Reference(path="", name="Model"), fields=[made])
    match ast.parse(model.render()).body:
        case [ast.ClassDef(body=[ast.AnnAssign() as line])]:
            return line, {name.import_: name.from_ or "" for name in made.imports}
    raise NotImplementedError(f"no field in {model.render()}")
