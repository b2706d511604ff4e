"""What a user can name as a source."""

import re
from pathlib import Path
from typing import NamedTuple

from .urls import is_url, public_form

KUBERNETES = "Kubernetes"
"""The name of the source of the built-in types."""
GITHUB = "https://raw.githubusercontent.com"
STDIN = "-"
CLUSTER = "cluster:"
"""Followed by a kubeconfig context, or by nothing for the current one."""

# A vendor adds its own suffix: v1.35.4-eks-a737599, v1.35.4+k3s1, 1.35.1-gke.100.
_RELEASE = re.compile(
    r"v?(\d+\.\d+)(?:(\.\d+(?:-(?:alpha|beta|rc)\.\d+)?)([-+][\w.+-]*)?)?", re.ASCII
)
_SPEC_SUFFIXES = (".json", ".yaml", ".yml", ".tgz")


class Source(NamedTuple):
    location: str
    """A path, folder, glob or URL, STDIN, or CLUSTER."""
    name: str = ""
    version: str = ""
    base: Path = Path()
    """The folder that a relative path starts from."""
    group: str = ""
    """The API group of the kinds in an OpenAPI document that states none."""
    content: bytes | None = None
    """That of a file or pipe which has already been read."""

    @property
    def is_release(self) -> bool:
        return self.name == KUBERNETES and bool(self.version)

    @property
    def is_catalog(self) -> bool:
        """Whether it is a pattern such as `schemas/{group}/{kind}_{version}.json`."""
        return "{kind}" in self.location

    @property
    def is_download(self) -> bool:
        return is_url(self.location)

    @property
    def shown(self) -> str:
        """For messages. A URL may hold a secret."""
        if self.location == STDIN:
            return "standard input"
        return self.location if self.is_cluster else public_form(self.location)

    @property
    def is_cluster(self) -> bool:
        return self.location.startswith(CLUSTER)


def kubernetes_source(version_or_location: str, base: Path = Path()) -> Source:
    """The source of the built-in types: a release, or a spec kept anywhere else."""
    release = _RELEASE.fullmatch(version_or_location)
    if release is None or (release[3] and _is_path(version_or_location, base)):
        return Source(version_or_location, KUBERNETES, base=base)
    version = release[1] + (release[2] or ".0")
    url = f"{GITHUB}/kubernetes/kubernetes/v{version}/api/openapi-spec/swagger.json"
    return Source(url, KUBERNETES, version)


def _is_path(text: str, base: Path) -> bool:
    return text.endswith(_SPEC_SUFFIXES) or (base / text).exists()
