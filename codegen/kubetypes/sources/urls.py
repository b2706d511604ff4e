"""Tells URLs from paths, and keeps their credentials out of files and messages."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from ..errors import UserError

VARIABLE = re.compile(r"\$\{(\w+)\}")
TOKEN_REMEDY = (
    "write ${KUBETYPES_TOKEN} in its place and set that environment variable,"
    " or use ~/.netrc"
)

# Most runs meet no URL, so these patterns are compiled on first use.
_PARTS = (
    r"(?is)(?P<scheme>https?://)(?:(?P<user>[^/?#]*)@)?"
    r"(?P<host>(?:[\w.-]+|\[[\da-f:.]+\])(?::\d*)?)"
    r"(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?(?:#.*)?"
)
_MACHINE = r"(?:localhost|\d+(?:\.\d+){3}|\[.*\])"
_UNMISTAKABLE_HOST = rf"[\w-]+(?:\.[\w-]+)+|{_MACHINE}(?::\d+)?"
_HOST_AFTER_AT = rf"@(?:[\w.-]+\.[a-zA-Z]{{2,}}|{_MACHINE})(?::\d+)?/"
_PATH_PARAMETER = r"(?s)[;&][^/=]*=.*"

# Query parameters. One in neither set may be a credential, or may choose the file.
_CHOOSES_FILE = (
    r"(?i)(?:ref|ref_type|at|branch|tag|rev|version|api-version|path|file|filename"
    r"|format|raw|inline|download|dl|alt)(?:=[\w./%+{}-]*)?"
)
_GRANTS_ACCESS = (
    r"(?is)(?:[\w-]*(?:token|secret|password|signature|api[_-]?key|accesskeyid)"
    r"|sig|auth|jwt|expires|x-amz-[\w-]+|x-goog-[\w-]+)=.*"
)

_SCHEME = r"(?i)\s*[a-z][a-z+.-]+(?::/+|//)"
_LIKE_AN_ADDRESS = rf"(?s)://|(?::(?!\\)|//).*@|{_HOST_AFTER_AT}|[?#][^/]*="
_ADDRESS_IN_TEXT = r"(?i)\b[a-z][a-z+.-]{1,15}:/+[^\s/]\S*[^\s'\"`),.:;]"


class Url(NamedTuple):
    scheme: str
    user: str
    """What stands before the `@`, with its password."""
    host: str
    path: str
    query: str

    @property
    def public(self) -> str:
        """The URL for files and messages. A new token does not change it."""
        parameters = self.query.split("&")
        query = "&".join(p for p in parameters if re.fullmatch(_CHOOSES_FILE, p))
        path = re.sub(_PATH_PARAMETER, "", self.path)
        return self.scheme + self.host + path + (f"?{query}" if query else "")

    @property
    def _hidden_parameters(self) -> list[str]:
        """Those that `public` leaves out, unless a variable holds their value."""
        return re.findall(_PATH_PARAMETER, self.path) + [
            parameter
            for parameter in filter(None, self.query.split("&"))
            if not re.fullmatch(_CHOOSES_FILE, parameter)
            and not VARIABLE.fullmatch(parameter.split("=", 1)[-1])
        ]

    @property
    def is_identified(self) -> bool:
        """Whether `public` is sure to tell this file from every other."""
        return all(re.fullmatch(_GRANTS_ACCESS, p) for p in self._hidden_parameters)

    @property
    def holds_password(self) -> bool:
        return bool(self.user) and not VARIABLE.fullmatch(self.user.split(":", 1)[-1])

    @property
    def may_hold_token(self) -> bool:
        return bool(self._hidden_parameters)


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def is_like_an_address(location: str) -> bool:
    """True for any scheme, and for a URL whose scheme is mistyped or missing."""
    return re.search(_LIKE_AN_ADDRESS, location) is not None


def parse_url(location: str) -> Url:
    if url := _parsed(location):
        return url
    raise UserError(
        f"{public_form(location)} is not a valid URL; check its host and port. In a"
        " password or a path, write @ as %40, and in a password write / as %2F,"
        " ? as %3F and # as %23"
    )


def _parsed(location: str) -> Url | None:
    match = re.fullmatch(_PARTS, location)
    if match is None:
        return None
    url = Url(**match.groupdict(""))
    rest = location[match.end("host") :]
    if "@" not in rest:
        return url
    # What looks like the host may be the start of a password that holds a /, ? or #.
    is_host = not url.user and re.fullmatch(_UNMISTAKABLE_HOST, url.host)
    return url if is_host and not re.search(_HOST_AFTER_AT, rest) else None


def public_form(location: str) -> str:
    """Any location, without what could be a credential. A plain path stays whole."""
    if url := _parsed(location):
        return url.public
    if not is_like_an_address(location):
        return location
    scheme = found[0] if (found := re.match(_SCHEME, location)) else ""
    before, at, address = location.removeprefix(scheme).rpartition("@")
    url = _parsed(f"https://{address}")
    # After a ? or a #, the @ may be in the middle of a token.
    if url is None or "?" in before or "#" in before:
        return f"{scheme}***"
    return scheme + "***@" * bool(at) + url.public.removeprefix(url.scheme)


def without_credentials(message: str, quoted: Iterable[str] = ()) -> str:
    """Hides the credentials of any URL in a message, and of the `quoted` words."""
    for word in quoted:
        word = word.partition("=")[2] if word.startswith("--") else word
        if is_like_an_address(word):
            for form in (word, str(PurePath(word))):
                message = message.replace(form, public_form(word))
    return re.sub(_ADDRESS_IN_TEXT, lambda found: public_form(found[0]), message)
