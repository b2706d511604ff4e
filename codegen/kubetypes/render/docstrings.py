"""Text from a schema as a docstring, in black's style."""

import re
from functools import cache

from .literals import escape_invisible

_QUOTES = '"""'
_BLANK_LINES = re.compile(r"\n{3,}")
_SENTENCE_END = re.compile(r"\.(?<!e\.g\.)(?<!i\.e\.)(?=\s+[^a-z\s])|\n(?=\n|[-*] )")


@cache
def docstring(text: str, indent: int, line_length: int) -> str:
    """Wrapped. Each line but the first is indented."""
    text = _escaped(text)
    width = line_length - indent
    if "\n" not in text and len(whole := _closed(_QUOTES + text)) <= width:
        return whole

    first, *rest = _wrapped(_QUOTES + text, width)
    if not rest:
        # Black would pull the closing quotes up, past the limit.
        first, *rest = _wrapped(first, len(first) - 1)
    if not rest:
        return _closed(first)
    if rest[0][:1] in ("", " "):
        margin = min(
            (len(line) - len(line.lstrip()) for line in rest if line), default=0
        )
        rest = [line[margin:] for line in rest]
    pad = " " * indent
    return "\n".join([first, *[line and pad + line for line in rest], pad + _QUOTES])


@cache
def accessor_docstring(description: str, remark: str, line_length: int) -> str:
    """The description's first sentence, and a remark of ours. Either may be empty."""
    pad = " " * 8
    room = line_length - len(pad) - 2 * len(_QUOTES)
    summary = description and _first_sentence(description, room)
    fits = len(summary) + len(remark) < room and summary.isascii()
    gap = "" if not (summary and remark) else " " if fits else f"\n{pad}"
    return (summary or remark) and _closed(_QUOTES + summary + gap + remark)


@cache
def _first_sentence(text: str, room: int) -> str:
    """Escaped, and cut at a word if it is too long."""
    text = text.lstrip()
    if end := _SENTENCE_END.search(text, 0, 2 * room):
        text = text[: end.end()]
    text = _escaped(" ".join(text[: 2 * room].split()))
    if len(text) >= room:
        head = text[: room - len("...") + 1]
        # Within one long word, the cut might halve an escape.
        words = head.rpartition(" ")[0] or head[:-1].partition("\\")[0]
        text = words.rstrip(" ,;:.") + "..."
    return text


def _closed(line: str) -> str:
    return line + " " * line.endswith('"') + _QUOTES


def _escaped(text: str) -> str:
    if not text.isprintable() or "\\" in text:
        text = text.replace("\\", "\\\\").replace("\r\n", "\n").expandtabs(4)
        text = escape_invisible(text)
    text = text.replace(_QUOTES, '\\"\\"\\"').strip()
    return f" {text}" if text.startswith('"') else text


def _wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for paragraph in _paragraphs(text, width) if "\n" in text else [text]:
        if len(paragraph) <= width:
            lines.append(paragraph)
        elif paragraph[0] != " ":
            lines += _line_pattern(width).findall(paragraph)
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
