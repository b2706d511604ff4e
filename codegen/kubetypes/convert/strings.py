"""A manifest's text as a readable Python string. Whatever it holds, it stays text."""

import re

from ..render.literals import escape_invisible

_CLOSING_QUOTE = re.compile(r'"(?=""|\Z)')
_TRAILING_SPACE = re.compile(r" (?=\n)")


def one_line(text: str) -> str:
    """With the quotes that need fewer escapes, as black chooses them."""
    quote = "'" if text.count('"') > text.count("'") else '"'
    body = _escaped(text).replace("\n", "\\n").replace(quote, f"\\{quote}")
    return quote + body + quote


def string(text: str) -> str:
    """A script or a config file keeps its lines."""
    if "\n" not in text.strip():
        return one_line(text)
    body = _CLOSING_QUOTE.sub(r'\\"', _escaped(text))
    # An editor would strip a space at the end of a line.
    return '"""\\\n' + _TRAILING_SPACE.sub(r"\\x20", body) + '"""'


def _escaped(text: str) -> str:
    return escape_invisible(text.replace("\\", "\\\\"))
