"""A change report as text, as Markdown for a pull request, or as JSON."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from .changes import Change, Effects, Impact, Report
from .phrases import Quote, effect_groups, effect_totals, what_changed, where_it_changed
from .printable import printable
from .verdicts import finding_record

JSON_FORMAT = 1

_HEADINGS: dict[Impact, str] = {
    "breaking": "Breaking changes",
    "additions": "Additions",
    "other": "Other changes",
}
_MANIFESTS = "Your manifests"


def as_text(report: Report) -> str:
    lines = [*_moves(report, printable), _totals(report)]
    lines += (f"Note: {printable(gap)}" for gap in report.gaps)
    if report.effects:
        lines += [
            "",
            _MANIFESTS,
            "=" * len(_MANIFESTS),
            "",
            effect_totals(report.effects),
        ]
        for title, entries in effect_groups(report.effects, printable):
            lines += ["", title, *(f"  {entry}" for entry in entries)]
    for heading, changes in _sections(report):
        lines += ["", heading, "=" * len(heading)]
        for title, group in _groups(changes):
            lines += ["", title]
            for change in group:
                lines.append(f"  {what_changed(change, printable)}")
                lines.append(f"      {where_it_changed(change, printable)}")
    return "\n".join(lines)


def as_markdown(report: Report) -> str:
    title = ", ".join(_moves(report, _code)) or "API changes"
    lines = [f"## {title}", "", _totals(report)]
    for gap in report.gaps:
        lines += ["", f"Note: {_code(gap)}"]
    if report.effects:
        lines += ["", f"### {_MANIFESTS}", "", effect_totals(report.effects)]
        for title, entries in effect_groups(report.effects, _code):
            lines += ["", f"#### {title}", "", *(f"- {entry}" for entry in entries)]
    for heading, changes in _sections(report):
        body = []
        for title, group in _groups(changes):
            body += ["", f"#### {title}", ""]
            body += [
                f"- {what_changed(c, _code)} ({where_it_changed(c, _code)})"
                for c in group
            ]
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
            "notes": report.gaps,
            **(
                {"manifests": _effects_record(report.effects)} if report.effects else {}
            ),
        },
        indent=2,
    )


REPORT_FORMATS = {"text": as_text, "markdown": as_markdown, "json": as_json}


def _record(change: Change) -> dict[str, object]:
    sort, note, old, new, reason = change.difference
    return {
        "change": sort.label,
        "python": change.python,
        "path": change.places[0].path,
        "note": note,
        "old": old,
        "new": new,
        "reason": reason,
        "places": [place._asdict() for place in change.places],
        "packages": change.packages,
    }


def _effects_record(effects: Effects) -> dict[str, object]:
    problems = [
        finding_record(verdict, finding) | {"new": is_new}
        for is_new, verdicts in ((True, effects.new), (False, effects.existing))
        for verdict in verdicts
        for finding in verdict.findings
    ]
    touches = [
        touch._asdict()
        | {"impact": touch.change.difference.sort.impact}
        | _record(touch.change)
        for touch in effects.touches
    ]
    return {"documents": effects.checked, "problems": problems, "touches": touches}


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
        return "Nothing differs in what was compared." if report.gaps else "No changes."
    breaking, added, other = (len(report.of(impact)) for impact in _HEADINGS)
    return f"Changes: {breaking:,} breaking, {added:,} added, {other:,} other."


def _code(text: str) -> str:
    """A code span, within which Markdown gives no character a meaning."""
    text = printable(text)
    runs = re.findall("`+", text)
    fence = "`" * (max(map(len, runs), default=0) + 1)
    return f"{fence} {text} {fence}" if runs else f"`{text}`"
