"""Gives the API server's verdict on a JSON value, in the server's own stages.

`server.decoding` prunes the value and fills in defaults. `checking` holds the result to
its schema's `keywords`. `metadata`, `rules/` and `cel/` add what no keyword says.
`update` finds each part's old value. `verdict` runs them all, and `warnings` if asked.
"""
