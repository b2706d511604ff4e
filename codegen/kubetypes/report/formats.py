"""A change report as text, as Markdown for a pull request, or as JSON."""

import json
import re
from collections.abc import Callable, Iterator

from . import printable
from .changes import Change, Effects, Impact, Report, Touch, WirePath
from .verdicts import finding_line, finding_record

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
_Groups = dict[str, list[str]]
"""From a title to the entries of its list."""


def as_text(report: Report) -> str:
    lines = [*_moves(report, printable), _totals(report)]
    lines += (f"Note: {printable(gap)}" for gap in report.gaps)
    for heading, summary, groups in _sections(report, printable, "{}\n      {}"):
        lines += ["", heading, "=" * len(heading), *summary]
        for title, entries in groups.items():
            lines += ["", title, *(f"  {entry}" for entry in entries)]
    return "\n".join(lines)


def as_markdown(report: Report) -> str:
    title = ", ".join(_moves(report, _code)) or "API changes"
    lines = [f"## {title}", "", _totals(report)]
    for gap in report.gaps:
        lines += ["", f"Note: {_code(gap)}"]
    for heading, body, groups in _sections(report, _code, "{} ({})"):
        for title, entries in groups.items():
            body += ["", f"#### {title}", "", *(f"- {entry}" for entry in entries)]
        if heading in (_HEADINGS["additions"], _HEADINGS["other"]):
            count = sum(map(len, groups.values()))
            opening = f"<details><summary>Show {count:,}</summary>"
            body = ["", opening, *body, "", "</details>"]
        lines += ["", f"### {heading}", *body]
    return "\n".join(lines)


def as_json(report: Report) -> str:
    record: dict[str, object] = {
        "format": JSON_FORMAT,
        "versions": [move._asdict() for move in report.moves],
        **{impact: list(map(_record, report.of(impact))) for impact in _HEADINGS},
        "notes": report.gaps,
    }
    if report.effects:
        record["manifests"] = _effects_record(report.effects)
    return json.dumps(record, indent=2)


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


def _sections(
    report: Report, quote: Quote, form: str
) -> Iterator[tuple[str, list[str], _Groups]]:
    """Each heading, the lines below it, and its lists. `form` joins what and where."""
    if effects := report.effects:
        summary = ["", _effect_totals(effects)]
        yield "Your manifests", summary, _effect_groups(effects, quote)
    for impact, heading in _HEADINGS.items():
        groups: _Groups = {}
        for change in report.of(impact):
            parts = _what_changed(change, quote), _where_it_changed(change, quote)
            title = change.difference.sort.heading
            groups.setdefault(title, []).append(form.format(*parts))
        if groups:
            yield heading, [], groups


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


def _effect_groups(effects: Effects, quote: Quote) -> _Groups:
    new, existing = (
        [quote(finding_line(v, finding)) for v in verdicts for finding in v.findings]
        for verdicts in (effects.new, effects.existing)
    )
    groups = {
        "New problems": new,
        "Changes that touch them": [_touch_line(t, quote) for t in effects.touches],
        "Problems from before": existing,
    }
    return {title: entries for title, entries in groups.items() if entries}


def _touch_line(touch: Touch, quote: Quote) -> str:
    file, line, object_, change = touch
    where = quote(f"{file}:{line}: {object_}")
    sort, path = change.difference.sort, quote(change.places[0].path)
    return f"{where}: {sort.label} at {path}, {_what_changed(change, quote)}"
