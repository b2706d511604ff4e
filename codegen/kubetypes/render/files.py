"""Collects a package's files, each in the style that its repo's linters expect."""

from collections.abc import Iterable
from typing import Any

from .black_format import DEFAULT_LINE_LENGTH, refit
from .core_imports import importing_from_core
from .lint import exemption_comment, has_long_line, runtime_exemptions
from .options import HEADER, RenderOptions

Files = dict[str, str]
"""From a path inside the package, with forward slashes, to the file's text."""


class PackageFiles:
    def __init__(self, options: RenderOptions) -> None:
        from .templates import Templates, UserTemplates  # Jinja is slow to import.

        self.options, self._width = options, options.line_length
        folder = options.templates
        self._templates = UserTemplates(folder, self._width) if folder else Templates()
        self.files: Files = {"py.typed": ""}

    def add(
        self,
        path: str,
        text: str,
        exemptions: Iterable[str] = (),
        *,
        fits: bool = False,
    ) -> None:
        """`exemptions` are the rules of ruff's that the text cannot meet."""
        codes = {*exemptions}
        if not fits and "E501" not in codes and has_long_line(text, self._width):
            codes.add("E501")
        if codes and text.startswith("#") and "\n\n" in text:
            header, gap, code = text.partition("\n\n")
            text = f"{header}\n{exemption_comment(codes)}{gap}{code}"
        self.files[path] = text

    def add_template(
        self, path: str, template: str, exemptions: Iterable[str] = (), **context: Any
    ) -> None:
        self.add(path, self._render(path, template, context), exemptions)

    def add_root_template(self, path: str, template: str, **context: Any) -> None:
        """For one that is written for the default line length, beside a `_runtime`."""
        core = self.options.core
        text = self._render(path, template, {"core": core, **context})
        # Without its header, a file is the same in every package, and is cached once.
        header, gap, code = (
            importing_from_core(text, core) if core else text
        ).partition("\n\n")
        if not self._templates.overrides(template):
            code = refit(code, self._width)
        self.add(path, header + gap + code)

    def add_runtime(self, path: str, source: str) -> None:
        text = f"{HEADER}\n\n{refit(source, self._width)}".rstrip()
        self.add(
            path,
            f"{text}\n",
            runtime_exemptions(source),
            fits=self._width >= DEFAULT_LINE_LENGTH,
        )

    def _render(self, path: str, template: str, context: dict[str, Any]) -> str:
        return self._templates.render(template, path, {"header": HEADER, **context})
