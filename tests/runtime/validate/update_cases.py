"""Updates that kube-apiserver accepts, and updates that it rejects.

Each old object was stored under `LOOSE`, and is updated once the CRD is `TIGHT`.
"""

from tests.runtime.validate.cases import EMBEDDED, OPEN, POD, SET, document, map_of
from tests.support.schemas import INTEGER, STRING, array, crd, obj

SHORT = {**STRING, "maxLength": 1}
KEYED = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["key"]}
PAIR = {"a": SHORT, "b": SHORT}
ENTRY = obj({"key": STRING, **PAIR}, required=["key"])
BAD, OTHER = {"key": "1", "a": "long"}, {"key": "2"}

FIELDS = {
    "text": (SHORT, "long", ["long", "a", None], ["longer"]),
    "fields": (
        obj(PAIR),
        {"a": "long"},
        [{"a": "long", "b": "b"}],
        [{"a": "long", "b": "long"}, {"a": "long", "z": ""}],
    ),
    "entries": (
        map_of(SHORT),
        {"a": "long"},
        [{"a": "long", "b": ""}],
        [{"b": "long"}],
    ),
    "atomic": (array(SHORT), ["long", "a"], [["long", "a"]], [["long"], ["a", "long"]]),
    "set": (array(SHORT, **SET), ["long", "a"], [["long", "a"]], [["a", "long"]]),
    "keyed": (
        array(ENTRY, **KEYED),
        [BAD],
        [[OTHER, BAD], [BAD | {"b": "b"}]],
        [[BAD | OTHER], [BAD, BAD]],
    ),
    "reordered": (
        array(ENTRY, maxItems=1, **KEYED),
        [BAD, OTHER],
        [[OTHER, BAD]],
        [[BAD, OTHER | {"a": "a"}]],
    ),
    "needed": (obj(PAIR, required=["a"]), {"b": "b"}, [{"b": "b"}], [{"b": "c"}]),
    "defaulted": (
        obj(PAIR | {"c": {**STRING, "default": "c"}}, required=["a"]),
        {},
        [{"c": "c"}, {"b": None}],
        [{"c": "d"}],
    ),
    "open": (obj(PAIR, required=["a"], **OPEN), {"z": 1}, [{"a": ""}], [{"z": 1}]),
    "junctor": (
        obj(
            {"a": STRING, "b": STRING}, allOf=[{"properties": {"a": {"maxLength": 1}}}]
        ),
        {"a": "long"},
        [{"a": "long"}],
        [{"a": "long", "b": ""}],
    ),
    "retyped": (INTEGER, "one", ["one", 1], ["two"]),
    "repeats": (array(STRING, **SET), ["a", "a"], [["a", "a"], ["b", "b"]], [[1]]),
    "embedded": ({**EMBEDDED, **OPEN}, POD, [POD], [{"kind": "Pod"}]),
}
"""A schema, a stored value, and the values that may and may not follow it."""

_CONSTRAINTS = {"maxLength", "maxItems", "required", "allOf", *SET, *KEYED}


def _loosened(schema):
    if not isinstance(schema, dict):
        return schema
    return {k: _loosened(v) for k, v in schema.items() if k not in _CONSTRAINTS}


def _definition(fields, **root):
    definition = crd(obj(fields), "Stored", "checks.example.com")
    version = definition["spec"]["versions"][0]
    version["subresources"] = {"status": {}}
    schema = version["schema"]["openAPIV3Schema"]
    schema["properties"] |= {"status": obj({"ready": INTEGER}), **root}
    return definition


_SCHEMAS = {name: case[0] for name, case in FIELDS.items()}
LOOSE = _definition(_loosened(_SCHEMAS) | {"retyped": STRING})
TIGHT = _definition(_SCHEMAS, metadata=obj({"name": SHORT}))


def stored(name="stored", metadata=(), **parts):
    return document("Stored", metadata={"name": name, **dict(metadata)}, **parts)


CASES = [
    *(
        (
            stored(name.lower(), spec={name: old}),
            stored(name.lower(), spec={name: new}),
            ok,
        )
        for name, (_, old, good, bad) in FIELDS.items()
        for ok, values in ((True, good), (False, bad))
        for new in values
    ),
    (stored(), stored(status={"ready": "dropped"}), True),
    (stored(), stored(status={"raedy": 1}), False),
    (stored(), stored(metadata={"labels": {"a": "b"}}), True),
    (stored(), stored(metadata={"labels": {"a": "b c"}}), False),
    (stored(), stored("renamed"), False),
    (stored(), stored(metadata={"generation": 9}), True),
    (stored(), stored(metadata={"creationTimestamp": "2020-01-02T03:04:05Z"}), True),
    (stored(), stored(metadata={"deletionTimestamp": "2020-01-02T03:04:05Z"}), False),
    (stored(), stored(metadata={"deletionGracePeriodSeconds": 1}), False),
]
"""An old document, a new one, and whether the update is valid."""
