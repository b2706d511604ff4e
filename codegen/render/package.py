"""All the files of a package of dataclasses."""

from collections.abc import Callable, Iterator

from ..graph import Graph, Struct, classes
from ..graph.records import dump_structs
from ..locations import RUNTIME
from ..normalise.reserved import EXPORTS
from .black_format import DEFAULT_LINE_LENGTH, format_file
from .environment import Templates
from .literals import literal
from .options import RenderOptions
from .views import module_view
from .wrapping import wrap_module

Files = dict[str, str]
"""From a path inside the package, with forward slashes, to the file's text."""

_JSON_LIBRARIES = {"json": "json_library.py", "orjson": "json_library_orjson.py"}


def render_package(
    graph: Graph, options: RenderOptions, progress: Callable[[str], None]
) -> Files:
    templates, header = Templates(options.templates), options.header()
    width = options.line_length
    files: Files = {"py.typed": ""}
    for module, structs in by_module(graph).items():
        progress(f"rendering {module}")
        group, version = module.split(".")
        own = [struct for struct in structs if not struct.same_as]
        if own:
            view = module_view(graph, own, width)
            source = templates.render("module.py.j2", header=header, module=view)
            files[f"{group}/{version}.py"] = wrap_module(source, width)
        files[f"{group}/__init__.py"] = templates.render("group.py.j2", header=header)
        files[f"{group}/_{version}_schema.py"] = templates.render(
            "schema.py.j2", header=header, structs=dump_structs(structs, "description")
        )

    fixed = {
        "__init__.py": templates.render(
            "package.py.j2",
            header=options.header(with_command=True),
            exports=EXPORTS,
        ),
        "protobuf.py": templates.render("protobuf.py.j2", header=header),
        "_kinds.py": templates.render(
            "kinds.py.j2", header=header, kinds=_kinds(graph)
        ),
    }
    fixed |= {path: f"{header}\n\n{text}" for path, text in _runtime(options)}
    for path, text in fixed.items():
        is_formatted = width == DEFAULT_LINE_LENGTH
        files[path] = text if is_formatted else format_file(path, text, width)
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


def _runtime(options: RenderOptions) -> Iterator[tuple[str, str]]:
    for path in sorted(RUNTIME.rglob("*.py")):
        name = path.relative_to(RUNTIME).as_posix()
        if name == _JSON_LIBRARIES[options.json_library]:
            name = _JSON_LIBRARIES["json"]
        elif name in _JSON_LIBRARIES.values():
            continue
        yield f"_runtime/{name}", path.read_text(encoding="utf-8")
