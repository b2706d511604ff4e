"""`python -m benchmarks [SECTION...]` prints each section as a Markdown table."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import commands, conversion, generation, manifests, operations
from benchmarks.workspace import Workspace
from tests.support.upstream import MIRROR

SECTIONS = {
    "generation": generation.measure,
    "scale": generation.measure_scale,
    "catalog": generation.measure_catalog,
    "conversion": conversion.measure,
    "released": conversion.measure_against_released,
    "other-inputs": conversion.measure_other_inputs,
    "other-libraries": conversion.measure_other_libraries,
    "protobuf": conversion.measure_protobuf,
    "manifests": manifests.measure,
    "checks": manifests.measure_checks,
    "operations": operations.measure,
    "small-calls": operations.measure_small,
    "commands": commands.measure,
}


def main(names: list[str]) -> None:
    if not SECTIONS.keys() >= set(names):
        sys.exit(f"the sections are {', '.join(SECTIONS)}")
    if not MIRROR.is_dir():
        sys.exit(f"{MIRROR} is missing; set KUBETYPES_SHARED to upstream's files")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # Children inherit it.
    print("Python", platform.python_version(), platform.machine(), "on one core")
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        for name in names or SECTIONS:
            print(f"\n## {name}\n", flush=True)
            for number, row in enumerate(SECTIONS[name](workspace)):
                print("|", " | ".join(row), "|", flush=True)
                if number == 0:
                    print("|" + "---|" * len(row))


if __name__ == "__main__":
    main(sys.argv[1:])
