"""The `generated.proto` files of a Kubernetes release."""

import hashlib
import re
from collections.abc import Iterable

from ..errors import UserError
from .downloads import Downloads
from .mirror import GITHUB

_FILE = re.compile(
    r"k8s\.io/(api|apimachinery|apiextensions-apiserver|kube-aggregator)"
    r"((?:/\w+)+/generated\.proto)",
    re.ASCII,
)
_IMPORT = re.compile(rb'\nimport "([^"\n]*)";')


def fetch_protos(
    version: str, packages: Iterable[str], downloads: Downloads
) -> dict[str, bytes]:
    """The files of some Go packages and all that they import, by import path."""
    files: dict[str, bytes] = {}
    wanted = {f"{package}/generated.proto" for package in packages}
    while paths := sorted(wanted - files.keys()):
        urls = [_url(path, version) for path in paths]
        contents = downloads.get_all(urls, _plain_text, _digest, version)
        for path, content in zip(paths, contents, strict=True):
            files[path] = content
            wanted.update(n.decode(errors="replace") for n in _IMPORT.findall(content))
    return files


def _url(path: str, version: str) -> str:
    match = _FILE.fullmatch(path)
    if match is None:
        raise UserError(
            f"the protos of Kubernetes {version} need {path!r}, which is not one of"
            " Kubernetes' own; upgrade kubetypes, or give the release's swagger.json"
            " by its path"
        )
    # The libraries of Kubernetes 1.36.0 are tagged v0.36.0.
    return f"{GITHUB}/kubernetes/{match[1]}/v0.{version.partition('.')[2]}{match[2]}"


def _plain_text(content: bytes, origin: str) -> bytes:
    """A checkout on Windows has the same pins as any other."""
    return content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def _digest(content: bytes) -> str:
    return "sha256:" + hashlib.sha256(content).hexdigest()
