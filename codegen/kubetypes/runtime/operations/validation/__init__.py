"""Checks an object against its schema, as the API server would.

`writing` turns the object into JSON. `walk` goes through that with checks compiled
from the schema's records, pruning nulls and filling in defaults as the server does.
`keywords` has the constraints, and `metadata` the server's own rules for resources.
"""
