"""Compares raw schemas by path, with none of the generator's code."""

_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")


def crd_schemas(documents):
    return {
        (f"{spec['group']}/{version['name']}", spec["names"]["kind"]): version[
            "schema"
        ]["openAPIV3Schema"]
        for document in documents
        if document and document["kind"] == "CustomResourceDefinition"
        for spec in [document["spec"]]
        for version in spec["versions"]
    }


def walk(old, new, path):
    """Yields (what happened, path)."""
    if _shape(old) != _shape(new):
        yield "type", path.rstrip("[]{}")
        return
    if set(old.get("enum", ())) != set(new.get("enum", ())):
        lost = set(old.get("enum", ())) - set(new.get("enum", ()))
        if "enum" in new and (lost or "enum" not in old):
            yield "enum-narrowed", path
    if any(old.get(keyword) != new.get(keyword) for keyword in (*_BOUNDS, "pattern")):
        yield "constraint", path
    if _rules(new) - _rules(old):
        yield "rule-gained", path
    if _rules(old) - _rules(new):
        yield "rule-lost", path
    olds, news = old.get("properties", {}), new.get("properties", {})
    for name in olds.keys() | news.keys():
        at = f"{path}.{name}"
        if name not in news:
            yield "field-removed", at
        elif _must_give(new, name) and not _must_give(old, name):
            yield "field-required", at
        elif name not in olds:
            yield "field-added", at
        if name in olds and name in news:
            if _is_labelled(news[name]) and not _mentions_deprecation(olds[name]):
                yield "deprecated", at
            yield from walk(olds[name], news[name], at)
    for keyword, mark in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(old.get(keyword), dict):
            yield from walk(old[keyword], new[keyword], path + mark)


def _rules(schema):
    rules = schema.get("x-kubernetes-validations", ())
    return {"".join(rule["rule"].split()) for rule in rules}


def _is_labelled(schema):
    text = schema.get("description", "")
    return "Deprecated:" in text or text.endswith("Deprecated.")


def _mentions_deprecation(schema):
    return "deprecated" in schema.get("description", "").lower()


def _shape(schema):
    is_map = isinstance(schema.get("additionalProperties"), dict)
    return schema.get("type"), schema.get("$ref"), is_map


def _must_give(schema, name):
    required = name in schema.get("required", ())
    return required and "default" not in schema["properties"][name]
