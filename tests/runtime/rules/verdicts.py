"""Our verdict and the server's on a manifest of a built-in kind."""

import json
import re
from functools import cache
from urllib.parse import quote

from kubetypes.graph.schemas import schemas_of
from kubetypes.lock import embedded_lock
from kubetypes.runtime.validate.verdict import problems_in

SERVER_RELEASE = "1.34"
GATED_RELEASE = "1.37"
"""Which that server imitates, once it is given this release's feature gates."""
_OF_THIS_CLUSTER = re.compile(
    "cluster policy|this cluster|already allocated|failed to allocate"
)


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
    except OSError:
        return None  # On a few odd objects, the server hangs up.


def _reason(status, body):
    if status in (200, 201):
        return ""
    message = json.loads(body)["message"]
    is_verdict = status in (400, 422, 500) and not _OF_THIS_CLUSTER.search(message)
    return message if is_verdict else None


def apply(server, manifest, dry_run=True):
    """The reason, as `refusal` gives it, and the object."""
    url = f"{url_of(manifest, named=True)}?fieldManager=test&fieldValidation=Strict"
    url += "&dryRun=All" * dry_run
    status, body = server.request(
        "PATCH", url, manifest, "application/apply-patch+yaml"
    )
    return _reason(status, body), json.loads(body)
