"""Schema nodes, with no generated package."""

from kubetypes.lock import embedded_lock
from kubetypes.schemas.manifest_schemas import ManifestSchemas
from kubetypes.sources.documents import Document


def node_of(crd, release=None):
    """The node of a CRD's first version."""
    built_in = embedded_lock()
    if release is not None:
        built_in = built_in._replace(spec_release=release)
    schemas = ManifestSchemas([built_in])
    schemas.add_applied([Document(crd, "crd.yaml")])
    spec = crd["spec"]
    version = f"{spec['group']}/{spec['versions'][0]['name']}"
    return schemas.nodes(version, spec["names"]["kind"], "")[0][1]
