"""Gets one file from its URL, or from the mirror that stands in for GitHub."""

import os
from pathlib import Path

from ..errors import NotFound, UserError
from .files import read_limited
from .urls import is_url, parse_url, public_form

GITHUB = "https://raw.githubusercontent.com"


def mirrored(url: str) -> str:
    """The URL or path that a file really comes from."""
    mirror = os.environ.get("KUBETYPES_MIRROR")
    if not (mirror and url.startswith(f"{GITHUB}/")):
        return url
    path, _, query = url.removeprefix(GITHUB).partition("?")
    if not is_url(mirror):
        return mirror.removeprefix("file://").rstrip("/") + path
    query = "&".join(filter(None, (parse_url(mirror).query, query)))
    return mirror.partition("?")[0].rstrip("/") + path + (f"?{query}" if query else "")


def download(url: str) -> bytes:
    location, remedy = mirrored(url), "check the address and the network"
    if url.startswith(f"{GITHUB}/"):
        remedy = (
            "check that the version exists and the network works,"
            " or point KUBETYPES_MIRROR at a folder or URL that has the file"
        )
    if is_url(location):
        from .http import get

        return get(parse_url(location), remedy)
    shown = public_form(location)
    try:
        with Path(location).open("rb") as stream:
            return read_limited(stream, shown)
    except OSError as error:
        problem = f"cannot download {shown}: {error.strerror}"
        failure = NotFound if isinstance(error, FileNotFoundError) else UserError
        raise failure(f"{problem}; {remedy}") from None
