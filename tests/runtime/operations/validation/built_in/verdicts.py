"""Our verdict and the server's on a manifest of a built-in kind."""

import json
from functools import cache
from pathlib import Path
from urllib.parse import quote

from kubetypes.graph.schemas import schemas_of
from kubetypes.pipeline.built_in import embedded_lock
from kubetypes.runtime.operations.validation.verdict import problems_in
from kubetypes.runtime.values.text import load_yaml_documents

SERVER_RELEASE = "1.34"
MANIFESTS = Path(__file__).parent / "manifests"


@cache
def kinds(release):
    graph = embedded_lock().graph
    schemas = schemas_of(graph, release)
    return {
        (struct.kind.api_version, struct.kind.name): schemas.struct(id_)
        for id_, struct in graph.items()
        if struct.kind
    }


def node_of(manifest, release=SERVER_RELEASE):
    return kinds(release)[manifest["apiVersion"], manifest["kind"]]


def corpus(*names):
    """Pairs of a manifest and its node."""
    texts = [(MANIFESTS / f"{name}.yaml").read_bytes() for name in names]
    return [(m, node_of(m)) for text in texts for m in load_yaml_documents(text)]


def problems(manifest, old=None, release=SERVER_RELEASE):
    return problems_in(manifest, node_of(manifest, release), old)


def url_of(manifest, named=False):
    kind, metadata = node_of(manifest).kind, manifest.get("metadata") or {}
    url = f"/apis/{kind.api_version}" if kind.group else "/api/v1"
    if kind.namespaced:
        url += f"/namespaces/{quote(metadata.get('namespace') or 'default', safe='')}"
    return f"{url}/{kind.plural}" + (f"/{quote(metadata['name'])}" if named else "")


def refusal(server, manifest):
    """Why a create is refused. Empty if it is not, None if the cluster decides."""
    url = f"{url_of(manifest)}?dryRun=All&fieldValidation=Strict"
    try:
        return _reason(*server.request("POST", url, manifest))
    except ConnectionResetError:
        return None  # A few odd objects make the server's handler panic.


def _reason(status, body):
    if status in (200, 201):
        return ""
    return json.loads(body)["message"] if status in (400, 422, 500) else None
