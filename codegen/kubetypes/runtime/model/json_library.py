"""The JSON library that this package was generated for: the standard one."""

from .standard_json import dumps, loads

__all__ = ["dumps", "loads"]
