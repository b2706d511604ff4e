"""A CRD with every kind of merge hint, and strategies for objects to merge."""

from hypothesis import strategies as st

from tests.support.schemas import INTEGER, STRING, array, crd, obj

GROUP = "merge.example.com"
OPEN = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
ATOMIC = {"x-kubernetes-map-type": "atomic"}
SET = {"x-kubernetes-list-type": "set"}
_PAIR = {"a": STRING, "b": STRING}
_STRINGS = {"type": "object", "additionalProperties": STRING}
_EXPRESSION = obj(
    {"key": STRING, "operator": STRING, "values": array(STRING)},
    required=["key", "operator"],
)
_ROUTE = obj(
    {
        "host": STRING,
        "zone": {**STRING, "default": "a"},
        "weight": INTEGER,
        "tags": array(STRING, **SET),
    },
    required=["host"],
)
_KEYED = {"x-kubernetes-list-type": "map"}
_PATCH_HINTS = {
    "x-kubernetes-patch-strategy": "merge",
    "x-kubernetes-patch-merge-key": "a",
}

BLEND = crd(
    obj(
        {
            "count": INTEGER,
            "enabled": {"type": "boolean"},
            "plain": array(STRING),
            "tags": array(STRING, **SET),
            "pairs": array(obj(_PAIR, **ATOMIC), **SET),
            "routes": array(
                _ROUTE, **_KEYED, **{"x-kubernetes-list-map-keys": ["host", "zone"]}
            ),
            "hinted": array(obj(_PAIR), **_PATCH_HINTS),
            "loose": obj(_PAIR),
            "whole": obj(_PAIR, **ATOMIC),
            "entries": _STRINGS,
            "wholeEntries": {**_STRINGS, **ATOMIC},
            "groups": {"type": "object", "additionalProperties": array(STRING, **SET)},
            "free": OPEN,
            "wholeFree": {**OPEN, **ATOMIC},
            "partlyFree": {**OPEN, "properties": _PAIR},
            "embedded": {**OPEN, "x-kubernetes-embedded-resource": True},
            # As old CRDs have it: without the hint that makes the original atomic.
            "labelSelector": obj(
                {"matchLabels": _STRINGS, "matchExpressions": array(_EXPRESSION)}
            ),
        }
    ),
    "Blend",
    GROUP,
)


def some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def keyed(items, key):
    return st.lists(items, unique_by=key, max_size=4)


words = st.sampled_from("abcde")
_sets = keyed(words, str)
_entries = st.dictionaries(words, words, max_size=3)
_pairs = some(a=words, b=words)
_free = some(a=words, b=st.lists(words, max_size=2), c=_entries)
_routes = some({"host": words}, zone=words, weight=st.integers(0, 2), tags=_sets)
_finalizers = keyed(words.map("example.com/{}".format), str)
_embedded = {
    "apiVersion": st.just("v1"),
    "kind": st.just("Thing"),
    "metadata": some({"name": words, "finalizers": _finalizers}),
}

blend_specs = some(
    count=st.integers(0, 2),
    enabled=st.booleans(),
    plain=_sets,
    tags=_sets,
    routes=keyed(_routes, lambda route: (route["host"], route.get("zone", "a"))),
    loose=_pairs,
    whole=_pairs,
    entries=_entries,
    wholeEntries=_entries,
    groups=st.dictionaries(words, _sets, max_size=2),
    free=_free,
    wholeFree=_free,
    partlyFree=some(a=words, c=_entries, d=_sets),
    embedded=some(_embedded, data=_free),
    labelSelector=some(matchLabels=_entries),
)

_ports = some(
    {"containerPort": st.sampled_from([53, 80])},
    protocol=st.sampled_from(["TCP", "UDP"]),
    hostIP=st.sampled_from(["127.0.0.1", "127.0.0.2"]),
)
_containers = some(
    {"name": words, "image": words},
    args=_sets,
    env=keyed(some({"name": words}, value=words), lambda env: env["name"]),
    ports=keyed(_ports, lambda p: (p["containerPort"], p.get("protocol", "TCP"))),
    resources=some(limits=some(cpu=st.sampled_from("12"), memory=st.just("1Gi"))),
    securityContext=some(runAsUser=st.integers(0, 1), runAsNonRoot=st.booleans()),
)
pod_templates = some(
    {
        "spec": some(
            {"containers": keyed(_containers, lambda c: c["name"]).filter(bool)},
            nodeSelector=_entries,
            imagePullSecrets=keyed(some({"name": words}), str),
            tolerations=st.lists(some({"key": words}), max_size=2),
            terminationGracePeriodSeconds=st.integers(0, 2),
        )
    },
    metadata=some(labels=_entries, finalizers=_finalizers),
)
