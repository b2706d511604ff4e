"""Downloads that are checked against their pins, and cached."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from .. import cache
from ..errors import UserError
from .http import download
from .urls import public_form

T = TypeVar("T")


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
        key = public_form(url)
        expected = self._expected.get(key)
        cached = cache.recall("downloads", url) if released else None
        if cached is not None and not self._refresh:
            with suppress(UserError):
                value = parse(cached, key)
                self.pins[key] = digest(value)
                if expected in (None, self.pins[key]):
                    return value

        content = download(url)
        value = parse(content, key)
        self.pins[key] = digest(value)
        if expected not in (None, self.pins[key]):
            raise UserError(
                f"{key} no longer matches its pin: the lock has {expected}, but the"
                f" download is {self.pins[key]}. If you trust the new content, run"
                " `kubetypes generate` again with --update-pins"
            )
        if released:
            cache.remember("downloads", url, content)
        return value
