"""All the files of a package."""

from collections.abc import Iterable
from typing import Any

from ..errors import UserError
from ..graph import Graph, Struct, classes
from ..graph.schemas import schema_text
from ..normalise.reserved import EXPORTS, SUBMODULES
from ..progress import Progress
from .black_format import DEFAULT_LINE_LENGTH, refit
from .docstrings import docstring
from .environment import Templates, UserTemplates
from .imports import import_statements, sorted_exports
from .layout import Layout
from .lint import (
    exemption_comment,
    has_long_line,
    module_exemptions,
    runtime_exemptions,
)
from .literals import literal
from .options import HEADER, RenderOptions
from .scope import RUNTIME_PACKAGE
from .targets.by_name import target_named
from .views import module_view

Files = dict[str, str]
"""From a path inside the package, with forward slashes, to the file's text."""


def render_package(graph: Graph, options: RenderOptions, progress: Progress) -> Files:
    target = target_named(options.target)
    if not target.has_operations:
        _refuse_unused(options)
    graph, package = target.adapt(graph), _Package(options)

    for module, structs in _by_module(graph).items():
        progress(f"rendering {module}")
        group, version = module.split(".")
        if own := [struct for struct in structs if not struct.same_as]:
            view = module_view(graph, own, target, options)
            text = package.render(f"{group}/{version}.py", "module.py.j2", module=view)
            package.add(f"{group}/{version}.py", text, module_exemptions(view))
        if own or target.has_operations:
            package.add_template(f"{group}/__init__.py", "group.py.j2", group=group)
        if target.has_operations:
            records = schema_text(graph, structs)
            path = f"{group}/_{version}_schema.py"
            package.add_template(path, "schema.py.j2", structs=records)

    if target.has_operations:
        _add_root(package, graph, options)
    else:
        about = f"Kubernetes objects as {target.title}, by group and version."
        text = docstring(about, 0, options.line_length)
        package.add("__init__.py", f"{options.root_header}\n\n{text}\n")
    for name, source in target.runtime(graph, options).items():
        text = f"{HEADER}\n\n{refit(source, options.line_length)}".rstrip()
        package.add(
            f"{RUNTIME_PACKAGE}/{name}", f"{text}\n", runtime_exemptions(source)
        )
    return package.files


class _Package:
    def __init__(self, options: RenderOptions) -> None:
        folder, self._width = options.templates, options.line_length
        self._templates = UserTemplates(folder, self._width) if folder else Templates()
        self.files: Files = {"py.typed": ""}

    def render(self, path: str, template: str, **context: Any) -> str:
        return self._templates.render(template, path, {"header": HEADER, **context})

    def add(self, path: str, text: str, exemptions: Iterable[str] = ()) -> None:
        codes = {*exemptions, *["E501"] * has_long_line(text, self._width)}
        if codes and text.startswith("#"):
            header, gap, code = text.partition("\n\n")
            text = f"{header}\n{exemption_comment(codes)}{gap}{code}" if gap else text
        self.files[path] = text

    def add_template(self, path: str, template: str, **context: Any) -> None:
        self.add(path, self.render(path, template, **context))

    def add_refitted(self, path: str, template: str, **context: Any) -> None:
        """For a template that is written for the default line length."""
        # Without its header, a file is the same in every package, and is cached once.
        header, gap, code = self.render(path, template, **context).partition("\n\n")
        is_built_in = not self._templates.overrides(template)
        self.add(
            path, header + gap + (refit(code, self._width) if is_built_in else code)
        )


def _add_root(package: _Package, graph: Graph, options: RenderOptions) -> None:
    imported = [(".", name, name) for name in SUBMODULES]
    imported += [
        (f".{RUNTIME_PACKAGE}.{module}", name, name) for name, module in EXPORTS.items()
    ]
    layout = Layout(DEFAULT_LINE_LENGTH)
    package.add_refitted(
        "__init__.py",
        "package.py.j2",
        header=options.root_header,
        exports=EXPORTS,
        names=sorted_exports([*EXPORTS, *SUBMODULES]),
        imports=[layout.imports(*i, "    ") for i in import_statements(imported)],
    )
    for name in SUBMODULES:
        package.add_refitted(f"{name}.py", f"{name}.py.j2")
    release = options.versions.get("Kubernetes", "")
    release = release if release[:1].isdigit() else ""
    package.add_template(
        "_kinds.py", "kinds.py.j2", kinds=_kinds(graph), release=literal(release)
    )


def _refuse_unused(options: RenderOptions) -> None:
    given = {
        "--templates (`templates` in a config)": options.templates is not None,
        "--json (`json` in a config)": options.json_library != "json",
    }
    for option, is_given in given.items():
        if is_given:
            raise UserError(
                f"{option} has no effect on the {options.target} target;"
                " drop it, or use the dataclass target"
            )


def _by_module(graph: Graph) -> dict[str, list[Struct]]:
    modules: dict[str, list[Struct]] = {}
    for _, struct in sorted(graph.items()):
        modules.setdefault(struct.module, []).append(struct)
    return modules


def _kinds(graph: Graph) -> dict[str, dict[str, str]]:
    """From each kind to its API versions, and from those to its class."""
    index: dict[str, dict[str, str]] = {}
    # A source's own definition of a kind comes last, and so wins over a built-in one.
    for struct in sorted(
        classes(graph), key=lambda struct: (bool(struct.home), struct.id)
    ):
        if kind := struct.kind:
            api_version = "*" if kind.in_every_group else kind.api_version
            index.setdefault(literal(kind.name), {})[literal(api_version)] = literal(
                struct.id
            )
    return dict(sorted(index.items()))
