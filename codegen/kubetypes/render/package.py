"""All the files of a package of dataclasses."""

from typing import Any

from ..graph import Graph, Struct, classes
from ..graph.cel.passes import with_cel_trees
from ..graph.schemas import schema_text
from ..normalise.reserved import EXPORTS, SUBMODULES
from ..progress import Progress
from .black_format import refit
from .literals import literal
from .options import HEADER, RenderOptions
from .runtime_files import runtime_files
from .views import module_view
from .wrapping import wrap_module

Files = dict[str, str]
"""From a path inside the package, with forward slashes, to the file's text."""


def render_package(graph: Graph, options: RenderOptions, progress: Progress) -> Files:
    from .environment import Templates, UserTemplates  # Other targets need no Jinja.

    graph = with_cel_trees(graph)
    width = options.line_length
    folder = options.templates
    templates = UserTemplates(folder, width) if folder else Templates()
    files: Files = {"py.typed": ""}

    def add(path: str, template: str, **context: Any) -> None:
        context.setdefault("header", HEADER)
        files[path] = templates.render(template, path, **context)

    for module, structs in by_module(graph).items():
        progress(f"rendering {module}")
        group, version = module.split(".")
        if own := [struct for struct in structs if not struct.same_as]:
            add(
                f"{group}/{version}.py",
                "module.py.j2",
                fit=lambda source: wrap_module(source, width),
                module=module_view(graph, own, width),
            )
        add(f"{group}/__init__.py", "group.py.j2", group=group)
        records = schema_text(graph, structs)
        add(f"{group}/_{version}_schema.py", "schema.py.j2", structs=records)

    def fit(source: str) -> str:
        # Without its header, a file is the same in every package, and is cached once.
        head, gap, body = source.partition("\n\n")
        return head + gap + refit(body, width)

    add(
        "__init__.py",
        "package.py.j2",
        fit=fit,
        header=options.root_header,
        exports=EXPORTS,
        submodules=sorted(SUBMODULES),
    )
    for name in SUBMODULES:
        add(f"{name}.py", f"{name}.py.j2", fit=fit)
    release = options.versions.get("Kubernetes", "")
    release = release if release[:1].isdigit() else ""
    add("_kinds.py", "kinds.py.j2", kinds=_kinds(graph), release=literal(release))
    for name, path in runtime_files(graph, options).items():
        files[f"_runtime/{name}"] = fit(f"{HEADER}\n\n{path.read_text('utf-8')}")
    return files


def by_module(graph: Graph) -> dict[str, list[Struct]]:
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
