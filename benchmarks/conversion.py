"""Reading, copying and writing, beside lightkube, the official client and protobuf."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from benchmarks.inputs import PODS_JSON, PODS_PROTOBUF, clusters, pods
from benchmarks.timing import Row, duration, in_turns, ratio, time_calls, time_processes
from benchmarks.worker import MEMORY, ON_BUILT_OBJECTS, OPERATIONS, Worker, touched
from benchmarks.workspace import RELEASED, Workspace

_OURS = {"standard library": "ours", "`--json msgspec`": "ours_json_msgspec"}
_OTHERS = {
    "`--json orjson`": "ours_orjson",
    "`--target msgspec`": "ours_msgspec",
    "`--target pydantic`": "ours_pydantic",
}
_LIGHTKUBE = {"lightkube": "lightkube.models.core_v1"}
_OFFICIAL = {"official client": "kubernetes.client"}
_SCRIPT = """
import copy
from {module} import PodList
{setup}
pods = copy.deepcopy(read(open({path!r}, "rb").read()))
for pod in pods.items:
    pod.metadata.labels["edited"] = "yes"
write(pods)
"""
_WITH_METHODS = "read, write = PodList.from_json, PodList.to_json"
_WITH_MSGSPEC = (
    "from msgspec.json import Decoder, encode as write; read = Decoder(PodList).decode"
)


def measure(workspace: Workspace) -> Iterator[Row]:
    """A server's list of 200 pods."""
    modules = _modules(workspace, _OURS, "core.v1") | _LIGHTKUBE
    yield "operation", *modules
    imports = {
        name: [sys.executable, "-c", f"from {module} import Pod"]
        for name, module in modules.items()
    }
    scripts = {}
    for name, module in modules.items():
        setup = _WITH_METHODS if name in _OURS else _WITH_MSGSPEC
        script = _SCRIPT.format(module=module, setup=setup, path=str(PODS_JSON))
        scripts[name] = [sys.executable, "-c", script]
    for job, commands in ("imports `Pod`", imports), ("does the whole job", scripts):
        costs = time_processes(commands, workspace.folder, rounds=15)
        yield _row(f"a process that {job}", {n: c.seconds for n, c in costs.items()})
    yield from _rows(workspace, modules, "PodList", pods(), OPERATIONS, memory=True)


def measure_against_released(workspace: Workspace) -> Iterator[Row]:
    """Built objects, beside the same package from 0.2.0."""
    cluster = max(clusters(100), key=lambda cluster: len(str(cluster)))
    inputs = (
        ("core.v1", "PodList", pods(), [OPERATIONS[n] for n in (5, 6, 9)]),
        ("postgresql_cnpg_io.v1", "Cluster", cluster, ON_BUILT_OBJECTS),
    )
    yield "JSON library", "operation", "now", RELEASED
    for library, package in _OURS.items():
        workspace.generate(package)
        packages = {"now": package, RELEASED: workspace.generate_as_released(package)}
        for module, cls, data, operations in inputs:
            modules = {name: f"{each}.{module}" for name, each in packages.items()}
            for row in _rows(workspace, modules, cls, data, operations):
                yield library, *row


def measure_other_inputs(workspace: Workspace) -> Iterator[Row]:
    modules = _modules(workspace, _OURS, "core.v1") | _LIGHTKUBE
    bare = pods()
    for pod in bare["items"]:
        del pod["metadata"]["managedFields"]
    secret = {"metadata": {"name": "a", "labels": {"b": "c"}}, "data": {"d": "ZQ=="}}
    custom = _modules(workspace, _OURS, "postgresql_cnpg_io.v1")
    yield "input", "operation", *modules
    for title, libraries, cls, data in (
        ("200 pods with no managed fields", modules, "PodList", bare),
        ("200 Clusters", custom, "ClusterList", {"items": clusters(200)}),
        ("one small Secret", modules, "Secret", secret),
    ):
        operations = [OPERATIONS[n] for n in (0, 1, 3, 5)]
        for row in _rows(workspace, libraries, cls, data, operations):
            yield title, *row, *[""] * (len(modules) - len(libraries))


def measure_other_libraries(workspace: Workspace) -> Iterator[Row]:
    modules = _modules(workspace, _OTHERS, "core.v1") | _OFFICIAL | _LIGHTKUBE
    yield "operation", *modules
    yield from _rows(workspace, modules, "PodList", pods(), OPERATIONS[:4], rounds=5)


def measure_protobuf(workspace: Workspace) -> Iterator[Row]:
    from google.protobuf.json_format import MessageToDict, ParseDict

    from tests.support.google_protobuf import message_class, open_envelope

    protobuf, body = workspace.module("ours.protobuf"), PODS_PROTOBUF.read_bytes()
    message, raw = message_class("io.k8s.api.core.v1.PodList"), open_envelope(body).raw

    def theirs() -> Any:
        return MessageToDict(message.FromString(raw))

    def row(operation: str, *calls: Any) -> Row:
        ours, google = time_calls(dict(zip("ab", calls, strict=True))).values()
        return operation, duration(ours), duration(google), ratio(google, ours)

    yield "200 pods", "kubetypes", "Google's `protobuf`, to and from dicts", "ratio"
    yield row("read", lambda: protobuf.loads(body), theirs)
    yield row(
        "read, then touch every field", lambda: touched(protobuf.loads(body)), theirs
    )
    built, data = touched(protobuf.loads(body)), theirs()
    yield row(
        "write after touching every field",
        lambda: protobuf.dumps(built),
        lambda: ParseDict(data, message()).SerializeToString(),
    )


def _modules(workspace: Workspace, packages: Mapping[str, str], module: str) -> Any:
    for package in packages.values():
        workspace.generate(package)
    return {name: f"{package}.{module}" for name, package in packages.items()}


def _rows(
    workspace: Workspace,
    modules: Mapping[str, str],
    cls: str,
    data: object,
    operations: Sequence[str],
    *,
    rounds: int = 15,
    memory: bool = False,
) -> Iterator[Row]:
    path = workspace.folder / "input.json"
    path.write_text(
        json.dumps(data, separators=(",", ":"), ensure_ascii=False), "utf-8"
    )
    with ExitStack() as stack:
        workers = {}
        for name, module in modules.items():
            own_name = f"V1{cls}" if name in _OFFICIAL else cls
            worker = Worker(module, own_name, path, workspace.folder)
            workers[name] = stack.enter_context(worker)
        for operation in operations:
            samplers = {name: partial(w.ask, operation) for name, w in workers.items()}
            yield _row(operation, in_turns(samplers, rounds))
        if memory:
            sizes = (f"{w.ask(MEMORY) / 1024:.0f} kB" for w in workers.values())
            yield "memory for one pod, all touched", *sizes


def _row(operation: str, seconds: dict[str, float]) -> Row:
    """Each time, with its ratio to the rival's."""
    peer = seconds.get("lightkube") or seconds.get(RELEASED)
    return operation, *(
        duration(time) + (f" ({ratio(peer, time)})" if peer and time != peer else "")
        for time in seconds.values()
    )
