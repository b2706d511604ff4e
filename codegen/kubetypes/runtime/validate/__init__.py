"""Gives the API server's verdict on a JSON value, in the server's own stages.

`server.decoding` prunes the value and fills in defaults. `rules/` checks a built-in
value. `checking` checks any other, with `cel/`, and with `update` for old values. Both
use `keywords` and `metadata`. `verdict` runs the stages, and `warnings` if asked.
"""
