"""Random values for real CRDs, made of the names and literals that their rules use."""

import copy
import json
import re
import tarfile
from functools import cache

from kubetypes.graph.rules import CEL
from kubetypes.runtime.model.text import load_yaml_documents
from kubetypes.runtime.validate.formats import searcher
from tests.support.upstream import CNPG, OPERATORS, SHARED

_TEXTS = ["a", "b", "a.example.com", "/a", "10s", "10.0.0.1", "10.0.0.0/8", "http://a"]
_FORMATTED = {
    "date-time": ["2027-01-02T03:04:05Z", "2020-01-01T00:00:00Z"],
    "duration": ["1s", "0s", "2h"],
    "byte": ["YQ==", "Yg=="],
}


@cache
def crds_with_rules():
    """Those of the operators, and then those of the catalog."""
    paths = [*OPERATORS.glob("*/crds/*"), *CNPG.glob("v1.30.0/config/crd/bases/*")]
    texts = [path.read_bytes() for path in sorted(paths)]
    with tarfile.open(SHARED / "catalog.tar.xz") as archive:
        texts += [archive.extractfile(file).read() for file in archive if file.isfile()]
    return [
        data
        for text in texts
        if CEL.encode() in text
        for data in load_yaml_documents(text)
        if data.get("kind") == "CustomResourceDefinition"
    ]


def schemas_with_rules(schema):
    if schema.get(CEL):
        yield schema
    parts = schema.get("items"), schema.get("additionalProperties")
    for part in (*schema.get("properties", {}).values(), *parts):
        if isinstance(part, dict):
            yield from schemas_with_rules(part)


def distinct_sites(crds):
    """For each distinct list of rules, the smallest schema that has it."""
    sites = {}
    for version in (v for crd in crds for v in crd["spec"]["versions"]):
        for site in schemas_with_rules(version["schema"]["openAPIV3Schema"]):
            sites.setdefault(tuple(rule["rule"] for rule in site[CEL]), []).append(site)
    return [_bare(min(found, key=lambda s: len(repr(s)))) for found in sites.values()]


def _bare(schema):
    """Without descriptions, so that the server can store many in one CRD."""
    return json.loads(
        json.dumps(schema),
        object_hook=lambda part: {
            k: v for k, v in part.items() if k != "description" or type(v) is not str
        },
    )


class Steering:
    def __init__(self, schema, random):
        self.schema, self.random = schema, random
        text = " ".join(r["rule"] for s in schemas_with_rules(schema) for r in s[CEL])
        self.names = set(re.findall(r"\w+", text))
        self.texts = [a or b for a, b in re.findall(r"'([^']*)'|\"([^\"]*)\"", text)]
        self.numbers = [int(n) for n in re.findall(r"\b\d{1,9}\b", text)]

    def value(self, schema=None, depth=0):
        schema, random = self.schema if schema is None else schema, self.random
        if "enum" in schema:
            return random.choice(schema["enum"])
        match schema.get("type"):
            case "object":
                return self._object(schema, depth)
            case "array":
                size = max(random.choice([0, 1, 1, 2, 2]), schema.get("minItems", 0))
                return [self.value(schema["items"], depth + 1) for _ in range(size)]
            case "integer" | "number":
                edges = [0, 1, schema.get("minimum", 2), *self.numbers]
                return int(random.choice(edges)) + random.choice([0, 0, 1])
            case "boolean":
                return random.random() < 0.5
            case "string":
                return self._text(schema)
        is_either = schema.get("x-kubernetes-int-or-string")
        return random.choice([0, 1, "1", "50%"]) if is_either else {}

    def changed(self, value):
        """A copy with one part drawn again."""
        holder = [copy.deepcopy(value)]
        top, key, schema = holder, 0, self.schema
        while holder[key] and self.random.random() < 0.7:
            if isinstance(inner := holder[key], list):
                holder, key, schema = inner, len(inner) - 1, schema["items"]
            elif isinstance(inner, dict) and "properties" in schema:
                holder, key = inner, self.random.choice([*inner])
                schema = schema["properties"].get(key, {"enum": [inner[key]]})
        holder[key] = self.value(schema, 1)
        return top[0]

    def _object(self, schema, depth):
        values = schema.get("additionalProperties")
        if isinstance(values, dict):
            keys = [self._text({}) for _ in range(self.random.randrange(3))]
            return {key: self.value(values, depth + 1) for key in keys}
        density = self.random.choice([0.2, 0.5, 0.8])
        return {
            name: self.value(part, depth + 1)
            for name, part in schema.get("properties", {}).items()
            if name in schema.get("required", ())
            or (name in self.names and depth < 6 and self.random.random() < density)
        }

    def _text(self, schema):
        usual = self.random.choice([self.texts or _TEXTS, _TEXTS])
        texts = _FORMATTED.get(schema.get("format"), usual)
        for text in self.random.choices([*texts, *_TEXTS[:1]], k=20):
            fits = (
                schema.get("minLength", 0) <= len(text) <= schema.get("maxLength", 99)
            )
            if fits and searcher(schema.get("pattern", ""))(text):
                break
        return text
