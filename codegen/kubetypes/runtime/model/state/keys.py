"""The keys that an instance's dict holds beside its fields."""

from typing import Any

Values = dict[str, Any]

SOURCE = "_<source>"
"""The JSON of an unbuilt object, or a function that gives it. It is never changed."""
SHARED = "_<shared>"
"""Present if a copy has the source too, so that building must not take its parts."""
ORDER = "_<order>"
"""The keys of an object that was read, in the order in which they came."""
NULLS = "_<nulls>"
"""The names of the fields to write as null for as long as they are unassigned."""
UNKNOWN = "_<unknown>"
"""A dict of the JSON fields that the class does not declare."""
ZEROS = "_<zeros>"
"""A dict of the lists and objects that were handed out for absent required fields."""
EXTRAS = "_<extras>"
"""The `Extras` of an object that was read from protobuf."""
HIDDEN = frozenset({SOURCE, SHARED, ORDER, NULLS, UNKNOWN, ZEROS, EXTRAS})
