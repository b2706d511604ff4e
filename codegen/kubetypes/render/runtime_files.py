"""Which of the runtime's files a package carries, by their paths in the package."""

from glob import glob
from pathlib import Path

from ..features import PARTS, RUNTIME_PACKAGE, part_of, parts_for, with_needed
from ..graph import OBJECT_META, Graph, Scalar, innermost
from ..graph.cel.passes import calls_in
from ..graph.rules import REACHES_CEL
from ..graph.schemas import rule_tables
from ..locations import RUNTIME
from ..runtime.cel.functions import libraries_for
from .files import Files, RenderOptions
from .imports import with_moved_imports

_RARE_LIBRARIES = {"formats", "network", "quantities", "regex", "semver"}
"""These modules of CEL's library are copied only if a rule calls them."""


def parts_of_package(graph: Graph, options: RenderOptions) -> list[str]:
    types = (innermost(f.type) for struct in graph.values() for f in struct.fields)
    kinds = [struct for struct in graph.values() if struct.kind]
    has_built_in_kind = any(not struct.home for struct in kinds)
    implied = {
        "kinds": bool(kinds) or OBJECT_META in graph,  # A dependent may have kinds.
        "quantities": any(
            type(t) is Scalar and t.primitive == "quantity" for t in types
        ),
        "stored": has_built_in_kind and "validate" in with_needed(options.features),
    }
    return parts_for([*filter(implied.get, implied), *options.features])


def runtime_files(graph: Graph, options: RenderOptions, parts: list[str]) -> Files:
    has_rules = any(REACHES_CEL in struct.rules for struct in graph.values())
    libraries = {name for call in calls_in(graph) for name in libraries_for(call)}
    tables = {t for s in graph.values() if not s.home for t in rule_tables(s.id)}
    tables |= {f"{table.partition('.')[0]}.__init__" for table in tables}

    def is_wanted(path: str) -> bool:
        match path.removesuffix(".py").split("/"):
            case ["cel", *_] if not has_rules:
                return False
            case ["cel", "library", name] if name in _RARE_LIBRARIES - libraries:
                return False
            case ["rules", folder, name] if f"{folder}.{name}" not in tables:
                return False
            case ["server", "edits", name] if name != "__init__":
                return f"edits.{name}" in tables and part_of(path) in parts
            case ["model", name] if name.startswith("with_"):
                return name == f"with_{options.json_library}"
        return part_of(path) in parts

    files = {}
    names = glob("**/*.py", root_dir=RUNTIME, recursive=True)
    for path in filter(is_wanted, (name.replace("\\", "/") for name in names)):
        source = (RUNTIME / path).read_text("utf-8")
        if not options.core:
            files[f"{RUNTIME_PACKAGE}/{path}"] = source
        elif path.startswith("cel/"):
            # A dependent keeps only the evaluator, as its core may have no CEL rule.
            above = "." * (path.count("/") + 1)
            runtime = f"{options.core}.{RUNTIME_PACKAGE}."
            files[f"_{path}"] = with_moved_imports(source, above, runtime)
    return files


def flat_runtime(base: str, *helpers: str) -> Files:
    """For another target: a file of `bases`, and its helpers in `runtime/model`."""
    source = (Path(__file__).parent / "targets" / "bases" / base).read_text("utf-8")
    sources = {
        "__init__.py": "",
        "model.py": with_moved_imports(source, "....runtime.model.", "."),
        **{name: (RUNTIME / "model" / name).read_text("utf-8") for name in helpers},
    }
    return {f"{RUNTIME_PACKAGE}/{name}": text for name, text in sources.items()}


def is_optional(path: str, *, has_kinds: bool) -> bool:
    """Whether a package's file is one that `--features none` leaves out."""
    folder, _, inside = path.partition("/")
    if folder == RUNTIME_PACKAGE:
        return part_of(inside) not in parts_for(["kinds"] * has_kinds)
    is_module = not inside and path.removesuffix(".py") in PARTS
    return is_module or folder == "_cel" or inside.endswith("_schema.py")
