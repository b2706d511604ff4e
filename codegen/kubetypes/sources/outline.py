"""The line of each key and item in a manifest, which parsed values do not keep."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml

from ..runtime.model.errors import Steps
from ..runtime.model.yaml_text.scalars import as_key, resolve

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\n{}\[\]]|[^\s{}\[\],:"]+')
_JSON_EVENTS: dict[str, Any] = {
    "{": yaml.MappingStartEvent(None, None, True),
    "}": yaml.MappingEndEvent(),
    "[": yaml.SequenceStartEvent(None, None, True),
    "]": yaml.SequenceEndEvent(),
}
# YAML ends a line at these too, and an editor does not.
_OTHER_BREAKS = re.compile("[\x85\u2028\u2029]")

_Events = Iterator[tuple[Any, int]]
"""PyYAML's events, each with its line."""


@dataclass(slots=True)
class Outline:
    line: int
    """Of the value's key, if it has one."""
    parts: dict[str | int, "Outline"] = field(default_factory=dict)
    repeats: list[tuple[str, int, int]] = field(default_factory=list)
    """Each key that is written again, with that line and the first."""

    def nearest(self, steps: Steps) -> "Outline":
        outline = self
        for step in steps:
            if step not in outline.parts:
                break
            outline = outline.parts[step]
        return outline

    def repeated_keys(self) -> Iterator[tuple[Steps, int, int]]:
        for key, line, first in self.repeats:
            yield (key,), line, first
        for step, part in self.parts.items():
            for steps, line, first in part.repeated_keys():
                yield (step, *steps), line, first


def outlines_of(text: str, first_line: int) -> list[Outline]:
    """One for each document that is not empty, in text that is known to parse."""
    events = (_json_events if _starts_with_json(text) else _yaml_events)(text)
    builder = _Builder(((event, first_line + line) for event, line in events))
    outlines = []
    # Where this parse fails, as on YAML after JSON, the section's line must do.
    with suppress(yaml.YAMLError, ValueError, StopIteration, RecursionError):
        for event, line in builder.events:
            if isinstance(event, yaml.CollectionStartEvent | yaml.ScalarEvent):
                outline = builder.outline(event, line)
                if isinstance(event, yaml.CollectionStartEvent) or _key(event):
                    outlines.append(outline)
    return outlines


class _Builder:
    def __init__(self, events: _Events) -> None:
        self.events = events
        self._anchors: dict[str | None, Outline] = {}

    def outline(self, start: Any, line: int) -> Outline:
        if isinstance(start, yaml.AliasEvent):
            return Outline(line, self._anchors.get(start.anchor, Outline(0)).parts)
        outline = Outline(line)
        if isinstance(start, yaml.MappingStartEvent):
            self._add_members(outline)
        elif isinstance(start, yaml.SequenceStartEvent):
            for index, item in enumerate(self._until_end()):
                outline.parts[index] = self.outline(*item)
        if start.anchor:
            self._anchors[start.anchor] = outline
        return outline

    def _add_members(self, outline: Outline) -> None:
        written: dict[str, int] = {}
        for event, line in self._until_end():
            start = next(self.events)[0]
            value = self.outline(start, line)
            if not isinstance(event, yaml.ScalarEvent):
                continue
            key = _key(event) or ""
            if key == "<<" and not event.style:
                is_list = 0 in value.parts
                for merged in reversed([*value.parts.values()] if is_list else [value]):
                    outline.parts |= merged.parts
                continue
            if key in written:
                outline.repeats.append((key, line, written[key]))
            written.setdefault(key, line)
            outline.parts[key] = value

    def _until_end(self) -> _Events:
        for event, line in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event, line


def _key(scalar: Any) -> str | None:
    return as_key(scalar.value if scalar.style or scalar.tag else resolve(scalar.value))


def _starts_with_json(text: str) -> bool:
    try:
        return isinstance(json.JSONDecoder().raw_decode(text.lstrip())[0], dict)
    except (ValueError, RecursionError):
        return False


def _yaml_events(text: str) -> _Events:
    text = _OTHER_BREAKS.sub("_", text).replace("\ufeff", "")
    for event in iter(_Parser(text.replace("---#", "--- #", 1)).get_event, None):
        yield event, event.start_mark.line


def _json_events(text: str) -> _Events:
    """YAML's parser refuses some JSON, such as several objects in a row."""
    line = 0
    for token in _JSON_TOKEN.findall(text):
        if token == "\n":
            line += 1
        elif token in _JSON_EVENTS:
            yield _JSON_EVENTS[token], line
        else:
            value = str(json.loads(token))
            yield yaml.ScalarEvent(None, None, (True, True), value, style='"'), line
