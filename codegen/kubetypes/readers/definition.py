"""What a reader finds in a document."""

from typing import NamedTuple

from ..errors import UserError
from ..graph import Struct


class Definition(NamedTuple):
    """A named type, with the objects that are inline in it."""

    root: Struct
    inline: list[Struct]
    file: str
    implied: bool = False
    """It gives way to a definition of the same name, as a CRD's list kind does."""
    broken: UserError | None = None
    """A `$ref` in it that points to nothing. It matters only if the type is used."""
