"""Splitting upstream's names into words, and joining words into Python names."""

import re
import unicodedata
from functools import cache

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(
    r"""
      (?: IPv[46] | OAuth[0-9]? | [A-Z]{2,}s(?![a-z]) )  # IPv6, OAuth2, IPs
    | [A-Z]{2,}(?=V[0-9])                                # the API of APIV3
    | [A-Z][A-Z0-9]+(?![a-z])                            # TLS, S3
    | [A-Z]?[a-z0-9]+
    | [A-Z]
    | [^\x00-\x7f]+
    """,
    re.VERBOSE,
)
_NOT_PLURAL = ("ss", "us", "is", "tls", "dns", "aws", "gcs", "series", "alias", "os")


@cache
def words_of(name: str) -> tuple[str, ...]:
    """`podIPs` gives `pod`, `IPs`. There is always at least one word."""
    text = name
    if not name.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
        text = unicodedata.normalize("NFKC", text)
        text = "".join(
            char if char.isalnum() and _in_name(char) else " " for char in text
        )
    if words := _WORD.findall(text):
        return tuple(words)
    spelt = " ".join(unicodedata.name(char, "") for char in name[:3])
    return tuple(_WORD.findall(spelt.lower())) or ("empty",)


def _in_name(char: str) -> bool:
    return char.isidentifier() or (char.isascii() and char.isdigit())


@cache
def snake_case(name: str) -> str:
    return "_".join(words_of(name)).lower()


@cache
def pascal_words(name: str) -> tuple[str, ...]:
    return tuple(word[0].upper() + word[1:] for word in words_of(name))


@cache
def singular(word: str) -> str:
    lower = word.lower()
    if not word.endswith("s") or len(word) < 3:
        return word
    if word[:-1].isupper():
        return word[:-1]
    if lower.endswith(_NOT_PLURAL):
        return word
    if lower.endswith("yses"):
        return word[:-2] + "is"
    if lower.endswith("ies") and not lower.endswith("cookies"):
        return word[:-3] + "y"
    if lower.endswith(("sses", "xes", "tches", "shes", "tuses", "aliases")):
        return word[:-2]
    return word[:-1]
