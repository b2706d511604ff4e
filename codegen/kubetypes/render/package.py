"""All the files of a package."""

from collections.abc import Sequence
from functools import partial

from ..background import in_background
from ..errors import UserError
from ..graph import Graph, Struct
from ..graph.schemas import schema_text
from ..progress import Progress
from .bundlers import BUNDLED_EXEMPTIONS, BUNDLED_MODULE, bundled_module
from .core_imports import evaluator_on_core
from .files import Files, PackageFiles
from .layout import Layout
from .lint import module_exemptions
from .options import RenderOptions
from .root import add_root
from .scope import RUNTIME_PACKAGE
from .targets.by_name import target_named
from .targets.target import Target
from .views import module_view

_FIELDS_WORTH_THE_REST = 600
"""The root and the runtime take as long to render as this many fields."""


def render_package(graph: Graph, options: RenderOptions, progress: Progress) -> Files:
    target, package = target_named(options.target), PackageFiles(options)
    if not target.has_operations:
        _refuse_unused(options)
    adapted = target.adapt(graph)
    if options.core:
        # The core's classes were adapted with no knowledge of this package's.
        built_in = {id_: struct for id_, struct in graph.items() if not struct.home}
        adapted = {**adapted, **target.adapt(built_in)}
    graph = adapted

    def add_modules(modules: Sequence[list[Struct]]) -> Files:
        for structs in modules:
            progress(f"rendering {structs[0].module}")
            _add_module(package, graph, structs, target)
        return package.files

    modules = [m for m in _by_module(graph).values() if m[0].home or not options.core]
    ours, theirs = _halves(modules)
    with in_background(partial(add_modules, theirs)) as rendered:
        add_modules(ours)
        _add_runtime(package, graph, target)
        add_root(package, graph, target)
        package.files |= rendered()
    if target.has_operations:
        text = bundled_module(package.files, Layout(options.line_length))
        package.add(BUNDLED_MODULE, text, BUNDLED_EXEMPTIONS)
    return dict(sorted(package.files.items()))


def _add_module(
    package: PackageFiles, graph: Graph, structs: list[Struct], target: Target
) -> None:
    group, version = structs[0].module.split(".")
    if own := [struct for struct in structs if not struct.same_as]:
        view = module_view(graph, own, target, package.options)
        path, exemptions = f"{group}/{version}.py", module_exemptions(view)
        package.add_template(path, "module.py.j2", exemptions, module=view)
    if own or target.has_operations:
        package.add_template(f"{group}/__init__.py", "group.py.j2", group=group)
    if target.has_operations:
        path, records = f"{group}/_{version}_schema.py", schema_text(graph, structs)
        package.add_template(path, "schema.py.j2", ["E501"], structs=records)


def _add_runtime(package: PackageFiles, graph: Graph, target: Target) -> None:
    runtime = {
        f"{RUNTIME_PACKAGE}/{name}": source
        for name, source in target.runtime(graph, package.options).items()
    }
    if core := package.options.core:
        runtime = evaluator_on_core(runtime, core)
    for path, source in runtime.items():
        package.add_runtime(path, source)


def _halves(modules: list[list[Struct]]) -> list[list[list[Struct]]]:
    """Two sets of modules, with about as many fields to render in each."""

    def size(structs: list[Struct]) -> int:
        return sum(len(struct.fields) for struct in structs if not struct.same_as)

    # The first stays first, so a faulty template's error names the same file each time.
    halves: list[list[list[Struct]]] = [modules[:1], []]
    totals = [_FIELDS_WORTH_THE_REST + sum(map(size, modules[:1])), 0]
    for structs in sorted(modules[1:], key=size, reverse=True):
        lighter = int(totals[1] <= totals[0])
        halves[lighter].append(structs)
        totals[lighter] += size(structs)
    return halves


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
