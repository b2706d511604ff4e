"""Bounds on input, far above what real objects and schemas reach."""

MAX_BYTES = 128 * 1024 * 1024
MAX_DEPTH = 150
"""Nested objects and lists. A level of a schema takes two."""
MAX_ALIAS_NODES = 1_000_000
"""Values that YAML aliases may add to one text. A long string counts as several."""

TOO_LARGE = f"the input is larger than the limit of {MAX_BYTES // 2**20} MiB"
TOO_DEEP = f"values are nested deeper than the limit of {MAX_DEPTH} levels"
