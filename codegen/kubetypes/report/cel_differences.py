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


def cel_differences(old: Rules, new: Rules) -> Iterator[tuple[str, SchemaDifference]]:
    """Each with the path from the value to the part that it is about, if any."""
    if old == new:
        return
    before, after = _by_meaning(old), _by_meaning(new)
    were_frozen = {_frozen_path(rule) for rule in before.values()}
    gained = []
    for key, rule in after.items():
        if was := before.pop(key, None):
            if was.message != rule.message:
                messages = was.message, rule.message
                yield rule.below, SchemaDifference(Sort.RULE_REWORDED, "", *messages)
        elif (path := _frozen_path(rule)) is None or path in were_frozen:
            gained.append(rule)
        else:
            note = "a part is now immutable, by" if path else "now immutable, by"
            yield path, _difference(Sort.RULE_ADDED, note, None, rule)

    # A new rule replaces a lost one if their messages match, or if each is alone.
    is_alone = len(before) == len(gained) == 1
    lost: dict[tuple[str, str], list[ListedRule]] = {}
    for rule in reversed(before.values()):
        lost.setdefault((rule.below, "" if is_alone else rule.message), []).append(rule)
    for rule in gained:
        twins = lost.get((rule.below, "" if is_alone else rule.message))
        if twins and (is_alone or rule.message):
            yield rule.below, _difference(Sort.RULE_CHANGED, "", twins.pop(), rule)
        else:
            yield rule.below, _difference(Sort.RULE_ADDED, "must satisfy", None, rule)
    for rule in (rule for rules in lost.values() for rule in rules):
        yield rule.below, _difference(Sort.RULE_REMOVED, "no longer", rule, None)


def _by_meaning(rules: Rules) -> dict[tuple[str, str, bool], ListedRule]:
    return {(r.below, _unspaced(r), r.optional_old_self): r for r in cel_rules(rules)}


def _unspaced(rule: ListedRule) -> str:
    return _STRING_OR_SPACE.sub(lambda found: found[1] or "", rule.text)


def _frozen_path(rule: ListedRule) -> str | None:
    """The part that a rule such as `self.name == oldSelf.name` makes immutable."""
    found = _UNCHANGED.fullmatch(_unspaced(rule))
    return rule.below + (found[1] or found[2] or "") if found else None


def _difference(
    sort: Sort, note: str, old: ListedRule | None, new: ListedRule | None
) -> SchemaDifference:
    message = next(rule.message for rule in (new, old) if rule)
    return SchemaDifference(sort, note, _rule_text(old), _rule_text(new), message)


def _rule_text(rule: ListedRule | None) -> str:
    if rule is None:
        return ""
    return " ".join(rule.text.split()) + " (optionalOldSelf)" * rule.optional_old_self
