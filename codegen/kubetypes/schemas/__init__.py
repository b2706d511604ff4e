"""Finds the schemas that a command works with, wherever they are kept."""
