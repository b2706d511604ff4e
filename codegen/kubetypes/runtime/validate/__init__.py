"""Gives the API server's verdict on a JSON value, in the server's own stages.

`decoding` prunes the value and fills in defaults. `checking` holds the result to its
schema's `keywords`. `metadata`, `built_in` and the CEL rules add what no keyword says.
`update` pairs the parts of a value with those of the old one. `verdict` runs them all.
"""
