"""The typed side of the package's `selectors` module.

`building` makes a `selector`, `matching` applies one, and `scheduling_rules` turns one
into scheduling rules. The logic is in `operations.selectors`.
"""
