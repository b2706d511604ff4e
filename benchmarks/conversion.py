"""Generated code on a list of 200 pods, beside the official client and lightkube."""

import copy
import gc
import json
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from .timing import Row, duration, ratio, time_calls, time_processes
from .workspace import PODS_JSON, PODS_PROTOBUF, Workspace

_MODULES = {
    "ours": "ours.core.v1",
    "with orjson": "ours_orjson.core.v1",
    "msgspec target": "ours_msgspec.core.v1",
    "pydantic target": "ours_pydantic.core.v1",
    "official": "kubernetes.client",
    "lightkube": "lightkube.models.core_v1",
}
_SCRIPT = """
import copy
from {module} import PodList
{setup}
pods = copy.deepcopy(read(open({path!r}, "rb").read()))
for pod in pods.items:
    pod.metadata.labels["edited"] = "yes"
write(pods)
"""
_OURS = "read, write = PodList.from_json, PodList.to_json"
_MSGSPEC = (
    "from msgspec.json import Decoder, encode as write; read = Decoder(PodList).decode"
)
_SETUPS = {
    "ours": _OURS,
    "with orjson": _OURS,
    "msgspec target": _MSGSPEC,
    "lightkube": _MSGSPEC,
}


class Codec(NamedTuple):
    from_json: Callable[[str], Any]
    from_dict: Callable[[Any], Any]
    to_dict: Callable[[Any], Any]
    to_json: Callable[[Any], Any]


def measure(workspace: Workspace) -> Iterator[Row]:
    codecs = _codecs(workspace)
    text = PODS_JSON.read_text(encoding="utf-8")
    data = json.loads(text)
    objects = {name: codec.from_json(text) for name, codec in codecs.items()}
    # The peers' modules would otherwise slow every full collection, for all alike.
    gc.freeze()

    yield "operation", *_MODULES, "ours against official", "against lightkube"
    imports = {
        name: [
            sys.executable,
            "-c",
            f"from {module} import {'V1Pod' if name == 'official' else 'Pod'}",
        ]
        for name, module in _MODULES.items()
    }
    yield _process_row("process that imports `Pod`", imports, workspace)
    calls: dict[str, Callable[[str], Callable[[], Any]]] = {
        "JSON to objects": lambda name: partial(codecs[name].from_json, text),
        "dict to objects": lambda name: partial(codecs[name].from_dict, data),
        "objects to dict": lambda name: partial(codecs[name].to_dict, objects[name]),
        "objects to JSON": lambda name: partial(codecs[name].to_json, objects[name]),
        "`copy.deepcopy`": lambda name: partial(copy.deepcopy, objects[name]),
    }
    for operation, call_of in calls.items():
        yield _row(operation, time_calls({name: call_of(name) for name in codecs}))
    scripts = {
        name: [
            sys.executable,
            "-c",
            _SCRIPT.format(module=_MODULES[name], setup=setup, path=str(PODS_JSON)),
        ]
        for name, setup in _SETUPS.items()
    }
    yield _process_row("script: import, read, copy, edit, write", scripts, workspace)
    sizes = [_memory(codec, text) / len(data["items"]) for codec in codecs.values()]
    yield "memory a pod", *(f"{size / 1024:.0f} kB" for size in sizes), "", ""
    yield from _protobuf_rows(workspace)


def _row(operation: str, seconds: dict[str, float]) -> Row:
    times = (duration(seconds[name]) if name in seconds else "" for name in _MODULES)
    peers = (seconds.get("official"), seconds.get("lightkube"))
    return (
        operation,
        *times,
        *(ratio(peer, seconds["ours"]) if peer else "" for peer in peers),
    )


def _process_row(
    operation: str, commands: dict[str, list[str]], workspace: Workspace
) -> Row:
    costs = time_processes(commands, workspace.folder, rounds=15)
    return _row(operation, {name: cost.seconds for name, cost in costs.items()})


def _memory(codec: Codec, text: str) -> int:
    tracemalloc.start()
    kept = codec.from_json(text)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return size


def _codecs(workspace: Workspace) -> dict[str, Codec]:
    import msgspec
    from kubernetes.client import ApiClient, V1PodList
    from lightkube.models.core_v1 import PodList

    def ours(cls: Any) -> Codec:
        return Codec(cls.from_json, cls.from_dict, cls.to_dict, cls.to_json)

    def struct(cls: Any) -> Codec:
        convert = partial(msgspec.convert, type=cls)
        decode = msgspec.json.Decoder(cls).decode
        return Codec(decode, convert, msgspec.to_builtins, msgspec.json.encode)

    def model(cls: Any) -> Codec:
        dump = partial(cls.model_dump, mode="json", exclude_unset=True)
        dump_json = partial(cls.model_dump_json, exclude_unset=True)
        return Codec(cls.model_validate_json, cls.model_validate, dump, dump_json)

    client = ApiClient()
    makers = zip(_MODULES.items(), (ours, ours, struct, model), strict=False)
    return {
        name: make(workspace.module(module).PodList) for (name, module), make in makers
    } | {
        "official": Codec(
            lambda text: client.deserialize(text, "V1PodList", "application/json"),
            V1PodList.from_dict,
            client.sanitize_for_serialization,
            lambda pods: json.dumps(client.sanitize_for_serialization(pods)),
        ),
        "lightkube": struct(PodList),
    }


def _protobuf_rows(workspace: Workspace) -> Iterator[Row]:
    """Google's `protobuf` stands in the official client's column."""
    from google.protobuf.json_format import MessageToDict, ParseDict

    from tests.support.google_protobuf import message_class, open_envelope

    protobuf, body = workspace.module("ours.protobuf"), PODS_PROTOBUF.read_bytes()
    message, raw = message_class("io.k8s.api.core.v1.PodList"), open_envelope(body).raw
    pods, data = protobuf.loads(body), MessageToDict(message.FromString(raw))
    reading = {
        "ours": lambda: protobuf.loads(body),
        "official": lambda: MessageToDict(message.FromString(raw)),
    }
    writing = {
        "ours": lambda: protobuf.dumps(pods),
        "official": lambda: ParseDict(data, message()).SerializeToString(),
    }
    yield _row("protobuf to objects (Google's `protobuf`)", time_calls(reading))
    yield _row("objects to protobuf (Google's `protobuf`)", time_calls(writing))
