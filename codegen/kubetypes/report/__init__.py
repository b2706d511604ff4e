"""Describes graphs to people.

`compare` finds the changes between two graphs, and `formats` prints them.
`touched_manifests` finds where they bear on manifests, and `verdicts` prints what
`validate` found. `lookup` finds the part of a graph that a user names, for
`explanation` and `diagram`.
"""
