"""Generation as a whole process, beside datamodel-code-generator."""

import json
import shutil
import sys
import tarfile
from collections import Counter
from collections.abc import Iterator
from os.path import getsize
from pathlib import Path

from benchmarks.provider import write_provider
from benchmarks.timing import Cost, Row, duration, ratio, time_process, time_processes
from benchmarks.workspace import EVERYTHING, KUBETYPES, Workspace
from kubetypes.sources.documents import parse
from tests.support.generating import REPO
from tests.support.upstream import SHARED, cnpg_release, swagger

_PEER = (
    *(sys.executable, "-m", "datamodel_code_generator"),
    *(
        "--input-file-type",
        "jsonschema",
        "--output-model-type",
        "dataclasses.dataclass",
    ),
    *("--formatters", "builtin", "--snake-case-field"),
    *("--use-schema-description", "--use-field-description"),
)


def measure(workspace: Workspace) -> Iterator[Row]:
    folder = workspace.folder
    outputs = folder / "outputs"

    def start_afresh() -> None:
        for stale in outputs, workspace.cache:
            shutil.rmtree(stale, ignore_errors=True)
        outputs.mkdir()

    older = "generate", cnpg_release("1.29.0"), "--kubernetes", "1.35.0"
    cold = time_processes(
        {
            "ours": [*KUBETYPES, *EVERYTHING, "-o", outputs / "ours"],
            "older": [*KUBETYPES, *older, "-o", outputs / "older"],
            "kubernetes": [
                *_PEER,
                "--input",
                swagger("1.36.0"),
                "--output",
                outputs / "k",
            ],
            "cnpg": [
                *_PEER,
                "--input",
                _cnpg_schemas(folder),
                "--output",
                outputs / "c.py",
            ],
        },
        folder,
        before_round=start_afresh,
    )
    halves = cold["kubernetes"], cold["cnpg"]
    peer = Cost(
        sum(half.seconds for half in halves), max(half.megabytes for half in halves)
    )

    def row(job: str, cost: Cost, *, compared: bool = True) -> Row:
        speed = ratio(peer.seconds, cost.seconds) if compared else ""
        return job, duration(cost.seconds), f"{cost.megabytes:.0f} MB", speed

    yield "job", "time", "memory", "against the peer"
    yield row(
        "datamodel-code-generator: Kubernetes, then CloudNativePG", peer, compared=False
    )
    yield row("kubetypes: both, with no lock, cache or earlier output", cold["ours"])
    yield row("the same for 1.35.0 and 1.29.0, which runs protoc", cold["older"])

    check = {"`generate --check` in this repo": [*KUBETYPES, "generate", "--check"]}
    for job, cost in time_processes(check, REPO, before_round=start_afresh).items():
        yield row(job, cost, compared=False)

    small = REPO / "tests/golden/shared.yaml"
    quick = {
        "`python -c pass`": [sys.executable, "-c", "pass"],
        "`--help`": [*KUBETYPES, "--help"],
        "one small CRD with `--include`": [
            *KUBETYPES,
            "generate",
            small,
            "--include=Ferry",
            "-o",
            outputs / "small",
        ],
    }
    for job, cost in time_processes(quick, folder, 15, start_afresh).items():
        yield row(job, cost, compared=False)


def _cnpg_schemas(folder: Path) -> Path:
    """The peer cannot read a CRD, so it gets the schemas, extracted beforehand."""
    specs = [
        crd.data["spec"] for crd in parse(cnpg_release("1.30.0").read_bytes(), "cnpg")
    ]
    definitions = {
        spec["names"]["kind"]: spec["versions"][0]["schema"]["openAPIV3Schema"]
        for spec in specs
    }
    path = folder / "cnpg-schemas.json"
    path.write_text(json.dumps({"definitions": definitions}))
    return path


def measure_scale(workspace: Workspace) -> Iterator[Row]:
    output, counts = workspace.folder / "provider", (0, 100, 1000)
    commands = {}
    for count in counts:
        crds = workspace.folder / f"crds{count}"
        write_provider(crds, count)
        sources = [crds] if count else []
        commands[str(count)] = [
            *KUBETYPES,
            "generate",
            *sources,
            "-o",
            output / str(count),
        ]
    costs = time_processes(
        commands, workspace.folder, 3, lambda: shutil.rmtree(output, ignore_errors=True)
    )
    yield "CRDs", "time", "memory", "time a CRD", "memory a CRD", "less the base"
    for count in counts:
        cost, base = costs[str(count)], costs["0"]
        shares = ["", "", ""]
        if count:
            extra = Cost(
                *(
                    (total - fixed) / count
                    for total, fixed in zip(cost, base, strict=True)
                )
            )
            shares = [
                duration(cost.seconds / count),
                f"{cost.megabytes / count * 1024:.0f} kB",
                f"{duration(extra.seconds)}, {extra.megabytes * 1024:.0f} kB",
            ]
        yield f"{count:,}", duration(cost.seconds), f"{cost.megabytes:.0f} MB", *shares


_FIRST_VALIDATE = """
import json, sys, provider as k8s
k8s.validate(k8s.from_dict(json.loads(sys.argv[1])))
"""


def measure_catalog(workspace: Workspace) -> Iterator[Row]:
    """The CRDs of 164 public projects, and the largest of those projects."""
    folder, catalog = workspace.folder, workspace.folder / "catalog"
    with tarfile.open(SHARED / "catalog.tar.xz") as archive:
        archive.extractall(catalog, filter="data")
    sizes: Counter[Path] = Counter()
    for path in catalog.rglob("*.yaml"):
        sizes[path.parents[2]] += path.stat().st_size
    yield "job", "time", "memory"
    costs = [
        time_process(
            [*KUBETYPES, "generate", project, "-o", folder / "each" / f"p{n}"], folder
        )
        for n, project in enumerate(sizes)
    ]
    total = Cost(sum(c.seconds for c in costs), max(c.megabytes for c in costs))
    largest = max(sizes, key=sizes.__getitem__)
    name = f"{largest.parent.name}/{largest.name} ({sizes[largest] / 2**20:.1f} MB)"
    crd = parse(max(largest.rglob("*.yaml"), key=getsize).read_bytes(), name)[0].data
    version = f"{crd['spec']['group']}/{crd['spec']['versions'][0]['name']}"
    kind = crd["spec"]["names"]["kind"]
    manifest = json.dumps({"apiVersion": version, "kind": kind, "spec": {}})
    jobs = {
        f"`generate` for the largest, {name}": [
            *KUBETYPES,
            "generate",
            largest,
            "-o",
            "provider",
        ],
        "`import` of its largest kind, and a first `validate`": [
            sys.executable,
            "-c",
            _FIRST_VALIDATE,
            manifest,
        ],
    }
    found = {f"`generate` for each of the {len(sizes)} projects": total}
    for job, cost in (found | time_processes(jobs, folder, 3)).items():
        yield job, duration(cost.seconds), f"{cost.megabytes:.0f} MB"
