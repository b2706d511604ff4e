"""Adds to a rule what the evaluator needs: its trees, and the steps of its path."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .macros import Tree, reads
from .parser import parse
from .tokens import CelSyntaxError

_STEP = r"\.([^.\[\]]+)|\['((?:\\.|[^\\'])*)'\]"


def with_trees(rule: Mapping[str, Any]) -> dict[str, Any]:
    tree = _tree(rule["rule"])
    parsed = {"tree": tree}
    if reads(tree, "oldSelf"):
        parsed["is_transition"] = True
    if "messageExpression" in rule:
        parsed["message_tree"] = _tree(rule["messageExpression"])
    if "fieldPath" in rule:
        parsed["steps"] = [
            name or re.sub(r"\\(.)", r"\1", quoted)
            for name, quoted in re.findall(_STEP, rule["fieldPath"])
        ]
    return {**rule, "parsed": parsed}


@lru_cache(maxsize=1024)
def _tree(source: str) -> Tree:
    """A rule that we cannot read costs no class. `validate` reports it instead."""
    try:
        return parse(source)
    except CelSyntaxError as error:
        return ["error", str(error)]
