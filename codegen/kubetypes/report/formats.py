"""A change report as text, as Markdown for a pull request, or as JSON."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby

from .changes import Change, Effects, Impact, Report, Touch, WirePath
from .verdicts import finding_line, finding_record
from .wording import printable

_PLACES_SHOWN = 3
_LONGEST_VALUE = 300

Quote = Callable[[str], str]
"""Makes any text safe to show. All that a schema or a config wrote goes through it."""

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
            _effect_totals(report.effects),
        ]
        for title, entries in _effect_groups(report.effects, printable):
            lines += ["", title, *(f"  {entry}" for entry in entries)]
    for heading, changes in _sections(report):
        lines += ["", heading, "=" * len(heading)]
        for title, group in _groups(changes):
            lines += ["", title]
            for change in group:
                lines.append(f"  {_what_changed(change, printable)}")
                lines.append(f"      {_where_it_changed(change, printable)}")
    return "\n".join(lines)


def as_markdown(report: Report) -> str:
    title = ", ".join(_moves(report, _code)) or "API changes"
    lines = [f"## {title}", "", _totals(report)]
    for gap in report.gaps:
        lines += ["", f"Note: {_code(gap)}"]
    if report.effects:
        lines += ["", f"### {_MANIFESTS}", "", _effect_totals(report.effects)]
        for title, entries in _effect_groups(report.effects, _code):
            lines += ["", f"#### {title}", "", *(f"- {entry}" for entry in entries)]
    for heading, changes in _sections(report):
        body = []
        for title, group in _groups(changes):
            body += ["", f"#### {title}", ""]
            body += [
                f"- {_what_changed(c, _code)} ({_where_it_changed(c, _code)})"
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


def _what_changed(change: Change, quote: Quote) -> str:
    _, note, old, new, reason = change.difference
    values = " -> ".join(quote(_cut(value)) for value in (old, new) if value)
    detail = f"{note} {values}".strip()
    if reason:
        detail += f"{'; ' * bool(detail)}{quote(reason)}"
    return f"{quote(change.python)}: {detail}" if detail else quote(change.python)


def _where_it_changed(change: Change, quote: Quote) -> str:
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


def _effect_totals(effects: Effects) -> str:
    new, existing = (
        sum(len(verdict.findings) for verdict in verdicts)
        for verdicts in (effects.new, effects.existing)
    )
    changes = {(t.change.python, t.change.difference) for t in effects.touches}
    return (
        f"Documents checked: {effects.checked:,}. Problems: {new:,} new,"
        f" {existing:,} from before. Changes that touch them: {len(changes):,}."
    )


def _effect_groups(effects: Effects, quote: Quote) -> list[tuple[str, list[str]]]:
    new, existing = (
        [quote(finding_line(v, finding)) for v in verdicts for finding in v.findings]
        for verdicts in (effects.new, effects.existing)
    )
    groups = {
        "New problems": new,
        "Changes that touch them": [_touch_line(t, quote) for t in effects.touches],
        "Problems from before": existing,
    }
    return [group for group in groups.items() if group[1]]


def _touch_line(touch: Touch, quote: Quote) -> str:
    file, line, object_, change = touch
    where = quote(f"{file}:{line}: {object_}")
    sort, path = change.difference.sort, quote(change.places[0].path)
    return f"{where}: {sort.label} at {path}, {_what_changed(change, quote)}"
