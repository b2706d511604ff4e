"""Merging by the rules of server-side apply, and of a strategic merge patch."""
