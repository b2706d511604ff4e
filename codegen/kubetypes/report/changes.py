"""What a change report holds."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Literal, NamedTuple

from .verdicts import Verdict

Impact = Literal["breaking", "additions", "other"]


class Sort(Enum):
    """The sorts of change, in the order of a report."""

    VERSION_REMOVED = "breaking", "Removed versions"
    KIND_REMOVED = "breaking", "Removed kinds"
    KIND_CHANGED = "breaking", "Changed kinds"
    CLASS_REMOVED = "breaking", "Removed classes"
    CLASS_RENAMED = "breaking", "Renamed classes"
    FIELD_REMOVED = "breaking", "Removed fields"
    FIELD_RENAMED = "breaking", "Renamed fields"
    TYPE_CHANGED = "breaking", "Changed types"
    FIELD_REQUIRED = "breaking", "Newly required fields"
    ENUM_NARROWED = "breaking", "Narrowed enums"
    CONSTRAINT_NARROWED = "breaking", "Narrowed constraints"
    RULE_ADDED = "breaking", "Added rules"
    RULE_CHANGED = "breaking", "Changed rules"
    BINDING_CHANGED = "breaking", "Changed bindings"
    VERSION_ADDED = "additions", "Added versions"
    KIND_ADDED = "additions", "Added kinds"
    CLASS_ADDED = "additions", "Added classes"
    FIELD_ADDED = "additions", "Added fields"
    ENUM_WIDENED = "additions", "Widened enums"
    VERSION_DEPRECATED = "other", "Deprecated versions"
    FIELD_DEPRECATED = "other", "Deprecated fields"
    FIELD_OPTIONAL = "other", "Newly optional fields"
    FIELD_DEFAULTED = "other", "Required fields that the server fills in"
    CONSTRAINT_WIDENED = "other", "Widened constraints"
    RULE_REMOVED = "other", "Removed rules"
    RULE_REWORDED = "other", "Changed messages of rules"
    DEFAULT_CHANGED = "other", "Changed defaults"
    HINT_CHANGED = "other", "Changed merge hints and formats"

    def __init__(self, impact: Impact, heading: str) -> None:
        self.impact, self.heading = impact, heading
        self.label = self.name.lower().replace("_", "-")


class SchemaDifference(NamedTuple):
    sort: Sort
    note: str = ""
    """Our own words. The fields below may hold a schema's text, so get quoted."""
    old: str = ""
    new: str = ""
    reason: str = ""
    """Why a copy is no longer bound, a rule's message, or a version's warning."""


class WirePath(NamedTuple):
    module: str
    path: str


class Change(NamedTuple):
    python: str
    """`core.v1.PodSpec.workload_ref`"""
    difference: SchemaDifference
    places: tuple[WirePath, ...]
    """Everywhere on the wire that it happens; a built-in type's own place first."""
    packages: tuple[str, ...] = ()
    """The packages that have the change. Empty if all of them do."""


class Move(NamedTuple):
    """A source's version on each side; empty where it has none."""

    name: str
    old: str
    new: str


class Touch(NamedTuple):
    """A line of a manifest that a change bears on."""

    file: str
    line: int
    object: str
    change: Change


class Effects(NamedTuple):
    """What the new side means for a team's manifests."""

    checked: int
    new: list[Verdict]
    """Each holds only the problems that the old side did not have."""
    existing: list[Verdict]
    touches: list[Touch]


class Report(NamedTuple):
    moves: list[Move]
    changes: list[Change]
    gaps: Sequence[str] = ()
    """What could not be compared or checked."""
    effects: Effects | None = None

    def failure(self, *, breaking: bool, problems: bool) -> str:
        """What fails `--fail-on-breaking` or `--fail-on-problems`, where given."""
        if breaking and self.of("breaking"):
            return "breaking changes"
        has_new = self.effects and self.effects.new
        return "new problems" if has_new and (breaking or problems) else ""

    def of(self, impact: Impact) -> list[Change]:
        return [c for c in self.changes if c.difference.sort.impact == impact]


def moves_between(old: Mapping[str, str], new: Mapping[str, str]) -> list[Move]:
    moves = (Move(name, old.get(name, ""), new.get(name, "")) for name in {*old, *new})
    return sorted(move for move in moves if move.old != move.new)


def in_order(changes: Iterable[Change]) -> list[Change]:
    rank = {sort: number for number, sort in enumerate(Sort)}
    return sorted(
        changes, key=lambda c: (rank[c.difference.sort], c.python, c.difference[1:])
    )


def combine(reports: Mapping[str, Report]) -> Report:
    """One report of several packages, which lists a change that they share once."""
    found: dict[tuple[str, SchemaDifference], dict[str, Change]] = {}
    for package, report in reports.items():
        for change in report.changes:
            found.setdefault((change.python, change.difference), {})[package] = change
    changes = (
        Change(
            *key,
            tuple(dict.fromkeys(p for c in by_package.values() for p in c.places)),
            tuple(by_package) if len(by_package) < len(reports) else (),
        )
        for key, by_package in found.items()
    )
    moves = {move for report in reports.values() for move in report.moves}
    gaps = dict.fromkeys(gap for report in reports.values() for gap in report.gaps)
    return Report(sorted(moves), in_order(changes), [*gaps])
