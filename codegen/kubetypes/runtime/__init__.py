"""The machinery behind generated classes, copied into each package as `_runtime`.

It has three layers, and each imports only those below it:

    objects      the base classes, their state, and reading and writing them
    operations   validation, merging and the like, on JSON values and schema nodes
    values       the typed schema, scalars, and JSON and YAML text

It needs only the standard library. What a program may not need loads on first use.
"""
