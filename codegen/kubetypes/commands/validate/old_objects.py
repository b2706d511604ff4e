"""Finds the object that a manifest updates, among those that `--old` names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import PurePath

from ...errors import UserError
from ...sources.manifests import Manifest

_Tail = tuple[str, ...]
"""The last parts of a path. An empty part stands for any file of the folder."""

_NAMESPACES_SHOWN = 3


class Ambiguous(Exception):
    """Several old objects fit a manifest equally well."""


class OldObjects:
    def __init__(self, manifests: Sequence[Manifest], new: Sequence[Manifest]) -> None:
        self._namesakes: dict[tuple[str, str, str], dict[str, _Copies]] = {}
        for manifest in manifests:
            if manifest.syntax_error:
                place = f"{manifest.file}:{manifest.line_of(())}"
                raise UserError(f"{place}: {manifest.syntax_error}")
            identity = manifest.identity
            if identity.name and not manifest.is_patch:
                key = identity.group, identity.kind, identity.name
                by_namespace = self._namesakes.setdefault(key, defaultdict(_Copies))
                by_namespace[identity.namespace].add(manifest)
        for manifest in new:
            with suppress(Ambiguous):
                self.before(manifest)  # Each claims the copy that is nearest to it.

    def before(self, manifest: Manifest) -> Manifest | None:
        """None if the manifest creates its object. Raises Ambiguous."""
        identity = manifest.identity
        found = self._namesakes.get((identity.group, identity.kind, identity.name), {})
        # Either side may leave its namespace to kubectl.
        if copies := found.get(identity.namespace) or found.get(""):
            return copies.nearest(manifest)
        if identity.namespace or not found:
            return None
        if len(found) > 1:
            names = ", ".join(islice(found, _NAMESPACES_SHOWN))
            raise Ambiguous(
                f"--old has this name in {len(found):,} namespaces, such as {names};"
                " give the manifest its namespace, or --old only one of them"
            )
        return next(iter(found.values())).nearest(manifest)


class _Copies:
    """Of one object. Environments may each have it, in folders of the same layout."""

    def __init__(self) -> None:
        self._by_tail: dict[_Tail, list[Manifest]] = {}
        self._claims: dict[int, int] = {}
        """For each copy, the length of the longest tail that has matched it alone."""

    def add(self, manifest: Manifest) -> None:
        for tail in _tails(manifest.file):
            rivals = self._by_tail.setdefault(tail, [manifest])
            # Two that differ are enough to show that a match is ambiguous.
            if len(rivals) == 1 and rivals[0].data != manifest.data:
                rivals.append(manifest)

    def nearest(self, manifest: Manifest) -> Manifest | None:
        """The copy whose path ends most like the manifest's.

        None if other manifests fit those better, as when an environment is added.
        """
        tail = next(filter(self._by_tail.__contains__, _tails(manifest.file)))
        rivals = self._by_tail[tail]
        if all(self._claims.get(id(old), 0) > len(tail) for old in rivals):
            return None
        if len(rivals) > 1:
            places = " and ".join(f"{old.file}:{old.line_of(())}" for old in rivals)
            raise Ambiguous(
                f"--old has this object in different forms, at {places}; give only one"
            )
        self._claims[id(rivals[0])] = len(tail)
        return rivals[0]


def _tails(file: str) -> Iterator[_Tail]:
    """The longest comes first, and the last fits every file."""
    *folders, name = PurePath(file).parts
    for start in range(len(folders) + 1):
        yield *folders[start:], name
        yield *folders[start:], ""
