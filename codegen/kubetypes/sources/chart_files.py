"""The files of a Helm chart, alike from its folder and from its archive."""

import gzip
import io
import posixpath
import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import UserError
from .files import CHART_FILE, SCHEMA_SUFFIXES, read_file, read_limited

_MEMBER = r"(?:\\.|[^\\\]-])"
_TOKEN = re.compile(rf"\[\^?(?:{_MEMBER}(?:-{_MEMBER})?)+\]|\\.|[^\[\\]")
_RANGE = re.compile(rf"({_MEMBER})(?:-({_MEMBER}))?")

ChartFiles = dict[str, bytes]
"""By path within the chart, with forward slashes."""


def folder_files(chart: Path) -> ChartFiles:
    """What `helm package` would keep, of the files that can hold CRDs."""
    file = chart / ".helmignore"
    rules = _HelmIgnore(read_file(file) if file.is_file() else b"", str(file))

    def walk(folder: Path, above: set[Path]) -> Iterator[tuple[str, bytes]]:
        if (real := folder.resolve()) in above:
            return  # A link leads back up.
        for path in sorted(folder.iterdir()):
            name, is_folder = path.relative_to(chart).as_posix(), path.is_dir()
            if rules.ignores(name, is_folder=is_folder) or name == ".git":
                continue
            if is_folder:
                yield from walk(path, above | {real})
            elif name.lower().endswith((*SCHEMA_SUFFIXES, ".tgz")):
                yield name, read_file(path)

    files = dict(walk(chart, set()))
    if CHART_FILE not in files:
        raise UserError(f"{file} hides {CHART_FILE}, so Helm refuses the chart; fix it")
    return files


def archive_files(content: bytes, origin: str) -> ChartFiles:
    """It is read in memory, and nothing is unpacked to disk."""
    try:
        with gzip.open(io.BytesIO(content)) as stream:
            unpacked = read_limited(stream, origin)
        with tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:") as archive:
            files = {
                posixpath.normpath(member.name.replace("\\", "/")): unpacked[
                    member.offset_data : member.offset_data + member.size
                ]
                for member in archive
                if member.isfile()
                # macOS's tar adds a file of attributes beside each real one.
                and not unpacked.startswith(b"\0\5\x16\7", member.offset_data)
            }
    except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
        remedy = "give a .tgz made by `helm package` or `helm pull`"
        raise UserError(f"{origin}: not a Helm chart ({error}); {remedy}") from None
    if CHART_FILE in files:
        return files
    return {name.partition("/")[2]: member for name, member in files.items()}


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


class _HelmIgnore:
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
