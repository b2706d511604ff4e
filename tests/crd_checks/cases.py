"""CRDs on each side of each rule, with the path that is blamed, if any."""

import copy
from functools import cache

from kubetypes.crd_checks import crd_problems
from kubetypes.graph.schemas import schemas_of
from kubetypes.lock import embedded_lock
from kubetypes.runtime.validate.verdict import problems_in
from tests.support.schemas import INTEGER, STRING, array, crd, obj

OPEN = {"x-kubernetes-preserve-unknown-fields": True}
EMBEDDED = {"x-kubernetes-embedded-resource": True}
EITHER = {"x-kubernetes-int-or-string": True}
ATOMIC = {"x-kubernetes-map-type": "atomic"}
LIST_TYPE, KEYS = "x-kubernetes-list-type", "x-kubernetes-list-map-keys"
CEL = "x-kubernetes-validations"
VERSION = "spec.versions.0"
ROOT = f"{VERSION}.schema.openAPIV3Schema"
SPEC = f"{ROOT}.properties.spec"
PAIR = obj({"a": STRING, "n": INTEGER})
ABSENT = object()


@cache
def node():
    schemas = schemas_of(embedded_lock().graph, "1.34.3")
    return schemas.struct("apiextensions.v1.CustomResourceDefinition")


def problems(data, old=None):
    return problems_in(data, node(), old) + crd_problems(data, node(), old)


def changed(changes, base=None):
    """A valid CRD, with a value put at each dotted path."""
    data = copy.deepcopy(base or crd(PAIR))
    for path, value in changes.items():
        *steps, last = (int(s) if s.isdigit() else s for s in path.split("."))
        holder = data
        for step in steps:
            holder = holder[step] if step == 0 else holder.setdefault(step, {})
        if value is ABSENT:
            del holder[last]
        else:
            holder[last] = value
    return data


def at(path, value, blamed="", also=None):
    """`blamed` continues the path. It is None where the CRD is valid."""
    expected = None if blamed is None else f"{path}.{blamed}".rstrip(".")
    return changed({path: value} | (also or {})), expected


def spec(schema, blamed=None):
    return at(SPEC, schema, blamed)


def rule(blamed=None, **fields):
    schema = obj({"a": STRING, "l": array(PAIR), "m": map_of(STRING)})
    rules = {CEL: [{"rule": "true"} | fields]}
    return spec(schema | rules, blamed and f"{CEL}.0.{blamed}")


def map_of(values):
    return {"type": "object", "additionalProperties": values}


def set_of(items):
    return array(items) | {LIST_TYPE: "set"}


def keyed(items, *keys):
    return array(items, maxItems=9) | {LIST_TYPE: "map", KEYS: list(keys)}


def grouped(group, approval=None):
    metadata = {"name": f"widgets.{group}"}
    if approval:
        metadata["annotations"] = {"api-approved.kubernetes.io": approval}
    return changed({"spec.group": group, "metadata": metadata})


def version(name, storage=False):
    return crd(PAIR, version=name)["spec"]["versions"][0] | {"storage": storage}


def column(blamed, **fields):
    value = {"name": "A", "type": "string", "jsonPath": ".spec.a"} | fields
    return at(f"{VERSION}.additionalPrinterColumns", [value], blamed and f"0.{blamed}")


def scale(blamed, **paths):
    usual = {"specReplicasPath": ".spec.n", "statusReplicasPath": ".status.n"}
    return at(f"{VERSION}.subresources.scale", usual | paths, blamed)


def selecting(blamed, *paths):
    fields = obj(dict.fromkeys("abcdefghi", STRING) | {"o": PAIR})
    value = [{"jsonPath": path} for path in paths]
    also = {SPEC: fields, f"{ROOT}.properties.metadata": obj({"name": STRING})}
    return at(f"{VERSION}.selectableFields", value, blamed, also)


def warning(text, blamed=""):
    also = {f"{VERSION}.deprecated": True}
    return at(f"{VERSION}.deprecationWarning", text, blamed, also)


APPROVAL = "metadata.annotations.api-approved.kubernetes.io"
WITH_STATUS = {f"{VERSION}.subresources": {"status": {}}}
NAMED = obj({"a": STRING}, required=["a"])
FIXED = {CEL: [{"rule": "self == oldSelf"}]}
EITHER_TYPE = {"anyOf": [INTEGER, STRING]}
RESOURCE = {"apiVersion": "v1", "kind": "Pod"}

