"""`merge_from`, by the rules of server-side apply, and `merge_patch`."""
