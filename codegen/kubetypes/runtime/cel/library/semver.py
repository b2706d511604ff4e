"""Semantic versions."""

from __future__ import annotations

import re
from dataclasses import dataclass
from operator import attrgetter

from ..cost import traverse
from ..functions import function, succeeds
from ..values import CelError
from .operators import comparable

_NUMBER = "0|[1-9][0-9]{,19}"
_WORDS = r"[-0-9A-Za-z]+(?:\.[-0-9A-Za-z]+)*"
_VERSION = rf"({_NUMBER})\.({_NUMBER})\.({_NUMBER})(?:-({_WORDS}))?(?:\+{_WORDS})?"
_NOT_A_VERSION = "the string is not a semantic version"


@dataclass(frozen=True, order=True)
class Semver:
    major: int
    minor: int
    patch: int
    is_release: bool
    pre_release: tuple[tuple[str, int], ...]
    """Each part is `(word, 0)` or `("", number)`, so that numbers sort first."""


@function("semver(string)", "semver(string, bool)")
def semver(text: str, normalise: bool = False) -> Semver:
    traverse(len(text))
    found = re.fullmatch(_VERSION, _normalised(text) if normalise else text)
    if not found:
        raise CelError(_NOT_A_VERSION)
    major, minor, patch = map(_number, found.group(1, 2, 3))
    words = found[4].split(".") if found[4] else []
    ranks = (("", _number(word)) if word.isdigit() else (word, 0) for word in words)
    return Semver(major, minor, patch, not words, tuple(ranks))


def _number(digits: str) -> int:
    if not re.fullmatch(_NUMBER, digits) or int(digits) >= 2**64:
        raise CelError(_NOT_A_VERSION)
    return int(digits)


def _normalised(text: str) -> str:
    """`v01.2` is `1.2.0`."""
    parts = text.removeprefix("v").split(".", 2)
    for index, part in enumerate(parts):
        if len(part) > 1:
            parts[index] = re.sub("^(?![0-9])", "0", part.lstrip("0"))
    if len(parts) < 3 and re.search("[-+]", parts[-1]):
        raise CelError(_NOT_A_VERSION)
    return ".".join([*parts, "0", "0"][:3])


function("isSemver(string)", "isSemver(string, bool)")(succeeds(semver))
comparable("semver")
for part in ("major", "minor", "patch"):
    function(f"<semver>.{part}()")(attrgetter(part))
