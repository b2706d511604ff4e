"""What an instance holds: which fields are set, null, unknown or not yet built.

Nothing outside this folder knows the names in `keys`.
"""

from .contents import (
    are_equal,
    compared_values,
    entries,
    extras_of,
    held_values,
    misspelt,
    plain_fields,
)
from .copies import copy_into, pickled_values, replaced_values, shallow_values
from .edits import (
    add_extras,
    editable,
    remove_all,
    remove_entry,
    set_entry,
    take_over_extras,
    unknown_entries,
)
from .lazy import Stateful, built, fields_of, mutable_class, set_values, untouched_json

__all__ = [
    "Stateful",
    "add_extras",
    "are_equal",
    "built",
    "compared_values",
    "copy_into",
    "editable",
    "entries",
    "extras_of",
    "fields_of",
    "held_values",
    "misspelt",
    "mutable_class",
    "pickled_values",
    "plain_fields",
    "remove_all",
    "remove_entry",
    "replaced_values",
    "set_entry",
    "set_values",
    "shallow_values",
    "take_over_extras",
    "unknown_entries",
    "untouched_json",
]
