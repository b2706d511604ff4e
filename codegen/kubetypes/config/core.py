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
    if folder is None and (core in configured or not is_import_path(core)):
        folder = configured[core].output if core in configured else base / core
        if not (core in configured or folder.is_dir()):
            raise UserError(
                f"the core {core!r} is no import path; name a generated package as"
                " Python imports it, such as base or app.base"
            )
        core = import_path_of(folder)
    if folder and folder.resolve() == package.output.resolve():
        return package._replace(core="")  # A setting for all leaves the core itself be.
    return package._replace(core=core, core_folder=folder)


def core_folder(core: str, output: Path) -> Path:
    """Where a core is that no config has, for the package in `output`."""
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
