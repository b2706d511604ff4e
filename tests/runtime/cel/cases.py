"""Rules of our own, with the problems that they give. A server checks these too."""

from typing import NamedTuple

from tests.runtime.cel.evaluating import ruled, widget
from tests.support.schemas import INTEGER, array, crd, obj

TEXT = {"type": "string", "maxLength": 20}
EMBEDDED = {"x-kubernetes-embedded-resource": True}
OPEN = {"x-kubernetes-preserve-unknown-fields": True}
KEYED = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"]}


class Case(NamedTuple):
    spec: dict
    problems: list
    """The path of each, with `=` and its message where that is the server's too."""
    old: dict | None = None
    name: str = "a"


def _rule(source, **keys):
    return {"rule": source, **keys}


def _map(values):
    return {"type": "object", "additionalProperties": values, "maxProperties": 9}


def _set(item):
    return array(item, maxItems=9, **{"x-kubernetes-list-type": "set"})


def _items(value, **keywords):
    return array(obj({"k": TEXT, "v": value}, required=["k"]), maxItems=9, **keywords)


_POSITIVE = ruled(INTEGER, _rule("self > 0", message="not positive"))
_GROWING = ruled(INTEGER, _rule("self >= oldSelf", message="shrank"))
_NOT_B = ruled(TEXT, "self != 'b'")
_METADATA = obj({"name": _NOT_B, "generateName": TEXT, "labels": _map(_NOT_B)})
_SPEC = {
    "plain": ruled(INTEGER, "self != 1"),
    "n": _POSITIVE,
    "grows": _GROWING,
    "defaulted": ruled(obj({"n": {**INTEGER, "default": 3}}), "self.n == 3"),
    "blames": ruled(
        obj({"a": obj({"b": INTEGER}), "m": _map(INTEGER)}),
        _rule("!has(self.a)", fieldPath=".a.b", message="no a"),
        _rule("!has(self.m)", fieldPath=".m['x.y']", message="no m"),
    ),
    "says": ruled(
        TEXT,
        _rule("self == 'ok'", messageExpression="self", message="fallback"),
    ),
    "miscounts": ruled(
        INTEGER, _rule("false", messageExpression="1 / self > 0 ? 'yes' : 'no'")
    ),
    "needs": ruled(obj({"a": INTEGER, "b": INTEGER}), "self.a > 0"),
    "nullable": ruled({**TEXT, "nullable": True}, "self.size() > 1"),
    "holes": array({**_POSITIVE, "nullable": True}),
    "either": ruled(
        {"x-kubernetes-int-or-string": True},
        "type(self) == int ? self < 5 : self.endsWith('%')",
    ),
    "ratio": ruled({"type": "number"}, "self / 2.0 < 1.0"),
    "counts": ruled(_map(_POSITIVE), "'a' in self"),
    "growing": _map(_GROWING),
    "atomic": _items(_POSITIVE),
    "keyed": _items(_POSITIVE, **KEYED),
    "keyedGrowing": _items(_GROWING, **KEYED),
    "frozenKeyed": ruled(_items(INTEGER, **KEYED), "self == oldSelf"),
    "frozenList": ruled(array(INTEGER, maxItems=9), "self == oldSelf"),
    "frozenOpen": ruled({"type": "object", **OPEN}, "self == oldSelf"),
    "frozenTime": ruled({"type": "string", "format": "date-time"}, "self == oldSelf"),
    "once": ruled(
        INTEGER,
        _rule("self == oldSelf.orValue(1)", optionalOldSelf=True, message="once"),
    ),
    "inner": ruled(
        obj({"spec": obj({"n": _POSITIVE})}, **EMBEDDED),
        _rule("self.kind == 'A' && self.metadata.name == 'a'", message="not A/a"),
    ),
    "labelled": obj(
        {"metadata": _METADATA, "apiVersion": TEXT, "kind": TEXT}, **EMBEDDED
    ),
    "halfDeclared": obj({"metadata": _METADATA}, **EMBEDDED),
    "bareMetadata": obj(
        {"metadata": ruled({"type": "object"}, "has(self.name)")}, **EMBEDDED
    ),
    "frozenNull": ruled(obj({"a": {**TEXT, "nullable": True}}), "self == oldSelf"),
    "frozenSet": ruled(_set(INTEGER), "self == oldSelf"),
    "frozenBytes": ruled(_set({**TEXT, "format": "byte"}), "self == oldSelf"),
    "bytes": ruled({**TEXT, "format": "byte"}, "self.size() == 3"),
    "escaped": ruled(obj({"a-b": TEXT, "a__dash__b": TEXT}), "self.a__dash__b == 'x'"),
    "nonZero": ruled(array(TEXT), "optional.ofNonZeroValue(self).hasValue()"),
    "opaque": ruled({"type": "object", **EMBEDDED, **OPEN}, "self.kind == 'A'"),
    "costly": ruled(
        array(INTEGER, maxItems=900), "self.all(a, self.all(b, a + b >= 0))"
    ),
    "short": {**TEXT, "maxLength": 1},
}


