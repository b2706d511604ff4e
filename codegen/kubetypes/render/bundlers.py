"""The module through which PyInstaller and its like find what is imported by name."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from .imports import import_statements
from .layout import Layout
from .options import HEADER

BUNDLED_MODULE = "_bundled.py"
BUNDLED_EXEMPTIONS = ("F401", "F811")

_OPENING = f'''{HEADER}

"""Names every module, for bundlers. It is never run."""

from typing import TYPE_CHECKING

if not TYPE_CHECKING:
'''


def bundled_module(paths: Iterable[str], layout: Layout) -> str:
    imported = [
        ("." + ".".join(path.parent.parts), path.stem, path.stem)
        for path in map(PurePosixPath, paths)
        if path.suffix == ".py" and path.stem != "__init__"
    ]
    statements = [layout.imports(*i, "    ") for i in import_statements(imported)]
    return _OPENING + "\n".join(statements) + "\n"
