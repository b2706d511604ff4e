"""ConfigMaps and Secrets."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ...model.reading import Object
from ...model.scalars import read_bytes
from ...server.problems import Problem, inside, missing
from ..forms import DATA_KEY
from ..language import (
    Changes,
    Check,
    Rules,
    Stored,
    at_least_one,
    equals,
    get,
    keys,
    must,
    when,
)

_MAX_BYTES = 1024 * 1024


def _contents(holder: Object) -> dict[str, bytes]:
    """What a Secret holds, once the server has moved `stringData` into `data`."""
    encoded = {key: read_bytes(text) for key, text in holder.get("data", {}).items()}
    return encoded | _utf8(holder.get("stringData", {}))


def _utf8(texts: dict[str, str]) -> dict[str, bytes]:
    return {key: text.encode(errors="replace") for key, text in texts.items()}


def _size(values: dict[str, bytes]) -> Iterator[Problem]:
    if sum(map(len, values.values())) > _MAX_BYTES:
        yield Problem(("data",), f"must have at most {_MAX_BYTES} bytes", "too-long")


def _config_map(config: Object) -> Iterator[Problem]:
    texts, binary = config.get("data", {}), config.get("binaryData", {})
    for key in binary.keys() & texts.keys():
        yield Problem(("binaryData", key), "is also a key of data", "duplicate")
    yield from _size(_contents({"data": binary, "stringData": texts}))


def _holds(*checks: Check) -> Check:
    def problems(secret: Object) -> list[Problem]:
        field = "stringData" if "stringData" in secret else "data"
        return inside(field, [p for check in checks for p in check(_contents(secret))])

    return problems


def _key(name: str) -> Check:
    return must(lambda data: name in data, f"needs the key {name}")


def _json_key(name: str) -> Check:
    def is_object(data: dict[str, bytes]) -> bool:
        try:
            text = data[name].decode(errors="replace")
            return isinstance(json.loads(text, parse_int=float), dict | None)
        except (KeyError, ValueError):
            return False

    return must(is_object, f"needs the key {name}, holding a JSON object")


def _names_account(secret: Object) -> Iterator[Problem]:
    key = "kubernetes.io/service-account.name"
    if not get(secret, "metadata.annotations", {}).get(key):
        yield missing("metadata", "annotations", key)


def _if_immutable(update: Changes) -> list[Problem]:
    is_immutable = update.old.get("immutable")
    return update.fixed("immutable data binaryData") if is_immutable else []


_BY_TYPE = {
    "tls": _holds(_key("tls.crt"), _key("tls.key")),
    "dockerconfigjson": _holds(_json_key(".dockerconfigjson")),
    "dockercfg": _holds(_json_key(".dockercfg")),
    "basic-auth": _holds(at_least_one("username password")),
    "ssh-auth": _holds(
        must(lambda data: data.get("ssh-privatekey"), "needs the key ssh-privatekey")
    ),
    "service-account-token": _names_account,
}

RULES: Rules = {
    "core.v1.ConfigMap": [
        Stored(update=_if_immutable),
        {"data binaryData": keys(DATA_KEY)},
        _config_map,
    ],
    "core.v1.Secret": [
        Stored(fixed="type", update=_if_immutable),
        {"data stringData": keys(DATA_KEY)},
        lambda secret: _size(_contents(secret)),
        [
            when(equals("type", f"kubernetes.io/{name}"), rule)
            for name, rule in _BY_TYPE.items()
        ],
    ],
}
