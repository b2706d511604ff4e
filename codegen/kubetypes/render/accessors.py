"""The methods that a dataclass has for each of its fields."""

from functools import cache
from typing import NamedTuple

from ..graph import Field, Ref
from .docstrings import accessor_docstring
from .layout import Bracketed, Expression, Layout, call, subscript
from .scope import Scope
from .targets.for_dataclass import may_be_none

_READ_ONLY = {"list[": ("Sequence", "NO_ITEMS"), "dict[": ("Mapping", "NO_ENTRIES")}
_GET = "Raises UndefinedField if unset."
_OR_EMPTY = "Empty and read-only if unset."
_ENSURE = "Created empty if unset."


class Accessors(NamedTuple):
    """Those that a field has besides `get_x()`."""

    read_only_type: str = ""
    """The type of `x_or_empty()`. Empty where the field has no such accessor."""
    empty: str = ""
    """What `x_or_empty()` gives for an absent value."""
    can_ensure: bool = False
    is_optional: bool = False


ONLY_GET = Accessors()


def accessors_of(field: Field, value: Expression, scope: Scope) -> Accessors:
    if not may_be_none(field):
        return ONLY_GET
    if isinstance(value, Bracketed):
        generic, empty = map(scope.use, _READ_ONLY[value.opening])
        return Accessors(str(subscript(generic, value.inside)), empty, True, True)
    return Accessors(can_ensure=isinstance(field.type, Ref), is_optional=True)


@cache
def accessor_methods(
    name: str, value_type: str, accessors: Accessors, description: str, layout: Layout
) -> str:
    """Their source. Each docstring ends with what happens if the field is unset."""

    def between(if_unset: str) -> str:
        text = accessor_docstring(description, if_unset, layout.width)
        return f"\n        {text}\n" if text else "\n"

    key = f'"{name}"'
    opening = layout.method_opening(f"get_{name}", value_type)
    if value_type.rstrip("_") == "Any":
        # `_get` takes its type from the caller's, and to pyright `Any` is no type.
        found = layout.local("value", "object", call("self._get", key))
        body = f"{found}\n        return value"
    else:
        body = layout.return_call("self._get", key)
    methods = [opening + between(_GET if accessors.is_optional else "") + body]
    if accessors.empty:
        opening = layout.method_opening(f"{name}_or_empty", accessors.read_only_type)
        body = layout.return_either(f"self.{name}", accessors.empty)
        methods.append(opening + between(_OR_EMPTY) + body)
    if accessors.can_ensure:
        opening = layout.method_opening(f"ensure_{name}", value_type)
        body = layout.return_call("self._ensure", key)
        methods.append(opening + between(_ENSURE) + body)
    return "\n\n".join(methods)
