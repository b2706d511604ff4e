"""JSON values to YAML text that kubectl, and other readers, read back the same."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable
from typing import Any

import yaml
from yaml import events

from ..errors import EncodeError
from .scalars import NUMBER_STARTS, WORDS

_Emitter = getattr(yaml, "CBaseDumper", yaml.BaseDumper)
_UNFOLDED = 2**31 - 1
# Starts like a number, but is one in no dialect: 500m, 1Gi, 10.0.0.1, --flag.
_NEVER_A_NUMBER = re.compile(
    r"[1-9][0-9.]*[g-zG-Z%]\w*|[0-9]+(\.[0-9]+){2,}|--?[a-z].*"
)
# kubectl drops or rewrites these as it splits a file into lines and documents.
_ODD_LINE_BREAK = re.compile("[\r\x85\u2028\u2029]")

_MAPPING_START = events.MappingStartEvent(None, None, True, flow_style=False)
_MAPPING_END = events.MappingEndEvent()
_SEQUENCE_START = events.SequenceStartEvent(None, None, True, flow_style=False)
_SEQUENCE_END = events.SequenceEndEvent()


def write_documents(documents: Iterable[object]) -> str:
    stream = io.StringIO()
    emit = _Emitter(stream, allow_unicode=True, width=_UNFOLDED).emit
    emit(events.StreamStartEvent())
    try:
        for document in documents:
            emit(events.DocumentStartEvent(explicit=False))
            _write(document, emit)
            emit(events.DocumentEndEvent(explicit=False))
    except UnicodeEncodeError:
        raise EncodeError(
            "a string holds a lone surrogate, which YAML cannot"
        ) from None
    emit(events.StreamEndEvent())
    return stream.getvalue()


def _write(value: Any, emit: Callable[[Any], None]) -> None:
    if isinstance(value, str):
        emit(events.ScalarEvent(None, None, (True, True), value, style=_style(value)))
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
        emit(events.ScalarEvent(None, None, (True, False), _spell(value)))


def _style(text: str) -> str | None:
    """Quotes text that a reader would take for something else. PyYAML does the rest."""
    if text in WORDS or text in ("=", "<<") or _ODD_LINE_BREAK.search(text):
        return '"'
    if "\n" in text:
        # Go cannot read a block that starts with a tab.
        return '"' if text[0].isspace() or text.endswith("\n\n") else "|"
    if text[0] in NUMBER_STARTS and not _NEVER_A_NUMBER.fullmatch(text):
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
