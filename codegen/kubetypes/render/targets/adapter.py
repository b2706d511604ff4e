"""Our one use of datamodel-code-generator: it declares a field in a library's terms.

It decides how the field is optional, nullable and aliased, and what that must import.
Its schema parser is not used, as that would name, merge and place the types anew.
"""

import ast
from functools import cache
from typing import NamedTuple

from datamodel_code_generator import DataModelType, PythonVersion
from datamodel_code_generator.model import DataModelSet, get_data_model_types
from datamodel_code_generator.reference import Reference
from datamodel_code_generator.types import DataType

from ..layout import Expression, call, subscript
from ..literals import literal
from ..scope import Scope
from .target import Declaration

_LIBRARIES = {
    "pydantic": DataModelType.PydanticV2BaseModel,
    "msgspec": DataModelType.MsgspecStruct,
    "typeddict": DataModelType.TypingTypedDict,
}


class LibraryField(NamedTuple):
    library: str
    value: str
    """The annotation of the field's value."""
    alias: str | None = None
    required: bool = False
    nullable: bool = False


def declare(field: LibraryField, scope: Scope) -> Declaration:
    annotation, default, modules = _generated(field)

    def spell(node: ast.expr, *, is_type: bool = False) -> Expression:
        """With each import under a name that no field or class of the module hides."""
        match node:
            case ast.Constant(str(text)) if is_type:
                return text
            case ast.Constant(value):
                return literal(value)
            case ast.Name(name):
                return scope.imported(modules[name], name)
            case ast.BinOp(left, ast.BitOr(), right):
                return f"{spell(left, is_type=True)} | {spell(right, is_type=True)}"
            case ast.Subscript(generic, inside):
                items = inside.elts if isinstance(inside, ast.Tuple) else [inside]
                types = (str(spell(item, is_type=True)) for item in items)
                return subscript(str(spell(generic)), *types)
            case ast.Call(function, [], keywords):
                arguments = (f"{word.arg}={spell(word.value)}" for word in keywords)
                return call(str(spell(function)), *arguments)
        raise NotImplementedError(f"no layout for {ast.unparse(node)}")

    return Declaration(
        spell(annotation, is_type=True), spell(default) if default else ""
    )


@cache
def _generated(field: LibraryField) -> tuple[ast.expr, ast.expr | None, dict[str, str]]:
    """The annotation, the default, and the module of each name in those."""
    models = _models(field.library)
    # As a forward reference, our type is never taken for one of the library's names.
    type_ = DataType(type=repr(field.value), use_union_operator=True)
    made = models.field_model(
        name="field",
        alias=field.alias,
        data_type=type_,
        required=field.required,
        nullable=None if field.nullable else False,
        type_has_null=field.nullable,
        use_annotated=True,
    )
    model = models.data_model(reference=Reference(path="", name="Model"), fields=[made])
    match ast.parse(model.render()).body:
        case [ast.ClassDef(body=[ast.AnnAssign(_, annotation, default)])]:
            modules = {name.import_: name.from_ or "" for name in made.imports}
            return annotation, default, modules
    raise NotImplementedError(f"no field in {model.render()}")


@cache
def _models(library: str) -> DataModelSet:
    return get_data_model_types(
        _LIBRARIES[library], PythonVersion.PY_311, include_graphql_models=False
    )
