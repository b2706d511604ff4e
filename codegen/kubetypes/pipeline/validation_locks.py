"""Until its user has moved to schemas.load."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..config.load import find_config
from ..progress import Progress
from ..schemas.load import schemas_for_manifests
from ..sources.source import kubernetes_source


def validation_locks(
    origins: Sequence[str],
    kubernetes: str | None,
    config: Path | None,
    package: str | None,
    progress: Progress,
) -> Any:
    release = kubernetes_source(kubernetes) if kubernetes else None
    loaded = None if origins else find_config(config)
    return schemas_for_manifests(origins, loaded, package, release, progress)
