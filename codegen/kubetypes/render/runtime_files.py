"""Which of the runtime's files a package of dataclasses carries."""

from ..features import PARTS, part_of, parts_for
from ..graph import Graph, Scalar, innermost
from ..graph.rules import REACHES_CEL
from ..graph.schemas import rule_tables
from ..locations import RUNTIME
from .moved_imports import with_moved_imports
from .options import RenderOptions
from .scope import RUNTIME_PACKAGE

_CEL = "cel/"
_SWAPPED = ("model/json_library", "model/json_reader")


def parts_of_package(graph: Graph, options: RenderOptions) -> list[str]:
    types = (innermost(f.type) for struct in graph.values() for f in struct.fields)
    if any(isinstance(t, Scalar) and t.primitive == "quantity" for t in types):
        return parts_for(["quantities", *options.features])
    return parts_for(options.features)


def runtime_files(graph: Graph, options: RenderOptions) -> dict[str, str]:
    """From each one's path in the package to its source."""
    parts = parts_of_package(graph, options)
    has_rules = any(REACHES_CEL in struct.rules for struct in graph.values())
    tables = {t for s in graph.values() if not s.home for t in rule_tables(s.id)}
    files = {}
    for file in sorted(RUNTIME.rglob("*.py")):
        path = file.relative_to(RUNTIME).as_posix()
        if part_of(path) not in parts or (path.startswith(_CEL) and not has_rules):
            continue
        is_table = path.count("/") == 2 and path.startswith("rules/")
        if (
            is_table
            and file.stem != "__init__"
            and f"{file.parent.name}.{file.stem}" not in tables
            and (RUNTIME / "rules/updates.py").exists() is False
        ):
            continue
        if path.startswith("model/with_") and file.stem[5:] != options.json_library:
            continue
        if path.startswith(tuple(f"{stem}_" for stem in _SWAPPED)):
            path, _, library = path.removesuffix(".py").rpartition("_")
            if library != options.json_library:
                continue
            path += ".py"
        if not options.core:
            files[f"{RUNTIME_PACKAGE}/{path}"] = file.read_text("utf-8")
        elif path.startswith(_CEL):
            # A dependent keeps only the evaluator, as its core may have no CEL rule.
            above = "." * (path.count("/") + 1)
            moves = {above: f"{options.core}.{RUNTIME_PACKAGE}."}
            files[f"_{path}"] = with_moved_imports(file.read_text("utf-8"), moves)
    return files


def is_optional(path: str) -> bool:
    """Whether a package's file is one that `--features none` leaves out."""
    folder, _, inside = path.partition("/")
    if folder == RUNTIME_PACKAGE:
        return part_of(inside) not in ("model", "quantities")
    is_module = not inside and path.removesuffix(".py") in PARTS
    return is_module or folder == "_cel" or inside.endswith("_schema.py")
