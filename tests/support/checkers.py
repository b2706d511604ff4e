"""black, mypy and pyright, as products of their own that our output must satisfy."""

import dataclasses
import pkgutil
import subprocess
import sys
import typing

import black

from tests.support.generating import module_of


def tool(name, *arguments, cwd=None):
    command = [sys.executable, "-m", name, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd)


def passes(name, *arguments, cwd=None):
    result = tool(name, *arguments, cwd=cwd)
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]


def assert_black_and_mypy(folder):
    """Without their mark, which stops formatters, the classes are in black's style."""
    for module in folder.glob("[!_]*/v*.py"):
        text = module.read_text("utf-8").replace("# fmt: off\n", "")
        assert black.format_str(text, mode=black.Mode()) == text
    passes("mypy", "--strict", folder.name, cwd=folder.parent)


def all_classes(package):
    """Imports every module, and resolves every annotation."""
    for group in pkgutil.iter_modules(package.__path__):
        if group.ispkg and not group.name.startswith("_"):
            for version in pkgutil.iter_modules(
                module_of(package, group.name).__path__
            ):
                module = module_of(package, f"{group.name}.{version.name}")
                for value in vars(module).values():
                    if isinstance(value, type) and value.__module__ == module.__name__:
                        names = {field.name for field in dataclasses.fields(value)}
                        assert names <= typing.get_type_hints(value).keys()
                        yield value


def class_at(cls, path):
    """The class at a wire path such as `spec.env[]`, found as a user's tool would."""
    for key in path.replace("[]", "").replace("{}", "").split("."):
        (name,) = [f.name for f in dataclasses.fields(cls) if f.metadata["json"] == key]
        hint = typing.get_type_hints(cls)[name]
        while arguments := typing.get_args(hint):
            hint = [option for option in arguments if option is not type(None)][-1]
        cls = hint
    return cls


def assert_round_trips(cls, data):
    instance = cls.from_dict(data)
    assert instance.to_dict() == data
    for again in cls.from_json(instance.to_json()), cls.from_yaml(instance.to_yaml()):
        assert again.to_dict() == data
        assert again == instance
