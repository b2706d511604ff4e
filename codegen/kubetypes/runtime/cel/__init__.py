"""Evaluates a CRD's CEL rules as the API server does.

The generator has parsed each rule to a tree of plain JSON. `evaluation` runs a tree,
which can call only what `library` defines, and `cost` bounds its work.
`typed` gives JSON the types of its schema, and `rules` reports what fails.
"""
