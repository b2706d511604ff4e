"""YAML text to JSON values, as kubectl reads it.

PyYAML only parses. Its loaders give dates, base-60 numbers and keys that are not
strings, expand aliases without limit, and take several times as long.
"""

from __future__ import annotations

import re
from math import isfinite
from typing import Any

import yaml
from yaml.events import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
)

from ..errors import MAX_ALIAS_NODES, MAX_DEPTH, TOO_DEEP, DecodeError
from ..scalars import read_bytes
from .scalars import NUMBER_STARTS, WORDS, as_json, as_key, resolve

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TAG = "tag:yaml.org,2002:"
_TAG_TYPES: dict[str, tuple[type, ...]] = {
    f"{_TAG}int": (int,),
    f"{_TAG}float": (int, float),
    f"{_TAG}bool": (bool,),
    f"{_TAG}null": (type(None),),
}
_CHARACTERS_PER_NODE = 64
_MARK_AFTER_SEPARATOR = re.compile("(?m)(^---.*\n)\ufeff")
# The parser compares each directive with all those before it.
_TAG_DIRECTIVE = re.compile("[\n\r\x85\u2028\u2029]%TAG[ \t]")
_MAX_DIRECTIVES = 1000


def read_documents(text: str, strict: bool = False) -> list[Any]:
    try:
        return _Reader(_as_kubectl_splits(text), strict).documents()
    except yaml.MarkedYAMLError as error:
        reason = f"invalid YAML: {error.problem} {error.context or ''}".rstrip()
        if "nesting depth" in reason:  # libyaml looks ahead, and may notice first.
            reason = TOO_DEEP
        raise _error(error.problem_mark, reason) from None
    except (yaml.YAMLError, UnicodeError) as error:
        reason = str(error).splitlines()[0]
        raise DecodeError(f"invalid YAML: {reason}; save it as UTF-8 text") from None


def _as_kubectl_splits(text: str) -> str:
    """kubectl cuts a file into lines and documents before it parses any YAML."""
    if "%TAG" in text and len(_TAG_DIRECTIVE.findall(text)) > _MAX_DIRECTIVES:
        raise DecodeError(f"%TAG directives exceed the limit of {_MAX_DIRECTIVES}")
    text = text.replace("\r\n", "\n")
    text = f"\n{text}".replace("\n---#", "\n--- #")
    if "\ufeff" in text:
        text = _MARK_AFTER_SEPARATOR.sub(r"\1", text)  # Files were joined.
    # A block of text on the last line ends in a line break, even if the file does not.
    return text[1:] if text.endswith("\n") else f"{text[1:]}\n"


def _error(mark: Any, reason: str) -> DecodeError:
    return DecodeError(f"line {mark.line + 1}, column {mark.column + 1}: {reason}")


class _Reader:
    def __init__(self, text: str, strict: bool) -> None:
        self.strict = strict
        self.next_event = _Parser(text).get_event
        self.anchors: dict[str, Any] = {}
        self.alias_budget = MAX_ALIAS_NODES

    def documents(self) -> list[Any]:
        documents: list[Any] = []
        for event in iter(self.next_event, None):
            if type(event) is DocumentStartEvent:
                self.anchors.clear()
                document = self.value(self.next_event(), 0)
                if document is not None:
                    documents.append(document)
        return documents

    def value(self, event: Any, depth: int) -> Any:
        value = self.node(event, depth)
        if type(value) is not float:
            return value
        if not isfinite(value):
            raise _error(
                event.start_mark, f"JSON has no {value}; quote it if it is text"
            )
        return as_json(value)

    def node(self, event: Any, depth: int) -> Any:
        kind, anchor = event.__class__, event.anchor
        value: Any
        if anchor is not None and kind is not AliasEvent:
            self.anchors.pop(anchor, None)
        if kind is ScalarEvent:
            value = event.value
            if event.tag is not None:
                value = _tagged(event)
            elif not event.style and (value in WORDS or value[0] in NUMBER_STARTS):
                value = resolve(value)
        elif kind is AliasEvent:
            if event.anchor not in self.anchors:
                # The name stays out of the message: it may be an unquoted password.
                reason = "the alias follows no finished anchor; quote it if it is text"
                raise _error(event.start_mark, reason)
            return self.expand(self.anchors[event.anchor], event, depth)
        elif depth >= MAX_DEPTH:
            raise _error(event.start_mark, TOO_DEEP)
        elif kind is MappingStartEvent:
            value = self.mapping(depth + 1)
        else:
            value = self.sequence(depth + 1)
        if anchor is not None:
            self.anchors.setdefault(anchor, value)  # One inside it came later.
        return value

    def sequence(self, depth: int) -> list[Any]:
        items: list[Any] = []
        while type(event := self.next_event()) is not SequenceEndEvent:
            items.append(self.value(event, depth))
        return items

    def mapping(self, depth: int) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        next_event = self.next_event
        spelt_out: set[str] = set()  # A key may override what `<<` brought in.
        while type(event := next_event()) is not MappingEndEvent:
            key = self.node(event, depth)
            if type(key) is not str and (key := as_key(key)) is None:
                raise _error(event.start_mark, "a key must be text, a number or a bool")
            value = self.value(next_event(), depth)
            if key == "<<" and type(event) is ScalarEvent and _is_merge(event):
                _merge(entries, value, event)
                continue
            entries[key] = value
            if self.strict:
                if key in spelt_out:
                    raise _error(event.start_mark, f"the key {key!r} is repeated")
                spelt_out.add(key)
        return entries

    def expand(self, value: Any, alias: Any, depth: int) -> Any:
        """A copy of an anchored value, which counts against the limit on aliases."""
        self.spend(value, alias)
        kind: type = value.__class__
        if not issubclass(kind, list | dict):
            return value
        if depth >= MAX_DEPTH:
            raise _error(alias.start_mark, TOO_DEEP)
        if kind is list:
            return [self.expand(item, alias, depth + 1) for item in value]
        return {
            self.spend(key, alias): self.expand(item, alias, depth + 1)
            for key, item in value.items()
        }

    def spend(self, value: Any, alias: Any) -> Any:
        length = len(value) if isinstance(value, str) else 0
        self.alias_budget -= 1 + length // _CHARACTERS_PER_NODE
        if self.alias_budget < 0:
            reason = f"aliases expand past the limit of {MAX_ALIAS_NODES:,} values"
            raise _error(alias.start_mark, reason)
        return value


def _tagged(event: Any) -> object:
    if event.tag == f"{_TAG}binary":
        try:
            return read_bytes(event.value).decode(errors="replace")
        except DecodeError as error:
            raise _error(event.start_mark, error.reason) from None
    if event.tag not in _TAG_TYPES:
        return event.value
    value: Any = resolve(event.value)
    if type(value) not in _TAG_TYPES[event.tag]:
        tag = event.tag.removeprefix(_TAG)
        raise _error(event.start_mark, f"the value is not a !!{tag}")
    return float(value) if event.tag == f"{_TAG}float" else value


def _is_merge(key: Any) -> bool:
    return key.tag in ("!", f"{_TAG}merge") or (key.tag is None and not key.style)


def _merge(entries: dict[str, Any], value: Any, key: Any) -> None:
    # Against the YAML standard, Go lets a merge overwrite the keys before it.
    for source in reversed(value if value.__class__ is list else [value]):
        if source.__class__ is not dict:
            raise _error(key.start_mark, "<< needs a mapping or a list of mappings")
        entries.update(source)
