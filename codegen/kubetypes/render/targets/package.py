"""All the files of a package for another target."""

from ...errors import UserError
from ...graph import Graph
from ...progress import Progress
from ..black_format import refit
from ..literals import docstring
from ..options import HEADER, RenderOptions
from ..package import Files, by_module
from .dialect import Dialect
from .module import render_module


def render_target(graph: Graph, options: RenderOptions, progress: Progress) -> Files:
    _refuse_unused(options)
    dialect = _dialect(options.target)
    header, width = HEADER, options.line_length
    graph = dialect.adapt(graph)
    about = f"Kubernetes objects as {dialect.title}, by group and version."
    files: Files = {
        "py.typed": "",
        "__init__.py": (f"{options.root_header}\n\n{docstring(about, 0, width)}\n"),
    }
    for module, structs in by_module(graph).items():
        if own := [struct for struct in structs if not struct.same_as]:
            progress(f"rendering {module}")
            group, version = module.split(".")
            source = f"{header}\n\n{render_module(graph, own, dialect, width)}"
            files[f"{group}/{version}.py"] = source
            files[f"{group}/__init__.py"] = f"{header}\n"
    for name, path in dialect.runtime.items():
        text = path.read_text(encoding="utf-8").replace(
            "from ....runtime.values.", "from ."
        )
        files[f"_runtime/{name}"] = f"{header}\n\n{refit(text, width)}"
        files["_runtime/__init__.py"] = f"{header}\n"
    return files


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


def _dialect(target: str) -> Dialect:
    """Each loads only its own part of datamodel-code-generator."""
    if target == "pydantic":
        from .for_pydantic import Pydantic

        return Pydantic()
    if target == "msgspec":
        from .for_msgspec import Msgspec

        return Msgspec()
    if target == "typeddict":
        from .for_typeddict import TypedDicts

        return TypedDicts()
    raise NotImplementedError(f"the target {target} has no dialect")
