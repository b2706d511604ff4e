"""A change report as text, as Markdown for a pull request, or as JSON."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby

from .changes import Change, Impact, Report, WirePath
from .printable import printable

JSON_FORMAT = 1

_HEADINGS: dict[Impact, str] = {
    "breaking": "Breaking changes",
    "additions": "Additions",
    "other": "Other changes",
}
_PLACES_SHOWN = 3
_LONGEST_VALUE = 300

Quote = Callable[[str], str]
"""Makes any text safe to show. All that a schema or a config wrote goes through it."""


def as_text(report: Report) -> str:
    lines = [*_moves(report, printable), _totals(report)]
    for heading, changes in _sections(report):
        lines += ["", heading, "=" * len(heading)]
        for title, group in _groups(changes):
            lines += ["", title]
            for change in group:
                lines.append(f"  {_what(change, printable)}")
                lines.append(f"      {_where(change, printable)}")
    return "\n".join(lines)


def as_markdown(report: Report) -> str:
    title = ", ".join(_moves(report, _code)) or "API changes"
    lines = [f"## {title}", "", _totals(report)]
    for heading, changes in _sections(report):
        body = []
        for title, group in _groups(changes):
            body += ["", f"#### {title}", ""]
            body += [f"- {_what(c, _code)} ({_where(c, _code)})" for c in group]
        if changes[0].difference.sort.impact != "breaking":
            opening = f"<details><summary>Show {len(changes):,}</summary>"
            body = ["", opening, *body, "", "</details>"]
        lines += ["", f"### {heading}", *body]
    return "\n".join(lines)


def as_json(report: Report) -> str:
    return json.dumps(
        {
            "format": JSON_FORMAT,
            "versions": [move._asdict() for move in report.moves],
            **{impact: list(map(_record, report.of(impact))) for impact in _HEADINGS},
        },
        indent=2,
    )


FORMATS = {"text": as_text, "markdown": as_markdown, "json": as_json}


def _record(change: Change) -> dict[str, object]:
    sort, note, old, new, reason = change.difference
    return {
        "change": sort.name.lower().replace("_", "-"),
        "python": change.python,
        "path": change.places[0].path,
        "note": note,
        "old": old,
        "new": new,
        "reason": reason,
        "places": [place._asdict() for place in change.places],
        "packages": change.packages,
    }


def _sections(report: Report) -> Iterator[tuple[str, list[Change]]]:
    for impact, heading in _HEADINGS.items():
        if changes := report.of(impact):
            yield heading, changes


def _groups(changes: list[Change]) -> Iterator[tuple[str, Iterator[Change]]]:
    return groupby(changes, lambda change: change.difference.sort.heading)


def _moves(report: Report, quote: Quote) -> list[str]:
    return [
        f"{quote(name)} {quote(old)} -> {quote(new)}"
        for name, old, new in report.moves
        if old and new
    ]


def _totals(report: Report) -> str:
    if not report.changes:
        return "No changes."
    breaking, added, other = (len(report.of(impact)) for impact in _HEADINGS)
    return f"Changes: {breaking:,} breaking, {added:,} added, {other:,} other."


def _what(change: Change, quote: Quote) -> str:
    _, note, old, new, reason = change.difference
    values = " -> ".join(quote(_cut(value)) for value in (old, new) if value)
    detail = f"{note} {values}".strip()
    if reason:
        detail += f"; {quote(reason)}"
    return f"{quote(change.python)}: {detail}" if detail else quote(change.python)


def _where(change: Change, quote: Quote) -> str:
    def spell(place: WirePath) -> str:
        if f"{change.python}.".startswith(f"{place.module}."):
            return quote(place.path)
        return f"{quote(place.path)} of {quote(place.module)}"

    text = f"at {', '.join(map(spell, change.places[:_PLACES_SHOWN]))}"
    if len(change.places) > _PLACES_SHOWN:
        text += f" and {len(change.places) - _PLACES_SHOWN:,} more"
    if change.packages:
        text += f"; only in {', '.join(map(quote, change.packages))}"
    return text


def _cut(value: str) -> str:
    return value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}..."


def _code(text: str) -> str:
    """A code span, within which Markdown gives no character a meaning."""
    text = printable(text)
    runs = re.findall("`+", text)
    fence = "`" * (max(map(len, runs), default=0) + 1)
    return f"{fence} {text} {fence}" if runs else f"`{text}`"
