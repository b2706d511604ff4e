"""Finds the schemas that a command works with, wherever they are kept.

load              takes any origin that a user names, and picks among these:
packages          a generated package, or a lock
sources           CRDs and OpenAPI documents, as they are
release           Kubernetes' built-in types
catalog           one JSON Schema for each kind, in a folder or at a URL
resolve           a package's settings, for the lock that `generate` writes
core              the package that `--core` names
manifest_schemas  finds the schema of each manifest in what was loaded
"""
