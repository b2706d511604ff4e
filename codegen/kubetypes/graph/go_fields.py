"""Facts from Kubernetes' Go types that swagger.json lacks, for each release since 1.17.

`specs/kubernetes-fields.tsv` has a row for each field, with embedded structs flattened.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..locations import GO_FIELDS


class GoField(NamedTuple):
    first: str
    """The first release that has the field, such as `1.17`."""
    last: str
    zero: str
    """`unset` where Go cannot tell a zero from an absent field, or else `value`."""
    enum: str
    """Split by `|`. `Lt@1.35-1.36` is only in those releases, and `<empty>` is ""."""


@cache
def go_fields() -> Mapping[str, Mapping[str, GoField]]:
    """By the id of a built-in struct, and then by wire name."""
    table: dict[str, dict[str, GoField]] = {}
    for line in GO_FIELDS.read_text(encoding="utf-8").splitlines()[1:]:
        id_, wire, *facts = line.split("\t")
        table.setdefault(id_, {})[wire] = GoField(*facts)
    return table
