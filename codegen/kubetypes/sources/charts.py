"""The CRDs of a Helm chart: those that `helm show crds` prints."""

import gzip
import io
import posixpath
import re
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import UserError, listing
from ..progress import notify
from ..runtime.model.errors import MAX_BYTES, TOO_LARGE, DecodeError
from ..runtime.model.text import load_yaml_documents
from .documents import CRD_KIND, HELM_REMEDY, Document, parse
from .files import CHART_FILE, SCHEMA_SUFFIXES, read_file, read_limited

_MAX_SUBCHART_DEPTH = 20
_DECLARES_CRD = re.compile(rb'(?m)(?:^kind|"kind"):\s*["\']?' + CRD_KIND.encode())
# The parts of a glob in .helmignore.
_MEMBER = r"(?:\\.|[^\\\]-])"
_TOKEN = re.compile(rf"\[\^?(?:{_MEMBER}(?:-{_MEMBER})?)+\]|\\.|[^\[\\]")
_RANGE = re.compile(rf"({_MEMBER})(?:-({_MEMBER}))?")

_Files = dict[str, bytes]
"""By path within the chart, with forward slashes."""


def chart_documents(source: Path | bytes, origin: str) -> list[Document]:
    """From its folder, or from the content of its archive."""
    if isinstance(source, Path):
        files = _folder_files(source)
    else:
        files = _archive_files(source, origin)
    chart = _Chart(origin)
    chart.read(files, f"{origin}/", 0)
    gaps = []
    if chart.unrendered:
        gaps.append(
            "has CRDs outside crds/, which only its unrendered Helm templates can"
            f" install ({listing(chart.unrendered, 2)}); give those files themselves"
            f" if they are plain YAML, or {HELM_REMEDY}"
        )
    if chart.missing:
        gaps.append(
            f"lacks its subcharts {listing(chart.missing)}, and any CRDs in them;"
            " run `helm dependency build`"
        )
    for gap in gaps:
        if not chart.documents:
            raise UserError(f"the chart {origin} {gap}")
        notify(f"the chart {origin} {gap}")
    return chart.documents


class _Chart:
    """What a chart and its subcharts hold."""

    def __init__(self, origin: str) -> None:
        self.documents: list[Document] = []
        self.unrendered: list[str] = []
        self.missing: set[str] = set()
        self._origin = origin
        self._unpacked_bytes = 0

    def read(self, files: _Files, prefix: str, depth: int) -> None:
        if depth > _MAX_SUBCHART_DEPTH:
            limit = f"the limit of {_MAX_SUBCHART_DEPTH} levels"
            raise UserError(f"{self._origin}: its subcharts nest past {limit}")
        subcharts: dict[str, _Files] = {}
        for path, content in sorted(files.items()):
            is_manifest = path.lower().endswith(SCHEMA_SUFFIXES)
            match path.split("/", 2):
                case ["crds", _, *_] if is_manifest:
                    self.documents += parse(content, prefix + path)
                case ["charts", name, *_] if name.startswith(("_", ".")):
                    pass
                case ["charts", name, inner]:
                    subcharts.setdefault(name, {})[inner] = content
                case ["charts", name] if name.endswith(".tgz"):
                    subcharts[name] = self._unpack(content, prefix + path)
                case _ if is_manifest and _DECLARES_CRD.search(content):
                    self.unrendered.append(path)
        present = {_metadata(subchart)[0] for subchart in subcharts.values()}
        self.missing |= _metadata(files)[1] - present
        for name, subchart in subcharts.items():
            self.read(subchart, f"{prefix}charts/{name}/", depth + 1)

    def _unpack(self, content: bytes, origin: str) -> _Files:
        files = _archive_files(content, origin)
        self._unpacked_bytes += sum(map(len, files.values()))
        if self._unpacked_bytes > MAX_BYTES:
            raise UserError(f"{self._origin}: with its subcharts, {TOO_LARGE}")
        return files


def _metadata(files: _Files) -> tuple[str, set[str]]:
    """A chart's name, and the names of the subcharts that it declares."""
    with suppress(DecodeError, LookupError, TypeError):
        chart = load_yaml_documents(files[CHART_FILE])[0]
        name, declared = str(chart["name"]), chart.get("dependencies") or ()
        return name, {str(entry["name"]) for entry in declared}
    return "", set()


def _folder_files(chart: Path) -> _Files:
    """What `helm package` would keep, of the files that can hold CRDs."""
    file = chart / ".helmignore"
    text = read_file(file).decode("utf-8-sig", "replace") if file.is_file() else ""
    lines = filter(None, map(str.strip, text.split("\n")))
    rules = [_ignore_rule(line, file) for line in lines if not line.startswith("#")]

    def walk(folder: Path, above: set[Path]) -> Iterator[tuple[str, bytes]]:
        if (real := folder.resolve()) in above:
            return  # A link leads back up.
        for path in sorted(folder.iterdir()):
            name, is_folder = path.relative_to(chart).as_posix(), path.is_dir()
            if name == ".git" or any(ignores(name, is_folder) for ignores in rules):
                continue
            if is_folder:
                yield from walk(path, above | {real})
            elif name.lower().endswith((*SCHEMA_SUFFIXES, ".tgz")):
                yield name, read_file(path)

    files = dict(walk(chart, set()))
    if CHART_FILE not in files:
        raise UserError(f"{file} hides {CHART_FILE}, so Helm refuses the chart; fix it")
    return files


def _archive_files(content: bytes, origin: str) -> _Files:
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


def _ignore_rule(line: str, file: Path) -> Callable[[str, bool], bool]:
    glob = line.removeprefix("!").removesuffix("/")
    tokens = _TOKEN.findall(glob.removeprefix("/"))
    if "**" in line or "".join(tokens) != glob.removeprefix("/"):
        raise UserError(f"{file}: Helm does not accept the pattern {line!r}; fix it")
    pattern = re.compile("".join(map(_regex, tokens)))

    def ignores(path: str, is_folder: bool) -> bool:
        subject = path if "/" in glob else path.rpartition("/")[2]
        applies = is_folder or not line.endswith("/")
        # Helm's ! brings nothing back. It ignores all that does not match.
        return (applies and bool(pattern.fullmatch(subject))) != line.startswith("!")

    return ignores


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
