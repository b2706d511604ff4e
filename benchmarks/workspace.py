"""A scratch folder with freshly generated packages."""

import importlib
import os
import subprocess
import sys
from pathlib import Path
from types import ModuleType

from tests.support.generating import REPO
from tests.support.upstream import MIRROR, cnpg_release

KUBETYPES = (sys.executable, "-m", "kubetypes")
EVERYTHING = ("generate", cnpg_release("1.30.0"), "--kubernetes", "1.36.0")

RELEASED = "58b484b"
"""The commit of 0.2.0, which the targets for built objects are set against."""

_OPTIONS = {
    "ours": (),
    "ours_json_msgspec": ("--json", "msgspec"),
    "ours_orjson": ("--json", "orjson"),
    "ours_msgspec": ("--target", "msgspec"),
    "ours_pydantic": ("--target", "pydantic"),
}


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cache = folder / "cache"
        os.environ["KUBETYPES_CACHE"] = str(self.cache)
        os.environ["KUBETYPES_MIRROR"] = str(MIRROR)
        os.environ["PYTHONPATH"] = str(REPO)
        sys.path.insert(0, str(folder))

    def generate(self, name: str) -> None:
        """All of Kubernetes and CloudNativePG, with docstrings."""
        command = [*KUBETYPES, *EVERYTHING, *_OPTIONS[name], "-o", self.folder / name]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        importlib.invalidate_caches()

    def generate_as_released(self, name: str) -> str:
        """The same package from that release, under the name that this gives."""
        source, output = self.folder / RELEASED, f"released_{name}"
        if not source.exists():
            subprocess.run(["git", "clone", "-qn", REPO, source], check=True)
            subprocess.run(["git", "checkout", "-q", RELEASED], cwd=source, check=True)
        command = [*KUBETYPES, *EVERYTHING, *_OPTIONS[name], "-o", self.folder / output]
        subprocess.run(
            command, cwd=source / "codegen", check=True, stdout=subprocess.DEVNULL
        )
        return output

    def module(self, name: str) -> ModuleType:
        if name.partition(".")[0] not in sys.modules:
            self.generate(name.partition(".")[0])
        return importlib.import_module(name)
