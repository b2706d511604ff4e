"""The commands that read manifests, with `validate` beside kubernetes-validate."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import write_manifests
from benchmarks.timing import Row, duration, ratio, time_calls, time_processes
from benchmarks.workspace import KUBETYPES, Workspace
from kubetypes.readers.go_types import GoTypes
from tests.support.generating import REPO
from tests.support.upstream import CNPG, MIRROR, OPERATORS

_PEER = (Path(sys.executable).parent / "kubernetes-validate", "--quiet", "--strict")


def measure(workspace: Workspace) -> Iterator[Row]:
    workspace.generate("ours")
    yield "manifests", "`validate`", "kubernetes-validate", "ratio", "`convert`"
    for count in 4, 200, 2000, 20_000:
        folder = write_manifests(workspace.folder / f"manifests{count}", count)
        commands: dict[str, list[object]] = {"ours": [*KUBETYPES, "validate", folder]}
        if count <= 200:
            commands["peer"] = [*_PEER, "-k", "1.36", *folder.iterdir()]
        if count <= 2000:
            commands["convert"] = [*KUBETYPES, "convert", folder, "--from", "ours"]
        costs = time_processes(commands, workspace.folder, 7 if count <= 200 else 1)
        times = {name: duration(cost.seconds) for name, cost in costs.items()}
        peer = costs.get("peer")
        speed = ratio(peer.seconds, costs["ours"].seconds) if peer else ""
        others = times.get("peer", ""), speed, times.get("convert", "")
        yield f"{count:,}", times["ours"], *others


def measure_checks(workspace: Workspace) -> Iterator[Row]:
    """Checking CRDs as a whole process, and reading Go's types in this one."""
    definitions = {
        "one small CRD": REPO / "examples/cache-operator/crd.yaml",
        "CloudNativePG's CRDs": CNPG / "v1.30.0/config/crd/bases",
        "nine operators' CRDs and examples": OPERATORS,
    }
    yield "job", "size", "time"
    for name, path in definitions.items():
        # The examples hold real mistakes, so status 1 is no failure here.
        command = ["sh", "-c", '"$@"; [ $? -le 1 ]', "-", *KUBETYPES, "validate", path]
        cost = time_processes({name: command}, workspace.folder, 3)[name]
        size = sum(f.stat().st_size for f in [*path.rglob("*.yaml")] or [path])
        yield f"`validate` of {name}", f"{size / 1000:,.0f} kB", duration(cost.seconds)
    for name, pattern in ("one group", "apps/v1/types.go"), ("1.37", "**/types.go"):
        paths = MIRROR.glob(f"kubernetes/*/v0.37.0/{pattern}")
        files = {str(path): path.read_bytes() for path in paths}
        seconds = time_calls({name: partial(_go_facts, files)}, rounds=5)[name]
        size = sum(map(len, files.values()))
        yield f"the Go types of {name}", f"{size / 1000:,.0f} kB", duration(seconds)


def _go_facts(files: dict[str, bytes]) -> object:
    return GoTypes(files).structs()
