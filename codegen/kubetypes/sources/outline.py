"""The line of each key and item in a manifest, which parsed values do not keep."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

import yaml

from ..runtime.model.errors import Steps
from ..runtime.model.kubectl_yaml import as_key, resolve

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\[\]]|[^\s{}\[\],:"]+')
_JSON_EVENTS: dict[str, Any] = {
    "{": yaml.MappingStartEvent(None, None, True),
    "}": yaml.MappingEndEvent(),
    "[": yaml.SequenceStartEvent(None, None, True),
    "]": yaml.SequenceEndEvent(),
}
_NESTING = {
    yaml.MappingStartEvent: 1,
    yaml.SequenceStartEvent: 1,
    yaml.MappingEndEvent: -1,
    yaml.SequenceEndEvent: -1,
}
# YAML ends a line at these too, and an editor does not.
_OTHER_BREAKS = re.compile("[\x85\u2028\u2029]")

_Span = tuple[str, int, int, int]
"""A text, the start and end of a mapping in it, and the column of that start."""


@dataclass(slots=True)
class Outline:
    line: int
    """Of the value's key, if it has one."""
    parts: dict[str | int, "Outline"] = field(default_factory=dict)
    repeats: list[tuple[str, int, int]] = field(default_factory=list)
    """Each key that is written again, with that line and the first."""
    read: Callable[[], "Outline"] | None = None
    """Gives an item of a List in full. Outlining all of them takes too much memory."""

    def nearest(self, steps: Steps) -> "Outline":
        outline = self
        for step in steps:
            if step not in outline.parts:
                break
            outline = outline.parts[step]
            outline = outline.read() if outline.read else outline
        return outline

    def repeated_keys(self) -> Iterator[tuple[Steps, int, int]]:
        for key, line, first in self.repeats:
            yield (key,), line, first
        for step in self.parts:
            for steps, line, first in self.nearest((step,)).repeated_keys():
                yield (step, *steps), line, first


def outlines_of(text: str, first_line: int) -> list[Outline]:
    """One for each document that is not empty, in text that is known to parse."""
    outlines: list[Outline] = []
    for builder in _JsonBuilder, _YamlBuilder:
        # Where both fail, as on YAML after JSON, the section's line must do.
        with suppress(yaml.YAMLError, ValueError, StopIteration, RecursionError):
            for outline in builder(text, first_line).documents():
                outlines.append(outline)
        if outlines:
            break
    return outlines


@lru_cache(maxsize=1)
def _item_outline(span: _Span, line: int) -> Outline:
    text, start, end, column = span
    return (outlines_of(" " * column + text[start:end], line) or [Outline(line)])[0]


class _Builder:
    """Reads PyYAML's events, each with its line."""

    def __init__(self, events: Iterator[tuple[Any, int]]) -> None:
        self._events = events
        self._anchors: dict[str | None, Outline] = {}

    def documents(self) -> Iterator[Outline]:
        for event, line in self._events:
            if isinstance(event, yaml.CollectionStartEvent):
                yield self._outline(event, line, ())
            elif isinstance(event, yaml.ScalarEvent) and _key(event):
                yield Outline(line)

    def _skip(self, start: Any) -> _Span:
        """Passes over the mapping that has just started."""
        raise NotImplementedError

    def _outline(self, start: Any, line: int, steps: Steps) -> Outline:
        if isinstance(start, yaml.AliasEvent):
            return Outline(line, self._anchors.get(start.anchor, Outline(0)).parts)
        outline = Outline(line)
        if isinstance(start, yaml.SequenceStartEvent):
            for index, (item, at) in enumerate(self._until_end()):
                if steps == ("items",) and isinstance(item, yaml.MappingStartEvent):
                    read = partial(_item_outline, self._skip(item), at)
                    outline.parts[index] = Outline(at, read=read)
                else:
                    outline.parts[index] = self._outline(item, at, (*steps, index))
        elif isinstance(start, yaml.MappingStartEvent):
            self._add_members(outline, steps)
        if start.anchor:
            self._anchors[start.anchor] = outline
        return outline

    def _add_members(self, outline: Outline, steps: Steps) -> None:
        written: dict[str, int] = {}
        for event, line in self._until_end():
            is_scalar = isinstance(event, yaml.ScalarEvent)
            key = (_key(event) or "") if is_scalar else ""
            value = self._outline(next(self._events)[0], line, (*steps, key))
            if not is_scalar:
                continue
            if key == "<<" and not event.style:
                is_list = 0 in value.parts
                for merged in reversed([*value.parts.values()] if is_list else [value]):
                    outline.parts |= merged.parts
                continue
            if key in written:
                outline.repeats.append((key, line, written[key]))
            written.setdefault(key, line)
            outline.parts[key] = value

    def _until_end(self) -> Iterator[tuple[Any, int]]:
        for event, line in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event, line


def _key(scalar: Any) -> str | None:
    return as_key(scalar.value if scalar.style or scalar.tag else resolve(scalar.value))


class _YamlBuilder(_Builder):
    def __init__(self, text: str, first_line: int) -> None:
        text = _OTHER_BREAKS.sub("_", text).replace("\ufeff", "")
        self._text = text.replace("---#", "--- #", 1)
        self._parsed = iter(_Parser(self._text).get_event, None)
        super().__init__((e, first_line + e.start_mark.line) for e in self._parsed)

    def _skip(self, start: Any) -> _Span:
        depth = 1
        for event in self._parsed:
            if not (depth := depth + _NESTING.get(type(event), 0)):
                break
        first = start.start_mark
        return self._text, first.index, event.end_mark.index, first.column


class _JsonBuilder(_Builder):
    """YAML's parser refuses some JSON, such as several objects in a row."""

    def __init__(self, text: str, first_line: int) -> None:
        if not re.match(r"\s*\{", text):
            raise ValueError("not JSON")
        self._text, self._position = text, 0
        super().__init__(self._tokens(first_line))

    def _tokens(self, line: int) -> Iterator[tuple[Any, int]]:
        counted = 0
        while token := _JSON_TOKEN.search(self._text, self._position):
            line += self._text.count("\n", counted, token.start())
            counted, self._position = token.span()
            if token[0] in _JSON_EVENTS:
                yield _JSON_EVENTS[token[0]], line
            else:
                value = str(json.loads(token[0]))
                yield yaml.ScalarEvent(None, None, (True, True), value, style='"'), line

    def _skip(self, start: Any) -> _Span:
        first = self._position - 1
        self._position = json.JSONDecoder().raw_decode(self._text, first)[1]
        return self._text, first, self._position, 0
