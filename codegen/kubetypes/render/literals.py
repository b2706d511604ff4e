"""Text from a schema as Python source. Whatever it holds, it stays text."""

import re
from functools import lru_cache

_NEEDS_ESCAPE = re.compile(r'[^ -~]|["\\]')
_UNUSUAL = re.compile(r"[^ -~\n]")


@lru_cache(maxsize=None, typed=True)
def literal(value: object) -> str:
    """A string, integer or boolean. No string holds a `"`, so none can end another."""
    if isinstance(value, str):
        return f'"{_NEEDS_ESCAPE.sub(lambda match: _escape(match[0]), value)}"'
    return repr(value)


def _escape(char: str) -> str:
    return "\\x22" if char == '"' else char.encode("unicode_escape").decode()


def escape_invisible(text: str) -> str:
    """Escapes control characters, and those that reorder or hide text."""
    if text.replace("\n", "").isprintable():
        return text
    return _UNUSUAL.sub(lambda m: m[0] if m[0].isprintable() else _escape(m[0]), text)
