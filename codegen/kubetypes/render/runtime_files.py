"""Which of the runtime's files a package of dataclasses carries."""

from pathlib import Path

from ..graph import OBJECT_META, Graph
from ..graph.rules import REACHES_CEL
from ..locations import RUNTIME
from .options import RenderOptions

_CEL = "cel/"
_SWAPPED = ("model/json_library", "model/json_reader", "model/object_meta")
"""`NAME_msgspec.py` or another variant may be copied in the place of `NAME.py`."""


def runtime_files(graph: Graph, options: RenderOptions) -> dict[str, Path]:
    """From a path below the package's `_runtime` to the file that is copied there."""
    files = {
        path.relative_to(RUNTIME).as_posix(): path
        for path in sorted(RUNTIME.rglob("*.py"))
    }
    wanted = {options.json_library, "generated" if OBJECT_META in graph else ""}
    for stem in _SWAPPED:
        for name in [name for name in files if name.startswith(f"{stem}_")]:
            variant = files.pop(name)
            if variant.stem.rpartition("_")[2] in wanted:
                files[f"{stem}.py"] = variant
    if any(REACHES_CEL in struct.rules for struct in graph.values()):
        return files
    return {name: path for name, path in files.items() if not name.startswith(_CEL)}
