"""One library in a process of its own, so that no other's heap slows its collector."""

import copy
import gc
import json
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from .timing import Batch

OPERATIONS = (
    "JSON to objects",
    "dict to objects",
    "objects to dict",
    "objects to JSON",
    "`copy.deepcopy`",
)
MEMORY = "memory"


class Worker(subprocess.Popen[str]):
    def __init__(self, module: str, folder: Path) -> None:
        from .workspace import PODS_JSON

        command = [sys.executable, "-m", __name__, module, str(PODS_JSON)]
        pipe = subprocess.PIPE
        super().__init__(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)

    def ask(self, question: str) -> float:
        """One sample of an operation in seconds, or the bytes that a pod takes."""
        assert self.stdin and self.stdout
        print(question, file=self.stdin, flush=True)
        return float(self.stdout.readline())


class _Codec(NamedTuple):
    from_json: Callable[[str], Any]
    from_dict: Callable[[Any], Any]
    to_dict: Callable[[Any], Any]
    to_json: Callable[[Any], Any]


def _codec(module: Any) -> _Codec:
    if hasattr(module, "ApiClient"):
        client = module.ApiClient()
        return _Codec(
            lambda text: client.deserialize(text, "V1PodList", "application/json"),
            module.V1PodList.from_dict,
            client.sanitize_for_serialization,
            lambda pods: json.dumps(client.sanitize_for_serialization(pods)),
        )
    cls = getattr(module, "V1PodList", None) or module.PodList
    if cls.__name__ == "V1PodList":
        wire = {"by_alias": True, "exclude_none": True}
        dump, dump_json = partial(cls.model_dump, mode="json", **wire), partial(
            cls.model_dump_json, **wire
        )
        return _Codec(cls.model_validate_json, cls.model_validate, dump, dump_json)
    if hasattr(cls, "model_dump"):
        return _Codec(
            cls.model_validate_json,
            cls.model_validate,
            cls.model_dump,
            cls.model_dump_json,
        )
    if hasattr(cls, "__struct_fields__"):
        import msgspec

        decode, convert = msgspec.json.Decoder(cls).decode, partial(
            msgspec.convert, type=cls
        )
        return _Codec(decode, convert, msgspec.to_builtins, msgspec.json.encode)
    return _Codec(cls.from_json, cls.from_dict, cls.to_dict, cls.to_json)


def _bytes_a_pod(codec: _Codec, text: str) -> float:
    tracemalloc.start()
    pods = codec.from_json(text)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(pods.items)


def _serve(module: str, path: str) -> None:
    codec, text = _codec(import_module(module)), Path(path).read_text("utf-8")
    pods = codec.from_json(text)
    inputs = text, json.loads(text), pods, pods, pods
    calls = dict(
        zip(OPERATIONS, map(partial, (*codec, copy.deepcopy), inputs), strict=True)
    )
    batch = cache(lambda operation: Batch(calls[operation]))
    for question in map(str.strip, sys.stdin):
        answer = _bytes_a_pod(codec, text) if question == MEMORY else batch(question)()
        print(answer, flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
