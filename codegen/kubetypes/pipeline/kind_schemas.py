"""Until its users have moved to schemas.manifest_schemas."""

from collections.abc import Iterable, Sequence

from ..lock import Lock
from ..schemas import SchemaSet
from ..schemas.manifest_schemas import ManifestSchemas
from ..sources.documents import Document


def KindSchemas(
    locks: Sequence[Lock] | ManifestSchemas, crds: Iterable[Document] = ()
) -> ManifestSchemas:
    if not isinstance(locks, ManifestSchemas):
        locks = ManifestSchemas([*map(SchemaSet.of, locks)])
    locks.add_applied(crds)
    return locks
