"""The forms that Kubernetes demands of names, keys and label values."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

_is_dotted = re.compile(r"[a-z0-9]+((-+|\.)[a-z0-9]+)*").fullmatch
_is_word = re.compile("[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?").fullmatch
_ENDS = "with a letter or digit at each end"
_WORD = f"at most 63 letters, digits, '-', '_' or '.', {_ENDS}"


@dataclass(frozen=True)
class NameForm:
    test: Callable[[str], object]
    message: str


def matching(pattern: str, message: str) -> NameForm:
    """The pattern is compiled on first use, as a run needs few of the forms."""
    return NameForm(partial(re.fullmatch, pattern), message)


def as_prefix(form: NameForm) -> NameForm:
    """The form for a `generateName`. The server reads a final `x-` as one letter."""
    return NameForm(
        lambda text: form.test(re.sub(r"(?s).-\Z", "a", text)), form.message
    )


def _is_subdomain(name: str) -> object:
    return len(name) <= 253 and _is_dotted(name)


def _is_label_value(text: str) -> object:
    return not text or _is_word(text)


def _is_qualified(name: str) -> object:
    prefix, slash, word = name.rpartition("/")
    return _is_word(word) and (not slash or _is_subdomain(prefix))


DNS_LABEL = matching(
    "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?",
    f"must be a DNS label: at most 63 lower-case letters, digits or '-', {_ENDS}",
)
DNS_1035_LABEL = matching(
    "[a-z]([-a-z0-9]{0,61}[a-z0-9])?",
    "must be a DNS label: at most 63 lower-case letters, digits or '-',"
    " starting with a letter and ending with a letter or digit",
)
DNS_SUBDOMAIN = NameForm(
    _is_subdomain,
    "must be a DNS subdomain: at most 253 lower-case letters, digits, '-' or '.',"
    f" {_ENDS}",
)
PATH_SEGMENT = matching(
    r"(?!\.\.?\Z)[^/%]*", "must not hold '/' or '%', nor be '.' or '..'"
)
QUALIFIED_NAME = NameForm(
    _is_qualified, f"must be {_WORD}, after an optional prefix such as example.com/"
)
LABEL_VALUE = NameForm(_is_label_value, f"must be {_WORD}")
