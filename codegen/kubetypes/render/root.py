"""The modules at the root of a package."""

from ..graph import Graph, classes
from ..normalise.reserved import EXPORTS, SUBMODULES
from .about import ABOUT_MODULE, about_module
from .black_format import DEFAULT_LINE_LENGTH
from .docstrings import docstring
from .files import PackageFiles
from .imports import import_statements, sorted_exports
from .layout import Layout
from .literals import literal
from .scope import RUNTIME_PACKAGE
from .targets.target import Target

_READERS = ("from_dict", "from_json", "kind_class", "load_yaml", "watch_event")
"""They pick a class by its kind, so a package with a core has its own."""


def add_root(package: PackageFiles, graph: Graph, target: Target) -> None:
    options = package.options
    package.add(ABOUT_MODULE, about_module(graph, options))
    if options.core:
        package.add_root_template(
            "_core.py", "core.py.j2", has_runtime=target.has_operations
        )
    if target.has_operations:
        _add_functions(package, graph)
        return
    about = f"Kubernetes objects as {target.title}, by group and version."
    parts = [options.root_header, docstring(about, 0, options.line_length)]
    if options.core:
        parts += ["from ._core import join_core", "join_core()"]
    package.add("__init__.py", "\n\n".join(parts) + "\n")


def _add_functions(package: PackageFiles, graph: Graph) -> None:
    options, layout = package.options, Layout(DEFAULT_LINE_LENGTH)
    modules = {
        name: f"{options.core}.{RUNTIME_PACKAGE}.{module}"
        for name, module in EXPORTS.items()
    }
    if options.core:
        modules |= dict.fromkeys(_READERS, "._readers")
        package.add_root_template("_readers.py", "readers.py.j2")
    imported = [(".", name, name) for name in SUBMODULES]
    imported += [(module, name, name) for name, module in modules.items()]
    statements = import_statements(imported)
    absolute = [layout.imports(*i, "    ") for i in statements if i.module[0] != "."]
    relative = [layout.imports(*i, "    ") for i in statements if i.module[0] == "."]
    package.add_root_template(
        "__init__.py",
        "package.py.j2",
        header=options.root_header,
        exports=EXPORTS,
        modules=modules,
        names=sorted_exports([*EXPORTS, *SUBMODULES]),
        imports=[*absolute, "", *relative] if absolute else relative,
    )
    for name in SUBMODULES:
        package.add_root_template(f"{name}.py", f"{name}.py.j2")
    kinds = _kinds(graph, with_built_in=not options.core)
    package.add_template("_kinds.py", "kinds.py.j2", kinds=kinds)


def _kinds(graph: Graph, *, with_built_in: bool) -> dict[str, dict[str, str]]:
    """From each kind to its API versions, and from those to its class."""
    index: dict[str, dict[str, str]] = {}
    # A source's own definition of a kind comes last, and so wins over a built-in one.
    for struct in sorted(classes(graph), key=lambda s: (bool(s.home), s.id)):
        if (kind := struct.kind) and (struct.home or with_built_in):
            api_version = "*" if kind.in_every_group else kind.api_version
            versions = index.setdefault(literal(kind.name), {})
            versions[literal(api_version)] = literal(struct.id)
    return dict(sorted(index.items()))
