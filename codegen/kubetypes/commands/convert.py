"""Converts manifests for a generated package, without running any of its code."""

from collections.abc import Sequence
from pathlib import Path

from ..config.core import folder_of_core, import_path_of, is_import_path
from ..convert import Module
from ..convert.constructors import Library
from ..errors import UserError
from ..features import ABOUT_MODULE
from ..graph import Graph
from ..progress import notify
from ..report import printable
from ..schemas.packages import (
    package_at,
    read_about,
    read_package_schemas,
    stored_schemas,
)
from ..sources.manifests import read_manifests


def converted(paths: Sequence[str], package: str, import_as: str | None) -> str:
    folder = Path(package)
    if not folder.exists() and is_import_path(package):
        folder = Path(*package.split("."))
        import_as = import_as or package
    if import_as and not is_import_path(import_as):
        raise UserError(f"{import_as!r} is no import path, such as app.models")
    core = _core_named_by(folder)
    core_folder = folder_of_core(package_at(folder)) if core else None
    import_path = import_as or import_path_of(folder)
    libraries = [Library(import_path, _types(folder, core_folder), core)]
    if core_folder:
        libraries.append(Library(core, _types(core_folder), ""))
    module = Module(libraries)
    text = module.text(read_manifests(paths))
    for note in module.notes:
        notify(printable(note))
    return text


def _core_named_by(folder: Path) -> str:
    """Refuses a folder whose classes the module could not use."""
    if not (folder / "__init__.py").is_file():
        raise UserError(
            f"{folder} is no generated package; give --from the folder that"
            " `kubetypes generate` wrote"
        )
    about = read_about(folder)
    target, core = about.get("TARGET"), about.get("CORE", "")
    if not target:
        raise UserError(
            f"{folder} is from an older kubetypes, if from any; generate it again"
        )
    if target != "dataclass":
        raise UserError(
            f"{folder} has the target {target}; convert needs the default, dataclass"
        )
    if core and not is_import_path(core):
        raise UserError(f"{folder / ABOUT_MODULE} was edited; generate it again")
    return core


def _types(folder: Path, core_folder: Path | None = None) -> Graph:
    """From the schema modules if there are any, as a lock may hold more classes."""
    try:
        return read_package_schemas(folder, core_folder).graph
    except UserError:
        if schemas := stored_schemas(folder):
            return schemas.graph
        raise
