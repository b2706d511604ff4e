"""A chart's `.helmignore`, read as Helm reads it, which is not as git would."""

import re
from typing import NamedTuple

from ..errors import UserError

_MEMBER = r"(?:\\.|[^\\\]-])"
_TOKEN = re.compile(rf"\[\^?(?:{_MEMBER}(?:-{_MEMBER})?)+\]|\\.|[^\[\\]")
_RANGE = re.compile(rf"({_MEMBER})(?:-({_MEMBER}))?")


class _Rule(NamedTuple):
    pattern: re.Pattern[str]
    negated: bool
    folders_only: bool
    whole_path: bool

    def ignores(self, path: str, is_folder: bool) -> bool:
        subject = path if self.whole_path else path.rpartition("/")[2]
        applies = is_folder or not self.folders_only
        # Helm's ! brings nothing back. It ignores all that does not match.
        return (applies and bool(self.pattern.fullmatch(subject))) != self.negated


class HelmIgnore:
    def __init__(self, content: bytes, origin: str) -> None:
        lines = map(str.strip, content.decode("utf-8-sig", "replace").split("\n"))
        self._rules = [
            _rule(line, origin) for line in lines if line and not line.startswith("#")
        ]

    def ignores(self, path: str, *, is_folder: bool) -> bool:
        return any(rule.ignores(path, is_folder) for rule in self._rules)


def _rule(line: str, origin: str) -> _Rule:
    glob = line.removeprefix("!").removesuffix("/")
    tokens = _TOKEN.findall(glob.removeprefix("/"))
    if "**" in line or "".join(tokens) != glob.removeprefix("/"):
        raise UserError(f"{origin}: Helm does not accept the pattern {line!r}; fix it")
    pattern = re.compile("".join(map(_regex, tokens)))
    return _Rule(pattern, line.startswith("!"), line.endswith("/"), "/" in glob)


def _regex(token: str) -> str:
    """Go's globs differ from fnmatch's: * stops at a slash, and ^ negates a class."""
    if token in ("*", "?"):
        return "[^/]*" if token == "*" else "[^/]"
    if not token.startswith("["):
        return re.escape(token[-1])
    ends = (
        (low[-1], (high or low)[-1])
        for low, high in _RANGE.findall(token[1:-1].removeprefix("^"))
    )
    members = "".join(f"{re.escape(a)}-{re.escape(b)}" for a, b in ends if a <= b)
    member = f"[{members}]" if members else "(?!)"
    return f"(?!{member})." if token.startswith("[^") else member
