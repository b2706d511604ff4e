"""Downloads that are checked against their pins, and cached."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from .. import cache
from ..errors import UserError
from .http import download, mirrored
from .urls import is_url, public_form

T = TypeVar("T")

_CONNECTIONS = 16


class Downloads:
    """The downloads of one package. `pins` collects what its next lock should hold."""

    def __init__(self, expected: Mapping[str, str], *, refresh: bool = False) -> None:
        self._expected = {} if refresh else expected
        self._refresh = refresh
        self.pins: dict[str, str] = {}

    def get(
        self,
        url: str,
        parse: Callable[[bytes, str], T],
        digest: Callable[[T], str],
        *,
        released: bool,
    ) -> T:
        """Only a `released` file is cached: any other may change at its address."""
        if released:
            return self.get_released([url], parse, digest)[0]
        return self._checked(url, download(url), parse, digest)

    def get_released(
        self,
        urls: Sequence[str],
        parse: Callable[[bytes, str], T],
        digest: Callable[[T], str],
    ) -> list[T]:
        """Those that are not in the cache are downloaded side by side."""
        values: dict[str, T] = {}
        for url in () if self._refresh else urls:
            if (cached := _recall(url, same_origin=True)) is not None:
                with suppress(UserError):
                    values[url] = self._checked(url, cached, parse, digest)
        missing = [url for url in urls if url not in values]
        get = download if self._refresh else _download_or_recall
        for url, content in zip(missing, _get_all(get, missing), strict=True):
            values[url] = self._checked(url, content, parse, digest)
            cache.remember("downloads", url, _origin(url) + b"\n" + content)
        return [values[url] for url in urls]

    def _checked(
        self,
        url: str,
        content: bytes,
        parse: Callable[[bytes, str], T],
        digest: Callable[[T], str],
    ) -> T:
        key = public_form(url)
        expected = self._expected.get(key)
        value = parse(content, key)
        self.pins[key] = digest(value)
        if expected not in (None, self.pins[key]):
            raise UserError(
                f"{key} no longer matches its pin: the lock has {expected}, but the"
                f" download is {self.pins[key]}. If you trust the new content, run"
                " `kubetypes generate` again with --update-pins"
            )
        return value


def _origin(url: str) -> bytes:
    """Two mirrors may differ. A folder has none, as it is quick to read again."""
    location = mirrored(url)
    return public_form(location).encode(errors="replace") if is_url(location) else b""


def _recall(url: str, *, same_origin: bool) -> bytes | None:
    if same_origin and not _origin(url):
        return None
    origin, found, content = (cache.recall("downloads", url) or b"").partition(b"\n")
    return content if found and (origin == _origin(url) or not same_origin) else None


def _download_or_recall(url: str) -> bytes:
    try:
        return download(url)
    except UserError:
        if (cached := _recall(url, same_origin=False)) is None:
            raise
        return cached


def _get_all(get: Callable[[str], bytes], urls: Sequence[str]) -> list[bytes]:
    if len(urls) < 2 or not is_url(mirrored(urls[0])):
        return [get(url) for url in urls]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_CONNECTIONS) as pool:
        return list(pool.map(get, urls))
