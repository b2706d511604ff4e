"""One graph from many documents, whatever their order."""

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import UserError
from ..graph import Struct, facts
from ..sources.documents import Document
from ..sources.source import CLUSTER
from .crd import crd_name, is_patch, read_crd
from .definition import Definition
from .openapi import read_openapi


class Gathered(NamedTuple):
    built_in: dict[str, Struct]
    custom: dict[str, Struct]


class Gatherer:
    def __init__(self) -> None:
        self._chosen: dict[str, Definition] = {}
        self._patches: list[Document] = []
        self._crd_names: set[str] = set()

    def add(self, document: Document) -> None:
        if document.is_crd and is_patch(document):
            self._patches.append(document)
            return
        self._crd_names.add(crd_name(document))
        definitions = list((read_crd if document.is_crd else read_openapi)(document))
        if not definitions and not document.origin.startswith(CLUSTER):
            raise UserError(
                f"{document.origin} holds no schema of an object; give an OpenAPI"
                " document that has `definitions` or `components.schemas`"
            )
        for found in definitions:
            rival = self._chosen.get(found.root.id)
            self._chosen[found.root.id] = _choose(rival, found) if rival else found

    def finish(self) -> Gathered:
        for patch in self._patches:
            if crd_name(patch) not in self._crd_names:
                list(read_crd(patch))  # It patches nothing, so say what it lacks.
        gathered = Gathered({}, {})
        for _, definition in sorted(self._chosen.items()):
            graph = gathered.custom if definition.root.home else gathered.built_in
            for struct in (*definition.inline, definition.root):
                graph[struct.id] = struct
        return gathered


def gather(documents: Iterable[Document]) -> Gathered:
    gatherer = Gatherer()
    for document in documents:
        gatherer.add(document)
    return gatherer.finish()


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
