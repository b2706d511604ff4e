"""The normaliser's revision, which each lock records."""

REVISION = 3
"""Raise it with any change that gives the same sources other classes.

A lock of another revision keeps its bindings until a bump or `--update-pins`.
"""
