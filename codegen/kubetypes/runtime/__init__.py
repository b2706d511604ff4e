"""The machinery behind generated classes, copied into each package as `_runtime`.

`model` holds the base classes, and reads and writes them. Each other folder is there
only if one of the package's features needs it, and loads on first use.
"""
