"""Finds the object that a manifest updates, among those that `--old` names."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..sources.manifests import Manifest


class OldObjects:
    def __init__(self, manifests: Sequence[Manifest]) -> None:
        self._namesakes: dict[tuple[str, str, str], dict[str, list[Manifest]]] = {}
        for manifest in manifests:
            if manifest.syntax_error:
                place = f"{manifest.file}:{manifest.line_of(())}"
                raise UserError(f"{place}: {manifest.syntax_error}")
            api_version, kind, namespace, name = manifest.identity
            if name:
                found = self._namesakes.setdefault((api_version, kind, name), {})
                found.setdefault(namespace, []).append(manifest)

    def before(self, manifest: Manifest) -> Any:
        """None if the manifest creates its object."""
        api_version, kind, namespace, name = manifest.identity
        namesakes = self._namesakes.get((api_version, kind, name), {})
        # A manifest may leave its namespace to kubectl.
        found = namesakes.get(namespace) or namesakes.get("")
        if not found and not namespace:
            is_alone = len(namesakes) == 1
            found = namesakes.get(next(iter(namesakes)) if is_alone else "default")
        if not found:
            return None
        # Two environments may each have the object, in folders of the same layout.
        return max(reversed(found), key=lambda old: _shared_end(old, manifest)).data


def _shared_end(first: Manifest, second: Manifest) -> int:
    steps = (reversed(Path(manifest.file).parts) for manifest in (first, second))
    return sum(one == other for one, other in zip(*steps, strict=False))
