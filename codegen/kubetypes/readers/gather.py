"""One graph from many documents, whatever their order."""

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import UserError
from ..graph import Graph, Struct, facts
from ..sources.documents import Document
from ..sources.source import CLUSTER
from .built_in_types import BuiltInsNeeded, BuiltInTypes
from .crd import crd_name, is_patch, read_crd
from .schema import Definition
from .xrd import crds_of


class Gathered(NamedTuple):
    built_in: dict[str, Struct]
    custom: dict[str, Struct]
    broken: tuple[Definition, ...] = ()
    """The definitions with a `$ref` to nothing, which reads as any value."""

    def refuse_broken(self, kept: Graph | None = None) -> None:
        """Raises the first broken schema's error, among those in `kept` if given."""
        origins = {(s.home, s.origin) for s in (kept or {}).values() if self.broken}
        for found in self.broken:
            is_kept = kept is None or (found.root.home, found.root.origin) in origins
            if found.broken and is_kept:
                raise found.broken


class Gatherer:
    """Reads each document when it is added, unless it needs the built-in types."""

    def __init__(self) -> None:
        self._chosen: dict[str, Definition] = {}
        self._waiting: list[Document] = []
        self._patches: list[Document] = []
        self._crd_names: set[str] = set()

    @property
    def built_in(self) -> dict[str, Struct]:
        """The built-in types of the documents read so far."""
        chosen = sorted(self._chosen.items())
        return {id_: found.root for id_, found in chosen if not found.root.home}

    def add(self, document: Document) -> None:
        if not document.is_openapi and is_patch(document):
            self._patches.append(document)
            return
        self._crd_names.add(crd_name(document))
        try:
            self._keep(_read(document, BuiltInTypes(None)))
        except BuiltInsNeeded:
            self._waiting.append(document)

    def finish(self, built_ins: Graph | None = None) -> Gathered:
        """`built_ins` are the types that a `$ref` may name, if not the documents'."""
        built_ins = self.built_in if built_ins is None else built_ins
        types = BuiltInTypes(built_ins)
        # A patch with no CRD to patch is read as a CRD, to report what it lacks.
        strays = [p for p in self._patches if crd_name(p) not in self._crd_names]
        for document in (*strays, *self._waiting):
            if not document.is_openapi:
                from .crd_references import expanded  # Few CRDs have a `$ref`.

                document = expanded(document, types, to_print=False)
            self._keep(_read(document, types))
        self._waiting.clear()

        definitions = [found for _, found in sorted(self._chosen.items())]
        custom = {
            struct.id: struct
            for found in definitions
            if found.root.home
            for struct in (*found.inline, found.root)
        }
        for struct in custom.values():
            if struct.same_as and struct.same_as not in built_ins:
                custom[struct.id] = struct._replace(same_as="")
        broken = tuple(found for found in definitions if found.broken)
        return Gathered(self.built_in, custom, broken)

    def _keep(self, definitions: list[Definition]) -> None:
        for found in definitions:
            rival = self._chosen.get(found.root.id)
            self._chosen[found.root.id] = _choose(rival, found) if rival else found


def gather(documents: Iterable[Document], built_ins: Graph | None = None) -> Gathered:
    gatherer = Gatherer()
    for document in documents:
        gatherer.add(document)
    gathered = gatherer.finish(built_ins)
    gathered.refuse_broken()
    return gathered


def _read(document: Document, built_ins: BuiltInTypes) -> list[Definition]:
    if not document.is_openapi:
        crds = crds_of(document) if document.is_xrd else [document]
        return [found for crd in crds for found in read_crd(crd)]
    from .openapi import read_openapi  # Most runs read only CRDs.

    definitions = read_openapi(document, built_ins)
    if not definitions and not document.origin.startswith(CLUSTER):
        raise UserError(
            f"{document.origin} holds no schema of an object; give an OpenAPI"
            " document that has `definitions` or `components.schemas`"
        )
    return definitions


def _choose(one: Definition, other: Definition) -> Definition:
    if one.implied != other.implied:
        return other if one.implied else one
    if one.root == other.root and one.inline == other.inline:
        return one
    if not one.root.home:
        # Servers and specs built on different releases each repeat the built-in types.
        return max(one, other, key=lambda found: (len(found.root.fields), _text(found)))
    ones, others = (
        {struct.origin: facts(struct) for struct in (*found.inline, found.root)}
        for found in (one, other)
    )
    if ones == others:
        return max(one, other, key=_text)
    place = min(path for path in ones | others if ones.get(path) != others.get(path))
    first, second = sorted((one.file, other.file))
    raise UserError(
        f"{first} and {second} both define {one.root.origin} of {one.root.home}, and"
        f" differ at {place}; give only one of them"
    )


def _text(definition: Definition) -> tuple[int, str]:
    """Orders equal schemas so that the better described one wins."""
    text = repr((definition.root, definition.inline))
    return len(text), text
