"""Manifests as a Python module that builds them with a generated package's classes.

`constructors` turns JSON values into `expressions`, which lay themselves out as black
would. `names` collects the imports on the way, and `module` puts the parts together.
"""
