"""Strategies for JSON values, rich in what YAML misreads."""

import json
from pathlib import Path

from hypothesis import strategies as st

SCALARS = json.loads((Path(__file__).parents[1] / "data/yaml-scalars.json").read_text())
"""Unquoted YAML scalars, and what kubectl reads from each."""

_PIECES = [
    *"0179.+-_:eExobT#'\"\\|>&*!%@`,?[]{}~ \t\n\r\0\x1b\x7f\x85\xa0é\u2028\ufeff😀",
    *("---", "...", ": ", " #", "- ", "\n\n", "\r\n", "inf", "nan", "Gi", "k" * 130),
    *SCALARS,
]

strings = st.lists(st.sampled_from(_PIECES), max_size=5).map("".join) | st.text()
numbers = (
    st.integers(-(2**63), 2**63 - 1)
    # Between these, kubectl reads a float as the integer of its shortest digits.
    | st.floats(allow_nan=False, allow_infinity=False).filter(
        lambda number: not 2**53 <= abs(number) <= 2**63
    )
)
values = st.recursive(
    st.none() | st.booleans() | numbers | strings,
    lambda inner: st.lists(inner, max_size=4)
    | st.dictionaries(strings, inner, max_size=4),
    max_leaves=12,
)


def typed(value):
    """A form whose `==` tells `true` from `1`."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    return (isinstance(value, bool), value)
