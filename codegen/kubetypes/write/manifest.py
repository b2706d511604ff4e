"""The record of which files in a folder kubetypes wrote."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath

from ..errors import UserError

NAME = "kubetypes-manifest.json"
FORMAT = 1

Digests = Mapping[str, Sequence[str]]
"""From a path to the digests it may have. It has two while a run is replacing it."""


def file_digest(content: bytes) -> str:
    import hashlib  # `validate` reads manifests, and hashes nothing.

    return hashlib.sha256(content).hexdigest()[:20]


def dump_manifest(manifest: Digests) -> bytes:
    files = {path: " ".join(digests) for path, digests in sorted(manifest.items())}
    return json.dumps({"format": FORMAT, "files": files}, indent=1).encode() + b"\n"


def read_manifest(folder: Path, *, lenient: bool = False) -> Digests:
    """If `lenient`, a damaged manifest owns nothing."""
    path = folder / NAME
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != FORMAT:
            raise UserError(
                f"{path} has format {data['format']}, and this kubetypes reads"
                f" format {FORMAT}; upgrade kubetypes"
            )
        return {_inside(name): text.split() for name, text in data["files"].items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, LookupError, TypeError, AttributeError):
        if lenient:
            return {}
        raise UserError(
            f"{path} is damaged; restore it from version control, or pass --force"
        ) from None


def _inside(name: str) -> str:
    # Windows' rules are the stricter: they know both slashes, and drives.
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts or not path.parts:
        raise ValueError(name)
    return name
