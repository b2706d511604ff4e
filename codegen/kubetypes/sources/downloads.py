"""Downloads that are checked against their pins, and cached.

A mirror, which is a folder or a URL, may stand in for GitHub.
"""

import hashlib
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from .. import cache
from ..errors import NotFound, UserError
from .files import read_limited
from .source import GITHUB
from .urls import Url, is_url, parse_url, public_form

T = TypeVar("T")

_CONNECTIONS = 8
_QUERY_DIGEST = re.compile("[0-9a-f]{8}")


class Downloads:
    """The downloads of one package. `pins` collects what its next lock should hold.

    A pin has several digests where URLs differ only in what may be a credential.
    """

    def __init__(self, expected: Mapping[str, str], *, refresh: bool = False) -> None:
        self._expected = {} if refresh else expected
        self._refresh = refresh
        self.pins: dict[str, str] = {}

    def get(
        self,
        url: str,
        parse: Callable[[bytes, str], T],
        digest: Callable[[T], str],
        version: str = "",
    ) -> T:
        """Only a file with a version is cached: any other may change at its address."""

        def checked(content: bytes) -> T:
            value = parse(content, address.public)
            self._pin(address, version, digest(value))
            return value

        address = parse_url(url)
        if not (version and address.is_identified):
            return checked(download(url))
        # A mirror folder is as quick to read as the cache, and may have changed.
        location = mirrored(url)
        origin = public_form(location).encode() if is_url(location) else b""
        entry = None if self._refresh else cache.recall("downloads", address.public)
        # Its first line says where it came from, as two mirrors may differ.
        cached_origin, _, cached = (entry or b"").partition(b"\n")
        if origin and origin == cached_origin:
            with suppress(UserError):
                return checked(cached)
        try:
            content = download(url)
        except UserError:
            if not cached:
                raise
            return checked(cached)
        value = checked(content)
        # A cached login page would hide the real file from the next run.
        is_page = not value or content[:200].lstrip().startswith(b"<")
        if not is_page and (origin, content) != (cached_origin, cached):
            cache.remember("downloads", address.public, origin + b"\n" + content)
        return value

    def get_all(
        self,
        urls: Sequence[str],
        parse: Callable[[bytes, str], T],
        digest: Callable[[T], str],
        version: str,
    ) -> list[T]:
        """Side by side. After a failure the rest go on, for the next run's cache."""
        if len(urls) < 2 or not is_url(mirrored(urls[0])):
            return [self.get(url, parse, digest, version) for url in urls]
        from concurrent.futures import ThreadPoolExecutor

        values: dict[str, T] = {}
        failures: list[UserError] = []

        def attempt(url: str) -> None:
            try:
                if len(failures) < _CONNECTIONS:  # Stop asking a failing server.
                    values[url] = self.get(url, parse, digest, version)
            except UserError as error:
                failures.append(error)

        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            list(pool.map(attempt, urls))
        if failures:
            raise failures[0]
        return [values[url] for url in urls]

    def expects(self, url: str) -> bool:
        """Whether a lock pins the file, and so had its content."""
        return public_form(url) in self._expected

    def _pin(self, url: Url, version: str, digest: str) -> None:
        # The version may be in a parameter that the public form leaves out.
        key = url.public + (f"#{version}" if version and not url.is_identified else "")
        expected = self._expected.get(key) or self._pin_by_query_digest(url, key)
        if expected and digest not in expected.split():
            raise UserError(
                f"{url.public} no longer matches its pin: the lock has {expected}, but"
                f" the download is {digest}. If you trust the new content, run"
                " `kubetypes generate` again with --update-pins"
            )
        self.pins[key] = " ".join(sorted({digest, *self.pins.get(key, "").split()}))

    def _pin_by_query_digest(self, url: Url, key: str) -> str:
        """Locks of kubetypes 0.1.0 have a short digest in place of a URL's query."""
        start = f"{url.scheme}{url.host}{url.path}?"
        marks = {
            found.removeprefix(start): digest
            for found, digest in self._expected.items()
            if found.startswith(start) and _QUERY_DIGEST.fullmatch(found, len(start))
        }
        mark = hashlib.sha256(f"?{url.query}".encode()).hexdigest()[:8]
        only_credentials = f"{key}?" == start
        return marks.get(mark) or " ".join(marks.values() if only_credentials else ())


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
        with open(location, "rb") as stream:
            return read_limited(stream, shown)
    except OSError as error:
        problem = f"cannot download {shown}: {error.strerror}"
        failure = NotFound if isinstance(error, FileNotFoundError) else UserError
        raise failure(f"{problem}; {remedy}") from None
