"""A user's templates over the built-in ones, and the mistakes that Jinja ignores."""

import difflib
import traceback
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

import jinja2
from jinja2 import meta, nodes

from ..errors import UserError, listing
from ..locations import TEMPLATES
from .layout import format_file

_PREFIX = "kubetypes"
"""`kubetypes/module.py.j2` is the built-in template, even where it is overridden."""

_SUFFIXES = (".j2", ".jinja", ".jinja2")


class TemplateFolder(jinja2.BaseLoader):
    def __init__(self, folder: Path, environment: jinja2.Environment) -> None:
        if not folder.is_dir():
            raise UserError(f"{folder}: no such folder of templates; check the path")
        self.folder = folder
        self.files = {
            name: path
            for path in sorted(folder.rglob("*"))
            if path.is_file()
            and "/." not in "/" + (name := path.relative_to(folder).as_posix())
        }
        self.built_in = {path.name for path in TEMPLATES.glob("*.j2")}
        ours = jinja2.FileSystemLoader(TEMPLATES)
        loaders = self, jinja2.PrefixLoader({_PREFIX: ours}), ours
        self._environment = environment.overlay(loader=jinja2.ChoiceLoader(loaders))
        try:
            self._check()
        except jinja2.TemplateError as error:
            raise self._explain("", error) from None

    def render(
        self, name: str, context: Mapping[str, object], path: str, width: int
    ) -> str:
        """The text of the file at `path`, as black formats it."""
        try:
            source = self._environment.get_template(name).render(context)
        except UserError:
            raise
        except Exception as error:  # A template's expressions can raise anything.
            raise self._explain(name, error) from None
        try:
            # Black accepts some code that Python does not.
            with warnings.catch_warnings(action="ignore"):
                compile(source, "<template>", "exec", dont_inherit=True)
            return format_file(source, width)
        except (SyntaxError, ValueError) as error:
            raise UserError(
                f"{self.files[name]}: it makes {path} invalid Python"
                f" ({_fault(error, source)}); correct the template"
            ) from None

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, None]:
        if template not in self.files:
            raise jinja2.TemplateNotFound(template)
        path = self.files[template]
        try:
            source = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise UserError(f"{path}: {error}; it must be readable UTF-8") from None
        tree = environment.parse(source, template, str(path))
        if template in self.built_in and _is_only_blocks(tree):
            source = f'{{% extends "{_PREFIX}/{template}" %}}{source}'
        return source, str(path), None

    def _check(self) -> None:
        """Refuses whatever would silently have no effect."""
        templates = [name for name in self.files if name.endswith(_SUFFIXES)]
        used: set[str] = set()
        pending = sorted(self.built_in & self.files.keys())
        while pending:
            if (name := pending.pop()) in used or name not in self.files:
                continue
            used.add(name)
            source, path, _ = self.get_source(self._environment, name)
            tree = self._environment.parse(source, name, path)
            self._check_extension(name, tree)
            for other in meta.find_referenced_templates(tree):
                # A computed name may be that of any template.
                pending += [other] if other else templates
        for name in sorted(self.files.keys() - used):
            is_near = difflib.get_close_matches(name, self.built_in, cutoff=0.8)
            if name in templates or (is_near and not name.endswith("~")):
                raise UserError(
                    f"{self.files[name]}: it overrides no template, and none includes"
                    f" it; {_choices(name, self.built_in)}"
                )
        if not used:
            raise UserError(
                f"{self.folder} holds no template; add one of {listing(self.built_in)}"
            )

    def _explain(self, name: str, error: Exception) -> UserError:
        """One message for whatever loading or rendering the template raised."""
        place = str(self.files.get(name, self.folder))
        own = set(map(str, self.files.values()))
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in own:
                place = f"{frame.filename}, line {frame.lineno}"
        if isinstance(error, jinja2.TemplateSyntaxError):
            place = f"{error.filename}, line {error.lineno}"
            problem = f"{(error.message or '').rstrip('.')}; correct the Jinja syntax"
        elif isinstance(error, jinja2.TemplateNotFound):
            known = [*self.files, *(f"{_PREFIX}/{name}" for name in self.built_in)]
            problem = f"no template {error.name}; {_choices(str(error.name), known)}"
        elif isinstance(error, RecursionError):
            problem = f'it uses itself without end; the built-in is "{_PREFIX}/{name}"'
        elif isinstance(error, jinja2.UndefinedError):
            problem = f"{error}; see the manual for the template's context"
        else:
            problem = f"{type(error).__name__}: {error}; correct the expression"
        return UserError(f"{place}: {problem}")

    def _check_extension(self, name: str, tree: nodes.Template) -> None:
        extends = tree.find(nodes.Extends)
        parent = getattr(extends.template, "value", "") if extends else ""
        if not extends or not str(parent).startswith(f"{_PREFIX}/"):
            return
        blocks = self._environment.get_template(parent).blocks
        start = tree.body.index(extends) if extends in tree.body else 0
        for node in tree.body[start:]:
            place = f"{self.files[name]}, line {node.lineno}"
            if isinstance(node, nodes.Block) and node.name not in blocks:
                raise UserError(
                    f"{place}: {parent} has no block {node.name};"
                    f" {_choices(node.name, blocks)}"
                )
            if _prints(node):
                raise UserError(
                    f"{place}: text outside a block is not written; move it into one"
                )


def _fault(error: Exception, source: str) -> str:
    if not isinstance(error, SyntaxError) or not error.lineno:
        return str(error)
    line = "".join(source.split("\n")[error.lineno - 1 : error.lineno])
    return f"{error.msg}, at line {error.lineno}: `{line.strip()}`"


def _is_only_blocks(tree: nodes.Template) -> bool:
    writes = (nodes.Extends, nodes.For, nodes.If, nodes.Include)
    return any(isinstance(node, nodes.Block) for node in tree.body) and not any(
        isinstance(node, writes) or _prints(node) for node in tree.body
    )


def _prints(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Output) and not all(
        isinstance(part, nodes.TemplateData) and part.data.isspace()
        for part in node.nodes
    )


def _choices(name: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if near := difflib.get_close_matches(name, names, n=1):
        return f"did you mean {near[0]}?"
    return f"use one of {listing(names)}" if names else "replace the whole template"
