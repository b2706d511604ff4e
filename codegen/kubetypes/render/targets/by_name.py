"""Finds the target that `--target` names."""

from .for_dataclass import Dataclasses
from .target import Target


def target_named(name: str) -> Target:
    """Only the other targets load datamodel-code-generator, which is slow to import."""
    if name == "pydantic":
        from .for_pydantic import Pydantic

        return Pydantic()
    if name == "msgspec":
        from .for_msgspec import Msgspec

        return Msgspec()
    if name == "typeddict":
        from .for_typeddict import TypedDicts

        return TypedDicts()
    return Dataclasses()
