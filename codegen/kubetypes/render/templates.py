"""Renders the built-in Jinja templates, or a user's in their place."""

import warnings
from collections.abc import Mapping
from pathlib import Path

import jinja2

from ..errors import UserError
from ..locations import TEMPLATES
from .black_format import format_file


def _environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    return jinja2.Environment(
        loader=loader,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # Folding constants costs more than it saves in one run.
    )


class Templates:
    """The built-in templates, which print black's style themselves."""

    def __init__(self) -> None:
        self._environment = _environment(jinja2.FileSystemLoader(TEMPLATES))

    def render(self, name: str, path: str, context: Mapping[str, object]) -> str:
        """The text of the file at `path`."""
        return self._environment.get_template(name).render(context)


class UserTemplates(Templates):
    """A folder of templates over the built-in ones. Black formats what those write."""

    def __init__(self, folder: Path, line_length: int) -> None:
        from .template_folder import PREFIX, TemplateFolder

        super().__init__()
        self._folder, self._line_length = TemplateFolder(folder), line_length
        built_in = jinja2.FileSystemLoader(TEMPLATES)
        loaders = self._folder, jinja2.PrefixLoader({PREFIX: built_in}), built_in
        self._layered = _environment(jinja2.ChoiceLoader(loaders))
        try:
            self._folder.check(self._layered)
        except jinja2.TemplateError as error:
            raise self._folder.explain("", error) from None

    def render(self, name: str, path: str, context: Mapping[str, object]) -> str:
        if name not in self._folder.files:
            return super().render(name, path, context)
        try:
            source = self._layered.get_template(name).render(context)
        except UserError:
            raise
        except Exception as error:  # A template's expressions can raise anything.
            raise self._folder.explain(name, error) from None
        try:
            # Black accepts some code that Python does not.
            with warnings.catch_warnings(action="ignore"):
                compile(source, "<template>", "exec", dont_inherit=True)
            return format_file(source, self._line_length)
        except (SyntaxError, ValueError) as error:
            raise UserError(
                f"{self._folder.files[name]}: it makes {path} invalid Python"
                f" ({_fault(error, source)}); correct the template"
            ) from None


def _fault(error: Exception, source: str) -> str:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return str(error)
    line = "".join(source.split("\n")[error.lineno - 1 : error.lineno])
    return f"{error.msg}, at line {error.lineno}: `{line.strip()}`"
