"""The lines of a change report, which its text and its Markdown share."""

from collections.abc import Callable

from .changes import Change, Effects, Touch, WirePath
from .verdicts import finding_line

_PLACES_SHOWN = 3
_LONGEST_VALUE = 300

Quote = Callable[[str], str]
"""Makes any text safe to show. All that a schema or a config wrote goes through it."""


def what_changed(change: Change, quote: Quote) -> str:
    _, note, old, new, reason = change.difference
    values = " -> ".join(quote(_cut(value)) for value in (old, new) if value)
    detail = f"{note} {values}".strip()
    if reason:
        detail += f"{'; ' * bool(detail)}{quote(reason)}"
    return f"{quote(change.python)}: {detail}" if detail else quote(change.python)


def where_it_changed(change: Change, quote: Quote) -> str:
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


def effect_totals(effects: Effects) -> str:
    new, existing = (
        sum(len(verdict.findings) for verdict in verdicts)
        for verdicts in (effects.new, effects.existing)
    )
    changes = {(t.change.python, t.change.difference) for t in effects.touches}
    return (
        f"Documents checked: {effects.checked:,}. Problems: {new:,} new,"
        f" {existing:,} from before. Changes that touch them: {len(changes):,}."
    )


def effect_groups(effects: Effects, quote: Quote) -> list[tuple[str, list[str]]]:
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
    return f"{where}: {sort.label} at {path}, {what_changed(change, quote)}"
