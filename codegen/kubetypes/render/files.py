"""Collects a package's files, each marked so that its repo's tools leave it alone."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse
from typing import Any

from .moved_imports import with_moved_imports
from .options import HEADER, RenderOptions
from .scope import RUNTIME_PACKAGE
from .views import ModuleView

Files = dict[str, str]
"""From a path inside the package, with forward slashes, to the file's text."""

_GIT_ATTRIBUTES = """\
# GitHub and GitLab fold these files in reviews.
* linguist-generated=true gitlab-generated=true
"""
_AMBIGUOUS_NAMES = frozenset("lIO")
# Each rule that a runtime file cannot meet, and the text that shows it.
_SIGNS = {
    "E302": "\n@overload\n",  # Black leaves no blank lines between these.
    "F811": "@__class__.setter",
    # In a repo for a later Python, ruff asks for syntax that 3.11 lacks.
    "UP035": "from typing_extensions ",
    "UP036": "sys.version_info",
    "UP040": ": TypeAlias =",
    "UP046": "Generic[",
    "UP047": "= TypeVar(",
}
_MAP_OF_SEVERAL = re.compile(r"map\([\w.]+, [\w.]+, ")
_LEADING_COMMENTS = re.compile(r"(#.*\n)*")


class PackageFiles:
    def __init__(self, options: RenderOptions) -> None:
        from .templates import Templates, UserTemplates  # Jinja is slow to import.

        self.options, self._width = options, options.line_length
        folder = options.templates
        self._templates = UserTemplates(folder, self._width) if folder else Templates()
        self.files: Files = {"py.typed": "", ".gitattributes": _GIT_ATTRIBUTES}

    def add(self, path: str, text: str, exemptions: Iterable[str] = ()) -> None:
        """`exemptions` are the linters' rules that the text cannot meet."""
        codes = {*exemptions}
        if "E501" not in codes and _has_long_line(text, self._width):
            codes.add("E501")
        code = _LEADING_COMMENTS.sub("", text, count=1)
        marks = _marks(codes) if code else ""
        self.files[path] = text[: len(text) - len(code)] + marks + code

    def add_template(
        self, path: str, template: str, exemptions: Iterable[str] = (), **context: Any
    ) -> None:
        self.add(path, self._render(path, template, context), exemptions)

    def add_root_template(self, path: str, template: str, **context: Any) -> None:
        """In a dependent, its imports from `._runtime` are pointed at the core."""
        core = self.options.core
        text = self._render(path, template, {"core": core, **context})
        if core:
            moves = {f".{RUNTIME_PACKAGE}.": f"{core}.{RUNTIME_PACKAGE}."}
            text = with_moved_imports(text, moves)
        self.add(path, text)

    def add_runtime(self, path: str, source: str) -> None:
        codes = {code for code, sign in _SIGNS.items() if sign in source}
        if _MAP_OF_SEVERAL.search(source):
            codes.add("B912")
        self.add(path, f"{HEADER}\n{source}".rstrip() + "\n", codes)

    def _render(self, path: str, template: str, context: dict[str, Any]) -> str:
        return self._templates.render(template, path, {"header": HEADER, **context})


def module_exemptions(module: ModuleView) -> set[str]:
    codes, may_quote = set(), "__future__" not in module.imports
    for class_ in module.classes:
        if class_.name in _AMBIGUOUS_NAMES:
            codes.add("E742")
        if may_quote and any('"' in field.annotation for field in class_.fields):
            codes.add("UP037")  # Python 3.14 would need no quotes.
        if class_.is_call:
            codes.add("UP013")
        elif not _AMBIGUOUS_NAMES.isdisjoint([field.name for field in class_.fields]):
            codes.add("E741")
    return codes


def _marks(codes: set[str]) -> str:
    """A formatter's edit would make the next run stop, as if a person had made it."""
    lines = []
    if shared := sorted(code for code in codes if code[0] in "EF"):
        lines.append(f"# flake8: noqa: {', '.join(shared)}\n")  # Ruff reads it too.
    if codes:
        # RUF100 keeps `--fix` from removing these where the rules are not selected.
        own = sorted({*codes, "RUF100"}.difference(shared))
        lines.append(f"# ruff: noqa: {', '.join(own)}\n")
    return "".join(lines) + "# fmt: off\n"


def _has_long_line(source: str, width: int) -> bool:
    lines = source.split("\n")
    wide = () if source.isascii() else filterfalse(str.isascii, lines)
    return max(map(len, lines)) > width or any(_columns(line) > width for line in wide)


def _columns(line: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in line)
