"""The classes that a module can import: a generated package's, and its core's."""

from collections.abc import Sequence
from typing import NamedTuple

from ..graph import Field, Graph, Ref, Scalar, Struct, classes
from ..graph.structs import OBJECT_META
from ..graph.types import ANY
from ..runtime.model.kinds import EVERY_GROUP

UNSTRUCTURED = "Unstructured"


class Library(NamedTuple):
    """One generated package."""

    import_path: str
    graph: Graph
    core: str = ""

    def module_of(self, struct: Struct) -> str:
        if not struct.module:
            return self.import_path
        package = self.core if self.core and not struct.home else self.import_path
        return f"{package}.{struct.module}"


class KindClasses:
    """Picks an object's class as the package's own `from_dict` does."""

    def __init__(self, libraries: Sequence[Library]) -> None:
        self._libraries = libraries
        self._found: dict[tuple[str, str], tuple[Library, Struct]] = {}
        for library in reversed(libraries):
            for struct in sorted(classes(library.graph), key=lambda s: bool(s.home)):
                if kind := struct.kind:
                    version = EVERY_GROUP if kind.in_every_group else kind.api_version
                    self._found[version, kind.name] = library, struct

    def find(self, api_version: str, kind: str) -> tuple[Library, Struct] | None:
        exact = self._found.get((api_version, kind))
        return exact or self._found.get((EVERY_GROUP, kind))

    def unstructured(self) -> tuple[Library, Struct]:
        library = self._libraries[0]
        metadata = Ref(OBJECT_META) if OBJECT_META in library.graph else ANY
        fields = (
            Field("apiVersion", Scalar("string"), name="api_version"),
            Field("kind", Scalar("string"), name="kind"),
            Field("metadata", metadata, name="metadata"),
        )
        return library, Struct(UNSTRUCTURED, "", fields, name=UNSTRUCTURED)
