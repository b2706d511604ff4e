"""Generated code on a list of 200 pods, beside the official client and lightkube."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from .timing import Row, duration, in_turns, ratio, time_calls, time_processes
from .worker import MEMORY, OPERATIONS, Worker
from .workspace import PODS_JSON, PODS_PROTOBUF, Workspace

_MODULES = {
    "ours": "ours.core.v1",
    "with orjson": "ours_orjson.core.v1",
    "msgspec target": "ours_msgspec.core.v1",
    "pydantic target": "ours_pydantic.core.v1",
    "official": "kubernetes.client",
    "its pydantic methods": "kubernetes.client.models",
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


def measure(workspace: Workspace) -> Iterator[Row]:
    for module in _MODULES.values():
        if module.startswith("ours"):
            workspace.generate(module.partition(".")[0])
    yield "operation", *_MODULES, "ours against official", "against lightkube"
    imports = {}
    for name, module in _MODULES.items():
        pod = "V1Pod" if module.startswith("kubernetes") else "Pod"
        imports[name] = [sys.executable, "-c", f"from {module} import {pod}"]
    yield _process_row("process that imports `Pod`", imports, workspace)

    with ExitStack() as stack:
        workers = {
            name: stack.enter_context(Worker(module, workspace.folder))
            for name, module in _MODULES.items()
        }
        for operation in OPERATIONS:
            samplers = {
                name: partial(worker.ask, operation) for name, worker in workers.items()
            }
            yield _row(operation, in_turns(samplers, rounds=15))
        sizes = (f"{worker.ask(MEMORY) / 1024:.0f} kB" for worker in workers.values())
        yield "memory a pod", *sizes, "", ""

    scripts = {
        name: [
            sys.executable,
            "-c",
            _SCRIPT.format(module=_MODULES[name], setup=setup, path=str(PODS_JSON)),
        ]
        for name, setup in _SETUPS.items()
    }
    yield _process_row("script: import, read, copy, edit, write", scripts, workspace)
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
