"""Finds and reads the package that `--core` names, without running any of its code."""

from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from ..config.core import folder_of_core
from ..config.package import Package
from ..errors import UserError
from ..render.about import ABOUT_MODULE
from ..schemas.release import KUBERNETES
from ..write import manifest
from .build import Build
from .core import Core
from .find_lock import find_lock
from .package_schemas import constants_in, read_about

_ABOUT_NAMES = {"TARGET", "JSON", "CORE", "CLASSES"}


def cores_first(packages: Sequence[Package]) -> list[Package]:
    return sorted(packages, key=lambda package: bool(package.core))


def find_core(package: Package, builds: Sequence[Build]) -> Core | None:
    """A core among `builds` is taken as it is about to be written."""
    if not package.core:
        return None
    built = {found.package.output.resolve(): found for found in builds}
    folder = folder_of_core(package)
    if folder.resolve() == package.output.resolve():
        raise UserError(f"{folder} cannot be its own core; name another package")
    if found := built.get(folder.resolve()):
        about, lock = constants_in(found.files[ABOUT_MODULE]), found.lock
    else:
        about = _checked_about(package.core, folder)
        if not (stored := find_lock(folder)):
            raise UserError(
                f"the core {folder} lacks {manifest.NAME}; generate it again"
            )
        lock = stored
    core = Core(package.core, lock, frozenset(about["CLASSES"].split()))
    _refuse_mismatch(package, core, about)
    return core


def _checked_about(name: str, folder: Path) -> dict[str, str]:
    if not (folder / "__init__.py").is_file():
        raise UserError(f"the core {name} is not yet in {folder}; generate it first")
    about = read_about(folder)
    if about.get("KUBETYPES") != __version__ or not about.keys() >= _ABOUT_NAMES:
        raise UserError(
            f"the core {name} ({folder}) came from another kubetypes version"
            f" ({about.get('KUBETYPES', 'unknown')}, not {__version__});"
            " generate both packages with one version"
        )
    return about


def _refuse_mismatch(package: Package, core: Core, about: dict[str, str]) -> None:
    release, wanted = core.lock.versions.get(KUBERNETES), package.kubernetes
    if about["CORE"]:
        problem = f"has a core itself; name that one, {about['CORE']}"
    elif about["TARGET"] != package.target:
        problem = f"is for the {about['TARGET']} target; give both packages one target"
    elif package.json_library not in ("json", about["JSON"]):
        problem = f"has the runtime; choose --json {package.json_library} for the core"
    elif wanted and wanted.version != core.lock.release:
        problem = (
            f"decides the release, which is {KUBERNETES} {release};"
            " drop --kubernetes (`kubernetes` in a config)"
        )
    else:
        return
    raise UserError(f"{package.output}: its core {core.name} {problem}")
