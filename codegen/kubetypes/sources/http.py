"""One HTTP request, with retries. Importing this is slow, so only a download does."""

import os
import re
import ssl
import time
from http.client import responses
from typing import Any, Self
from urllib.parse import unquote_to_bytes

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import (
    HTTPError,
    InvalidHeader,
    MaxRetryError,
    ProtocolError,
    ReadTimeoutError,
    SSLError,
)

from .. import __version__
from ..errors import NotFound, UserError
from .files import read_limited
from .urls import TOKEN_REMEDY, VARIABLE, Url

_TIMEOUT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 60
_RETRIES, _BACKOFF_SECONDS = 4, 0.25
_CUT_SHORT = ProtocolError, ReadTimeoutError, SSLError
"""The faults of a body, for which urllib3 does not retry."""


class _Retry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        try:
            return super().parse_retry_after(retry_after)
        except InvalidHeader:
            return 0

    def increment(self, *arguments: Any, **keywords: Any) -> Self:
        reply = keywords.get("response")
        if reply and (self.get_retry_after(reply) or 0) > _LONGEST_WAIT_SECONDS:
            raise MaxRetryError(keywords["_pool"], "")
        return super().increment(*arguments, **keywords)


_RETRY = _Retry(
    total=_RETRIES,
    connect=1,
    read=1,
    other=0,
    status_forcelist=(429, *range(500, 600)),
    backoff_factor=_BACKOFF_SECONDS,
    raise_on_status=False,
)


class _Session(requests.Session):
    def rebuild_auth(
        self, prepared_request: requests.PreparedRequest, response: requests.Response
    ) -> None:
        """Within one host, ~/.netrc must not replace the URL's own password."""
        old, new = response.request.url, prepared_request.url
        if not self.auth or self.should_strip_auth(old or "", new or ""):
            super().rebuild_auth(prepared_request, response)


def get(url: Url, remedy: str) -> bytes:
    """`remedy` ends the message of a failure that has no better one."""
    address = _with_variables(url.scheme + url.host + url.path, url)
    query = _with_variables(url.query, url)
    failure = UserError
    try:
        with _session(url) as session:
            for attempt in range(_RETRIES + 1):
                with session.get(
                    address, params=query, timeout=_TIMEOUT_SECONDS, stream=True
                ) as reply:
                    if reply.status_code != 200:
                        break
                    reply.raw.decode_content = True
                    try:
                        return read_limited(reply.raw, url.public)
                    except _CUT_SHORT:
                        if attempt == _RETRIES:
                            raise
                time.sleep(_BACKOFF_SECONDS * 2**attempt)
        problem = _refusal(reply, remedy)
        failure = NotFound if reply.status_code in (404, 410) else UserError
    except (OSError, HTTPError, ValueError) as error:
        problem = f"{_cause(error)}; {remedy}"
    raise failure(f"cannot download {url.public}: {problem}")


def _session(url: Url) -> requests.Session:
    session = _Session()
    session.headers["User-Agent"] = f"kubetypes/{__version__}"
    session.mount("http://", HTTPAdapter(max_retries=_RETRY))
    session.mount("https://", HTTPAdapter(max_retries=_RETRY))
    # A company's own certificates are in the system's bundle, and not in certifi's.
    session.verify = ssl.get_default_verify_paths().cafile or True
    if url.user:
        name, password = (
            (
                os.fsencode(_with_variables(part, url))
                if VARIABLE.search(part)
                else unquote_to_bytes(part)
            )
            for part in url.user.partition(":")[::2]
        )
        session.auth = requests.auth.HTTPBasicAuth(name, password)
    return session


def _with_variables(text: str, url: Url) -> str:
    def value(match: re.Match[str]) -> str:
        # Otherwise a config could send any of the environment's secrets anywhere.
        if not match[1].startswith("KUBETYPES_TOKEN"):
            problem = "only variables whose names start with KUBETYPES_TOKEN are read"
        elif found := os.environ.get(match[1], "").strip():
            return found
        else:
            problem = "set that environment variable"
        raise UserError(f"{url.public} needs {match[0]}; {problem}")

    return VARIABLE.sub(value, text)


def _refusal(reply: requests.Response, remedy: str) -> str:
    code, headers = reply.status_code, reply.headers
    status = f"HTTP {code} {responses.get(code, '')}".strip()
    if code == 429 or (code == 403 and headers.get("X-RateLimit-Remaining") == "0"):
        seconds = _RETRY.parse_retry_after(headers.get("Retry-After", "0"))
        when = f"in {seconds:.0f} seconds" if seconds > 1 else "later"
        return (
            f"the server's rate limit was reached ({status}); run again {when}."
            " The files of a release that did arrive are cached"
        )
    if code in (401, 403):
        return f"{status}; check the credentials. To give a token, {TOKEN_REMEDY}"
    return f"{status}; {'try again later' if code >= 500 else remedy}"


def _cause(error: BaseException) -> str:
    """The libraries' own messages repeat the URL, so only the system's is shown."""
    if isinstance(error, requests.TooManyRedirects):
        return "too many redirects"
    while inner := error.__cause__ or error.__context__:
        error = inner
    if isinstance(error, TimeoutError):
        return f"no answer in {_TIMEOUT_SECONDS} seconds"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return f"the address is bad, or the reply is broken ({type(error).__name__})"
