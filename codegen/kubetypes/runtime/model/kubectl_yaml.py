"""YAML as kubectl reads it, which follows Go's YAML 1.1. Only this needs PyYAML.

PyYAML only parses and emits. Its loaders give dates, base-60 numbers and keys that are
not strings, expand aliases without limit, and take several times as long.
"""

from __future__ import annotations

import io
import re
from array import array
from collections.abc import Callable, Iterable
from math import inf, isfinite, isinf, nan
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent

from .errors import (
    MAX_ALIAS_NODES,
    MAX_DEPTH,
    TOO_DEEP,
    AliasBudget,
    DecodeError,
    EncodeError,
)
from .scalars import as_json, read_bytes

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_Emitter = getattr(yaml, "CBaseDumper", yaml.BaseDumper)


def _spellings(value: object, *words: str) -> dict[str, object]:
    cases = (str.lower, str.capitalize, str.upper)
    return {case(word): value for word in words for case in cases}


_WORDS = {
    **_spellings(True, "y", "yes", "true", "on"),
    **_spellings(False, "n", "no", "false", "off"),
    **_spellings(None, "", "~", "null"),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), nan),
    **{
        sign + word: -inf if sign == "-" else inf
        for sign in ("", "+", "-")
        for word in (".inf", ".Inf", ".INF")
    },
}
_NUMBER_STARTS = "0123456789+-."
_INTEGER = re.compile(
    r"[-+]?(?:0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(0[0-7]*)|[1-9][0-9]{0,19})"
)
_SIGNED_BITS = re.compile(r"0b([-+][01]+)")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_STRAY_UNDERSCORE = re.compile(r"[^0-9]_|_(?![0-9])")
_INT64 = range(-(2**63), 2**63)


def resolve(text: str) -> object:
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in _NUMBER_STARTS:
        return text
    if text[0] == "." and _STRAY_UNDERSCORE.search(text):
        return text
    digits = text.replace("_", "")
    if match := _INTEGER.fullmatch(digits):
        integer = int(digits, 8 if match[1] else 0)
        if integer in _INT64:
            return integer
        if 0 < integer < 2**64 and digits[0] != "+":
            return float(integer)
    bits = _SIGNED_BITS.fullmatch(digits)
    if bits and (integer := int(bits[1], 2)) in _INT64:
        return integer
    if _FLOAT.fullmatch(digits) and not isinf(number := float(digits)):
        return number
    return text


def as_key(value: object) -> str | None:
    """The JSON key that kubectl makes of a YAML key, or None if it refuses."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str | int):
        return str(value)
    return _float_key(value) if isinstance(value, float) else None


def _float_key(number: float) -> str:
    """Go's `%g` of the nearest 32-bit float, in the fewest digits that identify it."""
    single = _single(number)
    if not isfinite(single):
        return str(single).replace("inf", ".inf").replace("nan", ".nan")
    texts = (f"{single:.{decimals}e}" for decimals in range(9))
    text = next(text for text in texts if _single(float(text)) == single)
    if -4 <= int(text.partition("e")[2]) < 6:
        return repr(float(text)).removesuffix(".0")
    return text


def _single(number: float) -> float:
    return array("f", [number])[0]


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


def read_documents(
    text: str, strict: bool = False, aliases: AliasBudget | None = None
) -> list[Any]:
    text = _as_kubectl_splits(text)
    try:
        documents = _Reader(text, strict, aliases or AliasBudget()).documents()
        if "\\/" in text:
            # Go lacks this escape. One that PyYAML lacks too finds where it is used.
            _Reader(text.replace("\\/", "\\q"), False, AliasBudget()).documents()
        return documents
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
    text = text.replace("\r\n", "\n").replace("\n---#", "\n--- #")
    text = f"--- {text[3:]}" if text.startswith("---#") else text
    if "\ufeff" in text:
        text = _MARK_AFTER_SEPARATOR.sub(r"\1", text)  # Files were joined.
    # A block of text on the last line ends in a line break, even if the file does not.
    return text if text.endswith("\n") else f"{text}\n"


def _error(mark: Any, reason: str) -> DecodeError:
    return DecodeError(f"line {mark.line + 1}, column {mark.column + 1}: {reason}")


class _Reader:
    def __init__(self, text: str, strict: bool, aliases: AliasBudget) -> None:
        self.strict, self.aliases = strict, aliases
        self.next_event = _Parser(text).get_event
        self.anchors: dict[str, Any] = {}

    def documents(self) -> list[Any]:
        documents: list[Any] = []
        for event in iter(self.next_event, None):
            if type(event) is yaml.DocumentStartEvent:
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
            elif not event.style and (value in _WORDS or value[0] in _NUMBER_STARTS):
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
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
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
        self.aliases.left -= 1 + length // _CHARACTERS_PER_NODE
        if self.aliases.left < 0:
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


_UNFOLDED = 2**31 - 1
# Starts like a number, but is one in no dialect: 500m, 1Gi, 10.0.0.1, --flag.
_NEVER_A_NUMBER = re.compile(
    r"[1-9][0-9.]*[g-zG-Z%]\w*|[0-9]+(\.[0-9]+){2,}|--?[a-z].*"
)
# kubectl drops or rewrites these as it splits a file into lines and documents.
_ODD_LINE_BREAK = re.compile("[\r\x85\u2028\u2029]")
_MAPPING_START = MappingStartEvent(None, None, True, flow_style=False)
_MAPPING_END = MappingEndEvent()
_SEQUENCE_START = yaml.SequenceStartEvent(None, None, True, flow_style=False)
_SEQUENCE_END = yaml.SequenceEndEvent()


def write_documents(documents: Iterable[object]) -> str:
    stream = io.StringIO()
    emit = _Emitter(stream, allow_unicode=True, width=_UNFOLDED).emit
    emit(yaml.StreamStartEvent())
    try:
        for document in documents:
            emit(yaml.DocumentStartEvent(explicit=False))
            _write(document, emit)
            emit(yaml.DocumentEndEvent(explicit=False))
    except UnicodeEncodeError:
        raise EncodeError(
            "a string holds a lone surrogate, which YAML cannot"
        ) from None
    emit(yaml.StreamEndEvent())
    return stream.getvalue()


def _write(value: Any, emit: Callable[[Any], None]) -> None:
    if isinstance(value, str):
        emit(ScalarEvent(None, None, (True, True), value, style=_style(value)))
    elif issubclass(value.__class__, dict):
        emit(_MAPPING_START)
        for key, item in value.items():
            _write(key, emit)
            _write(item, emit)
        emit(_MAPPING_END)
    elif issubclass(value.__class__, list):
        emit(_SEQUENCE_START)
        for item in value:
            _write(item, emit)
        emit(_SEQUENCE_END)
    else:
        emit(ScalarEvent(None, None, (True, False), _spell(value)))


def _style(text: str) -> str | None:
    """Quotes text that a reader would take for something else. PyYAML does the rest."""
    if text in _WORDS or text in ("=", "<<") or _ODD_LINE_BREAK.search(text):
        return '"'
    if "\n" in text:
        # Go cannot read a block that starts with a tab.
        return '"' if text[0].isspace() or text.endswith("\n\n") else "|"
    if text[0] in _NUMBER_STARTS and not _NEVER_A_NUMBER.fullmatch(text):
        return '"'
    return None


def _spell(value: object) -> str:
    if value is None:
        return "null"
    text = repr(value).lower()
    # YAML 1.1 wants a point in every float.
    if isinstance(value, float) and "." not in text:
        return text.replace("e", ".0e")
    return text
