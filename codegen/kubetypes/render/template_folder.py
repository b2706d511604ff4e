"""A user's templates: reading them, and the mistakes that Jinja would pass over."""

import difflib
import traceback
from collections.abc import Iterable
from pathlib import Path

import jinja2
from jinja2 import meta, nodes

from ..errors import UserError, listing
from ..locations import TEMPLATES

PREFIX = "kubetypes"
"""`kubetypes/module.py.j2` is the built-in template, even where it is overridden."""

_SUFFIXES = (".j2", ".jinja", ".jinja2")


class TemplateFolder(jinja2.BaseLoader):
    def __init__(self, folder: Path) -> None:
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
            source = f'{{% extends "{PREFIX}/{template}" %}}{source}'
        return source, str(path), None

    def check(self, environment: jinja2.Environment) -> None:
        """Refuses whatever would silently have no effect."""
        used: set[str] = set()
        pending = sorted(self.built_in & self.files.keys())
        while pending:
            if (name := pending.pop()) in used or name not in self.files:
                continue
            used.add(name)
            source, path, _ = self.get_source(environment, name)
            tree = environment.parse(source, name, path)
            self._check_extension(environment, name, tree)
            for other in meta.find_referenced_templates(tree):
                # A computed name may be that of any template.
                pending += [other] if other else filter(_is_template, self.files)
        for name in sorted(self.files.keys() - used):
            is_near = difflib.get_close_matches(name, self.built_in, cutoff=0.8)
            if _is_template(name) or (is_near and not name.endswith("~")):
                raise UserError(
                    f"{self.files[name]}: it overrides no template, and none includes"
                    f" it; {_choices(name, self.built_in)}"
                )
        if not used:
            raise UserError(
                f"{self.folder} holds no template; add one of {listing(self.built_in)}"
            )

    def explain(self, name: str, error: Exception) -> UserError:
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
            known = [*self.files, *(f"{PREFIX}/{name}" for name in self.built_in)]
            problem = f"no template {error.name}; {_choices(str(error.name), known)}"
        elif isinstance(error, RecursionError):
            problem = f'it uses itself without end; the built-in is "{PREFIX}/{name}"'
        elif isinstance(error, jinja2.UndefinedError):
            problem = f"{error}; see the manual for the template's context"
        else:
            problem = f"{type(error).__name__}: {error}; correct the expression"
        return UserError(f"{place}: {problem}")

    def _check_extension(
        self, environment: jinja2.Environment, name: str, tree: nodes.Template
    ) -> None:
        extends = tree.find(nodes.Extends)
        parent = getattr(extends.template, "value", "") if extends else ""
        if not extends or not str(parent).startswith(f"{PREFIX}/"):
            return
        blocks = environment.get_template(parent).blocks
        for node in tree.body[_position(extends, tree) :]:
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


def _position(node: nodes.Node, tree: nodes.Template) -> int:
    return next((i for i, other in enumerate(tree.body) if other is node), 0)


def _is_template(name: str) -> bool:
    return name.endswith(_SUFFIXES)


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
