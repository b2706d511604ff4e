"""A frozen program has the modules that a package imports by name."""

import subprocess
import sys
from modulefinder import ModuleFinder

import pytest

from tests.support.checkers import passes
from tests.support.generating import succeed, write_yaml
from tests.support.schemas import STRING, crd, obj

RULES = [{"rule": "self.size.lowerAscii() == 'big'", "message": "too small"}]
WIDGET = crd(obj({"size": STRING}, **{"x-kubernetes-validations": RULES}))
PROGRAM = """
import models

doc = "apiVersion: example.com/v1\\nkind: Widget\\nspec: {size: s}"
print(*models.validate(*models.load_yaml(doc + "\\nmetadata: {name: a}")))
secret = models.from_dict({"apiVersion": "v1", "kind": "Secret", "type": "Opaque"})
print(models.protobuf.loads(models.protobuf.dumps(secret)).type)
"""


@pytest.fixture(params=["whole", "on a core"])
def program(tmp_path, request):
    source = write_yaml(tmp_path / "crds.yaml", WIDGET)
    options = ["--include=Widget", "--include=Secret"]
    if request.param == "on a core":
        succeed("generate", "-o", tmp_path / "base", options.pop())
        options.append("--core=base")
    succeed("generate", source, "-o", tmp_path / "models", *options)
    (tmp_path / "program.py").write_text(PROGRAM)
    return tmp_path / "program.py"


def test_static_analysis_finds_every_module(program):
    finder = ModuleFinder([str(program.parent)])
    finder.run_script(str(program))
    found = {module.__file__ for module in finder.modules.values()}
    assert {*map(str, program.parent.rglob("*.py"))} <= found


def test_a_group_may_have_the_name_of_a_folder_of_the_runtime(tmp_path):
    write_yaml(tmp_path / "crds.yaml", WIDGET)
    (tmp_path / "kubetypes.toml").write_text("""
        [packages.models]
        output = "models"
        include = ["Widget"]
        aliases = { "example.com" = "model" }

        [sources.widgets]
        from = "crds.yaml"
    """)
    succeed("generate", "--config", tmp_path / "kubetypes.toml")
    assert "from .model import" in (tmp_path / "models/_bundled.py").read_text()


@pytest.mark.packaging
def test_a_pyinstaller_build_runs(program):
    passes("PyInstaller", "--log-level=ERROR", program, cwd=program.parent)
    name = "program.exe" if sys.platform == "win32" else "program"
    frozen = program.parent / "dist/program" / name
    output = subprocess.check_output([frozen], text=True, cwd=frozen.parent)
    assert output.endswith("too small\nOpaque\n")
