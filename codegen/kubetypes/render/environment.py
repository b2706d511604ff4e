"""The Jinja environment."""

import warnings
from collections.abc import Callable
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from .. import cache
from ..errors import UserError
from ..locations import TEMPLATES
from .black_format import format_file

_SYNTAX = {"trim_blocks": True, "lstrip_blocks": True, "keep_trailing_newline": True}


class _CompiledTemplates(jinja2.BytecodeCache):
    """Saves compiling on each run. Jinja itself notices when a source has changed."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(cache.recall("jinja", self._key(bucket)) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.remember("jinja", self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        return f"{jinja2.__version__} {_SYNTAX} {bucket.key}"


def _environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    return jinja2.Environment(
        loader=loader,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
        **_SYNTAX,  # type: ignore[arg-type]
    )


class Templates:
    """The built-in templates, which print black's style themselves."""

    def __init__(self) -> None:
        self._environment = _environment(jinja2.FileSystemLoader(TEMPLATES))

    def render(
        self, name: str, path: str, fit: Callable[[str], str] = str, **context: object
    ) -> str:
        """The text of the file at `path`. `fit` sets it to the line length."""
        return fit(self._environment.get_template(name).render(context))


class UserTemplates(Templates):
    """A folder of templates over the built-in ones. Black formats what those write."""

    def __init__(self, folder: Path, line_length: int) -> None:
        from .overrides import PREFIX, Overrides

        super().__init__()
        self._overrides, self._line_length = Overrides(folder), line_length
        built_in = jinja2.FileSystemLoader(TEMPLATES)
        loaders = self._overrides, jinja2.PrefixLoader({PREFIX: built_in}), built_in
        self._layered = _environment(jinja2.ChoiceLoader(loaders))
        try:
            self._overrides.check(self._layered)
        except jinja2.TemplateError as error:
            raise self._overrides.explain("", error) from None

    def render(
        self, name: str, path: str, fit: Callable[[str], str] = str, **context: object
    ) -> str:
        if name not in self._overrides.files:
            return super().render(name, path, fit, **context)
        try:
            source = self._layered.get_template(name).render(context)
        except UserError:
            raise
        except Exception as error:  # A template's expressions can raise anything.
            raise self._overrides.explain(name, error) from None
        try:
            # Black accepts some code that Python does not.
            with warnings.catch_warnings(action="ignore"):
                compile(source, "<template>", "exec", dont_inherit=True)
            return format_file(source, self._line_length)
        except (SyntaxError, ValueError) as error:
            raise UserError(
                f"{self._overrides.files[name]}: it makes {path} invalid Python"
                f" ({_fault(error, source)}); correct the template"
            ) from None


def _fault(error: Exception, source: str) -> str:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return str(error)
    line = "".join(source.split("\n")[error.lineno - 1 : error.lineno])
    return f"{error.msg}, at line {error.lineno}: `{line.strip()}`"
