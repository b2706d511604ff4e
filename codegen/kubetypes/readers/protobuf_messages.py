"""`.proto` files to their messages, by way of protoc or the user's cache."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from .. import cache
from ..errors import UserError

_SLASH = "+"
_COMPILER = Path(__file__).with_name("protobuf_compiler.py")


class ProtoField(NamedTuple):
    name: str
    number: int
    type: str
    """A scalar type such as `int32`, or a message's full name."""
    repeated: bool


Messages = Mapping[str, list[ProtoField]]


@contextmanager
def compiling(
    files: Mapping[str, bytes], origin: str
) -> Iterator[Callable[[], Messages]]:
    """Starts protoc, and gives a function that waits for its messages."""
    digest = hashlib.sha256(_COMPILER.read_bytes())
    for path in sorted(files):
        digest.update(path.encode() + files[path])
    key, known = digest.hexdigest(), None
    with suppress(ValueError, TypeError, AttributeError):
        known = _load(cache.recall("protos", key) or b"")
    if known is not None:
        yield lambda: known
        return

    from subprocess import PIPE, Popen
    from tempfile import TemporaryDirectory

    def wait() -> Messages:
        output, errors = process.communicate()
        if process.returncode:
            raise UserError(
                f"protoc cannot read the protos of {origin}: {_cause(errors)}; check"
                " that KUBETYPES_MIRROR, if set, holds upstream's files unchanged"
            )
        cache.remember("protos", key, output)
        return _load(output)

    with TemporaryDirectory(prefix="kubetypes-") as folder:
        # Making and removing seventy nested folders would take longer than protoc.
        flat = {path: path.replace("/", _SLASH) for path in files}
        mappings = [f"-I{path}={name}" for path, name in flat.items()]
        for path, content in files.items():
            Path(folder, flat[path]).write_bytes(content)
        command = [sys.executable, "-P", str(_COMPILER), folder, *mappings, *files]
        with Popen(command, stdout=PIPE, stderr=PIPE) as process:
            yield wait


def _load(output: bytes) -> Messages:
    return {
        name: list(map(ProtoField._make, fields))
        for name, fields in json.loads(output).items()
    }


def _cause(errors: bytes) -> str:
    """protoc's first error, or the last line of whatever else went wrong."""
    lines = errors.decode(errors="replace").splitlines() or ["it stopped"]
    faults = (line for line in lines if ".proto:" in line and "warning:" not in line)
    return next(faults, lines[-1]).replace(_SLASH, "/").rstrip(".")
