"""What a package's `core` names: an import path, and the folder behind it."""

import keyword
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from ..errors import UserError
from .package import Package


def with_core(
    package: Package, core: str, base: Path, configured: Mapping[str, Package]
) -> Package:
    """`core` is an import path, a name in the config, or a folder below `base`."""
    outputs = [other.output for other in configured.values()]
    folder = next((found for found in outputs if _imports_as(found, core)), None)
    # A dotted path is taken as it is, since a package need have no __init__.py.
    if core in configured and not (folder and "." in core):
        folder = configured[core].output
        core = import_path_of(folder)
    elif not is_import_path(core):
        folder = base / core
        if not folder.is_dir():
            raise UserError(
                f"the core {core!r} is no import path; name a generated package as"
                " Python imports it, such as base or app.base"
            )
        core = import_path_of(folder)
    if folder and folder.resolve() == package.output.resolve():
        return package._replace(core="")  # It is the core that the top level names.
    return package._replace(core=core, core_folder=folder)


def folder_of_core(package: Package) -> Path:
    return package.core_folder or search_for_core(package.core, package.output)


def search_for_core(core: str, output: Path) -> Path:
    """Finds the core of the package in `output`, when no config says where it is."""
    names = core.split(".")
    for root in _roots(output, names[0]):
        if (root.joinpath(*names) / "__init__.py").is_file():
            return root.joinpath(*names)
    raise UserError(
        f"the core {core} is not in the config, beside {output} or on sys.path;"
        f" generate it first, with `kubetypes generate -o {'/'.join(names)}`"
    )


def _roots(output: Path, top: str) -> Iterator[Path]:
    """The folders from which the core might be imported."""
    yield from output.resolve().parents
    yield from map(Path, ["", *sys.path])
    # An editable install may have a finder, and no entry in sys.path.
    spec = find_spec(top) if top not in sys.modules else None
    for location in (spec and spec.submodule_search_locations) or ():
        yield Path(location).parent


def is_import_path(text: str) -> bool:
    names = text.split(".")
    return all(name.isidentifier() and not keyword.iskeyword(name) for name in names)


def _imports_as(folder: Path, import_path: str) -> bool:
    names = tuple(import_path.split("."))
    return (
        is_import_path(import_path) and folder.resolve().parts[-len(names) :] == names
    )


def import_path_of(folder: Path) -> str:
    top = folder = folder.resolve()
    while (top.parent / "__init__.py").is_file() and top.parent != top:
        top = top.parent
    path = ".".join(folder.relative_to(top.parent).parts)
    if not is_import_path(path):
        raise UserError(f"Python cannot import {folder}; rename its folder")
    return path
