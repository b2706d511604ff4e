"""Looks for lines that a lock of format 1 has lost. It has no checksum to tell."""

from contextlib import suppress

from ..config.package import OWN_LOCK, Package
from ..errors import UserError
from ..graph import Graph
from ..lock import Lock
from ..schemas.packages import read_package_schemas
from ..schemas.release import embedded_lock
from ..write.manifest import file_digest, read_manifest
from ..write.plan import current_content


def sign_of_loss(lock: Lock, package: Package) -> str:
    """What suggests that the lock is not whole, or an empty string."""
    if package.holds_its_lock:
        digests = read_manifest(package.output, lenient=True).get(OWN_LOCK)
        if digests and file_digest(current_content(package.lock) or b"") not in digests:
            return "it is not the file that the package's manifest lists"
    with suppress(UserError):  # The package may not have been generated here yet.
        written = read_package_schemas(package.output)
        if written.versions == lock.versions and (lost := _lost(lock, written.graph)):
            return f"it lacks {lost}, which {package.output} has"
    embedded = embedded_lock()
    if lock.release == embedded.release and (lost := _lost(lock, embedded.graph)):
        return f"it lacks {lost}, which Kubernetes {lock.release} has"
    return ""


def _lost(lock: Lock, witness: Graph) -> str:
    for id_ in sorted(lock.graph.keys() & witness.keys()):
        wires = {field.wire for field in lock.graph[id_].fields}
        for field in witness[id_].fields:
            if field.wire not in wires:
                return f"{id_}.{field.wire}"
    return ""
