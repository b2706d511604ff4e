"""Text from a schema as a literal or a docstring. Whatever it holds, it stays text."""

import re
from functools import cache, lru_cache

_QUOTES = '"""'
_ACCESSOR_MARGINS = 8 + 2 * len(_QUOTES)
_NEEDS_ESCAPE = re.compile(r'[^ -~]|["\\]')
_UNUSUAL = re.compile(r"[^ -~\n]")
_USUAL = bytes(range(ord(" "), ord("~") + 1)) + b"\n"
_BLANK_LINES = re.compile(r"\n\n\n+")
_SENTENCE_END = re.compile(r"\.(?<!e\.g\.)(?<!i\.e\.)(?=\s+[^a-z\s])|\n(?=\n|[-*] )")


@lru_cache(maxsize=None, typed=True)
def literal(value: object) -> str:
    """A string, integer or boolean. No string holds a `"`, so none can end another."""
    if isinstance(value, str):
        return f'"{_NEEDS_ESCAPE.sub(lambda match: _escape(match[0]), value)}"'
    return repr(value)


def escape_invisible(text: str) -> str:
    """Escapes control characters, and those that reorder or hide text."""
    if text.isascii() and not text.encode().translate(None, delete=_USUAL):
        return text
    return _UNUSUAL.sub(lambda m: m[0] if m[0].isprintable() else _escape(m[0]), text)


def _escape(char: str) -> str:
    return "\\x22" if char == '"' else char.encode("unicode_escape").decode()


@cache
def docstring(text: str, indent: int, line_length: int) -> str:
    """Wrapped in black's style. Each line but the first is indented."""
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
    return f"\n{pad}".join([first, *rest, _QUOTES]).replace(f"{pad}\n", "\n")


def accessor_docstring(summary: str, remark: str, line_length: int) -> str:
    """A `first_sentence`, and a remark of ours. Either may be empty."""
    if not (summary and remark):
        return (summary or remark) and _closed(_QUOTES + summary + remark)
    fits = len(summary + remark) < line_length - _ACCESSOR_MARGINS and summary.isascii()
    gap = " " if fits else "\n        "
    return f'"""{summary}{gap}{remark}"""'


def first_sentence(text: str, line_length: int) -> str:
    """Escaped, and cut at a word if it is too long for an accessor's docstring."""
    room = line_length - _ACCESSOR_MARGINS
    text = text.lstrip()[: 2 * room]
    if end := _SENTENCE_END.search(text):
        text = text[: end.end()]
    text = _escaped(" ".join(text.split()))
    if len(text) >= room:
        head = text[: room - len("...") + 1]
        # Within one long word, the cut might halve an escape.
        words = head.rpartition(" ")[0] or head[:-1].partition("\\")[0]
        text = words.rstrip(" ,;:.") + "..."
    return text


def _closed(line: str) -> str:
    return line + " " * line.endswith('"') + _QUOTES


def _escaped(text: str) -> str:
    if "\\" in text or "\r" in text or "\t" in text:
        text = text.replace("\\", "\\\\").replace("\r\n", "\n").expandtabs(4)
    text = escape_invisible(text).strip()
    text = text.replace(_QUOTES, '\\"\\"\\"')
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
