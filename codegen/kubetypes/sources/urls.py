"""Telling URLs from paths, and showing them without their secrets."""

import hashlib
import re

_URL = re.compile(r"(https?://)(?:([^/?#]*)@)?([^?#]*)(\?[^#]*)?", re.IGNORECASE)


def is_url(location: str) -> bool:
    return _URL.match(location) is not None


def split_credentials(url: str) -> tuple[str, str]:
    """The URL without its `user:password@`, and those credentials."""
    scheme, credentials, rest, query = _parts(url)
    return scheme + rest + query, credentials


def public_form(url: str) -> str:
    """A form for locks, headers and messages. A query may hold a token."""
    scheme, _, rest, query = _parts(url)
    mark = f"?{hashlib.sha256(query.encode()).hexdigest()[:8]}" if query else ""
    return scheme + rest + mark


def _parts(url: str) -> tuple[str, ...]:
    match = _URL.match(url)
    assert match is not None
    return match.groups("")