STANZAS = [
    at("metadata.name", "widget.example.com"),
    (grouped("example"), "spec.group"),
    (grouped("a.k8s.io"), APPROVAL),
    (grouped("kubernetes.io", "yes"), APPROVAL),
    (grouped("a.k8s.io", "https://example.com/1"), None),
    (grouped("a.k8s.io", "unapproved, a trial"), None),
    (grouped("a.x-k8s.io"), None),
    at("spec.scope", "namespaced"),
    at("spec.names.singular", "Widget"),
    at("spec.names.kind", "My_Widget"),
    at("spec.names.kind", "W" * 59, None),
    (changed({"spec.names.kind": "W" * 60}), "spec.names.listKind"),
    at("spec.names.listKind", "Widget"),
    at("spec.names.shortNames", ["w", "1w"], "1"),
    at("spec.names.categories", ["All"], "0"),
    at("spec.preserveUnknownFields", True),
    at("spec.preserveUnknownFields", False, None),
    at("spec.conversion.strategy", "none"),
    at("spec.versions", []),
    at("spec.versions", [version("v1")]),
    at("spec.versions", [version("v1", True), version("v2", True)]),
    at("spec.versions", [version("v1", True), version("v1")], "1.name"),
    at("spec.versions", [version("v1", True), version("v2")], None),
    at(f"{VERSION}.name", "1.0"),
    at(f"{VERSION}.schema", ABSENT),
    at(f"{VERSION}.schema", {}, "openAPIV3Schema"),
    at(f"{VERSION}.deprecationWarning", "Old."),
    warning(""),
    warning("a\nb"),
    warning("a" * 257),
    warning("a" * 256, None),
    column(None, type="date", format="date-time"),
    column("name", name=""),
    column("type", type="array"),
    column("format", format="uuid"),
    column("jsonPath", jsonPath="spec.a"),
    scale(None, labelSelectorPath=".spec.a"),
    scale(None, labelSelectorPath=""),
    scale("specReplicasPath", specReplicasPath=".status.n"),
    scale("statusReplicasPath", statusReplicasPath=""),
    scale("labelSelectorPath", labelSelectorPath=".metadata.labels"),
    selecting(None, *(f".spec.{key}" for key in "abcdefgh")),
    selecting("", *(f".spec.{key}" for key in "abcdefghi")),
    selecting("1.jsonPath", ".spec.a", ".spec.a"),
    *(selecting("0.jsonPath", path) for path in (".spec.o", ".spec.z", "spec.a", "")),
    *(selecting("0.jsonPath", path) for path in (".spec['a']", ".metadata.name")),
]

STRUCTURE = [
    at(f"{ROOT}.type", ABSENT),
    at(f"{ROOT}.type", "string"),
    at(f"{ROOT}.nullable", True),
    at(f"{ROOT}.additionalProperties", True),
    at(f"{ROOT}.minProperties", 1, None),
    at(f"{ROOT}.minProperties", 1, "", WITH_STATUS),
    at(f"{ROOT}.x-kubernetes-int-or-string", True, "", WITH_STATUS),
    at(f"{ROOT}.anyOf", [{"required": ["spec"]}], "", WITH_STATUS),
    at(f"{ROOT}.not", {"properties": {"other": {}}}, "properties.other"),
    at(
        f"{ROOT}.allOf",
        [{"not": {"properties": {"spec": {"items": {}}}}}],
        "0.not.properties.spec.items",
    ),
    at(f"{ROOT}.properties.kind", INTEGER, "type"),
    at(f"{ROOT}.properties.kind", STRING | {"default": "Widget"}, "default"),
    at(f"{ROOT}.properties.metadata", obj({"name": STRING | {"maxLength": 9}}), None),
    at(f"{ROOT}.properties.metadata", obj({"labels": map_of(STRING)})),
    at(f"{ROOT}.properties.metadata", {"type": "object", "description": "Its name."}),
    spec({"description": "Anything."}, "type"),
    spec(array({}), "items.type"),
    spec(map_of({}), "additionalProperties.type"),
    spec({"type": "int"}, "type"),
    spec({"type": "array"}, "items"),
    spec(array([STRING]), "items"),
    spec(OPEN),
    spec(STRING | dict.fromkeys(OPEN, False), *OPEN),
    spec(PAIR | {"additionalProperties": True}),
    spec(PAIR | {"additionalProperties": False}, "additionalProperties"),
    spec(array(STRING, uniqueItems=False)),
    spec(array(STRING, uniqueItems=True), "uniqueItems"),
    spec({"$ref": "core.v1.Affinity"}, "$ref"),
    *(spec(PAIR | {key: "a"}, key) for key in ("id", "$schema")),
    *(spec(PAIR | {k: {"a": STRING}}, k) for k in ("definitions", "patternProperties")),
    spec(PAIR | {"dependencies": {"a": ["n"]}}, "dependencies"),
    spec(array(STRING, additionalItems=False), "additionalItems"),
    spec(STRING | {"pattern": "^(?i)[[:alpha:]]$"}),
    spec(STRING | {"pattern": "^(?!a)"}, "pattern"),
    spec(EITHER | EITHER_TYPE),
    spec(EITHER | {"allOf": [EITHER_TYPE, {"maxLength": 3}]}),
    spec(EITHER | {"anyOf": [STRING, INTEGER]}, "anyOf.0.type"),
    spec(EITHER | {"not": EITHER_TYPE}, "not.anyOf.0.type"),
    spec(EITHER | OPEN, *OPEN),
    spec(PAIR | {"oneOf": [{"properties": {"other": {"minimum": 1}}}]}),
    spec(
        PAIR | {"oneOf": [{"properties": {"a": STRING}}]}, "oneOf.0.properties.a.type"
    ),
    spec(PAIR | {"not": {"properties": {"metadata": {}}}}, "not.properties.metadata"),
    spec(PAIR | {"not": {"additionalProperties": False}}),
    spec(PAIR | {"not": {"additionalProperties": True}}, "not.additionalProperties"),
    spec(PAIR | {"allOf": [FIXED]}, f"allOf.0.{CEL}"),
    spec(STRING | {"not": {"pattern": "("}}, "not.pattern"),
    spec({"type": "object"} | EMBEDDED | OPEN),
    spec(EMBEDDED | OPEN, *EMBEDDED),
    spec({"type": "object"} | EMBEDDED, ""),
    spec(map_of(STRING) | EMBEDDED | OPEN, "additionalProperties"),
    spec(obj({"metadata": STRING}) | EMBEDDED, "properties.metadata.type"),
    spec(
        obj({"metadata": PAIR | EMBEDDED}) | EMBEDDED,
        f"properties.metadata.{next(iter(EMBEDDED))}",
    ),
    spec(STRING | ATOMIC, *ATOMIC),
    spec(PAIR | dict.fromkeys(ATOMIC, "whole"), *ATOMIC),
    spec(PAIR | {LIST_TYPE: "atomic"}, LIST_TYPE),
    spec(array(STRING) | {LIST_TYPE: "list"}, LIST_TYPE),
    spec(set_of(PAIR | ATOMIC)),
    spec(set_of(PAIR), "items.x-kubernetes-map-type"),
    spec(set_of(array(STRING))),
    spec(set_of(set_of(STRING)), f"items.{LIST_TYPE}"),
    spec(set_of(STRING | {"nullable": True}), "items.nullable"),
    spec(keyed(NAMED, "a")),
    spec(keyed(obj({"a": STRING | {"default": ""}}), "a")),
    spec(keyed(NAMED), KEYS),
    spec(array(NAMED) | {KEYS: ["a"]}, KEYS),
    spec(keyed(NAMED | STRING, "a"), "items.type"),
    spec(keyed(NAMED, "b"), f"{KEYS}.0"),
    spec(keyed(NAMED, "a", "a"), f"{KEYS}.1"),
    spec(keyed(PAIR, "a"), "items.properties.a"),
    spec(keyed(NAMED | obj({"a": PAIR}), "a"), f"{KEYS}.0"),
    spec(
        keyed(NAMED | obj({"a": STRING | {"nullable": True}}), "a"),
        "items.properties.a",
    ),
]

