"""Asks a real server about custom resources, old ones that break the rules included."""

import copy
import json
import re

from kubetypes.readers.constraints import no_cel

_UNCHECKED = "v0"


def install(server, definition):
    """Adds a version without rules, through which any old object can be stored."""
    definition = copy.deepcopy(definition)
    versions = definition["spec"]["versions"]
    stored = next(version for version in versions if version["storage"])
    versions.append({**no_cel(stored), "name": _UNCHECKED, "storage": False})
    server.install(definition)
    return definition


def causes(server, definition, data, old=None):
    """The faults that the server finds, or None if it would not even store `old`."""
    spec, version = definition["spec"], data["apiVersion"].partition("/")[2]
    space = "namespaces/default/" * (spec["scope"] == "Namespaced")
    path = f"/apis/{spec['group']}/{{}}/{space}{spec['names']['plural']}"
    options = "?dryRun=All&fieldValidation=Strict"
    if old is None:
        status, body = server.request("POST", path.format(version) + options, data)
    else:
        old = {**old, "apiVersion": f"{spec['group']}/{_UNCHECKED}"}
        status, body = server.request("POST", path.format(_UNCHECKED), old)
        if status != 201:
            return None
        stored = json.loads(body)["metadata"]
        metadata = data["metadata"] | {"resourceVersion": stored["resourceVersion"]}
        url = f"{path.format(version)}/{stored['name']}"
        status, body = server.request(
            "PUT", url + options, {**data, "metadata": metadata}
        )
        server.request("DELETE", url)
    if status in (200, 201):
        return []
    assert status in (400, 422), body
    answer = json.loads(body)
    found = answer.get("details", {}).get("causes", [{"message": answer["message"]}])
    return [
        (dotted(cause.get("field", "").replace("<nil>", "")), cause["message"])
        for cause in found
        if "rules were not checked" not in cause["message"]
    ]


def dotted(path):
    """The server spells a map's key as `a[key]`, and a key may hold brackets too."""
    return re.sub(r"[][.]+", ".", path).removesuffix(".")
