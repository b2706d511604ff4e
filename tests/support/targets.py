"""Reads and writes JSON with each target's own library, by its plainest calls."""

import json
import subprocess
import sys

import msgspec

from tests.support.generating import module_of

TARGETS = ["pydantic", "msgspec", "typeddict"]
CODECS = ["pydantic", "msgspec"]


def read(cls, data):
    if issubclass(cls, msgspec.Struct):
        return msgspec.json.decode(json.dumps(data), type=cls)
    return cls.model_validate(data)


def written(model):
    if isinstance(model, msgspec.Struct):
        return json.loads(msgspec.json.encode(model))
    return model.model_dump()


def assert_round_trip(cls, data):
    """Compares as text, since 2 == 2.0 and 1 == True."""
    model = read(cls, data)
    if isinstance(model, msgspec.Struct):
        others = [msgspec.to_builtins(msgspec.convert(data, cls))]
    else:
        others = [
            model.model_dump(by_alias=True, exclude_unset=True),
            json.loads(cls.model_validate_json(json.dumps(data)).model_dump_json()),
        ]
    for result in (written(model), *others):
        assert result == data
        assert json.dumps(result, sort_keys=True) == json.dumps(data, sort_keys=True)


def assert_passes(*command, cwd):
    done = subprocess.run(
        [sys.executable, "-m", *map(str, command)],
        cwd=cwd,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def kinds_in(package, folder):
    """From each API version and kind to its class."""
    modules = [
        module_of(package, f"{path.parent.name}.{path.stem}")
        for path in sorted(folder.glob("[!_]*/[!_]*.py"))
    ]
    return {
        (cls.API_VERSION, cls.KIND): cls
        for module in modules
        for cls in vars(module).values()
        if isinstance(cls, type) and "KIND" in vars(cls)
    }
