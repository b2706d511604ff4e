"""Fingerprints of descriptions.

A CRD that inlines a built-in type also inlines its descriptions, which is the best
evidence of what it is. A lock may hold no upstream text, so it holds these instead.
Upstream often rewords one end of a sentence, so a fingerprint has three parts: each end
of the first sentence, and the whole text.
"""

import re
from enum import IntEnum
from functools import cache
from zlib import crc32

from . import Field, Struct

_FIRST_SENTENCE_END = re.compile(r"\.(?:\s|$)|\n\n")
_WORD = re.compile("[a-z0-9]+")
_GO_COMMENT = re.compile(
    r"((?=\w*[a-z])[A-Z][a-z0-9]*[A-Z][A-Za-z0-9]{1,58})\s+(?:[a-z]+s|can|will)\b",
    re.ASCII,
)
_HEAD_WORDS, _TAIL_WORDS = 6, 4


class Likeness(IntEnum):
    """How much two descriptions share."""

    NONE = 0
    ONE_END = 1
    """The start or the end of the first sentence."""
    SENTENCE = 2
    VERBATIM = 3


def fingerprint_of(described: Field | Struct) -> str:
    """A lock's fingerprint, or that of the description. Empty for neither."""
    return described.fingerprint or _fingerprint(described.description)


def fingerprinted(struct: Struct) -> Struct:
    struct = struct._replace(fingerprint=fingerprint_of(struct))
    return struct.with_fields(lambda f: f._replace(fingerprint=fingerprint_of(f)))


@cache
def _fingerprint(description: str) -> str:
    sentence = _FIRST_SENTENCE_END.split(description, 1)[0]
    words = _WORD.findall(sentence.lower())
    if not words:
        return ""
    ends = _digest(words[:_HEAD_WORDS]) + _digest(words[-_TAIL_WORDS:])
    return ends + _digest(_WORD.findall(description.lower()))


def likeness(one: str, other: str) -> Likeness:
    if one[:8] == other[:8]:
        return Likeness.VERBATIM if one == other else Likeness.SENTENCE
    shares_an_end = opens_alike(one, other) or one[4:8] == other[4:8]
    return Likeness.ONE_END if shares_an_end else Likeness.NONE


def opens_alike(one: str, other: str) -> bool:
    return one[:4] == other[:4]


def _digest(words: list[str]) -> str:
    return f"{crc32(' '.join(words).encode()) & 0xFFFF:04x}"


def declared_type_name(description: str) -> str:
    """The name that a Go type's comment opens with: `RoleConfig is the ...`."""
    match = _GO_COMMENT.match(description)
    return match[1] if match else ""