def cases_crd(kind="Widget"):
    definition = crd(obj(_SPEC), kind)
    schema = definition["spec"]["versions"][0]["schema"]
    root = schema["openAPIV3Schema"]
    root["properties"]["metadata"] = obj({"name": ruled(TEXT, "self != 'bad-name'")})
    rule = _rule("self.metadata.name != 'bad-root'", message="bad root")
    schema["openAPIV3Schema"] = ruled(root, rule)
    return definition


def documents_of(case, kind="Widget"):
    old = case.old and widget(case.old, kind, name=case.name)
    return widget(case.spec, kind, name=case.name), old


def _pairs(**values):
    return [{"k": key, "v": value} for key, value in values.items()]


def _resource(kind="A", spec=None, **metadata):
    head = {"apiVersion": "v1", "kind": kind, "metadata": metadata}
    return {**head, "spec": spec} if spec else head


_NOON = "2027-01-02T12:00:00Z"
CASES = [
    Case({"plain": 2, "n": 1, "grows": -1, "defaulted": {}}, []),
    Case({"plain": 1}, ["spec.plain=failed rule: self != 1"]),
    Case({"n": 0}, ["spec.n=not positive"]),
    Case({}, ["=bad root"], name="bad-root"),
    Case({}, ["metadata.name"], name="bad-name"),
    Case({"blames": {"a": {}}}, ["spec.blames.a.b=no a"]),
    Case({"blames": {"m": {}}}, ["spec.blames.m.x.y=no m"]),
    Case({"says": " hello "}, ["spec.says=hello"]),
    Case({"says": " "}, ["spec.says=fallback"]),
    Case({"says": "two\nlines"}, ["spec.says=fallback"]),
    Case({"miscounts": 1}, ["spec.miscounts=yes"]),
    Case({"miscounts": 0}, ["spec.miscounts=failed rule: false"]),
    Case({"needs": {}}, ["spec.needs"]),
    Case({"nullable": None, "holes": [None, 1]}, []),
    Case({"nullable": "a", "holes": [None, 0]}, ["spec.nullable", "spec.holes[1]"]),
    Case({"either": 4, "ratio": 1}, []),
    Case({"either": "50%"}, []),
    Case({"either": "4", "ratio": 2}, ["spec.either", "spec.ratio"]),
    Case({"counts": {"b": 0}}, ["spec.counts.b", "spec.counts"]),
    Case({"inner": _resource(name="a")}, []),
    Case({"inner": _resource(name="b")}, ["spec.inner=not A/a"]),
    Case({"inner": _resource(spec={"n": 0}, name="a")}, ["spec.inner.spec.n"]),
    Case({"labelled": _resource(name="b")}, ["spec.labelled.metadata.name"]),
    Case(
        {"labelled": _resource(labels={"x": "b"})}, ["spec.labelled.metadata.labels.x"]
    ),
    Case({"halfDeclared": _resource(labels={"x": "b"})}, []),
    Case({"halfDeclared": _resource(name="b")}, ["spec.halfDeclared.metadata.name"]),
    Case(
        {"bareMetadata": _resource(labels={"a": "b"})}, ["spec.bareMetadata.metadata"]
    ),
    Case({"nonZero": [], "bytes": "YWJj"}, []),
    Case({"bytes": "+/+/"}, ["spec.bytes"]),
    Case({"escaped": {"a-b": "x", "a__dash__b": "y"}}, []),
    Case({"opaque": _resource("B", {"n": 1})}, ["spec.opaque"]),
    Case({"costly": [1] * 60}, []),
    Case({"costly": [1] * 500}, ["spec.costly"]),
    # A fault that rules rely on not having stops them all.
    Case({"short": "ab", "n": 0}, ["spec.short"]),
    # Transition rules.
    Case({"grows": 1}, ["spec.grows=shrank"], old={"grows": 2}),
    Case({"grows": 1}, [], old={"n": 1}),
    Case({"n": 1}, [], old={"grows": 2}),
    Case({"growing": {"a": 1, "b": 0}}, ["spec.growing.a"], old={"growing": {"a": 2}}),
    Case(
        {"keyedGrowing": _pairs(b=1, a=1)},
        ["spec.keyedGrowing[1].v"],
        old={"keyedGrowing": _pairs(a=2, b=1)},
    ),
    Case({"frozenKeyed": _pairs(b=1, a=2)}, [], old={"frozenKeyed": _pairs(a=2, b=1)}),
    Case(
        {"frozenKeyed": _pairs(a=1)},
        ["spec.frozenKeyed"],
        old={"frozenKeyed": _pairs(a=2)},
    ),
    Case({"frozenList": [2, 1]}, ["spec.frozenList"], old={"frozenList": [1, 2]}),
    Case({"frozenOpen": {"a": [1]}}, [], old={"frozenOpen": {"a": [1]}}),
    Case(
        {"frozenOpen": {"a": 1}}, ["spec.frozenOpen"], old={"frozenOpen": {"a": True}}
    ),
    Case({"frozenTime": "2027-01-02T13:00:00+01:00"}, [], old={"frozenTime": _NOON}),
    Case({"frozenOpen": {"a": 1}}, [], old={"frozenOpen": {"b": 2}}),
    Case({"frozenNull": {"a": None}}, [], old={"frozenNull": {"a": None}}),
    Case(
        {"frozenNull": {"a": None}}, ["spec.frozenNull"], old={"frozenNull": {"a": ""}}
    ),
    Case({"frozenSet": [2, 1]}, [], old={"frozenSet": [1, 2]}),
    Case({"frozenSet": [2, 3]}, ["spec.frozenSet"], old={"frozenSet": [1, 2]}),
    Case(
        {"frozenBytes": ["YQ=="]}, ["spec.frozenBytes"], old={"frozenBytes": ["YQ=="]}
    ),
    Case({"once": 1}, []),
    Case({"once": 2}, ["spec.once=once"]),
    Case({"once": 2}, [], old={"once": 2}),
    Case({"once": 2}, ["spec.once=once"], old={"n": 1}),
    # Ratcheting.
    Case({"n": 0, "plain": 3}, [], old={"n": 0}),
    Case({"n": -1}, ["spec.n"], old={"n": 0}),
    Case({"needs": {}, "n": 1}, ["spec.needs"], old={"needs": {}}),
    Case({"keyed": _pairs(b=1, a=0)}, [], old={"keyed": _pairs(a=0)}),
    Case({"atomic": _pairs(a=0), "n": 1}, [], old={"atomic": _pairs(a=0)}),
    Case(
        {"atomic": _pairs(a=0, b=1)}, ["spec.atomic[0].v"], old={"atomic": _pairs(a=0)}
    ),
]
