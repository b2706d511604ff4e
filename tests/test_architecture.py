"""Imports run one way."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from kubetypes.features import part_of, parts_for
from tests.support.generating import REPO

STAGES = """
    runtime errors features progress locations cache sources config graph readers
    crd_checks normalise lock render convert write report schemas commands cli
    __main__ pytest_plugin
""".split()  # noqa: SIM905
SOURCE = REPO / "codegen"


@cache
def imports(root, package):
    """From each module of a package to those of it that it imports, anywhere."""
    paths = {
        ".".join(path.relative_to(root).with_suffix("").parts): path
        for path in (root / package).rglob("*.py")
        if not {"golden", "data"} & {*path.relative_to(root).parts}
    }
    modules = {name.removesuffix(".__init__") for name in paths}
    found = {}
    for name, path in paths.items():
        targets = found[name.removesuffix(".__init__")] = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                targets.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                relative = "." * node.level + (node.module or "")
                base = resolve_name(relative, name.rpartition(".")[0])
                parts = (f"{base}.{alias.name}" for alias in node.names)
                targets.update(part if part in modules else base for part in parts)
        targets &= modules
    return found


def test_no_folder_imports_a_later_one():
    def rank(module):
        return STAGES.index(module.split(".")[1]) if "." in module else -1

    backwards = [
        (module, target)
        for module, targets in imports(SOURCE, "kubetypes").items()
        for target in targets
        if 0 <= rank(module) < rank(target)
    ]
    assert backwards == []


def test_a_part_of_the_runtime_imports_only_the_parts_that_it_needs():
    def part(module):
        path = module.removeprefix("kubetypes.runtime.").replace(".", "/")
        is_folder = (SOURCE / "kubetypes/runtime" / path).is_dir()
        return part_of(f"{path}/__init__.py" if is_folder else f"{path}.py")

    crossings = [
        (module, target)
        for module, targets in imports(SOURCE, "kubetypes").items()
        if module.startswith("kubetypes.runtime.")
        for target in targets
        if part(target) not in parts_for([part(module)])
    ]
    assert crossings == []


def test_the_runtime_imports_nothing_of_the_generator():
    for module, targets in imports(SOURCE, "kubetypes").items():
        if module.startswith("kubetypes.runtime"):
            assert all(t.startswith("kubetypes.runtime") for t in targets), module


def test_no_files_import_each_other():
    graph = imports(SOURCE, "kubetypes")
    assert len([*TopologicalSorter(graph).static_order()]) == len(graph) > 100


def test_no_test_imports_another():
    for module, targets in imports(REPO, "tests").items():
        assert not [target for target in targets if ".test_" in target], module


def test_only_the_schema_spells_kubernetes_keywords():
    runtime = SOURCE / "kubetypes/runtime"
    spelling = [p for p in runtime.rglob("*.py") if b'"x-kubernetes-' in p.read_bytes()]
    assert spelling == [runtime / "server/schema.py"]


def test_tests_mirror_the_source():
    special = {"data", "golden", "support", "packaging", "examples"}
    for path in (REPO / "tests").rglob("test_*.py"):
        folder = path.parent.relative_to(REPO / "tests")
        assert (
            special & {*folder.parts} or (SOURCE / "kubetypes" / folder).is_dir()
        ), path
