"""How the CEL rules of one value changed.

Whether one rule allows less than another cannot be told, so a changed rule is breaking.
"""

import re
from collections.abc import Iterator

from ..graph import Rules
from ..graph.cel.listing import ListedRule, cel_rules
from .changes import SchemaDifference, Sort

_STRING_OR_SPACE = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\s+""")
_UNCHANGED = re.compile(
    r"(?:!has\((?:self|oldSelf)(?:\.\w+)+\)\|\|){0,2}"
    r"\(?(?:self((?:\.\w+)*)==oldSelf\1|oldSelf((?:\.\w+)*)==self\2)\)?"
)

_Key = tuple[str, str, bool]


def cel_differences(old: Rules, new: Rules) -> Iterator[tuple[str, SchemaDifference]]:
    """Each with the path from the value to the part that it is about, if any."""
    if old == new:
        return
    before, after = _by_meaning(old), _by_meaning(new)
    for key, rule in after.items():
        if key in before and (message := before[key].message) != rule.message:
            yield rule.below, SchemaDifference(
                Sort.RULE_REWORDED, "", message, rule.message
            )
    lost = [rule for key, rule in before.items() if key not in after]
    were_frozen = {_frozen_path(rule) for rule in before.values()}
    gained = []
    for rule in (rule for key, rule in after.items() if key not in before):
        if (path := _frozen_path(rule)) is None or path in were_frozen:
            gained.append(rule)
        else:
            note = "a part is now immutable, by" if path else "now immutable, by"
            yield path, _difference(Sort.RULE_ADDED, note, None, rule)
    for was, is_ in _paired(lost, gained):
        if was and is_:
            yield is_.below, _difference(Sort.RULE_CHANGED, "", was, is_)
        elif is_:
            yield is_.below, _difference(Sort.RULE_ADDED, "must satisfy", None, is_)
        elif was:
            yield was.below, _difference(Sort.RULE_REMOVED, "no longer", was, None)


def _by_meaning(rules: Rules) -> dict[_Key, ListedRule]:
    return {(r.below, _unspaced(r), r.optional_old_self): r for r in cel_rules(rules)}


def _unspaced(rule: ListedRule) -> str:
    return _STRING_OR_SPACE.sub(lambda found: found[1] or "", rule.text)


def _frozen_path(rule: ListedRule) -> str | None:
    """The part that a rule such as `self.name == oldSelf.name` makes immutable."""
    found = _UNCHANGED.fullmatch(_unspaced(rule))
    return rule.below + (found[1] or found[2] or "") if found else None


def _paired(
    lost: list[ListedRule], gained: list[ListedRule]
) -> Iterator[tuple[ListedRule | None, ListedRule | None]]:
    """Pairs an old and a new rule if their messages match, or if each is alone."""
    if len(lost) == len(gained) == 1 and lost[0].below == gained[0].below:
        yield lost[0], gained[0]
        return
    by_message: dict[tuple[str, str], list[ListedRule]] = {}
    for rule in reversed(lost):
        by_message.setdefault((rule.below, rule.message), []).append(rule)
    for rule in gained:
        twins = by_message.get((rule.below, rule.message)) if rule.message else None
        yield twins.pop() if twins else None, rule
    yield from ((rule, None) for rules in by_message.values() for rule in rules)


def _difference(
    sort: Sort, note: str, old: ListedRule | None, new: ListedRule | None
) -> SchemaDifference:
    message = next(rule.message for rule in (new, old) if rule)
    return SchemaDifference(sort, note, _rule_text(old), _rule_text(new), message)


def _rule_text(rule: ListedRule | None) -> str:
    if rule is None:
        return ""
    return " ".join(rule.text.split()) + " (optionalOldSelf)" * rule.optional_old_self
