"""Which of the runtime's files a package of dataclasses carries."""

from pathlib import Path

from ..graph import Graph
from ..graph.rules import REACHES_CEL
from ..locations import RUNTIME
from .options import RenderOptions

_JSON_LIBRARIES = {
    "json": "values/json_library.py",
    "orjson": "values/json_library_orjson.py",
}
_CEL = "operations/cel/"


def runtime_files(graph: Graph, options: RenderOptions) -> dict[str, Path]:
    """From a path below the package's `_runtime` to the file that is copied there."""
    files = {
        path.relative_to(RUNTIME).as_posix(): path
        for path in sorted(RUNTIME.rglob("*.py"))
    }
    libraries = {name: files.pop(path) for name, path in _JSON_LIBRARIES.items()}
    files[_JSON_LIBRARIES["json"]] = libraries[options.json_library]
    if any(REACHES_CEL in struct.rules for struct in graph.values()):
        return files
    return {name: path for name, path in files.items() if not name.startswith(_CEL)}
