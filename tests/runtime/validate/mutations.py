"""Random edits to a custom resource, steered by its CRD towards the constraints."""

import copy

from kubetypes.runtime.model.text import load_yaml_documents

_ODD = [
    None,
    "",
    "Not valid!",
    "a\n",
    0,
    -1,
    2**31,
    0.5,
    True,
    [],
    {},
    [None],
    {"z": 1},
]
_TEXTS = ["a", "a-b", "A", "1", "5m", "1Gi", "é", "a\n", "2027-01-02T03:04:05Z", "YQ=="]


def read_documents(paths):
    return [data for path in paths for data in load_yaml_documents(path.read_bytes())]


def served_schemas(crds):
    """From each `apiVersion` and `kind` to its schema."""
    return {
        (f"{crd['spec']['group']}/{version['name']}", crd["spec"]["names"]["kind"]): (
            version["schema"]["openAPIV3Schema"]
        )
        for crd in crds
        for version in crd["spec"]["versions"]
        if version["served"]
    }


def mutated(data, schema, random, spared=()):
    """A copy with one edit, outside the `spared` top-level fields."""
    data = copy.deepcopy(data)
    spared = {"apiVersion", "kind", *spared}
    places = [
        place
        for key in data
        if key not in spared
        for place in _places(data, key, _part(schema, key))
    ]
    if "status" not in spared and random.random() < 0.05:
        data["status"] = _invented(_part(schema, "status"), random)
    elif places:
        _edit(*random.choice(places), random)
    return data


def _part(schema, key):
    if isinstance(key, int):
        return schema.get("items", {})
    part = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
    return part if isinstance(part, dict) else {}


def _places(holder, key, schema):
    yield holder, key, schema
    value = holder[key]
    if isinstance(value, dict | list):
        for inner in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value, inner, _part(schema, inner))


def _edit(holder, key, schema, random):
    value, roll = holder[key], random.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.3:
        holder[key] = copy.deepcopy(random.choice([None, random.choice(_ODD)]))
    elif isinstance(value, list) and value and roll < 0.7:
        value.append(copy.deepcopy(random.choice(value)))
    elif isinstance(value, dict) and roll < 0.95:
        name = random.choice([*schema.get("properties", ()), "undeclared"])
        value[name] = _invented(_part(schema, name), random)
    else:
        holder[key] = _invented(schema, random)


def _invented(schema, random, depth=0):
    """A value of the right type, often on the edge of a constraint."""
    if "enum" in schema and random.random() < 0.8:
        return random.choice(schema["enum"])
    match schema.get("type"):
        case "object":
            names = [*schema.get("properties", ())] or ["key"]
            chosen = random.sample(names, min(len(names), 2)) if depth < 3 else []
            needed = schema.get("required", []) if random.random() < 0.9 else []
            return {
                name: _invented(_part(schema, name), random, depth + 1)
                for name in (*needed, *chosen)
            }
        case "array":
            size = random.choice([0, 1, 1, 2])
            return [_invented(schema["items"], random, depth + 1) for _ in range(size)]
        case "integer" | "number":
            edge = schema.get(random.choice(["minimum", "maximum"]), 1)
            return int(edge) + random.choice([-1, 0, 1])
        case "boolean":
            return random.random() < 0.5
        case "string":
            edge = min(schema.get(random.choice(["minLength", "maxLength"]), 1), 5000)
            return random.choice([*_TEXTS, "a" * edge, "é" * edge, "a" * (edge + 1)])
    return copy.deepcopy(random.choice([*_ODD, *_TEXTS]))


def with_each_part_replaced(value, replacements=(None, "", 1.5, [None], {"a": None})):
    """Every copy of a value in which one part is one of the replacements."""
    is_object = isinstance(value, dict)
    for step in value if is_object else range(len(value)):
        part = value[step]
        inner = with_each_part_replaced(part) if isinstance(part, dict | list) else ()
        for new in (*replacements, *inner):
            result = value.copy()
            result[step] = new
            yield result
