"""What a docstring says: the description, CEL rules, or facts for lack of a text."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..graph import Container, Field, Struct, Type
from ..graph.cel.listing import ListedRule

_ANNOTATED_FORMATS = ("byte", "date-time", "double", "int-or-string")
_LABELS = {
    "default": "default",
    "minimum": "minimum",
    "maximum": "maximum",
    "multipleOf": "a multiple of",
    "minLength": "minimum length",
    "maxLength": "maximum length",
    "minItems": "fewest items",
    "maxItems": "most items",
    "minProperties": "fewest entries",
    "maxProperties": "most entries",
}
_OWN_FILE = Path(__file__).with_name("own_descriptions.json")
OWN_DESCRIPTIONS: dict[str, str] = json.loads(_OWN_FILE.read_bytes())
"""Our own words for the scheduling types and selectors, as the embedded lock holds none
of upstream's. They are added only here, so neither the binder nor a lock sees them."""


def class_text(struct: Struct) -> str:
    if text := struct.description.strip() or OWN_DESCRIPTIONS.get(struct.id):
        return text
    if struct.kind:
        return f"The kind `{struct.kind.name}` of `{struct.kind.api_version}`."
    if struct.inline:
        return f"The object at `{struct.origin}`."
    return f"`{struct.origin}`"


def field_description(owner: Struct, field: Field) -> str:
    """Empty for a description that only repeats the field's name."""
    if text := field.description.strip():
        return "" if text.rstrip(".").lower() == field.wire.lower() else text
    return OWN_DESCRIPTIONS.get(f"{owner.id}.{field.wire}", "")


def field_facts(field: Field) -> str:
    """Empty where the declaration already says all that is known."""
    facts = "; ".join(_type_facts(field.type))
    return facts and f"`{field.wire}`: {facts}"


def with_cel_rules(text: str, rules: Iterable[ListedRule], origin: str = "") -> str:
    """`origin` says where they hold, as other uses of a class may have other rules."""
    if lines := [f"- {rule}" for rule in rules]:
        heading = f"Rules at `{origin}`:" if origin else "Rules:"
        return "\n".join([text, "", heading, *lines]).lstrip()
    return text


def _type_facts(type_: Type) -> Iterator[str]:
    rules = type_.rules
    if "format" in rules and rules["format"] not in _ANNOTATED_FORMATS:
        yield rules["format"]
    for keyword, label in _LABELS.items():
        if keyword in rules:
            exclusive = f"exclusive{keyword.capitalize()}" in rules
            yield f"{'exclusive ' * exclusive}{label} {json.dumps(rules[keyword])}"
    if "pattern" in rules and "x-kubernetes-int-or-string" not in rules:
        yield f"matches `{rules['pattern']}`"
    if keys := rules.get("x-kubernetes-list-map-keys"):
        yield f"keyed by {' and '.join(f'`{key}`' for key in keys)}"
    elif rules.get("x-kubernetes-list-type") == "set":
        yield "a set"
    if isinstance(type_, Container):
        yield from (f"each: {fact}" for fact in _type_facts(type_.item))
