"""Helpers for writing an operator: watches, conditions and owner references."""
