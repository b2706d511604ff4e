"""The modules at the root of a package."""

from pathlib import PurePosixPath

from .. import __version__
from ..features import FEATURES, PARTS, root_names, with_needed
from ..graph import OBJECT_META, Graph, classes
from ..graph.kinds import KindIndex
from .black_format import DEFAULT_LINE_LENGTH
from .docstrings import docstring
from .files import PackageFiles
from .imports import import_statements, sorted_exports
from .layout import Layout
from .literals import literal
from .options import ABOUT_MODULE
from .outlines import outlines
from .scope import RUNTIME_PACKAGE
from .targets.target import Target

_LAYOUT = Layout(DEFAULT_LINE_LENGTH)
_READERS = (
    "dump_yaml",
    "from_dict",
    "from_json",
    "kind_class",
    "load_yaml",
    "watch_event",
)
"""These look up a class by its kind, so a dependent defines its own."""
_TAKE_DICTS = (
    "drift",
    "json_patch",
    "merge_patch",
    "overlay",
    "strategic_merge_patch",
    "without_server_fields",
)
"""These look up a dict's schema by its kind, so a dependent wraps them."""
_ANNOTATED_CLASSES = {
    "operator": ("meta.v1.OwnerReference",),
    "selectors": (
        "core.v1.NodeAffinity",
        "core.v1.NodeSelector",
        "core.v1.NodeSelectorTerm",
        "core.v1.PodAffinity",
        "core.v1.PodAntiAffinity",
        "core.v1.Toleration",
        "core.v1.TopologySpreadConstraint",
        "meta.v1.LabelSelector",
    ),
}
"""The classes in each part's signatures. ObjectMeta is always added."""


def add_root(
    package: PackageFiles, graph: Graph, target: Target, parts: list[str]
) -> None:
    options = package.options
    _add_about(package, graph, target)
    if options.core:
        package.add_root_template(
            "_core.py", "core.py.j2", has_runtime=target.has_operations
        )
    if not target.has_operations:
        about = f"Kubernetes objects as {target.title}, by group and version."
        blocks = [options.root_header, docstring(about, 0, options.line_length)]
        if options.core:
            blocks += ["from ._core import join_core", "join_core()"]
        package.add("__init__.py", "\n\n".join(blocks) + "\n")
        return
    _add_exports(package, parts)
    found = outlines(graph, with_built_in=not options.core)
    package.add_template("_outlines.py", "outlines.py.j2", outlines=found)
    if "kinds" in parts:
        kinds = _kinds(graph, with_built_in=not options.core)
        package.add_template("_kinds.py", "kinds.py.j2", kinds=kinds)
        if options.core:
            package.add_root_template("_readers.py", "readers.py.j2", parts=parts)
        else:
            _add_annotated_classes(package, graph, parts)
    _add_bundled(package)


def _add_about(package: PackageFiles, graph: Graph, target: Target) -> None:
    options = package.options
    features = with_needed(options.features) if target.has_operations else ()
    facts = {
        "KUBETYPES": __version__,
        "KUBERNETES": ".".join(options.release.split(".")[:2]),
        "TARGET": options.target,
        "JSON": options.json_library,
        "CORE": options.core,
        "FEATURES": " ".join(features),
    }
    facts = {name: literal(value) for name, value in facts.items()}
    built_in = sorted(struct.id for struct in classes(graph) if not struct.home)
    package.add_root_template(
        ABOUT_MODULE, "about.py.j2", facts=facts, classes=built_in
    )


def _add_exports(package: PackageFiles, parts: list[str]) -> None:
    options = package.options
    names = {name: m for part in parts for name, m in root_names(part).items()}
    exports = {name: module for name, module in names.items() if module}
    modules = {
        name: f"{options.core}.{RUNTIME_PACKAGE}.{module}"
        for name, module in exports.items()
    }
    if options.core:
        if bound := {name: modules[name] for name in _TAKE_DICTS if name in modules}:
            _add_operations(package, bound)
            modules |= dict.fromkeys(bound, "._operations")
        modules |= {name: "._readers" for name in _READERS if name in modules}
    imported = [(modules.get(name, "."), name, name) for name in names]
    package.add_root_template(
        "__init__.py",
        "package.py.j2",
        header=options.root_header,
        sources=literal(options.sources),
        exports=exports,
        modules=modules,
        names=sorted_exports(names),
        imports=_LAYOUT.import_block(import_statements(imported), "    ").split("\n"),
        absent=_absent(parts),
    )
    for name in sorted(names.keys() - exports.keys()):
        package.add_root_template(f"{name}.py", f"{name}.py.j2")


def _absent(parts: list[str]) -> dict[str, str]:
    """From a remedy to the root's names that it would add, between spaces."""
    names: dict[str, list[str]] = {}
    for part in (part for part in PARTS if part not in parts):
        feature = "operator" if part == "watches" else part
        remedy = f"add {feature!r} to its --features"
        if feature not in FEATURES:
            remedy = "add a kind to its --include"
        names.setdefault(remedy, []).extend(root_names(part))
    return {remedy: " ".join(names[remedy]) for remedy in names if names[remedy]}


def _add_operations(package: PackageFiles, modules: dict[str, str]) -> None:
    operands = f"{package.options.core}.{RUNTIME_PACKAGE}.merge.operands"
    imported = [(module, name, f"_{name}") for name, module in modules.items()]
    imported += [
        (operands, "with_kinds", "with_kinds"),
        ("._readers", "KINDS", "KINDS"),
    ]
    imports = _LAYOUT.import_block(import_statements(imported), "")
    package.add_template(
        "_operations.py", "operations.py.j2", imports=imports, names=[*modules]
    )


def _kinds(graph: Graph, *, with_built_in: bool) -> dict[str, dict[str, str]]:
    """From each kind to its API versions, and from those to its class."""
    index: dict[str, dict[str, str]] = {}
    for (api_version, name), (_, struct) in KindIndex([graph]).entries.items():
        if struct.home or with_built_in:
            versions = index.setdefault(literal(name), {})
            versions[literal(api_version)] = literal(struct.same_as or struct.id)
    return dict(sorted(index.items()))


def _add_annotated_classes(
    package: PackageFiles, graph: Graph, parts: list[str]
) -> None:
    ids = [id_ for part in parts for id_ in _ANNOTATED_CLASSES.get(part, ())]
    places = {id_: id_.rpartition(".") for id_ in (OBJECT_META, *ids)}
    imported = [
        (f".{places[i][0]}", places[i][2], places[i][2]) for i in ids if i in graph
    ]
    package.add_template(
        "_classes.py",
        "classes.py.j2",
        ["TC004"] * bool(imported) + ["UP040"] * bool(places.keys() - graph.keys()),
        has_object_meta=OBJECT_META in graph,
        imports=_LAYOUT.import_block(import_statements(imported), "    "),
        absent=[name for id_, (_, _, name) in places.items() if id_ not in graph],
        names=sorted_exports(name for _, _, name in places.values()),
    )


def _add_bundled(package: PackageFiles) -> None:
    imported = [
        ("." + ".".join(path.parent.parts), path.stem, path.stem)
        for path in map(PurePosixPath, package.files)
        if path.suffix == ".py" and path.stem != "__init__"
        # A bundler finds the rest of the model by following imports.
        if path.parent.name != "model" or path.stem.startswith(("with_", "quantity"))
    ]
    imports = _LAYOUT.import_block(import_statements(imported), "    ")
    package.add_template(
        "_bundled.py", "bundled.py.j2", ["F401", "F811"], imports=imports
    )
