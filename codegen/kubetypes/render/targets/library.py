"""What the targets share whose objects are read by another library, or by none."""

import re
from pathlib import Path

from ...graph import Field, Scalar, Type
from ...locations import RUNTIME
from ...runtime.model.fields import camel_case
from ..moved_imports import with_moved_imports
from ..scope import RUNTIME_PACKAGE
from .target import STANDARD_IMPORTABLE, STANDARD_SCALARS, Target

MODEL_MODULE = "_runtime.model"
LIBRARY_IMPORTABLE = {
    **STANDARD_IMPORTABLE,
    "Model": MODEL_MODULE,
    "Resource": MODEL_MODULE,
}
LIBRARY_SCALARS = {
    **STANDARD_SCALARS,
    "number": ("int", "float"),  # `float` alone would write 2 back as 2.0.
    "date-time": ("DateTime",),
}

_PLAIN_WORDS = re.compile(r"[a-z]+(_[a-z]+)*")
_TIMES = ("time", "micro-time", "date-time")


class LibraryTarget(Target):
    def may_be_null(self, type_: Type) -> bool:
        """Go writes a zero time as null, whatever the schema says."""
        is_time = isinstance(type_, Scalar) and type_.primitive in _TIMES
        return is_time or super().may_be_null(type_)

    def has_literal(self, enum: Scalar) -> bool:
        return enum.primitive != "boolean"


def flat_runtime(base: str, *helpers: str) -> dict[str, str]:
    """A `_runtime` of one module of `bases`, and the model's modules that it needs."""
    source = (Path(__file__).parent / "bases" / base).read_text("utf-8")
    sources = {
        "__init__.py": "",
        "model.py": with_moved_imports(source, {"....runtime.model.": "."}),
        **{name: (RUNTIME / "model" / name).read_text("utf-8") for name in helpers},
    }
    return {f"{RUNTIME_PACKAGE}/{name}": text for name, text in sources.items()}


def alias(field: Field) -> str | None:
    """None where the base class derives it. The libraries differ only on odd names."""
    is_derived = _PLAIN_WORDS.fullmatch(field.name) and (
        camel_case(field.name) == field.wire
    )
    return None if is_derived else field.wire
