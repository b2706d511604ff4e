"""`kubetypes generate`, with and without `--check`."""

from collections.abc import Sequence
from pathlib import Path

from ..config.package import Package
from ..errors import DamagedFile
from ..features import ABOUT_MODULE
from ..graph import OBJECT_META
from ..lock import SchemaSet, read_lock
from ..normalise import REVISION
from ..progress import notify
from ..render.runtime_files import is_optional
from ..report import counted
from ..schemas.resolve import resolve
from .build import Build, build, find_core, stale_files, write


def generate(
    packages: Sequence[Package],
    *,
    check: bool = False,
    force: bool = False,
    update_pins: bool = False,
) -> tuple[list[str], list[Path]]:
    """The lines to print, and the files that `check` finds stale."""
    builds: list[Build] = []
    notes: list[str] = []
    hints: list[str] = []
    for package in sorted(packages, key=lambda package: bool(package.core)):
        core = find_core(package, builds)
        try:
            old = read_lock(package.lock) if package.lock.is_file() else None
        except DamagedFile as error:
            if check:
                return [str(error)], [package.lock]
            if not force:
                raise
            old = None
        new = resolve(old, package, core=core and core.lock, update_pins=update_pins)
        builds.append(build(package, new, core))
        hints += filter(None, [_how_to_get_docstrings(package, new)])
        if old and (note := _about_bindings(package, old, new, rebound=update_pins)):
            notes.append(note)
    if not check:
        plans = write(builds, force=force)
        if hints:
            notify(hints[0])
        for note in filter(None, map(_how_much_is_optional, builds)):
            notify(note)
        changes = [_changes(len(plan.writes), len(plan.removals)) for plan in plans]
    elif stale := stale_files(builds):
        return [], stale
    else:
        changes = ["up to date"] * len(builds)
    lines = [
        f"{built.package.output}: {built.summary}; {change}"
        for built, change in zip(builds, changes, strict=True)
    ]
    return [*notes, *lines], []


def _how_much_is_optional(built: Build) -> str:
    """Empty unless the package was cut to some types, and left with every feature."""
    package = built.package
    if package.features is not None or not (package.include or package.output_include):
        return ""
    sizes = {
        p: text.count("\n") for p, text in built.files.items() if p.endswith(".py")
    }
    has_kinds = OBJECT_META in built.files[ABOUT_MODULE]
    optional = sum(n for p, n in sizes.items() if is_optional(p, has_kinds=has_kinds))
    if not optional or package.target != "dataclass":
        return ""
    remedy = (
        "--features" if package.holds_its_lock else f"`features` in {package.config}"
    )
    return (
        f"{optional:,} of the {sum(sizes.values()):,} lines in {package.output} are"
        f" optional; name what you use with {remedy}"
    )


def _how_to_get_docstrings(package: Package, lock: SchemaSet) -> str:
    """Empty if the package already has upstream's docstrings."""
    built_in = [struct for struct in lock.graph.values() if not struct.home]
    built_in = [] if package.core else built_in
    if package.descriptions and any(struct.description for struct in built_in):
        return ""
    flags, settings = [], []
    if built_in and not package.kubernetes:
        flags.append(f"--kubernetes {lock.release}")
        settings.append(f'kubernetes = "{lock.release}"')
    if not package.descriptions:
        flags.append("--descriptions")
        settings.append("descriptions = true")
    if not flags:
        return ""
    if package.holds_its_lock:
        remedy = f"pass {' '.join(flags)}"
    elif flags == ["--descriptions"]:
        remedy = f"pass --descriptions, or set descriptions = true in {package.config}"
    else:
        remedy = f"set {' and '.join(settings)} in {package.config}"
    return f"upstream's docstrings are left out; to get them, {remedy}"


def _about_bindings(
    package: Package, old: SchemaSet, new: SchemaSet, *, rebound: bool
) -> str:
    """Lists what renewing the bindings changed, or says that they can be renewed."""
    is_current = old.revision == REVISION
    if (is_current and not rebound) or not any(s.home for s in new.graph.values()):
        return ""
    if new.revision != REVISION:
        return (
            f"{package.lock} keeps the bindings of another version of kubetypes; a bump"
            " or --update-pins renews them, and lists the changes"
        )
    from ..report.changes import Sort
    from ..report.formats import as_text
    from .diff import changes_between

    report = changes_between(old, new)
    sorts = {change.difference.sort for change in report.changes}
    if is_current and Sort.BINDING_CHANGED not in sorts:
        return ""
    return f"{package.lock} has renewed its bindings.\n{as_text(report)}\n"


def _changes(written: int, removed: int) -> str:
    if not written + removed:
        return "up to date"
    text = f"{counted(written, 'file')} written"
    return f"{text}, {removed} removed" if removed else text
