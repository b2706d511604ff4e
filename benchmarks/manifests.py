"""The commands that read manifests, with `validate` beside kubernetes-validate."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import write_manifests
from benchmarks.timing import Row, duration, ratio, time_processes
from benchmarks.workspace import KUBETYPES, Workspace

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
