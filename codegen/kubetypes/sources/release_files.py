"""The `generated.proto` and `types.go` files of a Kubernetes release."""

import hashlib
import re
from collections.abc import Iterable

from ..errors import NotFound, UserError
from .downloads import Downloads
from .source import GITHUB

_FILE = re.compile(
    r"k8s\.io/(api|apimachinery|apiextensions-apiserver|kube-aggregator)"
    r"((?:/\w+)+/(?:generated\.proto|types\w*\.go))",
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


def fetch_go_types(
    version: str, packages: Iterable[str], downloads: Downloads
) -> dict[str, bytes]:
    """By import path. Empty if one is not published, unless a lock has had it."""
    paths = sorted(f"{package}/types.go" for package in packages)
    paths += [
        path.replace("types.go", "types_jsonschema.go")
        for path in paths
        if "/apiextensions/" in path
    ]
    urls = [_url(path, version) for path in paths]
    try:
        contents = downloads.get_all(urls, _go_source, _digest, version)
    except NotFound:
        if any(map(downloads.expects, urls)):
            raise
        for url in urls:
            downloads.pins.pop(url, None)
        return {}
    return dict(zip(paths, contents, strict=True))


def _go_source(content: bytes, origin: str) -> bytes:
    if not re.search(rb"^package \w+", text := _plain_text(content, origin), re.M):
        raise UserError(
            f"{origin} is not Go source; check that KUBETYPES_MIRROR, if set, holds"
            " upstream's files unchanged"
        )
    return text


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
