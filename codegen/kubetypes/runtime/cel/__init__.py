"""Evaluates a CRD's CEL rules as the API server does.

The generator has parsed each rule to a tree of plain JSON. `compiler` turns a tree
into closures, which can call only what `library` defines, and `cost` bounds their work.
`typed` gives JSON the types of its schema, and `rules` reports what fails.
"""
