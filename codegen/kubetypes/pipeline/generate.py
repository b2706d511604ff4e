"""`kubetypes generate`, with and without `--check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.package import Package
from ..progress import Progress
from .build import build, stale_files, write
from .resolve import resolve


class Outcome(NamedTuple):
    summaries: list[str]
    stale: list[Path]


def generate(
    packages: Sequence[Package],
    progress: Progress,
    *,
    check: bool = False,
    force: bool = False,
    update_pins: bool = False,
) -> Outcome:
    builds = []
    for package in packages:
        lock = resolve(
            package, progress, update_pins=update_pins, lenient=force or check
        )
        builds.append(build(package, lock, progress))
    if not check:
        plans = write(builds, force=force)
        changes = [_changes(len(plan.writes), len(plan.removals)) for plan in plans]
    elif stale := stale_files(builds):
        return Outcome([], stale)
    else:
        changes = ["up to date"] * len(builds)
    lines = [
        f"{built.package.output}: {built.summary}; {change}"
        for built, change in zip(builds, changes, strict=True)
    ]
    return Outcome(lines, [])


def _changes(written: int, removed: int) -> str:
    if not written + removed:
        return "up to date"
    text = f"{written} file{'s' * (written != 1)} written"
    return f"{text}, {removed} removed" if removed else text
