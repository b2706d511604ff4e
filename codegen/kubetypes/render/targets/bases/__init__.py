"""The base classes of the generated packages, each copied to `_runtime/model.py`."""
