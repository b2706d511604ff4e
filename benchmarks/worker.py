"""One library in a process of its own, so that no other's heap slows its collector."""

import copy
import dataclasses
import gc
import json
import operator
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.building import builder
from benchmarks.timing import Batch

OPERATIONS = (
    "JSON to objects",
    "objects to JSON",
    "`copy.deepcopy`",
    "read, copy, edit one field of each, write",
    "read, then get each name",
    "read, then touch every field",
    "write after touching every field",
    "dict to objects",
    "objects to dict",
    "build 200 Deployments, write JSON",
    "build 200 Deployments, write YAML",
)
ON_BUILT_OBJECTS = ("`to_dict`", "`==`", "`merge_from`")
"""Only for a generated package."""
MEMORY = "memory"


class Worker(subprocess.Popen[str]):
    def __init__(self, module: str, cls: str, path: Path, folder: Path) -> None:
        command = [sys.executable, "-m", __name__, module, cls, str(path)]
        pipe = subprocess.PIPE
        super().__init__(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)

    def ask(self, question: str) -> float:
        """One sample of an operation in seconds, or the bytes that an object takes."""
        assert self.stdin and self.stdout
        print(question, file=self.stdin, flush=True)
        return float(self.stdout.readline())


class _Codec(NamedTuple):
    from_json: Callable[[str], Any]
    from_dict: Callable[[Any], Any]
    to_dict: Callable[[Any], Any]
    to_json: Callable[[Any], Any]


def _codec(cls: Any) -> _Codec:
    """Each library's quickest way."""
    if hasattr(cls, "model_dump"):
        # The official client's models need options that ours set themselves.
        is_official = cls.__module__.startswith("kubernetes.")
        wire = {"by_alias": True, "exclude_none": True} if is_official else {}
        dump = partial(cls.model_dump, mode="json", **wire)
        dump_json = partial(cls.model_dump_json, **wire)
        return _Codec(cls.model_validate_json, cls.model_validate, dump, dump_json)
    if hasattr(cls, "__struct_fields__"):
        import msgspec

        decode = msgspec.json.Decoder(cls).decode
        convert = partial(msgspec.convert, type=cls)
        return _Codec(decode, convert, msgspec.to_builtins, msgspec.json.encode)
    return _Codec(cls.from_json, cls.from_dict, cls.to_dict, cls.to_json)


@cache
def _field_names(cls: Any) -> tuple[str, ...]:
    if dataclasses.is_dataclass(cls):
        return tuple(field.name for field in dataclasses.fields(cls))
    return (*getattr(cls, "__struct_fields__", ()), *getattr(cls, "model_fields", ()))


def touched(value: Any) -> Any:
    """The same value, after each field in it has been read."""
    if type(value) is list:
        for item in value:
            touched(item)
    else:
        for name in _field_names(type(value)):
            if (part := getattr(value, name)) is not None and type(part) is not str:
                touched(part)
    return value


def _each(document: Any) -> list[Any]:
    return getattr(document, "items", None) or [document]


def _edit(codec: _Codec, text: str) -> Any:
    document = copy.deepcopy(codec.from_json(text))
    for item in _each(document):
        item.metadata.namespace = "edited"
    return codec.to_json(document)


def _bytes_an_object(codec: _Codec, text: str) -> float:
    tracemalloc.start()
    document = touched(codec.from_json(text))
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(_each(document))


def _call(
    operation: str, module: str, codec: _Codec, text: str
) -> Callable[[], object]:
    read = partial(codec.from_json, text)
    makers: tuple[Callable[[], Callable[[], object]], ...] = (
        lambda: read,
        lambda: partial(codec.to_json, read()),
        lambda: partial(copy.deepcopy, read()),
        lambda: partial(_edit, codec, text),
        lambda: lambda: [item.metadata.name for item in _each(read())],
        lambda: lambda: touched(read()),
        lambda: partial(codec.to_json, touched(read())),
        lambda: partial(codec.from_dict, json.loads(text)),
        lambda: partial(codec.to_dict, read()),
        lambda: builder(module, as_yaml=False),
        lambda: builder(module, as_yaml=True),
        lambda: touched(read()).to_dict,
        lambda: partial(operator.eq, touched(read()), touched(read())),
        lambda: partial(
            sys.modules[module.partition(".")[0]].merge_from,
            touched(read()),
            touched(read()),
        ),
    )
    return makers[(OPERATIONS + ON_BUILT_OBJECTS).index(operation)]()


def _serve(module: str, cls: str, path: str) -> None:
    codec = _codec(getattr(import_module(module), cls))
    text = Path(path).read_text("utf-8")
    # Only the latest operation's input is kept, since the collector scans them all.
    batch = lru_cache(1)(lambda operation: Batch(_call(operation, module, codec, text)))
    for question in map(str.strip, sys.stdin):
        is_size = question == MEMORY
        print(
            _bytes_an_object(codec, text) if is_size else batch(question)(), flush=True
        )


if __name__ == "__main__":
    _serve(*sys.argv[1:])
