"""Medians of calls and of whole processes. Rivals take turns, to share the noise."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Row = Sequence[str]

# A child's peak memory starts at its parent's, so a small process starts each one.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def time_calls(
    calls: Mapping[str, Callable[[], object]], rounds: int = 15
) -> dict[str, float]:
    return in_turns({name: Batch(call) for name, call in calls.items()}, rounds)


def in_turns(
    samplers: Mapping[str, Callable[[], float]], rounds: int
) -> dict[str, float]:
    samples = [
        {name: sample() for name, sample in samplers.items()} for _ in range(rounds)
    ]
    return {name: median(found[name] for found in samples) for name in samplers}


class Batch:
    """Gives the seconds that a call takes, repeating one that is too quick to time."""

    def __init__(self, call: Callable[[], object], seconds: float = 0.005) -> None:
        self.call, self.repeats = call, 1
        self()
        while self() * self.repeats < seconds:
            self.repeats *= 10

    def __call__(self) -> float:
        # The collector stays on, but each sample starts with it in the same state.
        gc.collect()
        start = time.perf_counter()
        for _ in range(self.repeats):
            # As in a program, the result lives on while more is allocated. That sets
            # off any collection that the call put off.
            _kept = self.call(), set()
        return (time.perf_counter() - start) / self.repeats


def time_processes(
    commands: Mapping[str, Sequence[object]],
    folder: Path,
    rounds: int = 7,
    before_round: Callable[[], object] = lambda: None,
) -> dict[str, Cost]:
    """The first round is not counted: it compiles each program's bytecode."""
    samples: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds + 1):
        before_round()
        for name, command in commands.items():
            samples[name].append(time_process(command, folder))
    return {
        name: Cost(*map(median, zip(*costs[1:], strict=True)))
        for name, costs in samples.items()
    }


def time_process(command: Sequence[object], folder: Path) -> Cost:
    environment = {
        k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"
    }
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    result = subprocess.run(
        launch, cwd=folder, env=environment, capture_output=True, text=True
    )
    if result.returncode:
        sys.exit(f"{command} failed:\n{result.stderr}")
    return Cost(*map(float, result.stdout.split()))


def duration(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def ratio(theirs: float, ours: float) -> str:
    return f"{theirs / ours:,.1f}x" if theirs >= ours else f"{theirs / ours:.2f}x"
