"""Schema nodes, with no generated package."""

from kubetypes.pipeline.kind_schemas import KindSchemas
from kubetypes.schemas.release import embedded_lock
from kubetypes.sources.documents import Document


def node_of(crd, release=None):
    """The node of a CRD's first version."""
    lock = embedded_lock()
    if release is not None:
        lock = lock._replace(versions={"Kubernetes": release})
    spec = crd["spec"]
    schemas = KindSchemas([lock], [Document(crd, "crd.yaml")])
    version = f"{spec['group']}/{spec['versions'][0]['name']}"
    return schemas.node(version, spec["names"]["kind"])
