"""Paths into a schema, as people write them: `Cluster.spec.env[].valueFrom`.

`[]` is a list's item and `{}` a map's value. A key that is not a plain word is quoted.
"""

import json
import re

_PLAIN_KEY = re.compile(r"[\w$-]+", re.ASCII)
_KEY = re.compile(r'"(?:[^"\\]|\\.)*"|[^."\[\]{}]+')


def child_path(path: str, key: str) -> str:
    return f"{path}.{key if _PLAIN_KEY.fullmatch(key) else json.dumps(key)}"


def keys_of(path: str) -> list[str]:
    """The root's name and each key after it, without the marks for lists and maps."""
    if '"' not in path:  # Nearly every path has no quoted key.
        return path.replace("[]", "").replace("{}", "").split(".")
    return [
        json.loads(key, strict=False) if key.startswith('"') else key
        for key in _KEY.findall(path)
    ]


def is_item(path: str) -> bool:
    return path.endswith(("[]", "{}"))