CONTENTS = [
    rule("rule", rule=" "),
    rule("rule", rule="self.a = 'x'"),
    rule("message", rule="true &&\ntrue"),
    rule(rule="true &&\ntrue", message="Both.\n"),
    rule("message", message="One.\nTwo."),
    rule("message", message=" "),
    rule("messageExpression", messageExpression="'open"),
    rule(reason="FieldValueForbidden"),
    rule("reason", reason="Forbidden"),
    *(rule(fieldPath=path) for path in (".a", "['a']", ".m['any.key']")),
    *(rule("fieldPath", fieldPath=path) for path in ("a", ".z", ".l.a", ".l[0]")),
    rule("optionalOldSelf", optionalOldSelf=False),
    rule(rule="oldSelf.hasValue()", optionalOldSelf=True),
    spec(keyed(NAMED | FIXED, "a")),
    spec(array(INTEGER | FIXED, maxItems=9), f"items.{CEL}.0.rule"),
    spec(INTEGER | {"default": "1"}, "default"),
    spec(EITHER | {"default": True}),
    spec(EITHER | EITHER_TYPE | {"default": True}, "default"),
    spec(INTEGER | {"default": 0, "minimum": 1}, "default"),
    spec(STRING | {"default": "c", "enum": ["a", "b"]}, "default"),
    spec(STRING | {"default": "soon", "format": "date-time"}, "default"),
    spec(INTEGER | {"default": 1, CEL: [{"rule": "self > 1"}]}, "default"),
    spec(INTEGER | {"default": 1} | FIXED),
    spec(PAIR | {"default": {"z": 1}}, "default.z"),
    spec(PAIR | OPEN | {"default": {"z": 1}}),
    spec(NAMED | obj({"a": STRING | {"default": "x"}}, default={}), "default.a"),
    spec(array(INTEGER | {"default": "x"}), "items.default"),
    spec(map_of(INTEGER | {"default": "x"})),
    spec(set_of(STRING) | {"default": ["a", "a"]}),
    spec(obj({}, default=RESOURCE | {"metadata": {"name": "a"}}) | EMBEDDED | OPEN),
    spec(obj({}, default={"kind": "Pod"}) | EMBEDDED | OPEN, "default.apiVersion"),
    spec(obj({"metadata": obj({}, default={"name": "a"})}) | EMBEDDED),
]

CREATES = [*STANZAS, *STRUCTURE, *CONTENTS]

UPDATES = [
    at("spec.scope", "Cluster"),
    at("spec.names.kind", "Gadget"),
    at("spec.names.shortNames", ["w"], None),
    at("spec.versions", [version("v2", True)]),
    at("spec.versions", [version("v1"), version("v2", True)], None),
]
"""Of the CRD that `changed` starts from."""
