"""Describes graphs to people.

`compare` finds the changes between two graphs, and `formats` prints them. `lookup`
finds the part of a graph that a user names, for `explanation` and `diagram`.
"""
