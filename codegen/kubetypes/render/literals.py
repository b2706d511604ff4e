"""Text from a schema as Python source. Whatever it holds, it stays text."""

import re
from functools import cache

_NEEDS_ESCAPE = re.compile(r'[^ -~]|["\\]')
_UNUSUAL = re.compile(r"[^ -~\n]")
_BLANK_LINES = re.compile(r"\n{3,}")
_QUOTES = '"""'


def literal(value: object) -> str:
    """A string, integer or boolean. No string holds a `"`, so none can end another."""
    if isinstance(value, str):
        return f'"{_NEEDS_ESCAPE.sub(lambda match: _escape(match[0]), value)}"'
    return repr(value)


def _escape(char: str) -> str:
    return "\\x22" if char == '"' else char.encode("unicode_escape").decode()


def printable(text: str) -> str:
    """Escapes control characters, and those that reorder or hide text."""
    return _UNUSUAL.sub(lambda m: m[0] if m[0].isprintable() else _escape(m[0]), text)


@cache
def docstring(text: str, indent: int, line_length: int) -> str:
    """In black's style, and wrapped. Each line but the first is indented."""
    text = text.replace("\\", "\\\\").replace("\r\n", "\n").expandtabs(4)
    text = printable(text).replace(_QUOTES, '\\"\\"\\"').strip()
    if text.startswith('"'):
        text = f" {text}"
    width = line_length - indent
    one_line = "\n" not in text and not text.endswith(('"', "\\"))
    if one_line and len(text) + 2 * len(_QUOTES) <= width:
        return _QUOTES + text + _QUOTES

    first, *rest = _wrapped(_QUOTES + text, width)
    if not rest:
        # Black would pull the closing quotes up, past the limit.
        first, *rest = _wrapped(first, len(first) - 1)
    if not rest:
        return first + " " * first.endswith('"') + _QUOTES
    margin = min((len(line) - len(line.lstrip()) for line in rest if line), default=0)
    pad = " " * indent
    lines = [first, *(line and pad + line[margin:] for line in rest), pad + _QUOTES]
    return "\n".join(lines)


def _wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for paragraph in _paragraphs(text, width):
        if len(paragraph) <= width:
            lines.append(paragraph)
        else:
            margin = min(len(paragraph) - len(paragraph.lstrip()), width // 2)
            pieces = _line_pattern(width - margin).findall(paragraph)
            lines += [" " * margin + piece for piece in pieces]
    return lines


def _paragraphs(text: str, width: int) -> list[str]:
    """Keeps the author's line breaks, but for those that would leave a word alone."""
    paragraphs: list[str] = []
    for line in _BLANK_LINES.sub("\n\n", text).split("\n"):
        overflows = paragraphs and len(paragraphs[-1]) > width
        if overflows and line[:1].islower():
            paragraphs[-1] += f" {line.rstrip()}"
        else:
            paragraphs.append(line.rstrip())
    return paragraphs


@cache
def _line_pattern(width: int) -> re.Pattern[str]:
    # Several times faster than textwrap, which would take a third of a run.
    return re.compile(rf'\S.{{0,{width - 1}}}(?<! )(?<!""")(?= |$)|(?:""" )?\S+')
