"""One download, through the mirror if there is one."""

import os
from pathlib import Path

from .. import __version__
from ..errors import UserError
from .files import read_limited
from .urls import is_url, public_form, split_credentials

GITHUB = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30


def mirrored(url: str) -> str:
    """The URL or path that a file really comes from."""
    if not url.startswith(f"{GITHUB}/"):
        return url
    mirror = os.environ.get("KUBETYPES_MIRROR") or GITHUB
    return mirror.removeprefix("file://").rstrip("/") + url.removeprefix(GITHUB)


def download(url: str) -> bytes:
    location, remedy = mirrored(url), "check the address and the network"
    if url.startswith(f"{GITHUB}/"):
        remedy = (
            "check that the version exists and the network works,"
            " or point KUBETYPES_MIRROR at a folder or URL that has the file"
        )
    shown = public_form(location) if is_url(location) else location
    try:
        if is_url(location):
            return _get(location, shown)
        with Path(location).open("rb") as stream:
            return read_limited(stream, shown)
    except OSError as error:
        cause = error.strerror or error
        raise UserError(f"cannot download {shown}: {cause}; {remedy}") from None


def _get(url: str, shown: str) -> bytes:
    from base64 import b64encode
    from http.client import HTTPException
    from urllib.error import URLError
    from urllib.parse import quote, unquote_to_bytes
    from urllib.request import Request, urlopen

    address, credentials = split_credentials(url)
    try:
        request = Request(quote(address, safe="%/:=&?~+!$,;'@()*[]"))
        request.add_header("User-Agent", f"kubetypes/{__version__}")
        if credentials:
            basic = b64encode(unquote_to_bytes(credentials)).decode()
            request.add_unredirected_header("Authorization", f"Basic {basic}")
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            content = read_limited(response, shown)
            if response.length:
                raise OSError("the connection closed before the end of the file")
            return content
    except URLError as error:
        raise error.reason if isinstance(error.reason, OSError) else error from None
    except (HTTPException, ValueError) as error:
        # Their own messages can repeat the URL.
        raise OSError(f"bad address or reply ({type(error).__name__})") from None
