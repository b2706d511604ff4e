"""A live cluster's OpenAPI 3 documents, through the user's own kubectl."""

import json
import re
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from ..errors import UserError
from ..progress import notify
from .documents import Document, parse
from .urls import without_credentials

_TIMEOUT_SECONDS = 60
_PARALLEL_CALLS = 8
_CORE_GROUP = "api/v1"
_OUTAGE = re.compile(
    r"service ?unavailable|\b50[234]\b|unable to handle the request|\(InternalError\)"
    r"|\(Timeout\)|^no answer in",
    re.IGNORECASE,
)


class _Unavailable(UserError):
    """The cluster answers, but the server behind one of its paths does not."""


def cluster_documents(context: str, why_needed: Callable[[str], str]) -> list[Document]:
    """An API version that is down is left out, unless `why_needed` gives a reason."""
    # Version 2 is one call, but drops what it cannot express, such as `nullable`.
    try:
        paths = sorted(
            path
            for path in json.loads(_get("/openapi/v3", context))["paths"]
            if path == _CORE_GROUP or re.fullmatch("apis/[^/]+/[^/]+", path)
        )
    except (ValueError, KeyError, TypeError):
        raise UserError(
            "the cluster serves no OpenAPI 3 index; Kubernetes 1.27 and later do"
        ) from None

    documents = []
    with ThreadPoolExecutor(_PARALLEL_CALLS) as pool:
        replies = [pool.submit(_get, f"/openapi/v3/{path}", context) for path in paths]
    for path, reply in zip(paths, replies, strict=True):
        api_version = path.removeprefix("apis/")
        try:
            documents += parse(reply.result(), f"cluster:/{path}")
        except _Unavailable as error:
            if path == _CORE_GROUP:
                raise
            problem = f"the cluster's API {api_version} is unavailable"
            if reason := why_needed(api_version):
                raise UserError(
                    f"{problem}, and {reason}; repair that API or remove it from the"
                    f" cluster. {error}"
                ) from None
            notify(f"{problem}, so its types are left out. {error}")
    return documents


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
    problem = f"`{' '.join(command)}` failed: {without_credentials(cause)}"
    if _OUTAGE.search(cause):
        raise _Unavailable(problem)
    raise UserError(f"{problem}; check that kubectl reaches the cluster")
