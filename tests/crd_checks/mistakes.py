"""Makes a random slip in a CRD. It knows the keywords, but not the rules for them."""

import json

STRING = {"type": "string"}
TYPES = ["string", "integer", "number", "boolean", "array", "object", "int", "null"]
VALUES = ["", "a", "10", 0, -1, 1.5, True, [], ["a"], [1, 1], {}, {"a": 1}, {"a": None}]
BRANCHES = [
    {"required": ["name"]},
    STRING,
    {"description": "One way."},
    {"properties": {"name": {"minLength": 1}}},
    {"properties": {"name": STRING}},
    {"items": {"enum": ["a"]}},
    {"nullable": True},
    {"additionalProperties": False},
]
EXPRESSIONS = [
    *("true", "self == oldSelf", "self != self", "self == self &&", "self = 1"),
    *("has(self)", "(true", "true and true", "'a", "true\n|| false", ""),
    *("self.nothing > 1", "size(self) < 9"),  # Only a type checker can judge these.
]
RULE_FIELDS = {
    "message": ["No.", " ", "One.\nTwo."],
    "messageExpression": ["'no'", "'no", " "],
    "reason": ["FieldValueInvalid", "Invalid"],
    "fieldPath": [".name", "name", ".a.b", "['name']"],
    "optionalOldSelf": [True, False],
}
KEYWORDS = {
    "type": TYPES,
    "default": VALUES,
    "enum": [["a"], [1], []],
    "format": ["date-time", "int32", "byte", "unheard-of"],
    "pattern": ["^a+$", "(?=a)", "[a", "a{1001}", r"\p{Greek}", r"(a)\1", "*"],
    "required": [["name"], "name", True],
    "items": [STRING, {}, [STRING]],
    "properties": [{"name": STRING}, {"name": {}}, {"metadata": STRING}],
    "additionalProperties": [True, False, STRING, {}],
    "not": BRANCHES,
    "$ref": ["#/definitions/a"],
    "const": ["a"],
    "x-kubernetes-list-type": ["set", "map", "atomic", "Map"],
    "x-kubernetes-list-map-keys": [["name"], ["type"], ["name", "name"], []],
    "x-kubernetes-map-type": ["atomic", "granular", "merge"],
    **{key: [[branch] for branch in BRANCHES] for key in ("allOf", "anyOf", "oneOf")},
    **dict.fromkeys(("minimum", "maxLength", "minItems", "maxProperties"), (0, 5, "5")),
    **dict.fromkeys(("nullable", "uniqueItems", "exclusiveMinimum"), (True, False)),
    **dict.fromkeys(("patternProperties", "definitions"), ({"a": STRING},)),
    "x-kubernetes-preserve-unknown-fields": [True, False],
    "x-kubernetes-embedded-resource": [True],
    "x-kubernetes-int-or-string": [True],
}
PATHS = [".spec.replicas", ".status.replicas", "spec.name", ".metadata.name", ".spec"]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def with_mistake(crd, rng):
    crd = json.loads(json.dumps(crd))
    version = rng.choice(crd["spec"]["versions"])
    slip = rng.choice(
        [_keyword] * 4 + [_default, _removal, _rule, _stanza, _text, _text]
    )
    slip(crd, version, rng)
    return crd


def _schema(version, rng):
    """Those near the root are as likely as the many below."""
    schema = version["schema"]["openAPIV3Schema"]
    while rng.random() < 0.85:
        parts = [schema.get("items"), schema.get("additionalProperties")]
        parts += schema.get("properties", {}).values()
        schema = rng.choice([p for p in parts if isinstance(p, dict)] or [schema])
    return schema


def _keyword(crd, version, rng):
    keyword = rng.choice([*KEYWORDS])
    _schema(version, rng)[keyword] = rng.choice(KEYWORDS[keyword])


def _default(crd, version, rng):
    _schema(version, rng)["default"] = rng.choice(VALUES)


def _removal(crd, version, rng):
    schema = _schema(version, rng)
    del schema[rng.choice([*schema])]


def _rule(crd, version, rng):
    rule = {"rule": rng.choice(EXPRESSIONS)}
    if rng.random() < 0.5:
        key = rng.choice([*RULE_FIELDS])
        rule = {"rule": "true", key: rng.choice(RULE_FIELDS[key])}
    _schema(version, rng)["x-kubernetes-validations"] = [rule]


def _stanza(crd, version, rng):
    one, other = rng.choice(PATHS), rng.choice(PATHS)
    scale = {"specReplicasPath": one, "statusReplicasPath": other}
    column = {"name": "A", "type": rng.choice(TYPES), "jsonPath": one}
    additions = {
        "subresources": {"scale": scale},
        "additionalPrinterColumns": [column],
        "selectableFields": [{"jsonPath": one}],
        "deprecationWarning": "Old.",
        "storage": not version["storage"],
    }
    key = rng.choice([*additions])
    version[key] = additions[key]


def _text(crd, version, rng):
    """Misspells or drops something outside the schemas."""
    schemas = [each.pop("schema") for each in crd["spec"]["versions"]]
    versions = [*crd["spec"]["versions"]]
    holder, key = rng.choice([(crd["metadata"], "name"), *slots(crd["spec"])])
    if isinstance(text := holder[key], str) and rng.random() < 0.8:
        holder[key] = rng.choice([text.upper(), text[1:], text + "_", text + "s", ""])
    else:
        del holder[key]
    for each, schema in zip(versions, schemas, strict=True):
        each["schema"] = schema
