"""The other commands and targets, first calls, and mypy, each as a whole process."""

import json
import shutil
import sys
from collections.abc import Iterator

from benchmarks.inputs import pods, write_manifests
from benchmarks.timing import Row, duration, time_processes
from benchmarks.workspace import EVERYTHING, KUBETYPES, Workspace
from tests.support.generating import REPO, write_yaml
from tests.support.schemas import crd, obj
from tests.support.upstream import OPERATORS, cnpg_release

_FIRST_CALLS = (
    "pass",
    "k8s.from_json(text).to_json()",
    "k8s.from_json(text).to_yaml()",
    "k8s.validate(k8s.from_json(text))",
    "k8s.drift(k8s.from_json(text), k8s.from_json(text))",
    "k8s.protobuf.dumps(k8s.from_json(text))",
)
_USER_SCRIPT = """
from ours.apps.v1 import Deployment
from ours.postgresql_cnpg_io.v1 import Cluster
print(Cluster.from_yaml("").spec.instances, Deployment().get_spec().replicas)
"""


def measure(workspace: Workspace) -> Iterator[Row]:
    folder, outputs = workspace.folder, workspace.folder / "outputs"
    workspace.generate("ours")
    pod = pods()["items"][0] | {"apiVersion": "v1", "kind": "Pod"}
    opening = (
        f"import ours as k8s; from ours.core.v1 import Pod; text = {json.dumps(pod)!r}"
    )
    (folder / "script.py").write_text(_USER_SCRIPT)
    mypy = [sys.executable, "-m", "mypy", "--strict", "script.py", "--cache-dir"]
    affinity = obj({"affinity": {"$ref": "core.v1.Affinity"}})
    own_crd = write_yaml(folder / "own-crd.yaml", crd(affinity))
    config = ("--config", REPO / "kubetypes.toml")

    commands: dict[str, list[object]] = {
        f"import `Pod`, then `{call}`": [sys.executable, "-c", f"{opening}; {call}"]
        for call in _FIRST_CALLS
    }
    commands |= {
        "`explain Cluster.spec.affinity`": [
            *KUBETYPES,
            "explain",
            "Cluster.spec.affinity",
            *config,
        ],
        "`diff` of CloudNativePG 1.24.0 and 1.30.0": [
            *KUBETYPES,
            "diff",
            cnpg_release("1.24.0"),
            cnpg_release("1.30.0"),
        ],
        "`diff` of Kubernetes 1.30.0 and 1.36.0": [
            *KUBETYPES,
            "diff",
            "1.30.0",
            "1.36.0",
        ],
        "`bump --against` 200 manifests": [
            *(*KUBETYPES, "bump", "cnpg", "1.29.0", "--dry-run", *config, "--against"),
            write_manifests(folder / "against", 200),
        ],
        "`crd` of one that refers to `Affinity`": [*KUBETYPES, "crd", own_crd],
        "`generate` of nine operators' 64 CRDs": [
            *KUBETYPES,
            "generate",
            OPERATORS,
            "-o",
            outputs / "operators",
        ],
        "`mypy` on a script, cold": [*mypy, outputs / "mypy"],
        "`mypy` on a script, warm": [*mypy, folder / "mypy"],
    }
    for target in "pydantic", "msgspec", "typeddict":
        options = ["--target", target, "-o", outputs / target]
        commands[f"`generate --target {target}`"] = [*KUBETYPES, *EVERYTHING, *options]

    yield "process", "time", "memory"
    costs = time_processes(
        commands, folder, 3, lambda: shutil.rmtree(outputs, ignore_errors=True)
    )
    for name, cost in costs.items():
        yield name, duration(cost.seconds), f"{cost.megabytes:.0f} MB"
