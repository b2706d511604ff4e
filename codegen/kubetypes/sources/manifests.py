"""Users' manifests: each object in some files, and where it stands."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import UserError
from ..progress import counting
from ..runtime.model.errors import AliasBudget, DecodeError, Steps
from ..runtime.model.lists import open_lists
from ..runtime.model.reading import check_depth
from ..runtime.model.text import load_yaml_documents, text_of
from ..runtime.server.problems import Problem
from .files import (
    CHART_SUFFIXES,
    STDIN_NAME,
    find_files,
    read_file,
    read_standard_input,
)
from .source import STDIN

if TYPE_CHECKING:
    from .outline import Outline

_SEPARATOR = re.compile(r"^(?:%.*\n){0,9}---(?=\s|#|$)", re.MULTILINE)
_PLACE = re.compile(r"line (\d+)(?:, column \d+)?: ")
_HINTS = {
    r"\{\{": "if this is a Helm template, check what `helm template` prints",
    r"(?m)^ *\t": "indent with spaces, not tabs",
    ":\xa0": "a colon is followed by a no-break space",
}


class Identity(NamedTuple):
    """A part is empty if the object lacks it, or if it is not a string."""

    api_version: str = ""
    kind: str = ""
    namespace: str = ""
    name: str = ""

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]


def identity_of(data: Any) -> Identity:
    if not isinstance(data, dict):
        return Identity()
    metadata = data["metadata"] if isinstance(data.get("metadata"), dict) else {}
    kind = data.get("apiVersion"), data.get("kind")
    values = *kind, metadata.get("namespace"), metadata.get("name")
    return Identity(*(value if isinstance(value, str) else "" for value in values))


class _Section:
    """The text between two `---` lines."""

    def __init__(self, text: str, first_line: int) -> None:
        self.text, self.first_line = text, first_line
        self.documents: list[Any] = []
        self.repeats_keys = False

    def parse(self, aliases: AliasBudget) -> None:
        left = aliases.left
        try:
            self.documents = load_yaml_documents(
                self.text, strict=True, aliases=aliases
            )
        except DecodeError:
            if aliases.left < 0:
                raise
            self.repeats_keys, aliases.left = True, left
        if self.repeats_keys:  # Any other fault is raised again.
            self.documents = load_yaml_documents(self.text, aliases=aliases)
        for document in self.documents:
            check_depth(document, 0)

    @cached_property
    def outlines(self) -> "list[Outline]":
        """Of its documents. This parses them again, so only a problem asks for it."""
        from .outline import outlines_of

        return outlines_of(self.text, self.first_line)


class Manifest(NamedTuple):
    file: str
    data: Any
    identity: Identity
    section: _Section
    number: int = 0
    """Of its document in the section, which may hold several JSON objects."""
    steps: Steps = ()
    """From the document to the object, if a list holds it."""
    syntax_error: str = ""
    is_patch: bool = False
    """Whether a kustomization merges it into another object."""
    has_target: bool = False
    """Whether the kustomization picks that object, so the patch need name no kind."""

    @property
    def document(self) -> Any:
        """The list that holds the object, or else the object itself."""
        return self.section.documents[self.number] if self.steps else self.data

    def line_of(self, steps: Steps) -> int:
        """The line of a value or, if it is missing, of its nearest parent."""
        if self.syntax_error or self.number >= len(self.section.outlines):
            return self.section.first_line
        return self.section.outlines[self.number].nearest((*self.steps, *steps)).line

    def repeated_keys(self) -> Iterator[tuple[int, Problem]]:
        """Each with its line."""
        if self.section.repeats_keys and self.number < len(self.section.outlines):
            document = self.section.outlines[self.number]
            repeats = [*document.nearest(self.steps).repeated_keys()]
            if self.steps == ("items", 0):  # The list's own are reported once.
                repeats += [
                    ((key,), line, first) for key, line, first in document.repeats
                ]
            for steps, line, first in repeats:
                message = f"the key is repeated; it is also on line {first}"
                yield line, Problem(steps, message, "duplicate")


def read_manifests(paths: Sequence[str]) -> list[Manifest]:
    """From files, folders, globs and STDIN."""
    return [found for file in manifest_files(paths) for found in manifests_in(file)]


def manifest_files(paths: Sequence[str]) -> list[Path | None]:
    """None stands for standard input. A file that is named twice counts once."""
    return [*dict.fromkeys(file for path in paths for file in _files_of(path))]


def _files_of(path: str) -> Sequence[Path | None]:
    if path == STDIN:
        return [None]
    found = find_files(path, Path())
    files = [file for file in found if not file.name.endswith(CHART_SUFFIXES)]
    if not files:
        raise UserError(f"{path} holds no .yaml, .yml or .json file; check the path")
    return files


def manifests_in(path: Path | None) -> Iterator[Manifest]:
    file = str(path or STDIN_NAME)
    try:
        content = read_file(path) if path else read_standard_input()
        text = text_of(content).removeprefix("\ufeff")
    except DecodeError as error:
        yield _unreadable(file, _Section("", 1), error)
        return
    del content  # It may be large.
    if not path and not text.strip():
        raise UserError("standard input is empty; did the command before it fail?")
    yield from manifests_of_text(text, file)


def manifests_of_text(text: str, file: str) -> Iterator[Manifest]:
    # As in kubectl, each section is parsed alone, so one fault hides no other.
    line, aliases = 1, AliasBudget()
    for part in counting(f"reading {file}", [*_sections(text)]):
        section = _Section(part, line)
        line += part.count("\n")
        try:
            section.parse(aliases)
        except DecodeError as error:
            yield _unreadable(file, section, error)
            if aliases.left < 0:
                return
            continue
        for number, document in enumerate(section.documents):
            for steps, data in open_lists(document):
                yield Manifest(file, data, identity_of(data), section, number, steps)


def _sections(text: str) -> Iterator[str]:
    """Directives, such as `%YAML 1.1`, stay with the document that follows them."""
    start = 0
    for match in _SEPARATOR.finditer(text):
        yield text[start : match.start()]
        start = match.start()
    yield text[start:]


def _unreadable(file: str, section: _Section, error: DecodeError) -> Manifest:
    message, line = str(error), section.first_line
    if place := _PLACE.match(message):
        # The parser puts the end of the text on a line after the last.
        last = section.text.rstrip().count("\n") if section.text else int(place[1])
        message, line = message[place.end() :], line + min(int(place[1]) - 1, last)
    hints = (hint for sign, hint in _HINTS.items() if re.search(sign, section.text))
    message = "; ".join([message, *islice(hints, 1)])
    rest = _Section(section.text, line)
    return Manifest(file, None, Identity(), rest, syntax_error=message)
