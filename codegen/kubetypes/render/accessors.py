"""The methods that a dataclass has for each of its fields."""

from functools import cache
from typing import NamedTuple

from ..graph import Field, OneOf, Ref
from .layout import statement
from .literals import accessor_docstring, first_sentence
from .scope import Scope
from .targets import may_be_none

_READ_ONLY = {"list": ("Sequence", "NO_ITEMS"), "dict": ("Mapping", "NO_ENTRIES")}
_RETURN = "        return "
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
_OF_OBJECTS = Accessors(can_ensure=True, is_optional=True)
_OF_SCALARS = Accessors(is_optional=True)


def accessors_of(field: Field, value_type: str, scope: Scope) -> Accessors:
    if not may_be_none(field):
        return ONLY_GET
    if "[" in value_type and not isinstance(field.type, OneOf):
        container, _, rest = value_type.partition("[")
        generic, empty = map(scope.use, _READ_ONLY[container])
        return Accessors(f"{generic}[{rest}", empty, True, True)
    return _OF_OBJECTS if isinstance(field.type, Ref) else _OF_SCALARS


@cache
def accessor_methods(
    name: str, value_type: str, accessors: Accessors, description: str, width: int
) -> str:
    """Their source. Each docstring ends with what happens if the field is unset."""
    summary = description and first_sentence(description, width)

    def method(name: str, result: str, if_unset: str, body: str) -> str:
        opening = statement("    def ", f"{name}(self)", f" -> {result}:", width)
        text = accessor_docstring(summary, if_unset, width)
        return f"{opening}\n        {text}\n{body}" if text else f"{opening}\n{body}"

    if value_type.rstrip("_") == "Any":
        # `_get` takes its type from the caller's, and to pyright `Any` is no type.
        body = statement("        value: object = ", f'self._get("{name}")', "", width)
        body += f"\n{_RETURN}value"
    else:
        body = statement(_RETURN, f'self._get("{name}")', "", width)
    if_unset = _GET if accessors.is_optional else ""
    methods = [method(f"get_{name}", value_type, if_unset, body)]
    if result := accessors.read_only_type:
        pieces = f"self.{name}", f"or {accessors.empty}"
        body = statement(_RETURN, " ".join(pieces), "", width, pieces)
        methods.append(method(f"{name}_or_empty", result, _OR_EMPTY, body))
    if accessors.can_ensure:
        body = statement(_RETURN, f'self._ensure("{name}")', "", width)
        methods.append(method(f"ensure_{name}", value_type, _ENSURE, body))
    return "\n\n".join(methods)
