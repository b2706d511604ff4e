"""A live cluster's OpenAPI 3 documents, through the user's own kubectl."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

from ..errors import UserError
from .documents import Document, parse

_TIMEOUT_SECONDS = 60
_PARALLEL_CALLS = 8


def cluster_documents(context: str) -> list[Document]:
    # Version 2 is one call, but drops what it cannot express, such as `nullable`.
    try:
        paths = json.loads(_get("/openapi/v3", context))["paths"]
    except (ValueError, KeyError, TypeError):
        raise UserError(
            "the cluster serves no OpenAPI 3 index; Kubernetes 1.27 and later do"
        ) from None
    groups = sorted(
        path
        for path in paths
        if path == "api/v1" or (path.startswith("apis/") and path.count("/") == 2)
    )

    def read(path: str) -> list[Document]:
        return parse(_get(f"/openapi/v3/{path}", context), f"cluster:/{path}")

    with ThreadPoolExecutor(_PARALLEL_CALLS) as pool:
        return [document for found in pool.map(read, groups) for document in found]


def _get(path: str, context: str) -> bytes:
    command = ["kubectl", "get", "--raw", path]
    if context:
        command.append(f"--context={context}")
    try:
        result = subprocess.run(command, capture_output=True, timeout=_TIMEOUT_SECONDS)
    except OSError as error:
        raise UserError(
            f"cannot run kubectl ({error.strerror}); reading a cluster needs it on PATH"
        ) from None
    except subprocess.TimeoutExpired:
        cause = f"no answer in {_TIMEOUT_SECONDS} seconds"
    else:
        if result.returncode == 0:
            return result.stdout
        cause = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    raise UserError(
        f"`{' '.join(command)}` failed: {cause}; check that kubectl reaches the cluster"
    )
