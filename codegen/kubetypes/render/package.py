"""All the files of a package."""

from ..errors import UserError
from ..features import FEATURES
from ..graph import Graph, Struct
from ..graph.schemas import schema_text
from ..progress import progress
from .files import Files, PackageFiles, RenderOptions, module_exemptions
from .root import add_root
from .runtime_files import flat_runtime, parts_of_package, runtime_files
from .targets import Target
from .targets.for_dataclass import Dataclasses
from .views import ModuleView


def target_named(name: str) -> Target:
    """Only the other targets load datamodel-code-generator, which is slow to import."""
    if name == "pydantic":
        from .targets.for_pydantic import Pydantic

        return Pydantic()
    if name == "msgspec":
        from .targets.for_msgspec import Msgspec

        return Msgspec()
    if name == "typeddict":
        from .targets.for_typeddict import TypedDicts

        return TypedDicts()
    return Dataclasses()


def render_package(graph: Graph, options: RenderOptions) -> Files:
    target, package = target_named(options.target), PackageFiles(options)
    if not target.has_operations:
        _refuse_unused(options)
    adapted = target.adapt(graph)
    if options.core:
        # The core's classes were adapted with no knowledge of this package's.
        built_in = {id_: struct for id_, struct in graph.items() if not struct.home}
        adapted = {**adapted, **target.adapt(built_in)}
    graph = adapted
    parts = parts_of_package(graph, options) if target.has_operations else []
    for structs in _by_module(graph).values():
        if structs[0].home or not options.core:
            progress(f"rendering {structs[0].module}")
            _add_module(package, graph, structs, target, "server" in parts)
    if target.has_operations:
        copies = runtime_files(graph, options, parts)
    else:
        copies = flat_runtime(*target.copied) if target.copied else {}
    for path, source in copies.items():
        package.add_runtime(path, source)
    add_root(package, graph, target, parts)
    return dict(sorted(package.files.items()))


def _add_module(
    package: PackageFiles,
    graph: Graph,
    structs: list[Struct],
    target: Target,
    has_schema: bool,
) -> None:
    options = package.options
    group, version = structs[0].module.split(".")
    if own := [struct for struct in structs if not struct.same_as]:
        view = ModuleView(graph, own, target, options.core, options.line_length)
        path, exemptions = f"{group}/{version}.py", module_exemptions(view)
        package.add_template(path, "module.py.j2", exemptions, module=view)
    if has_schema:
        path, records = f"{group}/_{version}_schema.py", schema_text(graph, structs)
        package.add_template(path, "schema.py.j2", ["E501"], structs=records)
    if own or has_schema:
        package.add_template(f"{group}/__init__.py", "group.py.j2", group=group)


def _refuse_unused(options: RenderOptions) -> None:
    given = {
        "--templates (`templates` in a config)": options.templates is not None,
        "--json (`json` in a config)": options.json_library != "json",
        "--features (`features` in a config)": options.features != FEATURES,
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
